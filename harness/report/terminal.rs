//! What a run prints: a line for each result as it arrives, then a summary.
//!
//! The summary has the table of verdicts first and the failures last, since the end of the output
//! is what stays on the screen. The text has colour codes, which the caller removes where they are
//! not wanted.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use indexmap::{IndexMap, IndexSet};

use super::describe::{describe, one_line};
use super::{compare, grid};
use crate::run::{PAGE_FILE, RESULTS_FILE, Record, Results};
use crate::scenario::Verdict;
use crate::text::{indent, printable};

/// The length of the longest verdicts, such as `known`.
const VERDICT_WIDTH: usize = 5;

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

/// Returns one line with the verdict, the scenario, the release and the time. It ends with the
/// listed bug or the reason for a skip, if there is one.
pub fn result_line(record: &Record) -> String {
    let judgement = &record.judgement;
    let verdict = judgement.verdict;
    let time = match record.from_earlier_run {
        true => "kept".to_owned(),
        false => format!("{:.1} s", record.seconds),
    };
    let mut text = format!("{} on {} ({time})", record.scenario, record.salt);
    if let Some(bug) = &judgement.bug {
        text += &format!(": {bug}");
    } else if verdict == Verdict::Skip {
        text += &format!(": {}", judgement.detail.lines().next().unwrap_or_default());
    }
    let style = style(verdict);
    format!(
        "{style}{verdict:VERDICT_WIDTH$}{style:#}  {}",
        one_line(&text)
    )
}

/// Returns the result's line, with its full description below it.
pub fn explanation(record: &Record, folder: &Path) -> String {
    let description = indent(&describe(record, Some(folder)), 4);
    format!("{}\n{}", result_line(record), printable(&description))
}

/// Returns what is printed at the end of a run.
pub fn summary(results: &Results, folder: &Path) -> String {
    let mut sections = Vec::new();
    if results.has_several_cells() {
        sections.push(table(results));
    }
    sections.push(relaxed_pins(results));
    sections.extend(failed_installs(results));

    if results.asked.compare.is_some() {
        let changes = compare::changes(results);
        for (_, change) in &changes {
            sections.extend(change.account(Some(folder)));
        }
        sections.push(compare::tally(&changes));
    } else {
        for record in records_to_explain(results) {
            sections.push(explanation(record, folder));
        }
    }

    sections.push(printable(&results.remarks().join("\n")));
    sections.extend(results.caveat());
    sections.push(printable(&format!(
        "{}; results in {}, with {PAGE_FILE} beside it",
        results.tally(),
        folder.join(RESULTS_FILE).display()
    )));
    sections.retain(|section| !section.is_empty());
    format!("\n{}", sections.join("\n\n"))
}

/// Returns a line for each release whose dependencies are not those of its official package.
fn relaxed_pins(results: &Results) -> String {
    let mut pins_by_release = IndexMap::new();
    for record in &results.records {
        if !record.relaxed_pins.is_empty() {
            pins_by_release.insert(&record.salt, &record.relaxed_pins);
        }
    }
    let mut lines = Vec::new();
    for (release, pins) in pins_by_release {
        let pins = pins.join(", ");
        lines.push(format!("{release} differs from its package: {pins}"));
    }
    printable(&lines.join("\n"))
}

/// A release that could not be installed gets one message, however many scenarios it stopped.
fn failed_installs(results: &Results) -> Vec<String> {
    let mut reasons = IndexSet::new();
    for record in &results.records {
        if record.was_not_installed() {
            reasons.insert(&record.judgement.detail);
        }
    }
    reasons
        .into_iter()
        .map(|reason| format!("error: {}", printable(reason)))
        .collect()
}

/// Returns the results that fail the run, with the worst last.
fn records_to_explain(results: &Results) -> Vec<&Record> {
    let mut records = Vec::new();
    for record in &results.records {
        let fails_the_run = record.judgement.exit_code(results.asked.strict) != 0;
        // Someone who runs a single scenario wants to see its bug, even a known one.
        let is_lone_known_bug =
            results.records.len() == 1 && record.judgement.verdict == Verdict::Known;
        if (fails_the_run || is_lone_known_bug) && !record.was_not_installed() {
            records.push(record);
        }
    }
    records.sort_by_key(|record| record.judgement.verdict);
    records
}

/// Aligns the table of verdicts in columns, and colours it.
fn table(results: &Results) -> String {
    let rows = grid::rows(results);
    let mut widths = vec![VERDICT_WIDTH; rows[0].len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }

    let mut lines = Vec::new();
    for row in &rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            // The first column has names, and a scenario may be named like a verdict.
            let style = match serde_json::from_value(cell.as_str().into()) {
                Ok(verdict) if column > 0 => style(verdict),
                _ => Style::new(),
            };
            let padding = " ".repeat(widths[column] - cell.chars().count() + 2);
            line += &format!("{style}{cell}{style:#}{padding}");
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}
