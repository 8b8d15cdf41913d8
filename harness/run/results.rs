//! The content of `results.json`: what a run was asked to do, and its records.
//!
//! Every report is made from [`Results`], so `salt-assay report` can make them again on another
//! machine. The file may come from an older salt-assay or from another program, and reading it
//! relies on neither being careful.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::layout::RESULTS_FILE;
use super::record::Record;
use super::shard::Shard;
use crate::coverage::Scope;
use crate::disk::read_text;
use crate::error::{Error, Result};
use crate::salt::without_private_keys;
use crate::scenario::Verdict;

/// The version of the file format. Adding a key does not change it.
const FORMAT: u64 = 1;

/// The results of a run, or of one shard of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Results {
    format: u64,
    /// This is false until the run has ended, and so it stays false in a run that was killed.
    #[serde(default = "complete_by_default")]
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(default)]
    pub asked: Asked,
    #[serde(rename = "results")]
    pub records: Vec<Record>,
}

fn complete_by_default() -> bool {
    true
}

/// What the whole run was to do, over all of its shards.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub scenarios: IndexSet<String>,
    pub releases: IndexSet<String>,
    /// The flags that can change a verdict.
    pub flags: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub invert: bool,
    /// This is present if the run is judged by what differs between its two releases, and not by
    /// their verdicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparing>,
    /// What `--affected-by` left out. Joined runs may have several of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub affected_by: Vec<Scope>,
}

/// The settings of `salt-assay compare`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Comparing {
    /// Whether a change from wrong to right is allowed.
    pub allow_fixes: bool,
}

impl Results {
    /// Returns the results of a run that has none yet.
    pub fn begin(asked: Asked, shard: Option<Shard>) -> Self {
        Self {
            format: FORMAT,
            complete: false,
            shard,
            asked,
            records: Vec::new(),
        }
    }

    /// Returns the path of `results.json`, given either that file or a run's folder.
    pub fn file_at(path: &Path) -> PathBuf {
        if path.is_dir() {
            path.join(RESULTS_FILE)
        } else {
            path.to_owned()
        }
    }

    /// Reads the results from a file, or from a run's folder.
    pub fn read(path: &Path) -> Result<Self> {
        // The format is read first, because the rest of a newer format may not parse.
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let path = Self::file_at(path);
        let text = read_text(&path).map_err(|cause| unreadable(&path, cause))?;
        let Header { format } =
            serde_json::from_str(&text).map_err(|cause| unreadable(&path, cause))?;
        if format != FORMAT {
            return Err(Error::caller(format!(
                "{} has format {format}, and this salt-assay reads {FORMAT}; upgrade it",
                path.display()
            )));
        }
        let has_private_keys = without_private_keys(&text) != text;
        let results = if has_private_keys {
            serde_json::from_str(&text)
                .map(blank_private_keys)
                .and_then(serde_json::from_value)
        } else {
            serde_json::from_str(&text)
        };
        results.map_err(|cause| unreadable(&path, cause))
    }

    /// Says whether reading this file and writing it again would keep every key that has a value.
    /// If not, someone has added to it, and it must not be replaced.
    pub fn would_keep_all_of(path: &Path) -> bool {
        if let Ok(text) = read_text(path)
            && let Ok(saved) = serde_json::from_str(&text)
            && let Ok(results) = Self::read(path)
            && let Ok(rewritten) = serde_json::to_value(results)
        {
            return has_keys_of(&rewritten, &saved);
        }
        false
    }

    /// Returns the records of one release.
    pub fn on(&self, release: &str) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |it| it.salt == release)
    }

    /// Puts the records in the order in which the call named their scenarios and releases. Any that
    /// it did not name, such as those that a bisect chose, are first added to `asked`.
    pub fn sort(&mut self) {
        let asked = &mut self.asked;
        for record in &self.records {
            asked.scenarios.insert(record.scenario.clone());
            asked.releases.insert(record.salt.clone());
        }
        self.records.sort_by_cached_key(|record| {
            (
                asked.scenarios.get_index_of(&record.scenario),
                asked.releases.get_index_of(&record.salt),
            )
        });
    }

    /// Returns the records by scenario and release.
    pub fn by_cell(&self) -> HashMap<(&str, &str), &Record> {
        self.records
            .iter()
            .map(|record| (record.cell(), record))
            .collect()
    }

    /// Says whether a table of these results would have more than one cell. Cells that were not run
    /// count too, unless they belong to another shard.
    pub fn has_several_cells(&self) -> bool {
        let asked_for = self.asked.scenarios.len() * self.asked.releases.len();
        self.records.len() > 1 || (self.shard.is_none() && asked_for > 1)
    }

    /// Returns the records of each release that has any, in the order of the call.
    pub fn by_release(&self) -> IndexMap<&str, Vec<&Record>> {
        let mut groups: IndexMap<&str, Vec<&Record>> = IndexMap::new();
        for release in &self.asked.releases {
            groups.insert(release, Vec::new());
        }
        for record in &self.records {
            groups.entry(&record.salt).or_default().push(record);
        }
        groups.retain(|_, records| !records.is_empty());
        groups
    }

    /// Counts the verdicts, as in `3 pass, 1 known`.
    pub fn tally(&self) -> String {
        if self.records.is_empty() {
            return "no results".to_owned();
        }
        tally(&self.records)
    }

    /// Returns what every report must say about how the scenarios were chosen.
    pub fn remarks(&self) -> Vec<String> {
        let scopes = self.asked.affected_by.iter();
        let mut remarks: Vec<_> = scopes.flat_map(Scope::describe).collect();
        let kept = self.records.iter().filter(|it| it.from_earlier_run).count();
        if kept > 0 {
            remarks.push(format!(
                "Kept from an earlier run of the base: {kept} results."
            ));
        }
        remarks
    }

    /// Returns a warning for the reader if these are not all the results of their run.
    pub fn caveat(&self) -> Option<String> {
        if !self.complete {
            return Some("Incomplete: the run was stopped before its end.".to_owned());
        }
        let Shard { number, of } = self.shard?;
        (of > 1).then(|| format!("Only shard {number} of {of}."))
    }
}

/// Counts the verdicts of some records, as in `3 pass, 1 known`.
pub fn tally<'a>(records: impl IntoIterator<Item = &'a Record>) -> String {
    let mut counts = Vec::new();
    for (verdict, count) in count(records) {
        counts.push(format!("{count} {verdict}"));
    }
    counts.join(", ")
}

/// Counts how many of the records have each verdict.
pub fn count<'a>(records: impl IntoIterator<Item = &'a Record>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    for record in records {
        *counts.entry(record.judgement.verdict).or_insert(0) += 1;
    }
    counts
}

fn unreadable(path: &Path, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    let message = format!(
        "cannot read {}: {cause}; give the results.json of a run",
        path.display()
    );
    Error::caller(message).caused_by(cause)
}

/// Says whether `written` has a value wherever `saved` has one, at any depth.
fn has_keys_of(written: &Value, saved: &Value) -> bool {
    match saved {
        Value::Object(entries) => entries
            .iter()
            .all(|(key, value)| has_keys_of(&written[key], value)),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .all(|(index, item)| has_keys_of(&written[index], item)),
        _ => {
            // Empty values are left out when the file is written, and nothing is lost by that.
            let is_empty = saved.is_null() || *saved == false || *saved == "";
            is_empty || !written.is_null()
        }
    }
}

/// A run stores no private keys, but the file may have been written by another program.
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
