//! Watches the files by which a master was given a single worker (see `plan/shortcut.rs`).
//!
//! Once a scenario has changed them, one worker may no longer be enough. Its outcome is then
//! dropped, and it is run again on stock Salt.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::nodes::Nodes;
use crate::error::Result;
use crate::shell::Script;
use crate::threads::lock;

/// Prints a checksum of what decides a master's settings and its pillar. A Saltfile is among that,
/// since it can name another config folder. The times of the folders themselves show a file that a
/// command has made and removed again. For a folder that is the time of its last change of content,
/// since the master sets the mode of `master.d` each time that it starts.
const CHECKSUM_OF_INPUTS: &str = r"{
    find -L /etc/salt/master /etc/salt/master.d /srv/pillar /srv/spm \
        /Saltfile /root/.salt/Saltfile -type d -printf '%p %i %T@\n' -o -printf '%p %i %C@\n'
    find -L /srv -maxdepth 0 -printf '%T@\n'
} 2>/dev/null | sort | cksum";

pub struct ShortcutWatch {
    nodes: Arc<Nodes>,
    /// By the place of each node that has such a master.
    checksums_at_first: Mutex<BTreeMap<usize, String>>,
}

impl ShortcutWatch {
    pub fn new(nodes: Arc<Nodes>) -> Self {
        Self {
            nodes,
            checksums_at_first: Mutex::default(),
        }
    }

    /// Notes how a node's files are. This must come before any command of the scenario.
    pub fn begin_on(&self, node: usize) -> Result<()> {
        if self.nodes.plan.nodes[node].has_one_worker {
            let checksum = self.checksum(node)?;
            lock(&self.checksums_at_first).insert(node, checksum);
        }
        Ok(())
    }

    pub fn has_seen_change(&self) -> Result<bool> {
        let watched = lock(&self.checksums_at_first).clone();
        for (node, at_first) in watched {
            if self.checksum(node)? != at_first {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn checksum(&self, node: usize) -> Result<String> {
        self.nodes.machines[node].ask("list the master's files", &Script::new(CHECKSUM_OF_INPUTS))
    }
}
