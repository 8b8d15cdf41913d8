//! Performs checked steps in a lab, one after another, and writes the report of one that fails.
//!
//! [`Runner::run`] is the usual way, and ends at the first failure. A comparison of two releases
//! goes on after one, so it has a loop of its own, which it builds from the other methods.

use std::collections::BTreeMap;
use std::time::Instant;

use super::reader::Step;
use crate::error::Result;
use crate::lab::Lab;
use crate::salt::collapse_repeats;
use crate::scenario::steps::common::{Context, Finding, Hang, Miss};
use crate::text::{abridge, indent};

/// How much of what came a report shows.
const MAX_SHOWN_BYTES: usize = 6000;
const MAX_HANG_BYTES: usize = 24_000;

/// A step that did not hold, from [`Lab::run_steps`].
///
/// It displays as the report that a scenario file would give: the step, what was expected, and what
/// came.
///
/// ```
/// use salt_assay::{Error, Lab, Result};
///
/// /// Performs steps as controls, like those under `setup:` in a file.
/// fn set_up(lab: &Lab, steps: &str) -> Result<()> {
///     match lab.run_steps(steps)? {
///         Some(failed) => Err(Error::control(failed)),
///         None => Ok(()),
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct FailedStep {
    pub(crate) number: usize,
    /// All that came, with the last lines of any daemon that has died.
    pub(crate) came: String,
    /// The part of that which an expectation names as wrong.
    pub(crate) wrong_part: Option<String>,
    pub(crate) report: String,
    /// The two halves of the report, without its heading.
    pub(crate) expected: String,
    pub(crate) actual: String,
}

/// Steps on their way through one lab. Values that one list saves are there for the next.
pub struct Runner<'a> {
    /// Where the steps are written.
    path: &'a str,
    context: Context,
    step_began: Option<Instant>,
    /// Before this, the lab's logs are about other checks.
    check_began: Option<Instant>,
}

impl<'a> Runner<'a> {
    pub fn new(path: &'a str, lab: Lab) -> Self {
        Self {
            path,
            context: Context::new(lab),
            step_began: None,
            check_began: None,
        }
    }

    pub fn lab(&self) -> &Lab {
        &self.context.lab
    }

    /// Tells the steps from here on that all they see will be compared with another run.
    pub fn begin_comparing(&mut self) {
        self.context.is_compared = true;
    }

    /// The values that the steps so far have saved.
    pub fn saved(&self) -> &BTreeMap<String, String> {
        &self.context.saved.0
    }

    /// Begins one of a file's `checks`, which has these saved values, and sees no earlier event or
    /// log line.
    pub fn begin_check(&mut self, saved: BTreeMap<String, String>) -> Result<()> {
        self.context.saved.0 = saved;
        self.context.is_check = true;
        self.check_began = Some(Instant::now());
        self.lab().forget_events()
    }

    /// This must be given all the steps of a scenario before the first of them is performed.
    pub fn prepare<'s>(&mut self, steps: impl IntoIterator<Item = &'s Step>) -> Result<()> {
        for step in steps {
            step.action.prepare(&mut self.context)?;
        }
        Ok(())
    }

    /// Performs steps until one fails. `label` is what a report calls each, such as `setup step`.
    pub fn run(&mut self, label: &str, steps: &[Step]) -> Result<Option<FailedStep>> {
        for (step, number) in steps.iter().zip(1..) {
            let heading = self.announce(label, number, step);
            let finding = self.perform(step).map_err(|error| error.below(&heading))?;
            self.lab().check_shortcut()?;
            if let Some(failed) = self.failure(number, step, &heading, finding) {
                return Ok(Some(failed));
            }
        }
        Ok(None)
    }

    /// Says in the transcript and the log that a step begins, and gives the heading for its report.
    pub fn announce(&self, label: &str, number: usize, step: &Step) -> String {
        let node = step.action.node();
        let place = format!("{}:{}: {label} {number}, on {node}", self.path, step.line);
        tracing::info!(action = ?step.summary, "{place}");
        self.lab().note(&format!("# {place}"));
        format!("{place}\n{}", indent(&step.summary, 4))
    }

    pub fn perform(&mut self, step: &Step) -> Result<Finding> {
        let began = *self.step_began.insert(Instant::now());
        let mut start = None;
        if self.context.notes_step_starts {
            start = Some(self.lab().events_now()?);
        }
        self.context.learn_addresses();
        let finding = step.action.perform(&mut self.context);
        if finding.as_ref().is_ok_and(|it| it.miss.is_some()) {
            self.context.check_servers()?;
        }
        self.context.previous_step_start = start;
        let outcome = match &finding {
            Ok(Finding { miss: None, .. }) => "held",
            Ok(_) => "failed",
            Err(_) => "could not be judged",
        };
        tracing::debug!(took = ?began.elapsed(), "{}:{}: the step {outcome}", self.path, step.line);
        finding
    }

    /// The last lines of each daemon that has died, unless the miss has them already. A death
    /// elsewhere in the lab is often the reason why a step failed.
    pub fn dead_daemons_beside(&self, miss: &Miss) -> Vec<String> {
        let mut dead_daemons = self.lab().dead_daemons();
        dead_daemons.retain(|report| !miss.came.contains(report));
        dead_daemons
    }

    /// The report of the step that was performed last, if it failed. That leads with the likely cause.
    pub fn failure(
        &self,
        number: usize,
        step: &Step,
        heading: &str,
        finding: Finding,
    ) -> Option<FailedStep> {
        let miss = finding.miss?;
        let expected = miss.expected();
        let dead_daemons = self.dead_daemons_beside(&miss);
        let mut shown = finding.excerpt.unwrap_or_else(|| miss.came.clone());
        let mut came = miss.came;
        for report in &dead_daemons {
            came.extend(["\n", report]);
            // The last lines of a daemon that a step has ended are seldom the cause.
            match self
                .context
                .ended_daemons()
                .find(|name| report.starts_with(&format!("{name} has")))
            {
                Some(name) => shown += &format!("\n{name} was ended by a step"),
                None => shown.extend(["\n", report]),
            }
        }

        let mut causes = Vec::new();
        let differences = miss.unmet.iter().filter_map(|it| it.difference.clone());
        let errors = self
            .lab()
            .first_errors(&[self.step_began, self.check_began], &came);
        for (label, items) in [("differs", differences.collect()), ("first error", errors)] {
            if !items.is_empty() {
                causes.push(format!("{label}:\n{}\n", indent(&items.join("\n"), 4)));
            }
        }
        let within = match step.action.within() {
            time if time.is_zero() => String::new(),
            time => format!(" within {} s", time.as_secs_f64()),
        };
        let shown = abridge(&collapse_repeats(&shown), MAX_SHOWN_BYTES);
        let hang = finding.hang.map(|hang| match hang {
            Hang::OfCommand(account) => account,
            Hang::OfDaemon(node) => self.lab().describe_hang(&node, None),
        });
        let hang = hang.map_or(String::new(), |it| {
            format!("\n{}", abridge(&it, MAX_HANG_BYTES))
        });
        let causes = causes.concat();
        let report = format!(
            "{heading}\n{causes}expected{within}:\n{}\ncame:\n{}{hang}",
            indent(&expected, 4),
            indent(&shown, 4)
        );

        let mut wrong_parts = miss.unmet.into_iter().filter_map(|unmet| unmet.wrong_part);
        Some(FailedStep {
            number,
            wrong_part: wrong_parts.find(|part| came.contains(part)),
            report,
            expected: self.context.saved.by_name(&(expected + &within)),
            actual: self
                .context
                .saved
                .by_name(&format!("{causes}{shown}{hang}")),
            came,
        })
    }
}
