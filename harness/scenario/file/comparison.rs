//! Runs a file's steps for `compare`, which keeps what each of them saw.
//!
//! Unlike an ordinary run, this goes on after a step that fails, so that every step can be set
//! beside the same step on another release. What differs between any two runs, such as times and
//! addresses, is redacted.

use crate::error::{Error, Result};
use crate::salt::KILLED_AT_DEADLINE;
use crate::scenario::StepOutput;
use crate::scenario::comparable::Redactor;
use crate::scenario::steps::common::{Finding, Miss, Seen};
use crate::scenario::steps::sequence::{FailedStep, Runner, Step};

pub struct Comparison<'a> {
    runner: Runner<'a>,
    redactor: Redactor,
    outputs: &'a mut Vec<StepOutput>,
    /// How many steps have given a node a new address.
    address_changes: usize,
}

impl<'a> Comparison<'a> {
    pub fn begin(
        mut runner: Runner<'a>,
        mut redactor: Redactor,
        outputs: &'a mut Vec<StepOutput>,
    ) -> Result<Self> {
        runner.begin_comparing();
        redactor.learn_addresses(runner.lab().addresses()?, 0);
        Ok(Self {
            runner,
            redactor,
            outputs,
            address_changes: 0,
        })
    }

    /// Performs every step, and gives the first that failed.
    pub fn run(mut self, steps: &[Step]) -> Result<Option<FailedStep>> {
        let mut first_failure = None;
        for (step, number) in steps.iter().zip(1..) {
            let heading = self.runner.announce("step", number, step);
            let finding = match self.runner.perform(step) {
                Ok(finding) => finding,
                // An ordinary run would have ended at the failure, so an error that follows from
                // it must not change the verdict.
                Err(error) if first_failure.is_some() => {
                    self.record_error(&heading, &error);
                    continue;
                }
                Err(error) => return Err(error.below(&heading)),
            };
            self.runner.lab().check_shortcut()?;
            self.record(&heading, &finding)?;
            if first_failure.is_none() {
                first_failure = self.runner.failure(number, step, &heading, finding);
            }
        }
        Ok(first_failure)
    }

    fn record(&mut self, heading: &str, finding: &Finding) -> Result<()> {
        if finding.changed_addresses {
            self.address_changes += 1;
            let addresses = self.runner.lab().addresses()?;
            self.redactor
                .learn_addresses(addresses, self.address_changes);
        }
        let miss = finding.miss.as_ref();
        let mut output = match &finding.seen {
            // How much a command printed before its deadline is chance.
            Some(Seen::Command(output)) if output.cut => {
                format!("printed without end\n{KILLED_AT_DEADLINE}")
            }
            Some(Seen::Command(output) | Seen::Apply(output, _)) => self.redactor.output(output),
            Some(Seen::Text(text)) => self.describe(miss, text),
            None => self.describe(miss, miss.map_or("", |miss| &miss.came)),
        };
        if let Some(miss) = miss {
            for account in self.runner.dead_daemons_beside(miss) {
                output.extend(["\n", &self.redactor.text(&account)]);
            }
        }
        let mut effects = None;
        if let Some(Seen::Apply(_, seen)) = &finding.seen {
            for fact in &mut effects.insert(seen.clone()).facts {
                fact.rewrite(|text| self.redactor.text(text));
            }
        }
        self.outputs.push(StepOutput {
            of: heading.to_owned(),
            output,
            unmet: self
                .redactor
                .text(&miss.map(Miss::expected).unwrap_or_default()),
            effects,
            ..StepOutput::default()
        });
        Ok(())
    }

    fn record_error(&mut self, heading: &str, error: &Error) {
        let output = self.redactor.text(&format!("could not be judged: {error}"));
        self.outputs.push(StepOutput {
            of: heading.to_owned(),
            output,
            is_unsteady: true,
            ..StepOutput::default()
        });
    }

    /// Stands in for the output of a step that is no command.
    fn describe(&self, miss: Option<&Miss>, seen: &str) -> String {
        let outcome = match miss {
            Some(miss) => format!("expected, and not seen: {}", miss.expected()),
            None => "as expected".to_owned(),
        };
        self.redactor.text(format!("{outcome}\n{seen}").trim_end())
    }
}
