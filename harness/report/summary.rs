//! Makes `summary.md`, for a comment on a pull request or a job's summary.
//!
//! The file must fit into a GitHub comment. Its sections are therefore in order of importance, and
//! those for which no room is left are counted in a last line.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};

use super::compare::{self, Change};
use super::describe::describe;
use super::exit::exit_code;
use super::grid;
use super::markdown::{escaped, fenced, folded, table};
use crate::run::{PAGE_FILE, Record, Results, count};
use crate::scenario::Verdict;
use crate::text::{abridge, printable};

/// GitHub takes 65,536 characters in a comment.
const SIZE_LIMIT: usize = 60_000;
/// How many bytes of one failure or difference are shown.
const LONGEST_DETAIL: usize = 3_000;

/// Returns the text of the file.
pub fn markdown(results: &Results) -> String {
    let mut text = format!("## salt-assay: {}\n\n", outcome(results));
    if let Some(caveat) = results.caveat() {
        text += &format!("**{caveat}** ");
    }
    text += &format!("{}.\n", results.tally());

    let changes = compare::changes(results);
    if results.asked.compare.is_some() {
        text += &format!("\n{}.\n", compare::tally(&changes));
    }

    let mut sections = Vec::new();
    for remark in results.remarks() {
        sections.push(escaped(&abridge(&remark, LONGEST_DETAIL)));
    }
    sections.extend(release_table(results));
    sections.extend(unexpected_results(results));
    sections.extend(differences(results, &changes));
    sections.extend(known_bugs(results));
    if results.has_several_cells() {
        sections.push(folded("Every verdict", &table(&grid::rows(results))));
    }

    let mut left_out = 0;
    for section in sections {
        let section = printable(&section);
        if text.len() + section.len() > SIZE_LIMIT {
            left_out += 1;
        } else {
            text += &format!("\n{section}\n");
        }
    }
    if left_out > 0 {
        text +=
            &format!("\n{left_out} more sections do not fit here; `{PAGE_FILE}` has everything.\n");
    }
    text
}

/// Puts the exit status into words, for the heading.
fn outcome(results: &Results) -> &'static str {
    let is_comparison = results.asked.compare.is_some();
    match exit_code(results) {
        0 => "as expected",
        1 if is_comparison => "the two differ",
        1 => "something is wrong",
        _ if is_comparison && results.complete => "could not be compared",
        _ => "could not tell",
    }
}

/// Makes a table with a row for each release: how often it gave each verdict, and what it ran on.
fn release_table(results: &Results) -> Option<String> {
    if results.records.is_empty() {
        return None;
    }
    let verdicts: Vec<_> = count(&results.records).into_keys().collect();
    let mut heading = vec!["Salt".to_owned()];
    heading.extend(verdicts.iter().map(Verdict::to_string));
    heading.extend(["Python", "base", "seed", "relaxed pins"].map(String::from));

    let mut rows = vec![heading];
    for (release, records) in results.by_release() {
        let counts = count(records.iter().copied());
        let mut row = vec![release.to_owned()];
        for verdict in &verdicts {
            let count = counts.get(verdict);
            row.push(count.map(usize::to_string).unwrap_or_default());
        }
        let first = records[0];
        row.push(first.python.clone().unwrap_or_default());
        row.push(first.base.clone());
        row.push(first.seed.to_string());
        row.push(abridge(&first.relaxed_pins.join(", "), 200));
        rows.push(row);
    }
    Some(table(&rows))
}

/// Makes a section for each result that failed the run, worst first, and for each bug that has been
/// fixed.
fn unexpected_results(results: &Results) -> Vec<String> {
    let mut records = Vec::new();
    for record in &results.records {
        let judgement = &record.judgement;
        let is_unexpected = if results.asked.compare.is_some() {
            judgement.verdict.is_inconclusive()
        } else {
            judgement.exit_code(results.asked.strict) != 0 || judgement.verdict == Verdict::Fixed
        };
        if is_unexpected {
            records.push(record);
        }
    }
    records.sort_by_key(|record| Reverse(record.judgement.verdict));

    let mut sections = Vec::new();
    let mut not_installed = IndexSet::new();
    for record in records {
        let mut subject = record.scenario.as_str();
        // A release that could not be installed gets one section for all of its scenarios.
        if record.was_not_installed() {
            if !not_installed.insert(&record.salt) {
                continue;
            }
            subject = "everything";
        }
        let heading = format!("{}: {subject} on {}", record.judgement.verdict, record.salt);
        let details = detail_block(&describe(record, None));
        sections.push(format!("### {}\n\n{details}", escaped(&heading)));
    }
    sections
}

/// Makes the sections that show what differs, for any run of exactly two releases.
fn differences(results: &Results, changes: &[(&Record, Change)]) -> Vec<String> {
    let Some((old, new)) = compare::old_and_new(results) else {
        return Vec::new();
    };
    // An upgrade check is one scenario with many differences, which may have most of the room.
    let differing = changes.iter().filter(|(_, it)| it.exit_code() == 1).count();
    let longest_difference = LONGEST_DETAIL.max(SIZE_LIMIT / 2 / differing.max(1));
    let mut different = Vec::new();
    let mut unknown = Vec::new();
    let mut noted = Vec::new();
    for (_, change) in changes {
        let Some(text) = change.account(None) else {
            continue;
        };
        if let Change::Unknown { cause, .. } = change {
            // An error or a flaky result already has a section of its own.
            if results.asked.compare.is_some() && !cause.judgement.verdict.is_inconclusive() {
                unknown.push(detail_block(&text));
            }
        } else if let Change::Noted(_) = change {
            noted.push(detail_block(&text));
        } else {
            different.push(fenced("text", &abridge(&text, longest_difference)));
        }
    }

    let mut sections = Vec::new();
    if !different.is_empty() {
        let (old, new) = (escaped(old), escaped(new));
        sections.push(format!("### What differs from {old} to {new}"));
        sections.extend(different);
    }
    if !unknown.is_empty() {
        sections.push("### What could not be compared".to_owned());
        sections.extend(unknown);
    }
    if !noted.is_empty() {
        sections.push("### Noted, and no difference".to_owned());
        sections.extend(noted);
    }
    sections
}

/// Makes a table of the known bugs that were seen, with the releases on which each was seen.
fn known_bugs(results: &Results) -> Option<String> {
    let mut releases_by_bug: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    for record in &results.records {
        if record.judgement.verdict == Verdict::Known {
            let bug = record.judgement.bug.as_deref().unwrap_or(&record.scenario);
            releases_by_bug.entry(bug).or_default().insert(&record.salt);
        }
    }
    if releases_by_bug.is_empty() {
        return None;
    }
    let title = format!("Known bugs: {}", releases_by_bug.len());
    let mut rows = vec![vec!["bug".to_owned(), "seen on".to_owned()]];
    for (bug, releases) in releases_by_bug {
        rows.push(vec![bug.to_owned(), Vec::from_iter(releases).join(", ")]);
    }
    Some(folded(&title, &table(&rows)))
}

fn detail_block(text: &str) -> String {
    fenced("text", &abridge(text, LONGEST_DETAIL))
}
