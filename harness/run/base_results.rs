//! Keeps the results of a gate's base, which are the same for every pull request.
//!
//! A file has the results of one build of the harness on one Salt. A kept result only ever confirms
//! that nothing has changed: where the other side disagrees with it, the base is run after all.
//! So whatever goes wrong here costs time and a warning, and no verdict.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::record::Record;
use super::resume::has_inexact_pin;
use super::runner::Runner;
use crate::disk::write_json;
use crate::error::{Doing, Result};
use crate::fingerprint::fingerprint;
use crate::progress::note;
use crate::release::{Lineup, Release, Spec, host_cache_folder};
use crate::scenario::{Body, Scenario, Verdict};

const FOLDER: &str = "base-results";
const MOST_FILES: usize = 8;

/// The kept results of one base.
pub struct BaseResults {
    path: PathBuf,
    /// By the name of the scenario.
    records: BTreeMap<String, Record>,
}

impl BaseResults {
    /// Reads them from the `--cache` folder, or else from the user's own. This gives `None` for a
    /// run that asks for more than a kept result has, or whose results must not be left on disk.
    pub fn open(runner: &Runner, base: &Lineup<Release>) -> Option<Self> {
        let wants_more = runner.repeat > 1 || runner.options.log_level.is_some();
        if runner.options.stock || wants_more || !runner.masks_pillar {
            return None;
        }
        // A scenario in Rust, and the way that any is run, are known only by the program itself.
        let program = std::fs::read(std::env::current_exe().ok()?).ok()?;
        let mut inputs = vec![fingerprint([program]), runner.store.engine.version.clone()];
        inputs.extend(base.members().map(|release| release.code.clone()));
        let cache = runner.store.cache_folder();
        let folder = cache.map_or_else(host_cache_folder, Path::to_owned);
        let name = format!("{}.json", fingerprint(inputs));
        Some(Self::read(folder.join(FOLDER).join(name)))
    }

    fn read(path: PathBuf) -> Self {
        let mut records = BTreeMap::new();
        if let Ok(bytes) = std::fs::read(&path) {
            match parse(&bytes) {
                Some(kept) => records = kept,
                None => note(&format!(
                    "warning: {} is damaged; running the base anew",
                    path.display()
                )),
            }
            // The files that were used last are the ones to keep.
            let _ = File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        Self { path, records }
    }

    /// The results that still hold for these scenarios, as this run would name them.
    pub fn still_valid(
        &self,
        runner: &Runner,
        scenarios: &[Scenario],
        asked: &Lineup<Spec>,
        installed: &Lineup<Release>,
    ) -> HashMap<String, Record> {
        let mut valid = HashMap::new();
        for scenario in scenarios {
            let Some(kept) = self.records.get(&scenario.name) else {
                continue;
            };
            // What such a check prints may depend on the checks that ran in its lab before it.
            if scenario.check_name().is_some() && !scenario.is_built_in_check() {
                continue;
            }
            let new = runner.new_record(scenario, asked, Some(installed));
            let is_rust = matches!(scenario.body, Body::Rust { .. });
            if kept.inputs == new.inputs && !(is_rust && has_inexact_pin(kept)) {
                let record = Record {
                    salt: new.salt,
                    rerun: new.rerun,
                    evidence: None,
                    kept_labs: Vec::new(),
                    from_earlier_run: true,
                    ..kept.clone()
                };
                valid.insert(scenario.name.clone(), record);
            }
        }
        valid
    }

    /// Keeps those of the base's new results that were as expected, and forgets the others.
    pub fn update<'a>(mut self, results: impl IntoIterator<Item = &'a Record>) {
        for record in results.into_iter().filter(|it| !it.from_earlier_run) {
            let name = record.scenario.clone();
            match record.judgement.verdict {
                Verdict::Fail | Verdict::Error | Verdict::Flaky => self.records.remove(&name),
                _ => {
                    // These two may name a git URL with a password in it.
                    let (salt, rerun) = Default::default();
                    self.records.insert(
                        name,
                        Record {
                            salt,
                            rerun,
                            ..record.clone()
                        },
                    )
                }
            };
        }
        if let Err(error) = self.write() {
            note(&format!(
                "warning: the base's results were not kept: {error}"
            ));
        }
    }

    fn write(&self) -> Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).doing(format!("make {}", folder.display()))?;
        let records = serde_json::to_string(&self.records).doing("describe the results")?;
        write_json(&self.path, &[&fingerprint([&records]), &records])?;
        remove_all_but(folder, MOST_FILES);
        Ok(())
    }

    /// Removes those in the user's own cache folder.
    pub fn clear_host_cache() {
        let folder = host_cache_folder().join(FOLDER);
        remove_all_but(&folder, 0);
        // This fails, as it should, if the folder holds other files.
        let _ = std::fs::remove_dir(folder);
    }
}

/// A file is a list of two strings: the fingerprint of the second, and the records as JSON.
fn parse(bytes: &[u8]) -> Option<BTreeMap<String, Record>> {
    let [checksum, records]: [String; 2] = serde_json::from_slice(bytes).ok()?;
    serde_json::from_str(&records)
        .ok()
        .filter(|_| fingerprint([&records]) == checksum)
}

/// Removes the files of results that were used longest ago, and leaves any other file.
fn remove_all_but(folder: &Path, count: usize) {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if let Ok(used) = entry.metadata().and_then(|it| it.modified()) {
            files.push((used, entry.path()));
        }
    }
    files.sort();
    for (_, path) in files.iter().rev().skip(count) {
        if std::fs::read(path).is_ok_and(|bytes| parse(&bytes).is_some()) {
            let _ = std::fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn record(scenario: &str, verdict: &str) -> Record {
        let record =
            json!({"scenario": scenario, "salt": "3008.6", "verdict": verdict, "detail": ""});
        serde_json::from_value(record).unwrap()
    }

    fn names(path: &Path) -> Vec<String> {
        Vec::from_iter(BaseResults::read(path.into()).records.into_keys())
    }

    #[test]
    fn only_what_was_as_expected_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        let first = [("a", "pass"), ("b", "known"), ("c", "error")];
        BaseResults::read(path.clone()).update(&first.map(|(name, it)| record(name, it)));
        assert_eq!(names(&path), ["a", "b"]);
        BaseResults::read(path.clone()).update(&[record("a", "fail")]);
        assert_eq!(names(&path), ["b"]);
    }

    #[test]
    fn a_file_that_was_changed_is_not_believed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        BaseResults::read(path.clone()).update(&[record("a", "skip")]);
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, text.replace("skip", "pass")).unwrap();
        assert_eq!(names(&path), [""; 0]);
    }

    #[test]
    fn old_files_go_and_foreign_ones_stay() {
        let folder = tempfile::tempdir().unwrap();
        let foreign = folder.path().join("notes.json");
        std::fs::write(&foreign, "[]").unwrap();
        let file = File::open(&foreign).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        for number in 0..2 * MOST_FILES {
            let path = folder.path().join(format!("{number}.json"));
            BaseResults::read(path).update(&[record("a", "pass")]);
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), MOST_FILES + 1);
        assert!(foreign.exists());
    }
}
