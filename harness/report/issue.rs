//! Makes the bug report that `salt-assay issue` prints, with the fields of Salt's own form.

use indexmap::IndexSet;

use super::markdown::{escaped, fenced, table};
use crate::release::Version;
use crate::run::Record;
use crate::scenario::{Reproduction, Verdict};
use crate::text::printable;

/// `shown` is the one of the `records` whose `reproduction` this is.
pub fn markdown(records: &[Record], shown: &Record, reproduction: &Reproduction) -> String {
    let Reproduction {
        set_up,
        steps,
        expected,
        actual,
        versions,
    } = reproduction;
    let release = escaped(&shown.salt);
    let mut promise = format!(
        "Salt {release} does not do as this says:\n\n> {}",
        escaped(&shown.rule)
    );
    if let Some(address) = shown.manual() {
        promise += &format!("\n\nThe manual says so in <{address}>.");
    }
    if let Some(bug) = shown.judgement.bug.as_ref() {
        promise += &format!("\n\nIt is a known bug: {}", escaped(bug));
    }

    let mut rows = vec![vec!["Salt".to_owned(), "has the bug".to_owned()]];
    let mut lines = IndexSet::new();
    for record in records {
        rows.push(vec![record.salt.clone(), finding(record, shown).to_owned()]);
        if record.reproduction.is_some() {
            lines.extend(Version::leading(&record.salt).map(|it| format!("{}.x", it.line_name())));
        }
    }
    let reported = |name: &str| {
        versions
            .lines()
            .find_map(|line| line.trim().strip_prefix(name))
    };
    if lines.is_empty() {
        lines.extend(
            reported("Salt: ")
                .and_then(Version::leading)
                .map(|it| format!("{}.x", it.line_name())),
        );
    }
    let system = reported("dist: ").unwrap_or_default();
    let install = match shown.salt.parse::<Version>() {
        Ok(_) => "pip (pypi), with the Python and the pinned dependencies of the official package",
        Err(_) => "other: unreleased code, or an image",
    };

    let sections = [
        ("### What happened?", promise),
        (
            "**Setup**",
            fenced(
                "sh",
                if set_up.is_empty() {
                    "# Only Salt is needed."
                } else {
                    set_up
                },
            ),
        ),
        ("**Steps to reproduce the behavior**", fenced("sh", steps)),
        ("**Expected behavior**", fenced("text", expected)),
        ("**Actual behavior**", fenced("text", actual)),
        ("**Releases**", table(&rows)),
        ("### Type of salt install", install.to_owned()),
        ("### Major version", Vec::from_iter(lines).join(", ")),
        (
            "### Operating system",
            format!("{}, in containers", escaped(system)),
        ),
        (
            "### salt --versions-report output",
            fenced("shell", versions),
        ),
    ];
    printable(
        &sections
            .map(|(heading, text)| format!("{heading}\n\n{text}"))
            .join("\n\n"),
    )
}

fn finding(record: &Record, shown: &Record) -> &'static str {
    let step = |record: &Record| record.failed_step.as_ref().map(|it| it.number);
    match record.judgement.verdict {
        Verdict::Fail | Verdict::Known if step(record) != step(shown) => "it fails at another step",
        Verdict::Fail | Verdict::Known => "yes",
        Verdict::Flaky => "in some runs",
        Verdict::Pass | Verdict::Fixed => "no",
        Verdict::Skip => "it lacks the feature",
        Verdict::Error => "could not tell",
    }
}
