//! `processes`: checks whether a daemon runs, and as whom.
//!
//! It looks at the daemon's whole process tree, as `/proc` shows it.

use std::collections::BTreeSet;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{
    Action, Checker, Context, Expectation, Finding, Miss, Names, Seen, Shell, Unmet, times,
};
use crate::error::Result;
use crate::model::Node;
use crate::plan::LabPlan;
use crate::salt::ProcessInfo;
use crate::text::likely_meant;
use crate::wait::poll;
use crate::yaml::values::{OneOrMany, Seconds, Text};
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` whose processes to check, with `owners` or `running` in `expect`.
    processes: Located<Text>,
    expect: Option<Located<Expect>>,
    /// Seconds for which to repeat until `expect` holds.
    within: Option<Seconds>,
}

pub struct Processes {
    node: String,
    daemon: String,
    expect: Expect,
    within: Duration,
}

impl Action for Processes {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(&keys.processes)?;
        let expect: Expect = checker.expectation(keys.expect)?;
        for owner in expect.owners.iter().flat_map(|owners| &owners.0) {
            if let Some(meant) = mistyped_account(checker.nodes(), &node, &owner.0) {
                let message = format!(
                    "nothing gives `{node}` an account `{}`; did you mean `{meant}`?",
                    owner.0
                );
                checker.warn(checker.step_position().problem(message));
            }
        }
        Ok(Self {
            node,
            daemon,
            expect,
            within: times::within(keys.within),
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn within(&self) -> Duration {
        self.within
    }

    fn leaves_lab_as_found(&self) -> bool {
        true
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        Shell::on(
            &self.node,
            format!(
                "ps -eo pid,ruser,euser,args | grep {}",
                Shell::program(&self.daemon)
            ),
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let mut last = Finding::held();
        poll(self.within, || {
            let processes = context.lab.processes(&self.node, &self.daemon)?;
            last = self.expect.judge(&processes);
            Ok(last.miss.is_none().then_some(()))
        })?;
        Ok(last)
    }
}

/// The account that was probably meant. This is only a guess, since an image has accounts of its own.
fn mistyped_account(nodes: &[Node], name: &str, owner: &str) -> Option<String> {
    let node = nodes.iter().find(|node| node.name == name)?;
    let mut accounts = vec!["root", "salt"];
    accounts.extend(node.accounts.iter().map(|account| account.name.as_str()));
    accounts.extend(node.servers.iter().filter_map(|it| it.account.as_deref()));
    if accounts.contains(&owner) || node.prepare.iter().any(|it| it.command.contains(owner)) {
        return None;
    }
    likely_meant(owner, &accounts).map(str::to_owned)
}

#[derive(Default, Deserialize, JsonSchema)]
struct Expect {
    /// The accounts that the daemon's processes run as, all of them.
    owners: Option<OneOrMany<Text>>,
    /// Whether the daemon has any process. Default true.
    running: Option<bool>,
}

impl Expectation for Expect {
    fn validate(&self, _: &mut Names) -> Result<(), Problem> {
        if let Some(owners) = &self.owners
            && owners.0.is_empty() == self.should_run()
        {
            return Err(Problem::unplaced(
                "a daemon has owners exactly when it runs; \
                 name them, or give just `running: false`",
            ));
        }
        Ok(())
    }
}

impl Expect {
    fn should_run(&self) -> bool {
        self.running.unwrap_or(true)
    }

    fn judge(&self, processes: &[ProcessInfo]) -> Finding {
        let mut unmet = Vec::new();
        if self.should_run() && processes.is_empty() {
            unmet.push(Unmet::new("a running daemon"));
        }
        if !self.should_run() && !processes.is_empty() {
            unmet.push(Unmet::new("no process"));
        }
        unmet.extend(self.unmet_owners(processes));
        let miss = Miss::unless_empty(unmet, || table(processes));

        // Pids, and children that come and go, differ between any two runs. The owners do not.
        let owners: BTreeSet<_> = processes.iter().map(owner_of).collect();
        Finding::new(miss, Seen::Text(Vec::from_iter(owners).join("\n")))
    }

    fn unmet_owners(&self, processes: &[ProcessInfo]) -> Option<Unmet> {
        let wanted = self.owners.as_ref()?.texts();
        let owners: BTreeSet<_> = processes.iter().flat_map(|it| &it.users).collect();
        if owners == wanted.iter().collect() {
            return None;
        }
        let of_another_owner = processes
            .iter()
            .find(|process| process.users.iter().any(|user| !wanted.contains(user)));
        Some(Unmet {
            expected: format!("processes owned by {}", wanted.join(" and ")),
            wrong_part: of_another_owner.map(|process| format!(" {} ", owner_of(process))),
            difference: None,
        })
    }
}

/// A process has several accounts if, say, its real and its effective one differ.
fn owner_of(process: &ProcessInfo) -> String {
    process.users.join("/")
}

fn table(processes: &[ProcessInfo]) -> String {
    if processes.is_empty() {
        return "no process".to_owned();
    }
    let mut lines = Vec::new();
    for process in processes {
        let owner = owner_of(process);
        lines.push(format!("{} {owner} {}", process.pid, process.command));
    }
    lines.join("\n")
}
