//! What a command printed, and what that says.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::engine::{Finished, OUTPUT_LIMIT};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::text::{abridge, indent};

/// The last line in the description of a command that did not end.
pub const KILLED_AT_DEADLINE: &str = "killed at its deadline";

/// A line such as `PermissionError: [Errno 13] ...`, with or without the exception's module.
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*(?:\w+\.)*(\w+(?:Error|Exception): .*)$").expect("the pattern is valid")
});

/// What a command did. Salt's exit status often hides a failure, so read what it returned too.
///
/// ```
/// use salt_assay::{Machine, Observation, Result};
///
/// fn ping(master: &Machine) -> Result<Observation> {
///     let output = master.sh("salt web test.ping --out=json").output()?;
///     Ok(Observation::of("exit", output.exit).and("answer", output.answer()))
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// As a shell gives it, or `None` if the command ran out of time.
    pub exit: Option<i32>,
    /// Bytes that are not UTF-8 are replaced.
    pub stdout: String,
    /// Bytes that are not UTF-8 are replaced.
    pub stderr: String,
    /// If bytes were replaced, text that tells them from any others.
    pub(crate) stdout_replaced: Option<String>,
    pub(crate) stderr_replaced: Option<String>,
    pub(crate) cut: bool,
    /// Where things were stuck when the command ran out of time, if that was looked at.
    pub(crate) hang: Option<String>,
    command: String,
}

impl Output {
    pub(super) fn new(command: &str, finished: Finished) -> Self {
        let Finished {
            ending,
            stdout,
            stderr,
        } = finished;
        Self {
            exit: (!ending.timed_out).then_some(ending.shell_status()),
            stdout_replaced: replaced_bytes(&stdout, ending.cut),
            stderr_replaced: replaced_bytes(&stderr, ending.cut),
            stdout: decoded(stdout, ending.cut),
            stderr: decoded(stderr, ending.cut),
            cut: ending.cut,
            hang: None,
            command: command.to_owned(),
        }
    }

    #[cfg(test)]
    pub(crate) fn of(status: i32, stdout: impl Into<Vec<u8>>, stderr: &str) -> Self {
        let ending = crate::engine::Ending {
            status,
            timed_out: false,
            cut: false,
        };
        Self::new(
            "",
            Finished {
                ending,
                stdout: stdout.into(),
                stderr: stderr.into(),
            },
        )
    }

    /// Stdout as one JSON value, as Salt prints it with `--out=json`.
    pub fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.stdout)
            .map_err(|cause| self.as_failed_control(&format!("printed no JSON: {cause}")))
    }

    /// For an observation: the JSON on stdout, or else the command's complaint.
    /// A traceback, there or in a returned value, shrinks to its exception.
    pub fn answer(&self) -> Value {
        if self.exit.is_none() {
            return json!({"failed": "ran out of time"});
        }
        if let Ok(json) = self.json() {
            return without_tracebacks(json);
        }
        let printed = format!("{}\n{}", self.stderr, self.stdout);
        let last_line = printed
            .lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty() && !line.contains("unclosed"));
        json!({"failed": last_exception(&printed).or(last_line).unwrap_or("printed nothing")})
    }

    /// The distinct exceptions that the command printed, in order.
    pub fn exceptions(&self) -> Vec<String> {
        let found = [&self.stderr, &self.stdout]
            .into_iter()
            .flat_map(|text| exceptions(text));
        found
            .map(str::to_owned)
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    pub(crate) fn describe(&self, limit: usize) -> String {
        let mut text = String::new();
        for (name, content) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !content.trim().is_empty() {
                text += &format!(
                    "{name}:\n{}\n",
                    indent(&abridge(content.trim_end(), limit), 4)
                );
            }
        }
        if self.cut {
            text += "output past the limit was dropped\n";
        }
        text + &self.exit.map_or_else(
            || KILLED_AT_DEADLINE.to_owned(),
            |status| format!("exit {status}"),
        )
    }

    pub(super) fn as_failed_control(&self, fault: &str) -> Error {
        Error::control(format!(
            "the control `{}` {fault}\n{}",
            self.command.trim(),
            self.describe(2000)
        ))
    }
}

/// The first of the bytes that are not UTF-8, and a fingerprint of them all.
fn replaced_bytes(bytes: &[u8], was_cut: bool) -> Option<String> {
    // The limit on output may fall inside a character.
    str::from_utf8(bytes)
        .err()
        .filter(|error| !was_cut || error.error_len().is_some())?;
    let mut replaced = Vec::new();
    for chunk in bytes
        .utf8_chunks()
        .take(if was_cut { 8 } else { usize::MAX })
    {
        // A U+FFFD that was really printed looks the same as a replaced byte, so its place among
        // them counts.
        replaced.extend(chunk.valid().matches('\u{fffd}').flat_map(str::bytes));
        replaced.extend(chunk.invalid());
    }
    Some(format!(
        "{}, with the fingerprint {}",
        replaced[..replaced.len().min(8)].escape_ascii(),
        fingerprint([&replaced])
    ))
}

/// The text of a stream. A replaced byte takes three bytes, so a stream that was cut at the limit
/// is cut again to stay within it.
fn decoded(bytes: Vec<u8>, was_cut: bool) -> String {
    String::from_utf8(bytes).unwrap_or_else(|invalid| {
        // Memory that is reserved and never written costs nothing, but growing would copy the text.
        let mut text = String::with_capacity(3 * invalid.as_bytes().len());
        for chunk in invalid.as_bytes().utf8_chunks() {
            if was_cut && text.len() as u64 >= OUTPUT_LIMIT {
                break;
            }
            text.extend([
                chunk.valid(),
                if chunk.invalid().is_empty() {
                    ""
                } else {
                    "\u{fffd}"
                },
            ]);
        }
        text
    })
}

/// Whether this text, from [`Output::describe`], is of a command that did not end. What a command
/// printed is indented there, so it cannot be taken for that line.
pub fn hung(account: &str) -> bool {
    account.lines().any(|line| line == KILLED_AT_DEADLINE)
}

fn exceptions(text: &str) -> impl Iterator<Item = &str> {
    EXCEPTION
        .captures_iter(text)
        .filter_map(|found| Some(found.get(1)?.as_str().trim()))
}

fn last_exception(text: &str) -> Option<&str> {
    exceptions(text).last()
}

fn without_tracebacks(value: Value) -> Value {
    match value {
        Value::String(text) if text.contains("Traceback (most recent") => {
            last_exception(&text).unwrap_or(&text).into()
        }
        Value::Array(items) => items.into_iter().map(without_tracebacks).collect(),
        Value::Object(entries) => entries
            .into_iter()
            .map(|(key, value)| (key, without_tracebacks(value)))
            .collect(),
        other => other,
    }
}
