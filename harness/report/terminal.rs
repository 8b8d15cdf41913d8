//! A line per result as it arrives, then a table, with failures last.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use indexmap::{IndexMap, IndexSet};

use crate::run::Record;
use crate::scenario::Verdict;
use crate::util::indent;

/// Text from Salt or from a file must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

pub fn result_line(record: &Record) -> String {
    let Record { scenario, salt, judgement, seconds, .. } = record;
    let aside = match (&judgement.bug, judgement.verdict) {
        (Some(bug), _) => format!(": {bug}"),
        (None, Verdict::Skip) => format!(": {}", judgement.detail.lines().next().unwrap_or_default()),
        _ => String::new(),
    };
    printable(&format!("{:5}  {scenario} on {salt} ({seconds:.1} s){aside}", judgement.verdict))
}

/// The rule, what went wrong, where the logs are, and how to see it again.
pub fn explanation(record: &Record, folder: &Path) -> String {
    let mut text = format!("{}\n{}", record.rule, record.judgement.detail);
    if let Some(evidence) = &record.evidence {
        text += &format!("\nlogs:  {}", folder.join(evidence).display());
    }
    format!("{}\n{}", result_line(record), printable(&indent(&format!("{text}\nagain: {}", record.rerun), 4)))
}

pub fn summary(records: &[Record], folder: &Path, strict: bool) -> String {
    let mut sections = Vec::new();
    if records.len() > 1 {
        sections.push(printable(&table(records)));
    }
    let relaxed: IndexMap<_, _> =
        records.iter().filter(|it| !it.relaxed_pins.is_empty()).map(|it| (&it.salt, &it.relaxed_pins)).collect();
    let relaxed = relaxed.iter().map(|(salt, pins)| format!("{salt} differs from its package: {}", pins.join(", ")));
    sections.push(relaxed.collect::<Vec<_>>().join("\n"));

    // A release that could not be installed is one message, however many scenarios it stopped.
    let not_installed: IndexSet<_> =
        records.iter().filter(|it| it.python.is_none()).map(|it| &it.judgement.detail).collect();
    sections.extend(not_installed.iter().map(|detail| format!("error: {}", printable(detail))));
    let alone = records.len() == 1;
    let mut notable: Vec<_> = records.iter().filter(|it| it.python.is_some()).collect();
    notable.retain(|it| it.judgement.exit_code(strict) != 0 || (alone && it.judgement.verdict == Verdict::Known));
    notable.sort_by_key(|record| record.judgement.verdict);
    sections.extend(notable.iter().map(|record| explanation(record, folder)));

    let mut counts = BTreeMap::new();
    records.iter().for_each(|record| *counts.entry(record.judgement.verdict).or_insert(0) += 1);
    let counts: Vec<_> = counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    sections.push(format!("{}; results in {}", counts.join(", "), folder.join("results.json").display()));
    sections
        .iter()
        .filter(|section| !section.is_empty())
        .map(|section| format!("\n{section}"))
        .collect::<Vec<_>>()
        .join("\n")
}

fn table(records: &[Record]) -> String {
    let scenarios: IndexSet<_> = records.iter().map(|record| record.scenario.as_str()).collect();
    let releases: IndexSet<_> = records.iter().map(|record| record.salt.as_str()).collect();
    let verdicts: HashMap<_, _> =
        records.iter().map(|it| ((&*it.scenario, &*it.salt), it.judgement.verdict.to_string())).collect();
    let first_width = scenarios.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |first: &str, cell: &dyn Fn(&str) -> String| {
        let cells = releases.iter().map(|release| format!("  {:1$}", cell(release), release.chars().count().max(5)));
        format!("{first:first_width$}{}", cells.collect::<String>()).trim_end().to_owned()
    };
    let body = scenarios
        .iter()
        .map(|&scenario| row(scenario, &|release| verdicts.get(&(scenario, release)).cloned().unwrap_or_default()));
    std::iter::once(row("", &str::to_owned)).chain(body).collect::<Vec<_>>().join("\n")
}
