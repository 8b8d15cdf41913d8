//! `thaw`: lets the processes of a frozen node go on.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::Text;
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// A node that was frozen.
    thaw: Located<Text>,
}

pub struct Thaw {
    node: String,
}

impl Action for Thaw {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let node = checker.node(&keys.thaw)?.name.clone();
        Ok(Self { node })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::on(&self.node, "pkill -CONT --full salt-")
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        context.lab.thaw(&self.node)?;
        Ok(Finding::held())
    }
}
