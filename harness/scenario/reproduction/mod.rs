//! How to see a failure without salt-assay: the set-up and the steps, as shell commands.
//!
//! `issue` prints this. `set_up.rs` writes the commands that make a node.

mod set_up;

use indexmap::IndexSet;

use super::definition::{Body, Scenario};
use super::outcome::Wrong;
use super::steps::common::Shell;
use crate::error::{Error, Result};
use crate::lab::{Lab, Salt};
use crate::salt::{Secrets, without_private_keys};

#[derive(Clone, Debug)]
pub struct Reproduction {
    /// Each a script, with a comment wherever the host or the account changes.
    pub set_up: String,
    pub steps: String,
    pub expected: String,
    pub actual: String,
    /// What `salt --versions-report` printed in the lab, once for each release there.
    pub versions: String,
}

impl Scenario {
    /// Describes a run that went wrong, and whose labs are still there.
    pub fn reproduction(
        &self,
        wrong: &Wrong,
        salt: &Salt,
        secrets: Option<&Secrets>,
    ) -> Result<Reproduction> {
        let labs = salt.labs();
        let Some(lab) = labs.last() else {
            return Err(Error::caller(
                "this scenario starts no lab, so it has no steps to report",
            ));
        };
        let (steps, [expected, actual]) = match (wrong, &self.body) {
            (Wrong::Step { number, halves, .. }, Body::File(file, check)) => (
                file.as_shell(&file.checks[*check], *number, lab.first_plan()),
                halves.clone(),
            ),
            (Wrong::Step { halves, .. }, _) => (done_in(lab), halves.clone()),
            (Wrong::Observation { expected, seen, .. }, _) => (
                done_in(lab),
                [expected.clone().unwrap_or_default(), seen.clone()],
            ),
        };
        let hide = |text: &str| {
            let text = without_private_keys(text);
            secrets.map_or(text.to_string(), |secrets| secrets.mask(&text))
        };
        Ok(Reproduction {
            set_up: script(
                &set_up::commands(lab.topology(), lab.first_plan(), secrets),
                str::to_owned,
            ),
            steps: script(&steps, hide),
            expected: hide(&expected),
            actual: hide(&actual),
            versions: versions(lab)?,
        })
    }
}

/// A scenario in Rust has no list of steps, so these are the commands that it ran.
fn done_in(lab: &Lab) -> Vec<Shell> {
    let mut commands = lab.take_commands();
    // A command is run again while the scenario waits for its result.
    commands.dedup();
    let as_shell = |[user, node, commands]: [String; 3]| Shell {
        user,
        ..Shell::on(&node, commands)
    };
    commands.into_iter().map(as_shell).collect()
}

fn script(parts: &[Shell], hide: impl Fn(&str) -> String) -> String {
    let ahead = IndexSet::<_>::from_iter(
        parts
            .iter()
            .filter_map(|it| Some((&it.node, it.ahead.as_ref()?))),
    );
    let ahead = ahead
        .into_iter()
        .map(|(node, commands)| Shell::on(node, commands));
    let parts = Vec::from_iter(ahead.chain(parts.iter().cloned()));
    let mut blocks = Vec::new();
    for on_one_host in parts.chunk_by(|a, b| a.node == b.node && a.user == b.user) {
        let Shell { node, user, .. } = &on_one_host[0];
        let commands = Vec::from_iter(on_one_host.iter().map(|it| hide(it.commands.trim_end())));
        blocks.push(format!(
            "# On {node}, as {}:\n{}",
            user.replace('\n', " "),
            commands.join("\n")
        ));
    }
    blocks.join("\n\n")
}

fn versions(lab: &Lab) -> Result<String> {
    let mut nodes = Vec::from_iter(
        lab.plan()
            .nodes
            .iter()
            .filter(|it| it.releases.at_start.is_some()),
    );
    nodes.sort_by_key(|node| {
        node.releases
            .at_start
            .as_ref()
            .map(|it| (node.pin.is_some(), &it.name))
    });
    nodes.dedup_by_key(|node| node.releases.at_start.as_ref().map(|it| &it.name));
    let mut reports = Vec::new();
    for node in &nodes {
        let printed = lab
            .node(&node.name)?
            .sh("salt --versions-report")
            .run()?
            .stdout;
        reports.push(match nodes.len() {
            1 => printed,
            _ => format!("# On {}:\n{printed}", node.name),
        });
    }
    Ok(reports.join("\n"))
}
