//! `readdress`: restarts a node as after a crash, at a new address.
//!
//! The step holds once the node's daemons answer again.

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
    /// A node to restart, as after a crash, at a new address.
    readdress: Located<Text>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
}

pub struct Readdress {
    node: String,
    timeout: Duration,
}

impl Action for Readdress {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        Ok(Self {
            node: checker.node(&keys.readdress)?.name.clone(),
            timeout: times::timeout_or_zero(keys.timeout),
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::on(
            &self.node,
            "pkill -KILL --full salt-\n# Give this host another address, and start its daemons again.",
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let Self { node, timeout } = self;
        let finding = context.restart_node(node, *timeout, |lab| lab.readdress(node, *timeout))?;
        Ok(Finding {
            changed_addresses: true,
            ..finding
        })
    }
}
