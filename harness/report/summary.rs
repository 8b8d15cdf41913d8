//! `summary.md`, for a pull request or a job's summary.

use indexmap::{IndexMap, IndexSet};

use super::compare::{Change, changes, tally};
use super::markdown::{escaped, fenced, folded, table};
use super::{exit_code, terminal};
use crate::run::{PAGE_FILE, Record, Results, count};
use crate::scenario::Verdict;
use crate::text::{abridge, printable};

/// GitHub takes 65,536 characters in a comment.
const SIZE_LIMIT: usize = 60_000;
const LONGEST_DETAIL: usize = 3_000;

pub fn markdown(results: &Results) -> String {
    let outcome = match exit_code(results) {
        0 => "as expected",
        1 if results.asked.compare.is_some() => "the two differ",
        1 => "something is wrong",
        _ if results.asked.compare.is_some() && results.complete => "could not be compared",
        _ => "could not tell",
    };
    let caveat = results
        .caveat()
        .map(|caveat| format!("**{caveat}** "))
        .unwrap_or_default();
    let mut text = format!("## salt-assay: {outcome}\n\n{caveat}{}.\n", results.tally());

    let changes = changes(results);
    if results.asked.compare.is_some() {
        text += &format!("\n{}.\n", tally(&changes));
    }

    let blocks = releases(results)
        .into_iter()
        .chain(surprises(results))
        .chain(differences(results, &changes));
    let mut left_out = 0;
    for block in blocks
        .chain(known_bugs(results))
        .chain(matrix(results))
        .map(|block| printable(&block))
    {
        if text.len() + block.len() > SIZE_LIMIT {
            left_out += 1
        } else {
            text += &format!("\n{block}\n")
        }
    }
    if left_out > 0 {
        text +=
            &format!("\n{left_out} more sections do not fit here; `{PAGE_FILE}` has everything.\n");
    }
    text
}

fn releases(results: &Results) -> Option<String> {
    let verdicts: Vec<_> = count(&results.records).into_keys().collect();
    let head = verdicts
        .iter()
        .map(Verdict::to_string)
        .chain(["Python", "base", "seed", "relaxed pins"].map(Into::into));
    let mut rows = vec![std::iter::once("Salt".to_owned()).chain(head).collect()];
    for (release, records) in results.by_release() {
        let (counts, first) = (count(records.iter().copied()), records[0]);
        let mut row = vec![release.to_owned()];
        row.extend(verdicts.iter().map(|verdict| {
            counts
                .get(verdict)
                .map(usize::to_string)
                .unwrap_or_default()
        }));
        row.extend([
            first.python.clone().unwrap_or_default(),
            first.base.clone(),
            first.seed.to_string(),
        ]);
        row.push(abridge(&first.relaxed_pins.join(", "), 200));
        rows.push(row);
    }
    (rows.len() > 1).then(|| table(&rows))
}

/// What failed the run, worst first, and any good news.
fn surprises(results: &Results) -> Vec<String> {
    let surprising = |Record { judgement, .. }: &&Record| match results.asked.compare {
        Some(_) => judgement.verdict.is_inconclusive(),
        None => {
            judgement.exit_code(results.asked.strict) != 0 || judgement.verdict == Verdict::Fixed
        }
    };
    let mut records: Vec<_> = results.records.iter().filter(surprising).collect();
    records.sort_by_key(|record| std::cmp::Reverse(record.judgement.verdict));
    let mut not_installed = IndexSet::new();
    records.retain(|record| !record.was_not_installed() || not_installed.insert(&record.salt));
    let block = |record: &&Record| {
        let subject = if record.was_not_installed() {
            "everything"
        } else {
            &record.scenario
        };
        let heading = escaped(&format!(
            "{}: {subject} on {}",
            record.judgement.verdict, record.salt
        ));
        format!(
            "### {heading}\n\n{}",
            fenced(
                "text",
                &abridge(&terminal::account(record, None), LONGEST_DETAIL)
            )
        )
    };
    records.iter().map(block).collect()
}

fn differences(results: &Results, changes: &[(&Record, Change)]) -> Vec<String> {
    let [old, new] = results.asked.releases.iter().collect::<Vec<_>>()[..] else {
        return Vec::new();
    };
    let (mut different, mut unknown) = (Vec::new(), Vec::new());
    for (_, change) in changes {
        let block = change
            .account(None)
            .map(|text| fenced("text", &abridge(&text, LONGEST_DETAIL)));
        match change {
            // An error or a flaky result has a section of its own.
            Change::Unknown { cause, .. } if cause.judgement.verdict.is_inconclusive() => {}
            Change::Unknown { .. } => {
                unknown.extend(block.filter(|_| results.asked.compare.is_some()))
            }
            _ => different.extend(block),
        }
    }
    if !different.is_empty() {
        different.insert(
            0,
            format!("### What differs from {} to {}", escaped(old), escaped(new)),
        );
    }
    if !unknown.is_empty() {
        unknown.insert(0, "### What could not be compared".to_owned());
    }
    [different, unknown].concat()
}

fn known_bugs(results: &Results) -> Option<String> {
    let mut releases: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    for record in results
        .records
        .iter()
        .filter(|record| record.judgement.verdict == Verdict::Known)
    {
        releases
            .entry(record.judgement.bug.as_deref().unwrap_or(&record.scenario))
            .or_default()
            .insert(&record.salt);
    }
    let mut rows = vec![vec!["bug".to_owned(), "seen on".to_owned()]];
    rows.extend(
        releases
            .iter()
            .map(|(&bug, on)| vec![bug.to_owned(), Vec::from_iter(on.clone()).join(", ")]),
    );
    (!releases.is_empty())
        .then(|| folded(&format!("Known bugs: {}", releases.len()), &table(&rows)))
}

fn matrix(results: &Results) -> Option<String> {
    results
        .has_several_cells()
        .then(|| folded("Every verdict", &table(&terminal::rows(results))))
}
