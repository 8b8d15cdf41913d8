//! `restart`: stops a daemon if it runs, and then does what `start` does.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use super::start::{EXPECTED, Start};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` to stop and start.
    restart: Located<Text>,
    /// `false` starts the daemon without waiting until it answers.
    wait: Option<bool>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
}

pub struct Restart {
    start: Start,
}

impl Action for Restart {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let start = Start::new(&keys.restart, keys.wait, keys.timeout, checker)?;
        Ok(Self { start })
    }

    fn node(&self) -> &str {
        &self.start.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::systemctl(&self.start.node, "restart", &self.start.daemon)
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let Start {
            node,
            daemon,
            timeout,
            ..
        } = &self.start;
        context.mark_started(node, daemon);
        match context.lab.stop(node, daemon, *timeout) {
            Ok(()) => self.start.perform(context),
            not_stopped => Finding::of_call(EXPECTED, not_stopped),
        }
    }
}
