//! `thaw`: lets the processes of a frozen node go on.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding};
use crate::error::Result;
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

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        context.lab.thaw(&self.node)?;
        Ok(Finding::held())
    }
}
