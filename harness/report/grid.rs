//! The table of verdicts, with scenarios down and releases across.
//!
//! This gives only the text of each cell. The terminal aligns and colours it, and `summary.md`
//! makes a Markdown table of it.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::describe::one_line;
use crate::run::{Record, Results, tally};

const NOT_RUN: &str = "not run";
/// With more scenarios than this, each area of a suite has one row, with counts.
const MOST_ROWS: usize = 60;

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

    // Hundreds of rows would hide the few that matter, which the reports list on their own.
    let is_long = scenarios.len() > MOST_ROWS;
    let mut names_by_row: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for scenario in &scenarios {
        let suite = Record::suite_of(scenario);
        let is_area = suite.contains("::");
        let row = if is_long && is_area { suite } else { scenario };
        names_by_row.entry(row).or_default().push(scenario);
    }

    let cells = results.by_cell();
    for (title, names) in names_by_row {
        let mut row = vec![one_line(title)];
        for release in &releases {
            let record_of = |&name| cells.get(&(name, release.as_str())).copied();
            let records: Vec<_> = names.iter().filter_map(record_of).collect();
            row.push(match records.as_slice() {
                [] => NOT_RUN.to_owned(),
                [only] if only.scenario == title => only.judgement.verdict.to_string(),
                _ => tally(records),
            });
        }
        rows.push(row);
    }
    rows
}
