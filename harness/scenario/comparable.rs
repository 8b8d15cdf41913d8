//! A command's output with all taken out that differs between two runs, or two installs, of one Salt.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};

use super::redact::{redact, redact_text};
use crate::salt::Output;

/// Keys of a state's result that only say when it ran.
const TIMINGS: &[&str] = &["duration", "start_time"];

static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let patterns = [
        (r"(?m)^( *(?:Started|Duration|Total run time)): .*$", "$1: [TIME]"),
        (r"(?m)^( *(?:duration|start_time|pid)):(?: .*|\n.*)$", "$1: [VARIES]"),
        (r"Started: [\d:.]+ - Duration: [\d.]+ ms", "Started: [TIME]"),
        (r"\b\d{4}, [A-Z][a-z]{2} \d\d \d\d:\d\d:\d\d\.\d+", "[TIME]"),
        (r"/opt/salt/[^/\s]+(?:/lib/python[\d.]+)?", "[SALT]"),
        (r"\b198\.1[89]\.\d+\.\d+\b", "[ADDRESS]"),
        (r"\b0x[0-9a-f]{8,}\b", "[POINTER]"),
        (r"(__salt\.tmp\.|/tmp/tmp)\w{8}", "$1[NAME]"),
        // Some releases print these as they exit, in whichever order the objects are collected.
        (r"(?m)^.*(?:ResourceWarning: |\bunclosed [\w .]*<.*>).*\n?", ""),
    ];
    patterns.map(|(pattern, mark)| (Regex::new(pattern).expect("the pattern is valid"), mark)).into()
});

pub fn output(output: &Output) -> String {
    let mut output = output.clone();
    output.stdout =
        as_json(&output.stdout).unwrap_or_else(|| by_minion(&text(&without_inline_timings(&output.stdout))));
    output.stderr = text(&output.stderr);
    output.describe(usize::MAX)
}

pub fn text(text: &str) -> String {
    PATTERNS.iter().fold(redact_text(text), |text, (pattern, mark)| pattern.replace_all(&text, *mark).into_owned())
}

/// `salt` prints a mapping per minion, in the order in which they answer.
fn as_json(stdout: &str) -> Option<String> {
    let mut merged = Map::new();
    for document in serde_json::Deserializer::from_str(stdout).into_iter::<Map<_, _>>() {
        for (key, value) in document.ok()? {
            merged.insert(key, without_timings(value)).is_none().then_some(())?;
        }
    }
    (!merged.is_empty()).then(|| text(&format!("{:#}", redact(merged.into()))))
}

fn without_timings(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_timings).collect(),
        Value::Object(entries) => {
            let is_state = entries.contains_key("result");
            let kept = entries.into_iter().filter(|(key, _)| !(is_state && TIMINGS.contains(&key.as_str())));
            kept.map(|(key, value)| (key, without_timings(value))).collect()
        }
        other => other,
    }
}

/// For results that are printed as Python's or JSON's mappings, amid other text.
fn without_inline_timings(stdout: &str) -> Cow<'_, str> {
    static INLINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(['"](?:duration|start_time|pid)['"]): ['"]?[\d:.]+['"]?"#).expect("the pattern is valid")
    });
    INLINE.replace_all(stdout, "$1: [VARIES]")
}

/// Sorts the blocks of Salt's text outputs, each of which starts with a minion's id. Other text stays as it is.
fn by_minion(stdout: &str) -> String {
    static START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[a-z0-9][\w.-]*:(?: |$)").expect("the pattern is valid"));
    let mut edges: Vec<_> = START.find_iter(stdout).map(|found| found.start()).collect();
    if edges.first() != Some(&0) {
        return stdout.to_owned();
    }
    edges.push(stdout.len());
    let mut blocks: Vec<_> = edges.windows(2).map(|pair| stdout[pair[0]..pair[1]].trim_end()).collect();
    blocks.sort_by_key(|block| block.split(':').next());
    blocks.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minions_may_answer_in_any_order_and_at_any_time() {
        let state = |id: &str, time: u32| format!(r#"{{"{id}": {{"s": {{"result": true, "duration": {time}}}}}}}"#);
        assert_eq!(as_json(&(state("a", 1) + &state("b", 2))), as_json(&(state("b", 3) + &state("a", 4))));

        let block = |id: &str, time: u32| format!("{id}:\n----------\n    Duration: {time} ms\nSucceeded: 1\n");
        let sorted = |stdout: String| by_minion(&text(&stdout));
        assert_eq!(sorted(block("a", 1) + &block("b", 2)), sorted(block("b", 3) + &block("a", 4)));
    }

    #[test]
    fn what_a_minion_said_stays() {
        assert_eq!(as_json(r#"{"a": {"duration": 5}}"#).unwrap(), "{\n  \"a\": {\n    \"duration\": 5\n  }\n}");
        assert_eq!(
            text("an unclosed bracket\nunclosed Runner <Runner object>; call destroy\n"),
            "an unclosed bracket\n"
        );
        assert_eq!(without_inline_timings("{'pid': 7, 'port': 80}"), "{'pid': [VARIES], 'port': 80}");
        assert_eq!(as_json(r#"{"a": 1}{"a": 2}"#), None);
        assert_eq!(by_minion("b: 2\na: 9\na: 1\n"), "a: 9\na: 1\nb: 2");
        assert_eq!(by_minion("Report\nb: 2\na: 1\n"), "Report\nb: 2\na: 1\n");
    }
}
