//! `kill`: sends SIGKILL to every process of a daemon, so that it cleans nothing up.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::Text;
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` whose processes all get SIGKILL.
    kill: Located<Text>,
}

pub struct Kill {
    node: String,
    daemon: String,
}

impl Action for Kill {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(&keys.kill)?;
        Ok(Self { node, daemon })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::systemctl(&self.node, "kill --signal=KILL", &self.daemon)
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let killed = context.lab.kill(&self.node, &self.daemon);
        if killed.is_ok() {
            context.mark_ended_on_purpose(&self.node, &self.daemon);
        }
        Finding::of_call("a running daemon", killed)
    }
}
