//! Whether a lab's nodes were fit to say anything about Salt.

use super::Lab;
use crate::engine::{MEMORY_LIMIT, PROCESS_LIMIT};
use crate::error::{Error, Result};
use crate::salt::Machine;
use crate::threads::in_parallel;

/// The kernel's counts of killed processes and refused forks, under either version of cgroups.
const LIMITS_MET: &str = "cd /sys/fs/cgroup || exit 0
    grep -hs '^oom_kill [1-9]' memory.events memory/memory.oom_control
    grep -hs '^max [1-9]' pids.events pids/pids.events; :";

impl Lab {
    /// Fails if a container has gone or has met a limit, since that can make Salt look wrong on any node.
    pub(super) fn check_intact(&self) -> Result<()> {
        let check = |machine: &Machine| {
            check_node(machine).map_err(|it| it.within(&format!("node {}", machine.name)))
        };
        in_parallel(&self.0.machines, check).into_iter().collect()
    }
}

fn check_node(machine: &Machine) -> Result<()> {
    let limit = match machine.ask("run a command", LIMITS_MET)?.split(' ').next() {
        Some("oom_kill") => format!(
            "a process was killed for lack of memory; a node has {} GiB",
            MEMORY_LIMIT >> 30
        ),
        Some("max") => {
            format!("a process or thread could not start; a node may have {PROCESS_LIMIT}")
        }
        _ => return Ok(()),
    };
    Err(Error::machine(limit))
}
