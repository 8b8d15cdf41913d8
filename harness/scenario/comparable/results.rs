//! Redacts the durations and process ids that Salt puts into its results.
//!
//! A user's own data may have keys named `duration` or `pid` too, and those must stay. A value is
//! therefore redacted only where its surroundings show that Salt wrote it: either the text right
//! beside it, or the other keys of its mapping.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::patterns::{Replacements, regex};

/// Each key whose value varies, with the other keys that show a mapping to be Salt's own.
const VARYING: [(&str, &[&str]); 4] = [
    // These two are a state's result.
    ("duration", &["result", "comment", "__run_num__"]),
    ("duration", &["result", "comment", "start_time"]),
    // These two are a running job, and the grains.
    ("pid", &["jid", "fun"]),
    ("pid", &["saltversion", "pythonversion"]),
];

/// Values that are recognised by the text right beside them. Times have been redacted by the time
/// that these are applied.
static IN_LINE: LazyLock<Replacements> = LazyLock::new(|| {
    Replacements::new(&[
        (
            r"(Started: \[TIME\](?:\s|\\n|\x1b\[[0-9;]*m)+(?:- )?Duration: )[0-9.]+ m?s",
            "$1[DURATION]",
        ),
        (
            r"(Total states run: +[0-9]+(?:\s|\\n|\x1b\[[0-9;]*m)+Total run time:) +[0-9.]+ +m?s",
            "$1 [DURATION]",
        ),
        (
            r"(at time \[TIME\] \(duration_in_ms=)[0-9.]+",
            "$1[DURATION]",
        ),
        (
            r#"(start_time['"]: ['"]\[TIME\]['"], ['"]duration['"]: )[0-9.]+"#,
            "$1[DURATION]",
        ),
        (
            r#"(?-u:\b)(pid['"]?:\s+)[0-9]+(,?\s+['"]?retcode['"]?:\s+\S+\s+['"]?std(?:out|err))"#,
            "$1[PID]$2",
        ),
    ])
});

static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"[0-9]+(?:\.[0-9]+)?(?:e-[0-9]+)?"));

/// Replaces Salt's own durations and process ids with `[DURATION]` and `[PID]`.
pub fn redact(text: String) -> String {
    let text = IN_LINE.apply(text);
    if !text.contains("duration") && !text.contains("pid") {
        return text;
    }
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let varying = varying_lines(&lines);
    let mut redacted = String::new();
    for (index, line) in lines.iter().enumerate() {
        match varying.get(&index) {
            Some(key) => redacted += &NUMBER.replace(line, format!("[{}]", key.to_uppercase())),
            None => redacted += line,
        }
    }
    redacted
}

/// Finds the lines that hold a varying value, and returns the value's key by the line's index.
fn varying_lines(lines: &[&str]) -> HashMap<usize, &'static str> {
    let mut varying = HashMap::new();
    for_each_mapping(lines, |mapping| {
        for (key, other_keys) in VARYING {
            if let Some(&index) = mapping.keys.get(key)
                && other_keys.iter().all(|it| mapping.keys.contains_key(it))
            {
                // Salt's `nested` output has the value on the line below its key.
                let is_below = lines[index].trim_end().ends_with(':');
                varying.insert(if is_below { index + 1 } else { index }, key);
            }
        }
    });
    varying
}

/// A mapping in the output, as far as it has been read.
struct Mapping<'a> {
    indentation: usize,
    /// The index of the line that each key is on.
    keys: HashMap<&'a str, usize>,
}

/// Calls `visit` with each mapping in the output, once all of its keys are known.
///
/// No parser is needed. In Salt's nested, YAML, JSON and pprint outputs alike, the keys of a
/// mapping are the lines with the same indentation, up to a line that is indented less.
fn for_each_mapping<'a>(lines: &[&'a str], mut visit: impl FnMut(Mapping<'a>)) {
    // These are the mappings that contain the current line, outermost first.
    let mut open: Vec<Mapping> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if line.trim().is_empty() {
            continue;
        }
        let content = line.trim_start_matches(' ');
        let indentation = line.len() - content.len();
        while let Some(ended) = open.pop_if(|mapping| mapping.indentation > indentation) {
            visit(ended);
        }
        if open.last().is_none_or(|it| it.indentation < indentation) {
            let keys = HashMap::new();
            open.push(Mapping { indentation, keys });
        }
        if let Some((key, _)) = content.split_once(':')
            && let Some(mapping) = open.last_mut()
        {
            mapping.keys.insert(key.trim_matches(['"', '\'']), index);
        }
    }
    for mapping in open {
        visit(mapping);
    }
}
