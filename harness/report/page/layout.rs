//! Decides which result goes where on the page.
//!
//! The main matrix has a row for each scenario, grouped by suite, and a column for each release,
//! grouped by release line. Results whose master and minion have different releases go into a
//! separate table for each scenario. `page.html` reads these types by their field names.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::release::{Lineup, Version};
use crate::run::{Record, Results, tally};
use crate::scenario::Verdict;

/// All the tables of the page.
#[derive(Serialize)]
pub struct Layout<'a> {
    lines: Vec<Line<'a>>,
    suites: Vec<Suite<'a>>,
    pairings: Vec<Pairing<'a>>,
}

/// The columns of one release line.
#[derive(Serialize)]
struct Line<'a> {
    name: String,
    releases: Vec<&'a str>,
}

/// The rows of one suite.
#[derive(Serialize)]
struct Suite<'a> {
    name: &'a str,
    /// Its verdicts, counted over all releases.
    tally: String,
    rows: Vec<Row<'a>>,
}

/// One scenario's row in the main matrix.
#[derive(Serialize)]
struct Row<'a> {
    /// The scenario's index in the run, by which the page's script finds its details.
    number: usize,
    name: &'a str,
    /// The name without that of the suite.
    label: &'a str,
    rule: &'a str,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    release: &'a str,
    /// This is `None` if the scenario was not run on the release.
    verdict: Option<Verdict>,
    /// The listed bug, or the reason for a skip.
    reason: Option<&'a str>,
}

/// One scenario's table of mixed releases, with masters down and minions across.
#[derive(Serialize)]
struct Pairing<'a> {
    number: usize,
    name: &'a str,
    minions: Vec<&'a str>,
    rows: Vec<(&'a str, Vec<Cell<'a>>)>,
}

/// The records, by scenario and release.
type Cells<'a> = HashMap<(&'a str, &'a str), &'a Record>;
/// The name of each mixed lineup, by the releases of its master and its minion.
type Pairs<'a> = IndexMap<(&'a str, &'a str), &'a str>;

impl<'a> Layout<'a> {
    pub fn of(results: &'a Results) -> Self {
        let (columns, pairs) = columns_and_pairs(results);
        let cells = results.by_cell();
        let mut rules = HashMap::new();
        let mut records_by_suite: HashMap<&str, Vec<&Record>> = HashMap::new();
        for record in &results.records {
            rules.insert(&record.scenario, record.rule.as_str());
            let suite = Record::suite_of(&record.scenario);
            records_by_suite.entry(suite).or_default().push(record);
        }

        let mut rows_by_suite: IndexMap<&str, Vec<Row>> = IndexMap::new();
        let mut pairings = Vec::new();
        for (number, name) in results.asked.scenarios.iter().enumerate() {
            let suite = Record::suite_of(name);
            let row = Row {
                number,
                name,
                label: name.strip_prefix(&format!("{suite}::")).unwrap_or(name),
                rule: rules.get(name).unwrap_or(&""),
                cells: columns.iter().map(|it| cell(name, it, &cells)).collect(),
            };
            rows_by_suite.entry(suite).or_default().push(row);
            pairings.extend(pairing(number, name, &pairs, &cells));
        }

        Self {
            lines: group_by_line(&columns),
            suites: rows_by_suite
                .into_iter()
                .map(|(name, rows)| Suite {
                    name,
                    tally: tally(records_by_suite.remove(name).unwrap_or_default()),
                    rows,
                })
                .collect(),
            pairings,
        }
    }
}

/// Divides the run's releases into the columns of the main matrix and the mixed pairs.
fn columns_and_pairs(results: &Results) -> (Vec<&str>, Pairs<'_>) {
    let mut columns = Vec::new();
    let mut pairs = Pairs::new();
    for release in &results.asked.releases {
        match Lineup::master_and_minion(release) {
            Some(pair) if !pairs.contains_key(&pair) => {
                pairs.insert(pair, release);
            }
            _ => columns.push(release.as_str()),
        }
    }
    // A run with nothing but mixed pairs would otherwise have an empty matrix.
    if columns.is_empty() {
        columns.extend(pairs.values().copied());
    }
    (sorted_releases(columns), pairs)
}

/// Groups sorted columns under their release lines. Unreleased code goes under `other`.
fn group_by_line<'a>(columns: &[&'a str]) -> Vec<Line<'a>> {
    let line_of = |release: &str| match release.parse::<Version>() {
        Ok(version) => version.line_name(),
        Err(_) => "other".to_owned(),
    };
    let mut lines = Vec::new();
    for releases in columns.chunk_by(|a, b| line_of(a) == line_of(b)) {
        lines.push(Line {
            name: line_of(releases[0]),
            releases: releases.to_vec(),
        });
    }
    lines
}

/// Removes duplicates, and sorts published releases by number. The rest follow in their own order.
fn sorted_releases<'a>(releases: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut releases = Vec::from_iter(IndexSet::<_>::from_iter(releases));
    // `Ok` sorts before `Err`, and every `Err(())` is equal.
    releases.sort_by_key(|release| release.parse::<Version>().map_err(drop));
    releases
}

fn cell<'a>(scenario: &'a str, release: &'a str, cells: &Cells<'a>) -> Cell<'a> {
    let judgement = cells
        .get(&(scenario, release))
        .map(|record| &record.judgement);
    let reason = judgement.and_then(|judgement| match judgement.verdict {
        Verdict::Skip => judgement.detail.lines().next(),
        _ => judgement.bug.as_deref(),
    });
    Cell {
        release,
        verdict: judgement.map(|judgement| judgement.verdict),
        reason,
    }
}

/// Makes a scenario's table of mixed releases. Returns `None` if it was not run on any mixed pair.
fn pairing<'a>(
    number: usize,
    name: &'a str,
    pairs: &Pairs<'a>,
    cells: &Cells<'a>,
) -> Option<Pairing<'a>> {
    let has_result = |&lineup: &&'a str| cells.contains_key(&(name, lineup));
    if !pairs.values().any(has_result) {
        return None;
    }
    let masters = sorted_releases(pairs.keys().map(|&(master, _)| master));
    let minions = sorted_releases(pairs.keys().map(|&(_, minion)| minion));

    let mut rows = Vec::new();
    for master in masters {
        let mut row = Vec::new();
        for &minion in &minions {
            let lineup = match pairs.get(&(master, minion)) {
                Some(&lineup) => lineup,
                // A lineup with one release for both roles is named after that release.
                None if master == minion => master,
                None => "",
            };
            row.push(cell(name, lineup, cells));
        }
        rows.push((master, row));
    }
    Some(Pairing {
        number,
        name,
        minions,
        rows,
    })
}
