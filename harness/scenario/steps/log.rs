//! `log`: searches a daemon's log file, with its rotated parts.
//!
//! A log may have a gap, as when a part has been rotated away. It can then show that some text is
//! there and never that it is not, so a step that needs the rest gives an error.
//! `lab/logs.rs` decides whether there is a gap.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{
    Action, Checker, Context, Expectation, Finding, Miss, Names, Saved, Seen, Shell, Unmet, times,
};
use super::expect::{Phrases, Searches};
use crate::error::{Error, Result};
use crate::lab;
use crate::plan::LabPlan;
use crate::shell::quote;
use crate::wait::poll;
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` whose log to check, with `contains`, `lacks` or `matches` in `expect`.
    log: Located<Text>,
    expect: Option<Located<Expect>>,
    /// Seconds for which to repeat until `expect` holds.
    within: Option<Seconds>,
}

pub struct Log {
    node: String,
    daemon: String,
    pub(super) expect: Expect,
    within: Duration,
}

impl Action for Log {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(&keys.log)?;
        let expect = checker.expectation(keys.expect)?;
        if keys.within.is_some() && !expect.wants_some_text() {
            checker.warn(checker.step_position().problem(
                "`within` waits for text to come, not for it to stay away: \
                 this holds at once if it holds",
            ));
        }
        Ok(Self {
            node,
            daemon,
            expect,
            within: times::within(keys.within),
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

    fn prepare(&self, context: &mut Context) -> Result<()> {
        let key = (self.node.clone(), self.daemon.clone());
        if context.is_check && !context.logs_before_check.contains_key(&key) {
            let log = context.lab.log_with_gap(&self.node, &self.daemon)?;
            context.logs_before_check.insert(key, log.text);
        }
        Ok(())
    }

    fn as_shell(&self, plan: &LabPlan) -> Shell {
        let node = plan.nodes.iter().position(|it| it.name == self.node);
        let id = node.and_then(|node| plan.find(node, &self.daemon));
        Shell::on(
            &self.node,
            format!("cat {}", quote(id.map_or("", |id| &plan.spec(id).log.file))),
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let mut last_judgement: Result<Option<Miss>> = Ok(None);
        let before = context
            .logs_before_check
            .get(&(self.node.clone(), self.daemon.clone()));
        poll(self.within, || {
            let mut log = context.lab.log_with_gap(&self.node, &self.daemon)?;
            if let Some(before) = before {
                log.drop_earlier(before);
            }
            // A log that cannot be judged now may yet get the text that is waited for, so that
            // error counts only if it is still there when the time is up.
            let unmet = self.expect.unmet_by(&log, &context.saved);
            last_judgement =
                unmet.map(|unmet| Miss::unless_empty(unmet, || format!("the log:\n{}", log.text)));
            Ok(matches!(last_judgement, Ok(None)).then_some(()))
        })?;
        let Some(miss) = last_judgement? else {
            // A log that was never written lacks every text, which proves nothing.
            context.lab.check_has_log(&self.node, &self.daemon)?;
            return Ok(Finding::held());
        };
        // No two logs are alike as a whole, so only the lines at fault are compared.
        let wrong_parts: Vec<_> = miss
            .unmet
            .iter()
            .filter_map(|unmet| unmet.wrong_part.as_deref())
            .collect();
        let seen = Seen::Text(wrong_parts.join("\n"));
        Ok(Finding::new(Some(miss), seen))
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct Expect {
    /// Each of these texts is in the log.
    #[serde(default)]
    contains: Phrases,
    /// None of these texts is in the log.
    #[serde(default)]
    lacks: Phrases,
    /// Each of these regular expressions matches in the log.
    #[serde(default)]
    matches: Phrases,
}

impl Expectation for Expect {
    fn validate(&self, names: &mut Names) -> Result<(), Problem> {
        if !self.wants_some_text() && self.lacks.0.is_empty() {
            return Err(Problem::unplaced(
                "`log` would check nothing; add `expect` with `contains`, `lacks` or `matches`",
            ));
        }
        self.searches().validate(names)
    }
}

impl Expect {
    /// What was expected of the log and does not hold. Fails if a gap keeps that from being told.
    pub(super) fn unmet_by(&self, log: &lab::Log, saved: &Saved) -> Result<Vec<Unmet>> {
        let forbidden_found = self.searches().unwanted_in(&[&log.text], saved)?;
        let missing = self.searches().missing_from(&[&log.text], saved)?;
        let Some(gap) = &log.gap else {
            return Ok(forbidden_found.into_iter().chain(missing).collect());
        };
        // Forbidden text that was found fails the step, whatever the gap may hide.
        let needs_whole_log = !missing.is_empty() || !self.lacks.0.is_empty();
        if forbidden_found.is_empty() && needs_whole_log {
            return Err(Error::machine(format!("the log cannot be judged: {gap}")));
        }
        Ok(forbidden_found)
    }

    fn wants_some_text(&self) -> bool {
        !self.contains.0.is_empty() || !self.matches.0.is_empty()
    }

    fn searches(&self) -> Searches<'_> {
        Searches {
            contains: &self.contains.0,
            lacks: &self.lacks.0,
            matches: &self.matches.0,
        }
    }
}
