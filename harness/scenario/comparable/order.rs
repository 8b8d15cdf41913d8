//! Sorts what Salt prints in no fixed order.
//!
//! Minions answer in whichever order they finish, so the same command can print the same answers in
//! another order each time. Only output that is clearly of that kind is sorted, and nothing is ever
//! dropped. In any other text, such as a user's file, the order may matter.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};

use super::patterns::regex;
use crate::salt::{Json, json_values};

/// Returns Salt's JSON output as one mapping with sorted keys. For any other text it returns
/// `None`, since order and spacing count there.
///
/// JSON counts as Salt's if its keys are minion ids or job ids, or if it has the results of states,
/// as that of an orchestration does.
pub fn sorted_json(stdout: &str, minion_ids: &HashSet<String>) -> Option<String> {
    // `salt` prints a separate mapping for each minion that answers.
    let values = json_values(stdout).ok()?;
    let is_one_value = values.len() == 1;
    let mut merged = Vec::new();
    for value in values {
        match value {
            Json::Object(entries) if !entries.is_empty() => {
                merged.extend(Arc::unwrap_or_clone(entries))
            }
            _ => return None,
        }
    }
    if merged.is_empty() {
        return None;
    }

    let is_by_minion = merged
        .iter()
        .all(|(key, _)| key == "local" || minion_ids.contains(&**key));
    let is_by_job = merged.iter().all(|(key, _)| is_job_id(key));
    let has_states = stdout.contains("\"__run_num__\"");
    let is_from_runner = is_one_value && (is_by_job || has_states);
    if !is_by_minion && !is_from_runner {
        return None;
    }

    merged.sort_by(|(a, _), (b, _)| a.cmp(b));
    let json = Json::Object(Arc::new(merged)).to_json_pretty(2);
    // The JSON has been written anew, but its line endings still count.
    let mut json = String::from_utf8_lossy(&json).into_owned();
    if stdout.ends_with('\n') {
        json.push('\n');
    }
    if stdout.contains('\r') {
        json = json.replace('\n', "\r\n");
    }
    Some(json)
}

/// This is only for sorting, so it may be looser than `times.rs`, which redacts job ids.
fn is_job_id(key: &str) -> bool {
    key.len() >= 20 && key.chars().all(|c| c.is_ascii_digit() || c == '_')
}

/// Sorts the blocks of Salt's text outputs, each of which starts with a minion's id. Text before
/// the first block stays at the start.
pub fn by_minion(stdout: &str, minion_ids: &HashSet<String>) -> String {
    // Moving a last line that has no newline would join it to another line.
    if !stdout.ends_with('\n') {
        return stdout.to_owned();
    }
    let mut blocks = vec![("", String::new())];
    for line in stdout.split_inclusive('\n') {
        if let Some(id) = minion_at_start(line, minion_ids) {
            blocks.push((id, line.to_owned()));
        } else if let Some((_, block)) = blocks.last_mut() {
            block.push_str(line);
        }
    }
    blocks.sort_by_key(|(id, _)| *id);
    blocks.into_iter().map(|(_, block)| block).collect()
}

/// Returns the minion whose answer begins on this line, if one does.
fn minion_at_start<'a>(line: &'a str, minion_ids: &HashSet<String>) -> Option<&'a str> {
    let (id, rest) = match line.strip_prefix("{'") {
        // The outputs `raw` and `pprint` have a Python mapping for each minion.
        Some(mapping) => mapping.split_once("':")?,
        None => line.split_once(':')?,
    };
    (minion_ids.contains(id) && rest.starts_with([' ', '\n'])).then_some(id)
}

/// Moves warnings about unclosed objects to the end, and sorts them. Some releases print these as
/// they exit, in whichever order Python collects the objects.
pub fn exit_warnings_last(stderr: &str) -> String {
    static WARNING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"ResourceWarning: |^\[WARNING *\] unclosed [A-Za-z_. ]*<.*>"));

    // Moving a last line that has no newline would join it to another line.
    if !stderr.ends_with('\n') {
        return stderr.to_owned();
    }
    let (mut warnings, others): (Vec<_>, Vec<_>) = stderr
        .split_inclusive('\n')
        .partition(|line| WARNING.is_match(line));
    warnings.sort_unstable();
    others.concat() + &warnings.concat()
}

/// Sorts the minions that the comment of an orchestration's step names in the order of their answers.
pub fn in_comments(text: &str, minion_ids: &HashSet<String>) -> String {
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(Updating|No changes made to|failed on minions:|ran on) ((?:[\w.-]+, )+[\w.-]*\w)")
    });
    let sorted = |found: &Captures| {
        let mut names = Vec::from_iter(found[2].split(", "));
        if names.iter().all(|&name| minion_ids.contains(name)) {
            names.sort_unstable();
        }
        format!("{} {}", &found[1], names.join(", "))
    };
    LIST.replace_all(text, sorted).into_owned()
}
