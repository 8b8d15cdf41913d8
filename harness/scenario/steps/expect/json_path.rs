//! Finds the values that a path of `json_at`, such as `web:*:result`, leads to.
//!
//! Each part of a path is a glob over the keys of a mapping or the indexes of a list.

use regex::Regex;

use crate::error::Result;
use crate::salt::{Json, glob, has_wildcards};
use crate::scenario::steps::common::Saved;

/// A value that came, with its key if it is in a mapping.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: Option<&'a str>,
    pub value: &'a Json<'a>,
}

impl<'a> Member<'a> {
    pub fn without_key(value: &'a Json<'a>) -> Self {
        Self { key: None, value }
    }

    fn with_key(key: &'a str, value: &'a Json<'a>) -> Self {
        Self {
            key: Some(key),
            value,
        }
    }

    /// A key and its scalar as Salt prints them, such as `"result": false`. Anything else has no
    /// short text by which it could be found in the output.
    pub fn as_printed(self) -> Option<String> {
        if matches!(self.value, Json::Array(_) | Json::Object(_)) {
            return None;
        }
        let key = serde_json::Value::from(self.key?);
        let value = self.value.to_json();
        Some(format!("{key}: {}", String::from_utf8_lossy(&value)))
    }
}

/// A value that lacks the next part of a path.
pub struct DeadEnd<'a> {
    pub value: &'a Json<'a>,
    pub part: String,
}

/// The keys and indexes that lead to this very value, which is borrowed from the document.
pub fn path_of(document: &Json, value: &Json) -> Option<Vec<String>> {
    if std::ptr::addr_eq(document, value) {
        return Some(Vec::new());
    }
    let below = |part: &dyn ToString, member: &Json| {
        Some([vec![part.to_string()], path_of(member, value)?].concat())
    };
    match document {
        Json::Object(entries) => entries.iter().find_map(|(key, member)| below(key, member)),
        Json::Array(items) => items
            .iter()
            .enumerate()
            .find_map(|(index, item)| below(&index, item)),
        _ => None,
    }
}

/// The values at a path. Every branch must have the rest of the path, so that a minion that gave an
/// error cannot hide behind those that gave results.
pub fn values_at<'a>(
    document: &'a Json<'a>,
    path: &str,
    saved: &Saved,
) -> Result<Result<Vec<Member<'a>>, DeadEnd<'a>>> {
    let mut branches = vec![Member::without_key(document)];
    for part in path.split(':') {
        let part = saved.in_glob(part);
        let pattern = if has_wildcards(&part) {
            Some(glob(&part)?)
        } else {
            None
        };
        let mut deeper = Vec::new();
        for branch in branches {
            let members = match &pattern {
                Some(pattern) => members_matching(branch.value, pattern),
                None => members_at(branch.value, &part),
            };
            if members.is_empty() {
                return Ok(Err(DeadEnd {
                    value: branch.value,
                    part,
                }));
            }
            deeper.extend(members);
        }
        branches = deeper;
    }
    Ok(Ok(branches))
}

/// The members of a mapping that have this key. Python prints the keys `1` and `"1"` alike, so
/// there may be several.
pub fn members_named<'a>(mapping: &'a Json<'a>, name: &str) -> Vec<Member<'a>> {
    let Json::Object(entries) = mapping else {
        return Vec::new();
    };
    // The entries were sorted by key when the JSON was read.
    let first = entries.partition_point(|(key, _)| &**key < name);
    entries[first..]
        .iter()
        .take_while(|(key, _)| key == name)
        .map(|(key, value)| Member::with_key(key, value))
        .collect()
}

fn members_at<'a>(parent: &'a Json<'a>, key_or_index: &str) -> Vec<Member<'a>> {
    let Json::Array(items) = parent else {
        return members_named(parent, key_or_index);
    };
    match key_or_index.parse::<usize>() {
        // As in a glob, `01` and `+1` do not stand for 1.
        Ok(index) if index < items.len() && index.to_string() == key_or_index => {
            vec![Member::without_key(&items[index])]
        }
        _ => Vec::new(),
    }
}

fn members_matching<'a>(parent: &'a Json<'a>, pattern: &Regex) -> Vec<Member<'a>> {
    let mut members = Vec::new();
    match parent {
        Json::Object(entries) => {
            for (key, value) in entries.iter() {
                if pattern.is_match(key) {
                    members.push(Member::with_key(key, value));
                }
            }
        }
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                if pattern.is_match(&index.to_string()) {
                    members.push(Member::without_key(item));
                }
            }
        }
        _ => {}
    }
    members
}
