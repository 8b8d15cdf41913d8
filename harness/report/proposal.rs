//! Entries for a known-bugs list, proposed from the failures among some results.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::release::Version;
use crate::run::Record;
use crate::salt::{KILLED_AT_DEADLINE, hung};
use crate::scenario::{Verdict, comparable};

const LONGEST_TEXT: usize = 100;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Signature {
    Step(usize, String),
    Observation(String),
}

/// An entry per scenario and signature. Only published releases count, each tested by itself.
pub fn entries(records: &[Record]) -> Vec<String> {
    let mut by_scenario: BTreeMap<&str, BTreeMap<Version, &Record>> = BTreeMap::new();
    for record in records.iter().filter(|it| !it.judgement.verdict.is_inconclusive()) {
        if let Ok(version) = record.salt.parse() {
            by_scenario.entry(&record.scenario).or_default().insert(version, record);
        }
    }
    let of_scenario = |runs: &BTreeMap<Version, &Record>| {
        let seen: Vec<_> = runs.iter().map(|(&version, record)| (version, signature(record))).collect();
        let signatures: BTreeSet<_> = seen.iter().filter_map(|(_, signature)| signature.as_ref()).collect();
        let rule_and_name = runs.values().next().copied();
        signatures.into_iter().filter_map(|it| Some(entry(rule_and_name?, it, &ranges(&seen, it)))).collect::<Vec<_>>()
    };
    by_scenario.values().flat_map(of_scenario).collect()
}

fn signature(record: &Record) -> Option<Signature> {
    let of_step = record.failed_step.as_ref().map(|step| Signature::Step(step.number, telling_text(&step.came)));
    of_step
        .or(record.observed.clone().map(Signature::Observation))
        .filter(|_| record.judgement.verdict == Verdict::Fail)
}

/// All that came if that is little, else the last exception, else the longest line. Nothing in it varies between runs.
fn telling_text(came: &str) -> String {
    static VARYING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[[A-Z\d ]+\]|\\n|\n").expect("the pattern is valid"));
    static EXCEPTION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\w+(?:Error|Exception): .*").expect("the pattern is valid"));
    if hung(came) {
        return KILLED_AT_DEADLINE.to_owned();
    }
    let steady = comparable::text(came);
    if steady == came && came.len() <= LONGEST_TEXT {
        return steady;
    }
    let is_noise = |piece: &&str| {
        ["stdout:", "stderr:"].contains(piece)
            || ["Warning: ", "the last of them:", "its last lines:"].iter().any(|it| piece.contains(it))
    };
    let pieces = || VARYING.split(&steady).map(str::trim).filter(|piece| !is_noise(piece));
    let exception = pieces().filter_map(|piece| EXCEPTION.find(piece)).last().map(|found| found.as_str());
    let text = exception.or_else(|| pieces().max_by_key(|piece| piece.len())).unwrap_or_default();
    text[..text.floor_char_boundary(LONGEST_TEXT)].to_owned()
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

fn entry(record: &Record, signature: &Signature, ranges: &[String]) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let numbered = record.rule.strip_suffix(')').and_then(|rule| rule.rsplit_once(" (Salt #"));
    let (rule, issue) = numbered.map_or((&*record.rule, String::new()), |(rule, n)| (rule, format!("issue = {n}\n")));
    let (signature, advice) = match signature {
        Signature::Step(number, text) => (format!("step = {number}, text = {}", quoted(text)), String::new()),
        Signature::Observation(seen) => {
            let name = record.scenario.replacen("::", "/wrong/", 1).replace("::", "-");
            let lines: String = seen.lines().map(|line| format!("\n#   {line}")).collect();
            (format!("snapshot = {}", quoted(&name)), format!("\n# Put this in snapshots/{name}.snap:{lines}"))
        }
    };
    format!(
        "[[bug]]\ntitle = {}\n{issue}releases = [{}]\nshows = [{{ scenario = {}, {signature} }}]{advice}",
        quoted(&format!("Not so: {rule}")),
        ranges.iter().map(|range| quoted(range)).collect::<Vec<_>>().join(", "),
        quoted(&record.scenario),
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "stderr:\n  A long line that comes before it\n  os.OSError: no /proc/20261225090000123456\nexit 1",
        "OSError: no /proc/"
    )]
    #[case("stdout:\n  web:\n    Minion did not return 20261225090000123456\nexit 1", "Minion did not return")]
    #[case("stdout:\n  root\n  salt\nexit 0", "stdout:\n  root\n  salt\nexit 0")]
    #[case("stdout:\n  OSError: no such file\nkilled at its deadline", "killed at its deadline")]
    fn the_text_is_one_that_every_run_prints(#[case] came: &str, #[case] text: &str) {
        assert_eq!(telling_text(came), text);
    }

    #[test]
    fn a_range_ends_at_a_good_release_and_with_its_line() {
        let bug = Signature::Step(1, "x".into());
        let runs = [("3006.0", true), ("3006.7", true), ("3006.8", false), ("3006.9", true), ("3007.0", true)];
        let seen = runs.map(|(release, bad)| (release.parse().unwrap(), bad.then(|| bug.clone())));
        assert_eq!(ranges(&seen, &bug), ["3006.0..3006.7", "3006.9", "3007.0"]);
    }
}
