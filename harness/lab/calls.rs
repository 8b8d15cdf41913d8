//! Collects the calls that a traced Salt has noted on a lab's nodes (see `release/package_copy.rs`).

use crate::error::Result;
use crate::salt::Machine;
use crate::shell::Script;

const PRINT: &str = "find /dev/shm -maxdepth 1 -name 'salt-calls-*' -exec sort -u {} +";

/// Gives a line `FILE:LINE:NAME` for each function that has run since the lab started.
pub fn collect(machines: &[Machine]) -> Result<String> {
    let mut lines = String::new();
    for machine in machines {
        lines += &machine.ask("read which functions ran", &Script::new(PRINT))?;
        lines.push('\n');
    }
    Ok(lines)
}
