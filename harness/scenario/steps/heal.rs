//! `heal`: lets packets pass again between two nodes whose link was cut.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::values::{OneOrMany, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// Two nodes whose link was cut.
    heal: Located<OneOrMany<Located<Text>>>,
}

pub struct Heal {
    ends: [String; 2],
}

impl Action for Heal {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let ends = checker.link(&keys.heal)?;
        if !checker.was_cut(&ends) {
            let message = "no earlier step cuts this link, so this does nothing";
            checker.warn(keys.heal.at.problem(message));
        }
        Ok(Self { ends })
    }

    fn node(&self) -> &str {
        &self.ends[0]
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        let [node, other] = &self.ends;
        Shell::on(
            node,
            format!("iptables -D INPUT -s {other} -j DROP\niptables -D OUTPUT -d {other} -j DROP"),
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let [one, other] = &self.ends;
        context.lab.heal(one, other)?;
        Ok(Finding::held())
    }
}
