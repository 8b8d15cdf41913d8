//! What a step has while it is performed: the lab, and what earlier steps have left behind.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::finding::Finding;
use super::saved::Saved;
use super::shell::Shell;
use crate::error::Result;
use crate::lab::{Lab, Moment};
use crate::model::address::PREFIX;
use crate::salt::Command;

pub struct Context {
    pub lab: Lab,
    pub saved: Saved,
    /// Whether all that a step sees will be compared with another run, so that none may be lost.
    pub is_compared: bool,
    /// Whether the steps are those of one of a file's `checks`, which must not see the logs of
    /// what was done in the lab before.
    pub is_check: bool,
    /// The text that each log which a check searches had when the check began.
    pub logs_before_check: HashMap<(String, String), String>,
    /// Whether some step looks for events since the previous one began. Noting when a step begins
    /// costs a round trip to each bus, so it is done only then.
    pub notes_step_starts: bool,
    pub previous_step_start: Option<Moment>,
    /// The daemons, with their nodes, that a step has told to end and none has started since.
    ended_on_purpose: HashSet<(String, String)>,
}

impl Context {
    pub fn new(lab: Lab) -> Self {
        Self {
            lab,
            saved: Saved::default(),
            is_compared: false,
            is_check: false,
            logs_before_check: HashMap::new(),
            notes_step_starts: false,
            previous_step_start: None,
            ended_on_purpose: HashSet::new(),
        }
    }

    /// Gives `${{ address.NODE }}` its present value, which a step may have changed.
    pub fn learn_addresses(&mut self) {
        for (node, address) in self.lab.ipv4_addresses().0 {
            self.saved.0.insert(format!("{PREFIX}{node}"), address);
        }
    }

    /// A scenario's command, with the addresses filled in and the saved values as variables.
    pub fn command(&self, node: &str, script: &str) -> Result<Command<'_>> {
        let script = self.lab.ipv4_addresses().fill(script);
        let mut command = self.lab.node(node)?.sh(script);
        for name in self.saved.names_of_steps() {
            command = command.env(name, &self.saved.0[name]);
        }
        Ok(command)
    }

    /// Notes that a daemon is being told to end, so that no exit status counts as a crash.
    pub fn mark_ended_on_purpose(&mut self, node: &str, daemon: &str) {
        self.ended_on_purpose
            .insert((node.to_owned(), daemon.to_owned()));
    }

    /// Notes that a daemon is being started, and so is meant to run again.
    pub fn mark_started(&mut self, node: &str, daemon: &str) {
        self.ended_on_purpose
            .remove(&(node.to_owned(), daemon.to_owned()));
    }

    /// Those that a step has told to end, each as in `salt-minion on web`.
    pub fn ended_daemons(&self) -> impl Iterator<Item = String> {
        let ended = self.ended_on_purpose.iter();
        ended.map(|(node, daemon)| format!("{} on {node}", Shell::program(daemon)))
    }

    /// Fails if one of the scenario's servers has ended, and no step has told it to.
    pub fn check_servers(&self) -> Result<()> {
        let ended = &self.ended_on_purpose;
        self.lab
            .check_servers(|node, name| ended.contains(&(node.to_owned(), name.to_owned())))
    }

    /// Judges a call that restarts the daemons that run on a node. A daemon that had crashed is
    /// started afterwards too, since the step could not fail if nothing had to come back.
    pub fn restart_node(
        &self,
        node: &str,
        timeout: Duration,
        restart: impl FnOnce(&Lab) -> Result<()>,
    ) -> Result<Finding> {
        let mut crashed = self.lab.crashed_on(node)?;
        crashed.retain(|it| {
            !self
                .ended_on_purpose
                .contains(&(node.to_owned(), it.clone()))
        });
        let restarted = restart(&self.lab).and_then(|()| {
            for daemon in crashed {
                tracing::debug!(node, %daemon, "starting a daemon that had crashed");
                self.lab.start(node, daemon, timeout)?;
            }
            Ok(())
        });
        Finding::of_call("daemons that answer", restarted)
    }
}
