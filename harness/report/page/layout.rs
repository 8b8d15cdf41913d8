//! Which result goes where on the page.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::release::{Lineup, Version};
use crate::run::{Record, Results};
use crate::scenario::Verdict;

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

#[derive(Serialize)]
struct Suite<'a> {
    name: &'a str,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    /// The scenario's place in the run, by which its details are found.
    number: usize,
    name: &'a str,
    rule: &'a str,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    release: &'a str,
    verdict: Option<Verdict>,
    reason: Option<&'a str>,
}

/// One scenario's table, with masters down and minions across.
#[derive(Serialize)]
struct Pairing<'a> {
    number: usize,
    name: &'a str,
    minions: Vec<&'a str>,
    rows: Vec<(&'a str, Vec<Cell<'a>>)>,
}

type Cells<'a> = HashMap<(&'a str, &'a str), &'a Record>;
/// By master and minion, the name of their lineup.
type Pairs<'a> = IndexMap<(&'a str, &'a str), &'a str>;

impl<'a> Layout<'a> {
    pub fn of(results: &'a Results) -> Self {
        let (mut pairs, mut columns) = (Pairs::new(), Vec::new());
        for release in results.asked.releases.iter().map(String::as_str) {
            match Lineup::master_and_minion(release).filter(|pair| !pairs.contains_key(pair)) {
                Some(pair) => drop(pairs.insert(pair, release)),
                None => columns.push(release),
            }
        }
        if columns.is_empty() {
            columns.extend(pairs.values().copied());
        }
        let columns = in_order(columns);
        let line_of = |release: &str| {
            release
                .parse()
                .map_or_else(|_| "other".to_owned(), Version::line_name)
        };
        let lines = columns.chunk_by(|a, b| line_of(a) == line_of(b));
        let lines = lines
            .map(|releases| Line {
                name: line_of(releases[0]),
                releases: releases.to_vec(),
            })
            .collect();

        let cells = results.by_cell();
        let rules: HashMap<_, _> = results
            .records
            .iter()
            .map(|record| (&record.scenario, &*record.rule))
            .collect();
        let (mut suites, mut pairings) = (IndexMap::<_, Vec<_>>::new(), Vec::new());
        for (number, name) in results.asked.scenarios.iter().enumerate() {
            pairings.extend(pairing(number, name, &pairs, &cells));
            let (rule, cells) = (
                rules.get(name).unwrap_or(&""),
                columns.iter().map(|it| cell(name, it, &cells)),
            );
            suites.entry(Record::suite_of(name)).or_default().push(Row {
                number,
                name,
                rule,
                cells: cells.collect(),
            });
        }
        Self {
            lines,
            suites: suites
                .into_iter()
                .map(|(name, rows)| Suite { name, rows })
                .collect(),
            pairings,
        }
    }
}

/// Published releases by number, then the rest as they come.
fn in_order<'a>(releases: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut releases = Vec::from_iter(releases.into_iter().collect::<IndexSet<_>>());
    releases.sort_by_key(|release| release.parse::<Version>().map_err(drop));
    releases
}

fn cell<'a>(scenario: &'a str, release: &'a str, cells: &Cells<'a>) -> Cell<'a> {
    let judgement = cells
        .get(&(scenario, release))
        .map(|record| &record.judgement);
    let reason = judgement.and_then(|it| match it.verdict {
        Verdict::Skip => it.detail.lines().next(),
        _ => it.bug.as_deref(),
    });
    Cell {
        release,
        verdict: judgement.map(|it| it.verdict),
        reason,
    }
}

fn pairing<'a>(
    number: usize,
    name: &'a str,
    pairs: &Pairs<'a>,
    cells: &Cells<'a>,
) -> Option<Pairing<'a>> {
    pairs
        .values()
        .find(|lineup| cells.contains_key(&(name, **lineup)))?;
    let (masters, minions) = (
        in_order(pairs.keys().map(|it| it.0)),
        in_order(pairs.keys().map(|it| it.1)),
    );
    let row = |&master: &&'a str| {
        let lineup = |minion| {
            pairs
                .get(&(master, minion))
                .copied()
                .or((master == minion).then_some(master))
        };
        (
            master,
            minions
                .iter()
                .map(|&minion| cell(name, lineup(minion).unwrap_or_default(), cells))
                .collect(),
        )
    };
    Some(Pairing {
        number,
        name,
        rows: masters.iter().map(row).collect(),
        minions,
    })
}
