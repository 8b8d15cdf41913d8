//! `event`: checks that an event with some tag has passed on a node's bus, or that none has.
//!
//! The lab listens on every master's bus from the start, so the event may have come before this
//! step. It listens on another daemon's bus only if that is in the node's plan.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::saved::{IN_TAG, names_in};
use super::common::{Action, Checker, Context, Finding, Miss, Seen, Unmet};
use crate::error::Result;
use crate::lab::Lab;
use crate::model::Daemon;
use crate::salt::check_glob;
use crate::text::{indent, last_lines};
use crate::yaml::values::{Seconds, Text};
use crate::yaml::{Located, Problem};

const DEFAULT_WITHIN: Duration = Duration::from_secs(20);
/// How many tags the report of a failed step lists.
const SHOWN_TAGS: usize = 15;

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// A glob that the tag of some event must match.
    event: Located<Text>,
    /// The node whose event bus to watch. Default: the first master.
    node: Option<Located<Text>>,
    /// Seconds for which to wait for the event. Default 20.
    within: Option<Seconds>,
    /// `true` asks that no event matches.
    absent: Option<bool>,
}

pub struct Event {
    node: String,
    /// A glob, which may name saved values.
    tag: String,
    absent: bool,
    within: Duration,
}

impl Action for Event {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let at = keys.event.at;
        // No tag ends with the newline that YAML puts at the end of a block.
        let tag = keys.event.0.trim_end_matches('\n').to_owned();
        check_glob(&tag).map_err(|error| at.problem(error))?;
        let absent = keys.absent.unwrap_or(false);
        if absent {
            checker.names().check_all_saved(&IN_TAG, &tag, at)?;
        } else {
            checker.names().check_saved_or_literal(&IN_TAG, &tag, at)?;
        }
        let node = match &keys.node {
            Some(name) => watch_bus_of(name, checker)?,
            None => first_master(checker).map_err(|problem| problem.or_at(at))?,
        };
        let within = keys.within.map_or(DEFAULT_WITHIN, |seconds| seconds.0);
        Ok(Self {
            node,
            tag,
            absent,
            within,
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn within(&self) -> Duration {
        self.within
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        context
            .saved
            .check_not_empty(&names_in(&IN_TAG, &self.tag))?;
        let tag = context.saved.in_tag(&self.tag);
        if self.absent {
            self.expect_none(&context.lab, &tag)
        } else {
            self.expect_one(&context.lab, &tag)
        }
    }
}

impl Event {
    fn expect_one(&self, lab: &Lab, tag: &str) -> Result<Finding> {
        let expected = format!("an event that matches {tag}");
        match lab.events(&self.node, tag, self.within) {
            Ok(found) if found.is_empty() => {}
            Ok(_) => return Ok(Finding::held()),
            Err(error) => return Finding::of_call(&expected, Err(error)),
        }
        let miss = Miss {
            unmet: vec![Unmet::new(expected)],
            came: describe(&lab.tags_of_scenario(&self.node)?),
        };
        // Which other events have passed by now is chance, so they are not compared.
        Ok(Finding::new(Some(miss), Seen::Text(String::new())))
    }

    fn expect_none(&self, lab: &Lab, tag: &str) -> Result<Finding> {
        // A bus that was down proves no absence. So its error is returned as it is, and is not
        // turned into a failure.
        let found = lab.events(&self.node, tag, self.within)?;
        let Some(first) = found.first() else {
            lab.check_absence_proved(&self.node, tag)?;
            return Ok(Finding::held());
        };
        let unmet = Unmet {
            expected: format!("no event that matches {tag}"),
            wrong_part: found.last().cloned(),
        };
        let miss = Miss {
            unmet: vec![unmet],
            came: describe(&found),
        };
        // How many more have passed by now is chance, so only the first is compared.
        Ok(Finding::new(Some(miss), Seen::Text(first.clone())))
    }
}

fn first_master(checker: &Checker) -> Result<String, Problem> {
    match checker.nodes().iter().find(|node| node.has(Daemon::Master)) {
        Some(node) => Ok(node.name.clone()),
        None => Err(Problem::unplaced(
            "no node has a master; give this step the `node` whose bus to watch",
        )),
    }
}

/// Makes sure that the lab listens on this node's bus, and gives the node's name.
fn watch_bus_of(name: &Located<Text>, checker: &mut Checker) -> Result<String, Problem> {
    let node = checker.node(name)?;
    if node.daemons().next().is_none() {
        return Err(name.at.problem(format!(
            "`{}` runs no daemon, so it has no event bus; name a master's node",
            name.0
        )));
    }
    if !node.has(Daemon::Master) && !node.watch_minion_bus {
        let remedy = "have its bus watched with `Node::watch_bus`";
        checker.node_to_plan(name, remedy)?.watch_minion_bus = true;
    }
    Ok(name.0.clone())
}

fn describe(tags: &[String]) -> String {
    let last = last_lines(&tags.join("\n"), SHOWN_TAGS);
    format!(
        "{} events, the last of them:\n{}",
        tags.len(),
        indent(&last, 4)
    )
}
