//! `cut`: drops every packet between two nodes, with no error to either, until a `heal`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::{OneOrMany, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// Two nodes, between which every packet is dropped from here on.
    cut: Located<OneOrMany<Located<Text>>>,
}

pub struct Cut {
    ends: [String; 2],
}

impl Action for Cut {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let ends = checker.link(&keys.cut)?;
        checker.remember_cut(&ends);
        Ok(Self { ends })
    }

    fn node(&self) -> &str {
        &self.ends[0]
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        let [node, other] = &self.ends;
        Shell::on(
            node,
            format!("iptables -I INPUT -s {other} -j DROP\niptables -I OUTPUT -d {other} -j DROP"),
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let [one, other] = &self.ends;
        context.lab.cut(one, other)?;
        Ok(Finding::held())
    }
}
