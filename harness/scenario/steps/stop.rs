//! `stop`: sends SIGTERM to a daemon, and waits for its exit.
//!
//! The step fails if the daemon does not run. Otherwise it would hide a crash before it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell, times};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` to send SIGTERM to and wait for.
    stop: Located<Text>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
}

pub struct Stop {
    node: String,
    daemon: String,
    timeout: Duration,
}

impl Action for Stop {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(&keys.stop)?;
        let timeout = times::timeout(keys.timeout)?;
        Ok(Self {
            node,
            daemon,
            timeout,
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::systemctl(&self.node, "stop", &self.daemon)
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let running = context.lab.check_runs(&self.node, &self.daemon, "stopped");
        if running.is_err() {
            return Finding::of_call("a running daemon", running);
        }
        context.mark_ended_on_purpose(&self.node, &self.daemon);
        let stopped = context.lab.stop(&self.node, &self.daemon, self.timeout);
        Finding::of_call("the daemon's exit", stopped)
    }
}
