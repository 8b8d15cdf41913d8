//! Puts in order what Salt prints in no fixed order. Nothing is dropped.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::salt::{Json, json_values};

/// Salt's JSON as one mapping with sorted keys, or `None` for any other text, in which order and spacing count.
///
/// It is Salt's if it is a mapping by minion or by job, or has the results of states, as an orchestration's has.
pub fn salts_json(stdout: &str, minion_ids: &HashSet<String>) -> Option<String> {
    let (values, mut merged) = (json_values(stdout).ok()?, Vec::new());
    let is_one_value = values.len() == 1;
    for value in values {
        match value {
            Json::Object(entries) if !entries.is_empty() => {
                merged.extend(Arc::unwrap_or_clone(entries))
            }
            _ => return None,
        }
    }
    let is_job_id = |key: &str| {
        key.len() >= 20
            && key
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'_')
    };
    let is_by_minion = merged
        .iter()
        .all(|(key, _)| key == "local" || minion_ids.contains(&**key));
    let is_from_runner =
        merged.iter().all(|(key, _)| is_job_id(key)) || stdout.contains("\"__run_num__\"");
    if merged.is_empty() || !(is_by_minion || (is_one_value && is_from_runner)) {
        return None;
    }
    merged.sort_by(|a, b| a.0.cmp(&b.0));
    Some(format!(
        "{}\n",
        String::from_utf8_lossy(&Json::Object(Arc::new(merged)).to_json_pretty(2))
    ))
}

/// Sorts the blocks of Salt's text outputs, each of which starts with a minion's id. Other text stays as it is.
pub fn by_minion(stdout: &str, minion_ids: &HashSet<String>) -> String {
    let mut blocks = vec![("", String::new())];
    for line in stdout.split_inclusive('\n') {
        // The outputs `raw` and `pprint` have a Python mapping for each minion.
        let head = line
            .strip_prefix("{'")
            .map_or_else(|| line.split_once(':'), |rest| rest.split_once("':"));
        let id =
            head.filter(|(id, rest)| minion_ids.contains(*id) && rest.starts_with([' ', '\n']));
        match (id, blocks.last_mut()) {
            (None, Some((_, block))) => block.push_str(line),
            _ => blocks.push((id.unwrap_or_default().0, line.to_owned())),
        }
    }
    if stdout.ends_with('\n') {
        blocks.sort_by_key(|(id, _)| *id);
    }
    blocks.into_iter().map(|(_, block)| block).collect()
}

/// Some releases warn of unclosed objects as they exit, in whichever order those are collected.
pub fn exit_warnings_last(stderr: &str) -> String {
    static WARNING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"ResourceWarning: |^\[WARNING *\] unclosed [A-Za-z_. ]*<.*>")
            .expect("the pattern is valid")
    });
    let (mut warnings, others): (Vec<_>, Vec<_>) = stderr
        .split_inclusive('\n')
        .partition(|line| stderr.ends_with('\n') && WARNING.is_match(line));
    warnings.sort_unstable();
    [others, warnings].concat().concat()
}
