//! Which results of an earlier run need not be run again.

use std::collections::HashMap;

use super::{Record, Results, Runner};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::lab::LabOptions;
use crate::release::{Lineup, Release, Spec};
use crate::scenario::{Scenario, Verdict};

/// `wanted` has the inputs of each scenario and release of this run, and whether the scenario is in Rust.
pub(super) fn still_holding(
    earlier: Results,
    wanted: &HashMap<(&str, &str), (String, bool)>,
) -> Result<Vec<Record>> {
    let mut holding = Vec::new();
    for record in earlier.records {
        let Some((inputs, is_rust)) = wanted.get(&record.cell()) else {
            return Err(Error::caller(format!(
                "the results in --out have {} on {}, which this call would drop; \
                 resume with the same scenarios, releases and shard, or give another folder",
                record.scenario, record.salt
            )));
        };
        if record.inputs == *inputs
            && record.judgement.verdict != Verdict::Error
            && !(*is_rust && has_moving_pin(&record))
        {
            holding.push(Record {
                kept_labs: Vec::new(),
                ..record
            });
        }
    }
    Ok(holding)
}

/// A Rust scenario's pins are known only once it runs, so one such as `3006.x` may stand for another release by now.
fn has_moving_pin(record: &Record) -> bool {
    let mut pins = record
        .topology
        .iter()
        .filter_map(|node| node.release.as_deref());
    pins.any(|pin| !matches!(pin.parse(), Ok(Spec::Exact(_))))
}

impl Runner {
    /// A fingerprint of all that decides a verdict.
    /// `installed` is needed only for unreleased code: a published release is known by its number.
    pub(super) fn inputs(
        &self,
        scenario: &Scenario,
        asked: &Lineup<Spec>,
        installed: Option<&Lineup<Release>>,
    ) -> String {
        let (list, names) = self.known_bugs.of(scenario);
        let releases = asked.members().enumerate().map(|(index, spec)| match spec {
            Spec::Exact(version) => list.entries_for(&names, *version),
            _ => installed
                .and_then(|lineup| lineup.members().nth(index))
                .map(|release| {
                    format!(
                        "{}{}",
                        release.code,
                        list.entries_for(&names, release.version)
                    )
                })
                .unwrap_or_default(),
        });
        let (LabOptions { stock, seed, .. }, pins) =
            (self.options, self.pins.get(&scenario.selector));
        // Among repeats, `--strict` decides whether a known bug outranks an error.
        let repeats = (self.repeat, self.repeat > 1 && self.strict);
        let settings = (
            env!("CARGO_PKG_VERSION"),
            &self.store.node_image,
            stock,
            seed,
            repeats,
            self.comparing,
            pins,
        );
        fingerprint(
            [scenario.fingerprint(), format!("{settings:?}")]
                .into_iter()
                .chain(releases),
        )
    }
}
