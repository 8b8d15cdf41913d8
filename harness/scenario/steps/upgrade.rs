//! `upgrade`: moves a node to another release in place, as a package upgrade does.
//!
//! Nothing can be mounted in a container that runs, so the release is added to the node's plan
//! while the step is read. The step holds once the node's daemons answer again.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::lookup::pinned_release;
use super::common::{Action, Checker, Context, Finding, Shell, times};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::release::Spec;
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// A node to move to the release in `to`, keeping its keys, caches and configs.
    upgrade: Located<Text>,
    /// The release to upgrade to. Default: the one under test.
    to: Option<Located<Text>>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
}

pub struct Upgrade {
    node: String,
    /// `None` stands for the release under test.
    to: Option<Spec>,
    timeout: Duration,
}

impl Action for Upgrade {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let node = checker.node(&keys.upgrade)?;
        let to = keys.to.as_ref().map(pinned_release).transpose()?;
        let name = node.name.clone();
        if !node.upgrades.contains(&to) {
            let remedy = "name this release with `Node::upgradable_to`";
            checker
                .node_to_plan(&keys.upgrade, remedy)?
                .upgrades
                .push(to.clone());
        }
        Ok(Self {
            node: name,
            to,
            timeout: times::timeout_or_zero(keys.timeout),
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        let release = self
            .to
            .as_ref()
            .map_or("the release under test".to_owned(), Spec::to_string);
        Shell::on(
            &self.node,
            format!("# Stop Salt's daemons, install {release}, and start them again."),
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let Self { node, to, timeout } = self;
        context.restart_node(node, *timeout, |lab| {
            lab.upgrade(node, to.as_ref(), *timeout)
        })
    }
}
