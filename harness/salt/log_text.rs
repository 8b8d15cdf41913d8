//! Reads the text of Salt's logs: finds the first error, and collapses what is repeated.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

const TRACEBACK: &str = "Traceback (most recent call last):";
/// `salt` writes these into the master's log when the lab tries a master that is still starting.
const EARLY_COMMAND: [&str; 2] = [
    "Unable to connect to the salt master publisher",
    "The salt master could not be contacted",
];
/// Equal lines in a row are collapsed even if they are not of a log, once that saves this much.
const LEAST_REPEATED_BYTES: usize = 60;

/// The first line of an entry. A log file has its time, its logger and the process id, and a
/// console has only the level.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"(?<time>[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8})[,.][0-9]+ \[[^\]]*\]";
    let level = r"\[(?<level>CRITICAL|ERROR|WARNING|INFO|PROFILE|DEBUG|TRACE|GARBAGE) *\]";
    let pattern =
        format!(r"^ *(?:{time})?{level}(?:\[[0-9]+\])?(?:\[JID: [0-9_]+\])? ?(?<message>.*)");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// An error in a log, without its time and its level.
#[derive(Debug, PartialEq)]
pub struct LoggedError {
    /// One line: the exception if there is a traceback, and else the start of the message.
    pub summary: String,
    pub text: String,
}

/// The first entry that is an error or has a traceback. With `since`, a time as the log writes it,
/// earlier entries are passed over.
pub fn first_error(log: &str, since: Option<&str>) -> Option<LoggedError> {
    let mut lines = log.lines().peekable();
    while let Some(first) = lines.next() {
        let heading = ENTRY.captures(first);
        let part = |name| Some(heading.as_ref()?.name(name)?.as_str());
        let mut entry = vec![part("message").unwrap_or(first)];
        while let Some(line) = lines.next_if(|line| !ENTRY.is_match(line)) {
            entry.push(line);
        }
        let is_of_an_early_command = entry
            .iter()
            .take(2)
            .any(|line| EARLY_COMMAND.iter().any(|it| line.contains(it)));
        if is_of_an_early_command || (since.is_some() && part("time") < since) {
            continue;
        }
        let traceback = entry.iter().position(|line| line.ends_with(TRACEBACK));
        match (part("level"), traceback) {
            (Some("ERROR" | "CRITICAL"), _) => return Some(error_of(&entry, traceback)),
            // At these levels Salt logs why each module that does not apply has not loaded.
            (Some("DEBUG" | "TRACE" | "GARBAGE"), _) | (_, None) => {}
            (_, Some(start)) => return Some(error_of(&entry[start..], Some(0))),
        }
    }
    None
}

fn error_of(entry: &[&str], traceback: Option<usize>) -> LoggedError {
    let after_start = traceback.map_or(&[][..], |start| &entry[start + 1..]);
    let exception = after_start
        .iter()
        .find(|line| !line.is_empty() && !line.starts_with(' '));
    let first = || entry.iter().find(|line| !line.trim().is_empty());
    LoggedError {
        summary: exception
            .or_else(first)
            .map_or("", |line| line.trim())
            .to_owned(),
        text: entry.join("\n").trim().to_owned(),
    }
}

/// Keeps only the first of the log lines that have the same message, and of a row of equal lines,
/// and says how many there were.
pub fn collapse_repeats(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let mut kept: Vec<(&str, usize)> = Vec::new();
    let mut place_of_message = HashMap::new();
    for row in lines.chunk_by(|one, next| one == next) {
        let line = row[0];
        if let Some(entry) = ENTRY.captures(line) {
            let message = ["level", "message"].map(|name| entry.name(name).map(|it| it.as_str()));
            let place = *place_of_message.entry(message).or_insert(kept.len());
            match kept.get_mut(place) {
                Some((_, count)) => *count += row.len(),
                None => kept.push((line, row.len())),
            }
        } else if line.trim().len() * (row.len() - 1) > LEAST_REPEATED_BYTES {
            kept.push((line, row.len()));
        } else {
            kept.extend(row.iter().map(|&line| (line, 1)));
        }
    }
    let with_count = |&(line, count): &(&str, usize)| match count {
        1 => line.to_owned(),
        _ => format!("{line}  [{count} times]"),
    };
    Vec::from_iter(kept.iter().map(with_count)).join("\n")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const LOG: &str = "\
2026-01-01 10:00:00,001 [salt.loader      :12  ][DEBUG   ][7] Failed to import module x:
Traceback (most recent call last):
  File \"x.py\", line 1
ImportError: optional
2026-01-01 10:00:01,001 [salt.minion      :34  ][ERROR   ][7] The first
2026-01-01 10:00:02,001 [salt.minion      :56  ][WARNING ][8][JID: 2026] The job raised
Traceback (most recent call last):
  File \"y.py\", line 2
KeyError: 'second'
2026-01-01 10:00:03,001 [salt.minion      :78  ][INFO    ][7] ERROR is only a word here
";

    #[rstest]
    #[case::whole(LOG, None, Some("The first"))]
    #[case::later(LOG, Some("2026-01-01 10:00:02"), Some("KeyError: 'second'"))]
    #[case::none_since(LOG, Some("2026-01-01 10:00:03"), None)]
    #[case::console("[WARNING ] a\n[CRITICAL] b\n[ERROR   ] c", None, Some("b"))]
    #[case::before_logging(
        "Traceback (most recent call last):\n  a\nOSError: b",
        None,
        Some("OSError: b")
    )]
    fn the_first_error_is_found(
        #[case] log: &str,
        #[case] since: Option<&str>,
        #[case] summary: Option<&str>,
    ) {
        assert_eq!(
            first_error(log, since).map(|it| it.summary).as_deref(),
            summary
        );
    }

    #[rstest]
    #[case::alternating(
        "[ERROR   ] a\n[INFO    ] b\n[ERROR   ] a",
        "[ERROR   ] a  [2 times]\n[INFO    ] b"
    )]
    #[case::row(&("a\n".repeat(99) + "b"), "a  [99 times]\nb")]
    #[case::other_text("a\nb\na\na", "a\nb\na\na")]
    fn repeats_are_counted(#[case] text: &str, #[case] collapsed: &str) {
        assert_eq!(collapse_repeats(text), collapsed);
    }
}
