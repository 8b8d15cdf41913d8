//! The table of verdicts, with scenarios down and releases across.
//!
//! This gives only the text of each cell. The terminal aligns and colours it, and `summary.md`
//! makes a Markdown table of it.

use std::collections::HashSet;

use super::describe::one_line;
use crate::run::{Record, Results};

const NOT_RUN: &str = "not run";

/// Returns a heading row with the releases, then a row with each scenario's name and verdicts.
pub fn rows(results: &Results) -> Vec<Vec<String>> {
    let mut scenarios = results.asked.scenarios.clone();
    let mut releases = results.asked.releases.clone();
    // A shard shows only the rows and columns in which it has a result.
    if results.shard.is_some() {
        let (own_scenarios, own_releases): (HashSet<_>, HashSet<_>) =
            results.records.iter().map(Record::cell).unzip();
        scenarios.retain(|scenario| own_scenarios.contains(scenario.as_str()));
        releases.retain(|release| own_releases.contains(release.as_str()));
    }

    let mut heading = vec![String::new()];
    heading.extend(releases.iter().map(|release| one_line(release)));
    let mut rows = vec![heading];

    let cells = results.by_cell();
    for scenario in &scenarios {
        let mut row = vec![one_line(scenario)];
        for release in &releases {
            row.push(match cells.get(&(scenario.as_str(), release.as_str())) {
                Some(record) => record.judgement.verdict.to_string(),
                None => NOT_RUN.to_owned(),
            });
        }
        rows.push(row);
    }
    rows
}
