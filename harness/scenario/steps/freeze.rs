//! `freeze`: stops every process on a node, with its connections left open, until a `thaw`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::Text;
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// A node whose processes all stop until it is thawed.
    freeze: Located<Text>,
}

pub struct Freeze {
    node: String,
}

impl Action for Freeze {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let node = checker.node(&keys.freeze)?.name.clone();
        Ok(Self { node })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::on(&self.node, "pkill -STOP --full salt-")
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        context.lab.freeze(&self.node)?;
        Ok(Finding::held())
    }
}
