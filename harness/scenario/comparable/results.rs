//! Durations and process ids, where Salt puts them in its results. The same keys in a user's data stay.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{compile, replace_all};

/// A key whose value varies, and the keys beside it by which Salt's own mapping is known.
const VARYING: [(&str, &[&str]); 4] = [
    ("duration", &["result", "comment", "__run_num__"]),
    ("duration", &["result", "comment", "start_time"]),
    // A running job, and the grains.
    ("pid", &["jid", "fun"]),
    ("pid", &["saltversion", "pythonversion"]),
];

/// Forms that are told by the text right beside them. Times have been redacted by now.
static IN_LINE: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    compile([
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

pub fn redact(text: String) -> String {
    let text = replace_all(&IN_LINE, text);
    if !text.contains("duration") && !text.contains("pid") {
        return text;
    }
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let marks = varying_lines(&lines);
    let mut redacted = String::new();
    for (number, line) in lines.iter().enumerate() {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"[0-9]+(?:\.[0-9]+)?(?:e-[0-9]+)?").expect("the pattern is valid")
        });
        match marks.get(&number) {
            Some(key) => redacted += &NUMBER.replace(line, format!("[{}]", key.to_uppercase())),
            None => redacted += line,
        }
    }
    redacted
}

/// The lines that hold a varying value, with its key. In Salt's nested, YAML, JSON and pprint outputs
/// alike, the keys of a mapping are the lines of one indentation, up to a line that is indented less.
fn varying_lines(lines: &[&str]) -> HashMap<usize, &'static str> {
    let mut marks = HashMap::new();
    let mut open: Vec<(usize, HashMap<&str, usize>)> = Vec::new();
    let mut close = |keys: HashMap<&str, usize>| {
        for (key, beside) in VARYING {
            if let Some(&line) = keys
                .get(key)
                .filter(|_| beside.iter().all(|other| keys.contains_key(other)))
            {
                // The nested output has the value on a line of its own.
                marks.insert(
                    line + usize::from(lines[line].trim_end().ends_with(':')),
                    key,
                );
            }
        }
    };
    for (number, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.trim().is_empty())
    {
        let content = line.trim_start_matches(' ');
        let indentation = line.len() - content.len();
        while let Some((_, keys)) = open.pop_if(|(level, _)| *level > indentation) {
            close(keys);
        }
        if open.last().is_none_or(|(level, _)| *level < indentation) {
            open.push((indentation, HashMap::new()));
        }
        if let (Some((key, _)), Some((_, keys))) = (content.split_once(':'), open.last_mut()) {
            keys.insert(key.trim_matches(['"', '\'']), number);
        }
    }
    open.into_iter().for_each(|(_, keys)| close(keys));
    marks
}
