//! Entries for a known-bugs list, proposed from the failures among some results.

use std::collections::{BTreeMap, BTreeSet};

use super::signature::particular_text;
use crate::release::Version;
use crate::run::Record;
use crate::scenario::Verdict;
use crate::text::printable;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Signature {
    Step(usize, String),
    Observation(String),
    /// Nothing that this step printed tells its failure from another.
    NotFound(usize),
}

#[derive(Default)]
pub struct Proposal {
    pub entries: Vec<String>,
    /// A sentence for each failure that gets no entry.
    pub without_signature: Vec<String>,
}

/// An entry per scenario and signature. Only published releases count, each tested by itself.
pub fn propose(records: &[Record]) -> Proposal {
    let mut by_scenario: BTreeMap<&str, BTreeMap<Version, &Record>> = BTreeMap::new();
    for record in records
        .iter()
        .filter(|it| !it.judgement.verdict.is_inconclusive())
    {
        if let Ok(version) = record.salt.parse() {
            by_scenario
                .entry(&record.scenario)
                .or_default()
                .insert(version, record);
        }
    }
    let mut proposal = Proposal::default();
    for runs in by_scenario.values() {
        let seen: Vec<_> = runs
            .iter()
            .map(|(&version, record)| (version, signature(record)))
            .collect();
        let signatures: BTreeSet<_> = seen
            .iter()
            .filter_map(|(_, signature)| signature.as_ref())
            .collect();
        for (signature, record) in signatures
            .into_iter()
            .filter_map(|it| Some((it, *runs.values().next()?)))
        {
            match entry(record, signature, &ranges(&seen, signature)) {
                Ok(entry) => proposal.entries.push(entry),
                Err(sentence) => proposal.without_signature.push(sentence),
            }
        }
    }
    proposal
}

fn signature(record: &Record) -> Option<Signature> {
    let of_step = record.failed_step.as_ref().map(|step| {
        particular_text(step).map_or(Signature::NotFound(step.number), |text| {
            Signature::Step(step.number, text)
        })
    });
    of_step
        .or(record.observed.clone().map(Signature::Observation))
        .filter(|_| record.judgement.verdict == Verdict::Fail)
}

/// Each unbroken stretch of tested releases, within one line, that shows the signature.
fn ranges(seen: &[(Version, Option<Signature>)], signature: &Signature) -> Vec<String> {
    let stretches = seen.chunk_by(|a, b| a.0.line == b.0.line && a.1 == b.1);
    let showing = stretches.filter(|stretch| stretch[0].1.as_ref() == Some(signature));
    let range = |stretch: &[(Version, _)]| match stretch {
        [first, .., last] => format!("{}..{}", first.0, last.0),
        _ => stretch[0].0.to_string(),
    };
    showing.map(range).collect()
}

fn entry(record: &Record, signature: &Signature, ranges: &[String]) -> Result<String, String> {
    // Whatever `printable` would replace is escaped, so that the text still matches once it has been printed.
    let quoted = |text: &str| {
        let escape = |c: char| match c.to_string() {
            plain if printable(&plain) == plain => plain,
            _ => format!("\\u{:04x}", u32::from(c)),
        };
        serde_json::Value::from(text)
            .to_string()
            .chars()
            .map(escape)
            .collect::<String>()
    };
    let numbered = record
        .rule
        .strip_suffix(')')
        .and_then(|rule| rule.rsplit_once(" (Salt #"));
    let (rule, issue) = numbered.map_or((&*record.rule, String::new()), |(rule, n)| {
        (rule, format!("issue = {n}\n"))
    });
    let (signature, advice) = match signature {
        Signature::Step(number, text) => (
            format!("step = {number}, text = {}", quoted(text)),
            String::new(),
        ),
        Signature::NotFound(number) => {
            return Err(format!(
                "found no signature for {} on {}: step {number} printed nothing that is particular to this failure. \
                 Make the step print its cause, or write the entry by hand.",
                record.scenario,
                ranges.join(", ")
            ));
        }
        Signature::Observation(seen) => {
            let name = record
                .scenario
                .replacen("::", "/wrong/", 1)
                .replace("::", "-");
            let lines: String = seen.lines().map(|line| format!("\n#   {line}")).collect();
            (
                format!("snapshot = {}", quoted(&name)),
                format!("\n# Put this in snapshots/{name}.snap:{lines}"),
            )
        }
    };
    Ok(format!(
        "[[bug]]\ntitle = {}\n{issue}releases = [{}]\nshows = [{{ scenario = {}, {signature} }}]{advice}",
        quoted(&format!("Not so: {rule}")),
        ranges
            .iter()
            .map(|range| quoted(range))
            .collect::<Vec<_>>()
            .join(", "),
        quoted(&record.scenario),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_ends_at_a_good_release_and_with_its_line() {
        let bug = Signature::Step(1, "x".into());
        let runs = [
            ("3006.0", true),
            ("3006.7", true),
            ("3006.8", false),
            ("3006.9", true),
            ("3007.0", true),
        ];
        let seen = runs.map(|(release, bad)| (release.parse().unwrap(), bad.then(|| bug.clone())));
        assert_eq!(ranges(&seen, &bug), ["3006.0..3006.7", "3006.9", "3007.0"]);
    }
}
