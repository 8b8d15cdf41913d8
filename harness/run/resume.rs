//! Decides which results of an earlier run `--resume` can keep.
//!
//! Each record has a fingerprint of everything that decided its verdict (see `Runner::inputs`). A
//! record is kept if the same trial would have the same fingerprint today. When in doubt, the trial
//! is run again.

use std::collections::HashMap;

use tracing::info;

use super::record::Record;
use super::results::Results;
use crate::error::{Error, Result};
use crate::release::Spec;
use crate::scenario::Verdict;

/// What the resumed run knows about one of its trials before it has run it.
pub struct PlannedTrial {
    /// The fingerprint that the trial's record would get.
    pub inputs: String,
    /// Whether the scenario is written in Rust, and not in a file.
    pub is_rust: bool,
}

/// Returns the earlier records that are still valid. `planned` has each trial of the resumed run,
/// by the names of its scenario and release.
///
/// An earlier result that is not planned is an error, because the run would silently drop it.
pub fn reusable_records(
    earlier: Results,
    planned: &HashMap<(&str, &str), PlannedTrial>,
) -> Result<Vec<Record>> {
    let mut reusable = Vec::new();
    for mut record in earlier.records {
        let (scenario, release) = record.cell();
        let Some(trial) = planned.get(&(scenario, release)) else {
            return Err(Error::caller(format!(
                "the results in --out have {scenario} on {release}, which this call would drop; \
                 resume with the same scenarios, releases and shard, or give another folder"
            )));
        };
        if let Some(reason) = reason_to_run_again(&record, trial) {
            info!("running {scenario} on {release} again, because {reason}");
            continue;
        }
        info!("keeping the earlier result of {scenario} on {release}");
        // This run has not kept those labs, and they may have expired by now.
        record.kept_labs.clear();
        reusable.push(record);
    }
    Ok(reusable)
}

fn reason_to_run_again(record: &Record, trial: &PlannedTrial) -> Option<&'static str> {
    if record.inputs != trial.inputs {
        Some("its inputs have changed")
    } else if record.judgement.verdict == Verdict::Error {
        Some("it ended in an error")
    } else if trial.is_rust && has_inexact_pin(record) {
        Some("a node's pin may now stand for another release")
    } else {
        None
    }
}

/// Says whether a node was pinned to something like `3006.x`, which can stand for another release
/// by now. A Rust scenario's pins are known only once it runs, so its fingerprint cannot have them.
pub(super) fn has_inexact_pin(record: &Record) -> bool {
    record
        .topology
        .iter()
        .filter_map(|node| node.release.as_deref())
        .any(|pin| !matches!(pin.parse(), Ok(Spec::Exact(_))))
}
