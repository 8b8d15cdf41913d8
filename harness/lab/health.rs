//! Checks that a lab's nodes were fit to say anything about Salt.

use crate::engine::{MEMORY_LIMIT, PROCESS_LIMIT};
use crate::error::{Error, Result};
use crate::salt::Machine;
use crate::shell::Script;
use crate::threads::in_parallel;

/// Prints the kernel's counts of killed processes and refused forks, unless they are zero. The
/// paths are those of both versions of cgroups.
const LIMITS_MET: &str = "cd /sys/fs/cgroup || exit 0
    grep -hs '^oom_kill [1-9]' memory.events memory/memory.oom_control
    grep -hs '^max [1-9]' pids.events pids/pids.events; :";

/// Fails if a container has gone or has met a limit, which can make Salt look wrong on any node.
pub fn check_intact(machines: &[Machine]) -> Result<()> {
    let results = in_parallel(machines, |machine| {
        check_node(machine).map_err(|error| error.within(&format!("node {}", machine.name)))
    });
    results.into_iter().collect()
}

fn check_node(machine: &Machine) -> Result<()> {
    let counts = machine.ask("run a command", &Script::new(LIMITS_MET))?;
    match counts.split(' ').next() {
        Some("oom_kill") => Err(Error::machine(format!(
            "a process was killed for lack of memory; a node has {} GiB",
            MEMORY_LIMIT >> 30
        ))),
        Some("max") => Err(Error::machine(format!(
            "a process or thread could not start; a node may have {PROCESS_LIMIT}"
        ))),
        _ => Ok(()),
    }
}
