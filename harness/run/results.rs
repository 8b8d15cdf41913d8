//! `results.json`, from which every report is made.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{RESULTS_FILE, Record, Shard};
use crate::disk::read_text;
use crate::error::{Error, Result};
use crate::salt::without_private_keys;
use crate::scenario::Verdict;

const FORMAT: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Results {
    format: u64,
    /// False while results are still coming, and so in a run that was killed.
    #[serde(default = "unless_it_says_otherwise")]
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(default)]
    pub asked: Asked,
    #[serde(rename = "results")]
    pub records: Vec<Record>,
}

fn unless_it_says_otherwise() -> bool {
    true
}

/// What the whole run was to do, over all of its shards.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub scenarios: IndexSet<String>,
    pub releases: IndexSet<String>,
    /// The flags that bear on verdicts.
    pub flags: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub invert: bool,
    /// Present if the run is about what differs between its two releases, and not about their verdicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparing>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Comparing {
    pub allow_fixes: bool,
}

impl Results {
    pub fn begin(asked: Asked, shard: Option<Shard>) -> Self {
        Self {
            format: FORMAT,
            complete: false,
            shard,
            asked,
            records: Vec::new(),
        }
    }

    /// The results.json that `path` is, or that it has.
    pub fn file_at(path: &Path) -> PathBuf {
        if path.is_dir() {
            path.join(RESULTS_FILE)
        } else {
            path.to_owned()
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let path = Self::file_at(path);
        let unreadable = |cause: &dyn Display| {
            Error::caller(format!(
                "cannot read {}: {cause}; give the results.json of a run",
                path.display()
            ))
        };
        let text = read_text(&path).map_err(|cause| unreadable(&cause))?;
        let Header { format } = serde_json::from_str(&text).map_err(|cause| unreadable(&cause))?;
        if format != FORMAT {
            return Err(Error::caller(format!(
                "{} has format {format}, and this salt-assay reads {FORMAT}; upgrade it",
                path.display()
            )));
        }
        let results = if without_private_keys(&text) == text {
            serde_json::from_str(&text)
        } else {
            serde_json::from_str(&text)
                .map(blank_private_keys)
                .and_then(serde_json::from_value)
        };
        results.map_err(|cause| unreadable(&cause))
    }

    /// Whether reading this file and writing it again would keep every key that has a value.
    pub fn would_keep_all_of(path: &Path) -> bool {
        let as_saved = read_text(path)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok());
        let as_written = Self::read(path)
            .ok()
            .and_then(|results| serde_json::to_value(results).ok());
        as_saved
            .zip(as_written)
            .is_some_and(|(saved, written)| has_keys_of(&written, &saved))
    }

    /// Puts the records in the order of the call, and lists in `asked` any that it did not name.
    pub fn sort(&mut self) {
        let Asked {
            scenarios,
            releases,
            ..
        } = &mut self.asked;
        scenarios.extend(self.records.iter().map(|record| record.scenario.clone()));
        releases.extend(self.records.iter().map(|record| record.salt.clone()));
        self.records.sort_by_cached_key(|it| {
            (
                scenarios.get_index_of(&it.scenario),
                releases.get_index_of(&it.salt),
            )
        });
    }

    /// By scenario and release.
    pub fn by_cell(&self) -> HashMap<(&str, &str), &Record> {
        self.records
            .iter()
            .map(|record| (record.cell(), record))
            .collect()
    }

    /// Whether a table says more than a line. Cells that were not run count, unless they are another shard's.
    pub fn has_several_cells(&self) -> bool {
        self.records.len() > 1
            || (self.shard.is_none() && self.asked.scenarios.len() * self.asked.releases.len() > 1)
    }

    /// The releases that have results, in the order of the call.
    pub fn by_release(&self) -> IndexMap<&str, Vec<&Record>> {
        let mut groups: IndexMap<_, Vec<_>> = self
            .asked
            .releases
            .iter()
            .map(|it| (it.as_str(), Vec::new()))
            .collect();
        self.records
            .iter()
            .for_each(|record| groups.entry(&record.salt).or_default().push(record));
        groups.retain(|_, records| !records.is_empty());
        groups
    }

    /// Such as `3 pass, 1 known`.
    pub fn tally(&self) -> String {
        let counts: Vec<_> = count(&self.records)
            .iter()
            .map(|(verdict, count)| format!("{count} {verdict}"))
            .collect();
        if counts.is_empty() {
            "no results".to_owned()
        } else {
            counts.join(", ")
        }
    }

    /// Why these are not all the results of their run, if they are not.
    pub fn caveat(&self) -> Option<String> {
        match self.shard {
            _ if !self.complete => {
                Some("Incomplete: the run was stopped before its end.".to_owned())
            }
            Some(Shard {
                number,
                of: of @ 2..,
            }) => Some(format!("Only shard {number} of {of}.")),
            _ => None,
        }
    }
}

pub fn count<'a>(records: impl IntoIterator<Item = &'a Record>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    records
        .into_iter()
        .for_each(|record| *counts.entry(record.judgement.verdict).or_insert(0) += 1);
    counts
}

fn has_keys_of(written: &Value, saved: &Value) -> bool {
    match saved {
        Value::Object(entries) => entries
            .iter()
            .all(|(key, value)| has_keys_of(&written[key], value)),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .all(|(index, item)| has_keys_of(&written[index], item)),
        _ => !written.is_null() || saved.is_null() || *saved == false || *saved == "",
    }
}

/// A run stores none, but a file may have been written by another program.
fn blank_private_keys(value: Value) -> Value {
    match value {
        Value::String(text) => without_private_keys(&text).into(),
        Value::Array(items) => items.into_iter().map(blank_private_keys).collect(),
        Value::Object(entries) => entries
            .into_iter()
            .map(|(key, value)| (key, blank_private_keys(value)))
            .collect(),
        other => other,
    }
}
