//! Proposes entries for a known-bugs list, from the failures among some results.
//!
//! This is the body of `salt-assay propose`. An entry needs a range of releases, and a signature
//! that tells its bug from other failures of the same scenario. The ranges are worked out here, and
//! the `signature` module finds the text of a signature.

use std::collections::{BTreeMap, BTreeSet};

use super::signature::signature_text;
use crate::release::Version;
use crate::run::Record;
use crate::scenario::Verdict;
use crate::text::printable;

/// What identifies one way in which a scenario fails.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Signature {
    /// The step with this number failed, and its output has this text.
    Step(usize, String),
    /// A Rust scenario made this observation.
    Observation(String),
    /// The step with this number failed, but printed nothing that tells this failure from another.
    NotFound(usize),
}

/// What `propose` prints.
#[derive(Default)]
pub struct Proposal {
    /// The entries, each as TOML.
    pub entries: Vec<String>,
    /// A sentence for each failure that gets no entry.
    pub without_signature: Vec<String>,
}

/// Proposes an entry for each scenario and signature.
///
/// Only results on a single published release count. A checkout has no place in a range, and a
/// failure with mixed releases cannot be blamed on one of them.
pub fn propose(records: &[Record]) -> Proposal {
    let mut by_scenario: BTreeMap<&str, BTreeMap<Version, &Record>> = BTreeMap::new();
    for record in records {
        if !record.judgement.verdict.is_inconclusive()
            && let Ok(version) = record.salt.parse()
        {
            let by_release = by_scenario.entry(&record.scenario).or_default();
            by_release.insert(version, record);
        }
    }

    let mut proposal = Proposal::default();
    for by_release in by_scenario.values() {
        // An entry takes the scenario's name and rule from a record, and any of them will do.
        let Some((_, record)) = by_release.first_key_value() else {
            continue;
        };
        let mut seen = Vec::new();
        for (&version, record) in by_release {
            seen.push((version, signature(record)));
        }
        let signatures: BTreeSet<_> = seen.iter().filter_map(|(_, it)| it.as_ref()).collect();
        for signature in signatures {
            match entry(record, signature, &ranges(&seen, signature)) {
                Ok(entry) => proposal.entries.push(entry),
                Err(sentence) => proposal.without_signature.push(sentence),
            }
        }
    }
    proposal
}

/// Returns `None` for a result that needs no entry, because it is right or is listed already.
fn signature(record: &Record) -> Option<Signature> {
    if record.judgement.verdict != Verdict::Fail {
        return None;
    }
    let Some(step) = &record.failed_step else {
        return record.observed.clone().map(Signature::Observation);
    };
    Some(match signature_text(step) {
        Some(text) => Signature::Step(step.number, text),
        None => Signature::NotFound(step.number),
    })
}

/// Returns each unbroken series of tested releases, within one line, that has the signature.
fn ranges(seen: &[(Version, Option<Signature>)], signature: &Signature) -> Vec<String> {
    let mut ranges = Vec::new();
    for series in seen.chunk_by(|(a, in_a), (b, in_b)| a.line == b.line && in_a == in_b) {
        let (first, in_series) = &series[0];
        if in_series.as_ref() != Some(signature) {
            continue;
        }
        ranges.push(match series {
            [_, .., (last, _)] => format!("{first}..{last}"),
            _ => first.to_string(),
        });
    }
    ranges
}

/// Writes one entry as TOML or, as the error, a sentence that says why there can be none.
fn entry(record: &Record, signature: &Signature, ranges: &[String]) -> Result<String, String> {
    let mut advice = String::new();
    let signature = match signature {
        Signature::Step(number, text) => format!("step = {number}, text = {}", quoted(text)),
        Signature::Observation(seen) => {
            let name = record
                .scenario
                .replacen("::", "/wrong/", 1)
                .replace("::", "-");
            advice = format!("\n# Put this in snapshots/{name}.snap:");
            for line in seen.lines() {
                advice += &format!("\n#   {line}");
            }
            format!("snapshot = {}", quoted(&name))
        }
        Signature::NotFound(number) => {
            return Err(format!(
                "found no signature for {} on {}: step {number} printed nothing that is particular \
                 to this failure. Make the step print its cause, or write the entry by hand.",
                record.scenario,
                ranges.join(", ")
            ));
        }
    };

    let (rule, issue) = split_issue_number(&record.rule);
    let mut entry = format!("[[bug]]\ntitle = {}\n", quoted(&format!("Not so: {rule}")));
    if let Some(issue) = issue {
        entry += &format!("issue = {issue}\n");
    }
    let ranges: Vec<_> = ranges.iter().map(|range| quoted(range)).collect();
    entry += &format!("releases = [{}]\n", ranges.join(", "));
    let scenario = quoted(&record.scenario);
    entry += &format!("shows = [{{ scenario = {scenario}, {signature} }}]{advice}");
    Ok(entry)
}

/// Splits a rule such as `It works (Salt #123)` into its text and its issue number.
fn split_issue_number(rule: &str) -> (&str, Option<&str>) {
    if let Some(unclosed) = rule.strip_suffix(')')
        && let Some((text, number)) = unclosed.rsplit_once(" (Salt #")
    {
        return (text, Some(number));
    }
    (rule, None)
}

/// Writes text as a TOML string.
///
/// The entry goes through `printable` on its way to the terminal. Any character that this would
/// replace is escaped here, so that the printed signature still matches.
fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    for c in serde_json::Value::from(text).to_string().chars() {
        let plain = c.to_string();
        if printable(&plain) == plain {
            quoted.push(c);
        } else {
            quoted += &format!("\\u{:04x}", u32::from(c));
        }
    }
    quoted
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
