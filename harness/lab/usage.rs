//! Measures what a daemon holds, summed over its processes.

use serde::{Deserialize, Serialize};

use crate::error::{Doing, Result};
use crate::salt::{Machine, ProcessInfo};
use crate::shell::Script;

/// Prints how many descriptors the processes in `$@` have open, and how many of their children have
/// ended and not been reaped. A container may list another account's descriptors, if not follow them.
const COUNT: &str = r#"
    shopt -s nullglob; count=0
    for pid; do open=("/proc/$pid"/fd/*); count=$((count + ${#open[@]})); done
    echo $count; ps -o state= --ppid "$*" | grep -c Z; :"#;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The id of the process that does the daemon's work, which changes if it is restarted.
    pub main_process: u32,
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
    /// `None` if there are no processes. With `is_supervised`, the oldest is a keepalive supervisor.
    pub fn of(
        machine: &Machine,
        processes: &[ProcessInfo],
        is_supervised: bool,
    ) -> Result<Option<Self>> {
        let Some(main) = processes
            .iter()
            .take(1 + usize::from(is_supervised))
            .next_back()
        else {
            return Ok(None);
        };
        let operation = "count descriptors and zombies";
        let pids = processes.iter().map(|process| process.pid.to_string());
        let counts = machine.ask(operation, &Script::with_args(COUNT, pids))?;
        let (descriptors, zombies) = counts.trim().split_once('\n').unwrap_or_default();
        Ok(Some(Self {
            main_process: main.pid,
            descriptors: descriptors.parse().doing(operation)?,
            threads: processes.iter().map(|process| process.threads).sum(),
            processes: processes.len() as u64 + zombies.parse::<u64>().doing(operation)?,
            memory: processes.iter().map(|process| process.memory).sum(),
        }))
    }
}
