//! `run`: runs a bash command on a node, and judges its exit status and what it printed.
//!
//! The keys of its `expect` are in [`ExpectedOutput`]. The command has every value that earlier
//! steps have saved as an environment variable, and its own stdout can be saved for later ones.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Hang, Miss, Seen, Shell, Unmet, times};
use super::expect::{CUT_OUTPUT, ExpectedOutput, MAX_SEARCHED_BYTES};
use crate::error::{Error, Result};
use crate::plan::LabPlan;
use crate::salt::{Output, failed_states};
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

/// Linux allows 128 KiB for one environment variable.
const MAX_SAVED_BYTES: usize = 120 << 10;

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// A bash command.
    run: Located<Text>,
    /// Where to run the command. Default: the first node.
    node: Option<Located<Text>>,
    /// Who runs the command. Default root.
    user: Option<Text>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
    expect: Option<Located<ExpectedOutput>>,
    /// Seconds for which to repeat until `expect` holds.
    within: Option<Seconds>,
    /// Keeps the trimmed stdout, as this environment variable of later commands.
    save: Option<Located<Text>>,
}

pub struct Run {
    node: String,
    script: String,
    user: String,
    /// The limit for each attempt.
    timeout: Duration,
    // This is boxed because it is far larger than any other kind of step.
    pub(in crate::scenario) expect: Box<ExpectedOutput>,
    within: Duration,
    save: Option<String>,
}

impl Action for Run {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        checker.names().check_command(&keys.run)?;
        let node = checker.node_or_first(keys.node.as_ref())?;
        // The step's own expectation cannot use the name that it saves, so that is checked first.
        let expect = checker.expectation(keys.expect)?;
        if let Some(name) = &keys.save {
            checker.names().save(name)?;
        }
        Ok(Self {
            node,
            script: keys.run.value.0,
            user: keys.user.map_or("root".to_owned(), |user| user.0),
            timeout: times::timeout(keys.timeout)?,
            expect: Box::new(expect),
            within: times::within(keys.within),
            save: keys.save.map(|name| name.value.0),
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn within(&self) -> Duration {
        self.within
    }

    fn leaves_lab_as_found(&self) -> bool {
        true
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        let mut commands = self.script.trim_end().to_owned();
        if let Some(name) = &self.save {
            commands = format!("export {name}=$(\n{commands}\n)");
        }
        let seconds = self.within.as_secs();
        if seconds > 0 && self.expect.is_only_about_success() {
            commands =
                format!("for _ in $(seq {seconds}); do\n{{ {commands}\n}} && break; sleep 1; done");
        } else if seconds > 0 {
            commands = format!("sleep {seconds}  # It may take this long to be right.\n{commands}");
        }
        Shell {
            user: self.user.clone(),
            ..Shell::on(&self.node, commands)
        }
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let (output, unmet) = self.run_until_expected(context)?;
        // What came may be enough to judge the step, but a comparison needs all of it.
        if output.cut && output.exit.is_some() && context.is_compared {
            return Err(Error::machine(CUT_OUTPUT));
        }
        if let Some(name) = &self.save
            && unmet.is_empty()
        {
            let value = value_to_save(&output)?;
            tracing::debug!(name, bytes = value.len(), "saved a value");
            context.saved.0.insert(name.clone(), value);
        }
        let miss = Miss::unless_empty(unmet, || output.describe(MAX_SEARCHED_BYTES));
        if let Some(miss) = miss.as_ref().filter(|_| !self.expect.wants_failure()) {
            context.lab.check_packages_listed(None, &miss.came)?;
        }
        Ok(Finding {
            excerpt: miss.as_ref().and_then(|_| failed_states_alone(&output)),
            hang: output.hang.clone().map(Hang::OfCommand),
            ..Finding::new(miss, Seen::Command(output))
        })
    }
}

impl Run {
    /// Repeats the command until it is as expected or the time is up. Gives the output of the last
    /// attempt, and what that left unmet.
    fn run_until_expected(&self, context: &Context) -> Result<(Output, Vec<Unmet>)> {
        let command = context.command(&self.node, &self.script)?;
        let (lab, last_chance) = (&context.lab, Instant::now() + self.within);
        let command = command
            .user(&self.user)
            .timeout(self.timeout)
            .on_hang(move |pid| {
                // Looking takes seconds, which must not be at the cost of a further attempt.
                (Instant::now() >= last_chance)
                    .then(|| lab.describe_hang(&self.node, Some((&self.node, pid))))
            });
        // Judging can be slow, so the judgement of the last attempt is kept.
        let last_judgement = RefCell::new(None);
        let output = command.output_until(self.within, |output| {
            let judgement = self.expect.unmet_by(output, &context.saved);
            let should_repeat = matches!(&judgement, Ok(unmet) if !unmet.is_empty());
            last_judgement.replace(Some(judgement));
            !should_repeat
        })?;
        let unmet = match last_judgement.into_inner() {
            Some(judgement) => judgement?,
            None => self.expect.unmet_by(&output, &context.saved)?,
        };
        Ok((output, unmet))
    }
}

/// For a state run in which some states failed, its output without the others.
fn failed_states_alone(output: &Output) -> Option<String> {
    let failed = failed_states(&output.stdout)?;
    let mut excerpt = output.clone();
    excerpt.stdout = failed;
    Some(excerpt.describe(MAX_SEARCHED_BYTES))
}

/// The trimmed stdout, if an environment variable can hold that unchanged.
fn value_to_save(output: &Output) -> Result<String> {
    let value = output.stdout.trim();
    if value.len() > MAX_SAVED_BYTES || value.contains('\0') || output.stdout_replaced.is_some() {
        let limit = MAX_SAVED_BYTES >> 10;
        return Err(Error::machine(format!(
            "a saved value holds up to {limit} KiB of UTF-8 and no NUL byte; \
             keep this one in a file"
        )));
    }
    Ok(value.to_owned())
}
