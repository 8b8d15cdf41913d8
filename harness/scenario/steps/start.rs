//! `start`: starts a daemon, and by default waits until it answers.
//!
//! It is for a daemon that is `manual`, or that an earlier step has ended.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell, times};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

pub(super) const EXPECTED: &str = "a daemon that answers";

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` to start.
    start: Located<Text>,
    /// `false` starts the daemon without waiting until it answers.
    wait: Option<bool>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
}

pub struct Start {
    pub(super) node: String,
    pub(super) daemon: String,
    wait: bool,
    pub(super) timeout: Duration,
}

impl Action for Start {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        Self::new(&keys.start, keys.wait, keys.timeout, checker)
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::systemctl(&self.node, "start", &self.daemon)
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        context.mark_started(&self.node, &self.daemon);
        let started = if self.wait {
            context.lab.start(&self.node, &self.daemon, self.timeout)
        } else {
            context.lab.launch(&self.node, &self.daemon)
        };
        Finding::of_call(EXPECTED, started)
    }
}

impl Start {
    pub(super) fn new(
        daemon: &Located<Text>,
        wait: Option<bool>,
        timeout: Option<Located<Seconds>>,
        checker: &Checker,
    ) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(daemon)?;
        let wait = wait.unwrap_or(true);
        let timeout = if wait {
            times::timeout(timeout)?
        } else {
            times::timeout_or_zero(timeout)
        };
        Ok(Self {
            node,
            daemon,
            wait,
            timeout,
        })
    }
}
