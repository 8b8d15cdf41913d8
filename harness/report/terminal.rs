//! A line per result as it arrives, then a table, with failures last.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use indexmap::{IndexMap, IndexSet};

use super::compare;
use crate::run::{PAGE_FILE, RESULTS_FILE, Record, Results};
use crate::scenario::Verdict;
use crate::text::{indent, printable};

const NOT_RUN: &str = "not run";

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Known => AnsiColor::Yellow.on_default(),
        Verdict::Skip => Style::new().dimmed(),
        Verdict::Fixed => AnsiColor::Cyan.on_default().bold(),
        Verdict::Error => AnsiColor::Magenta.on_default().bold(),
        Verdict::Flaky | Verdict::Fail => AnsiColor::Red.on_default().bold(),
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

pub fn result_line(record: &Record) -> String {
    let Record {
        scenario,
        salt,
        judgement,
        seconds,
        ..
    } = record;
    let aside = match (&judgement.bug, judgement.verdict) {
        (Some(bug), _) => format!(": {bug}"),
        (None, Verdict::Skip) => {
            format!(": {}", judgement.detail.lines().next().unwrap_or_default())
        }
        _ => String::new(),
    };
    let (verdict, style) = (judgement.verdict, style(judgement.verdict));
    format!(
        "{style}{verdict:5}{style:#}  {}",
        one_line(&format!("{scenario} on {salt} ({seconds:.1} s){aside}"))
    )
}

/// The rule, what went wrong, where in `folder` the logs are, and how to see it again.
pub(super) fn account(record: &Record, folder: Option<&Path>) -> String {
    let mut text = format!("{}\n{}", record.rule, record.judgement.detail);
    if let Some((folder, evidence)) = folder.zip(record.evidence.as_ref()) {
        text += &format!("\nlogs:  {}", folder.join(evidence).display());
    }
    format!("{text}\nagain: {}", record.rerun)
}

pub fn explanation(record: &Record, folder: &Path) -> String {
    format!(
        "{}\n{}",
        result_line(record),
        printable(&indent(&account(record, Some(folder)), 4))
    )
}

pub fn summary(results: &Results, folder: &Path) -> String {
    let (records, strict) = (&results.records, results.asked.strict);
    let mut sections = Vec::new();
    if results.has_several_cells() {
        sections.push(table(results));
    }
    let relaxed: IndexMap<_, _> = records
        .iter()
        .filter(|it| !it.relaxed_pins.is_empty())
        .map(|it| (&it.salt, &it.relaxed_pins))
        .collect();
    let relaxed = relaxed
        .iter()
        .map(|(salt, pins)| format!("{salt} differs from its package: {}", pins.join(", ")));
    sections.push(printable(&relaxed.collect::<Vec<_>>().join("\n")));

    // A release that could not be installed is one message, however many scenarios it stopped.
    let not_installed: IndexSet<_> = records
        .iter()
        .filter(|it| it.was_not_installed())
        .map(|it| &it.judgement.detail)
        .collect();
    sections.extend(
        not_installed
            .iter()
            .map(|detail| format!("error: {}", printable(detail))),
    );
    let alone = records.len() == 1;
    let mut notable: Vec<_> = records
        .iter()
        .filter(|it| !it.was_not_installed())
        .collect();
    notable.retain(|it| {
        it.judgement.exit_code(strict) != 0 || (alone && it.judgement.verdict == Verdict::Known)
    });
    notable.sort_by_key(|record| record.judgement.verdict);
    if results.asked.compare.is_some() {
        let changes = compare::changes(results);
        sections.extend(
            changes
                .iter()
                .filter_map(|(_, change)| change.account(Some(folder))),
        );
        sections.push(compare::tally(&changes));
    } else {
        sections.extend(notable.iter().map(|record| explanation(record, folder)));
    }

    sections.extend(results.caveat());
    let place = folder.join(RESULTS_FILE);
    sections.push(printable(&format!(
        "{}; results in {}, with {PAGE_FILE} beside it",
        results.tally(),
        place.display()
    )));
    sections.retain(|section| !section.is_empty());
    sections
        .iter()
        .map(|section| format!("\n{section}"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A head with the releases, then each scenario's name and verdicts. A shard shows only what it has a part in.
pub(super) fn rows(results: &Results) -> Vec<Vec<String>> {
    let (cells, is_whole) = (results.by_cell(), results.shard.is_none());
    let (with_scenario, with_release): (IndexSet<_>, IndexSet<_>) = cells.keys().copied().unzip();
    let releases = || {
        results
            .asked
            .releases
            .iter()
            .filter(|it| is_whole || with_release.contains(it.as_str()))
    };
    let scenarios = results
        .asked
        .scenarios
        .iter()
        .filter(|it| is_whole || with_scenario.contains(it.as_str()));
    let row = |scenario: &String| {
        let verdict = |release: &String| {
            cells
                .get(&(scenario, release))
                .map_or(NOT_RUN.to_owned(), |record| {
                    record.judgement.verdict.to_string()
                })
        };
        std::iter::once(one_line(scenario))
            .chain(releases().map(verdict))
            .collect()
    };
    let head = std::iter::once(String::new())
        .chain(releases().map(|release| one_line(release)))
        .collect();
    std::iter::once(head).chain(scenarios.map(row)).collect()
}

fn table(results: &Results) -> String {
    let rows = rows(results);
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
            .max(5)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, width))| {
                let verdict = serde_json::from_value(cell.as_str().into())
                    .ok()
                    .filter(|_| column > 0);
                let style = verdict.map_or_else(Style::new, style);
                format!(
                    "{style}{cell}{style:#}{:1$}",
                    "",
                    width - cell.chars().count() + 2
                )
            });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
