//! Measures what a daemon holds, summed over its processes.

use serde::{Deserialize, Serialize};

use crate::error::{Doing, Result};
use crate::salt::{Machine, ProcessInfo};
use crate::shell::Script;

/// Prints how many descriptors the processes in `$@` have open. A container may list those of
/// another account's process, though it may not follow them.
const COUNT_DESCRIPTORS: &str = r#"
    shopt -s nullglob; count=0
    for pid; do open=("/proc/$pid"/fd/*); count=$((count + ${#open[@]})); done
    echo $count"#;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The id of the daemon's oldest process, which changes if it is restarted.
    pub top_process: u32,
    pub descriptors: u64,
    pub threads: u64,
    pub processes: u64,
    /// In KiB.
    pub memory: u64,
}

/// What a `steady` step has measured of one thing. This is part of `results.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// As `NODE/DAEMON`.
    pub daemon: String,
    /// Such as `descriptors`, or `memory in KiB`.
    pub measure: String,
    /// One for each repeat.
    pub values: Vec<u64>,
    /// How many of the first values are not judged.
    pub warm_up: usize,
    pub keeps_growing: bool,
}

impl Usage {
    /// `None` if there are no processes.
    pub fn of(machine: &Machine, processes: &[ProcessInfo]) -> Result<Option<Self>> {
        let Some(oldest) = processes.first() else {
            return Ok(None);
        };
        let pids = processes.iter().map(|process| process.pid.to_string());
        let script = Script::with_args(COUNT_DESCRIPTORS, pids);
        let descriptors = machine.ask("count descriptors", &script)?;
        Ok(Some(Self {
            top_process: oldest.pid,
            descriptors: descriptors.trim().parse().doing("count descriptors")?,
            threads: processes.iter().map(|process| process.threads).sum(),
            processes: processes.len() as u64,
            memory: processes.iter().map(|process| process.memory).sum(),
        }))
    }
}
