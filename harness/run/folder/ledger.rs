//! The ledger: a hidden file that lists what runs have written into a folder.
//!
//! It is how a run knows which files it may replace or remove. A file is ours only while it has the
//! content that we gave it, so one that the user has edited or replaced is theirs. A file's line is
//! added before the file is put in place, so even a run that is killed leaves no file unlisted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::disk::write_whole;
use crate::error::{Doing, Error, Result};
use crate::fingerprint::fingerprint;
use crate::run::layout::is_plain_path;

pub const LEDGER_FILE: &str = ".salt-assay-files";
const HEADER: &str =
    "# What salt-assay wrote in this folder. It replaces and removes nothing else.";

/// For each path below the folder, the fingerprints of what has been written there.
#[derive(Default)]
pub struct Ledger(BTreeMap<PathBuf, BTreeSet<String>>);

impl Ledger {
    /// Reads the folder's ledger. Returns `None` if it has none.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(LEDGER_FILE);
        let not_a_ledger = || {
            Error::caller(format!(
                "{} is not the list that salt-assay keeps there; move it away",
                path.display()
            ))
        };
        if path.is_symlink() {
            return Err(not_a_ledger());
        }
        let bytes = match std::fs::read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(not_a_ledger().caused_by(cause)),
        };
        let text = String::from_utf8_lossy(&bytes);
        if text.lines().next() != Some(HEADER) {
            return Err(not_a_ledger());
        }

        let mut ledger = Self::default();
        for line in text.lines() {
            // A killed run may have left half a line. Its file was never written, so it is skipped.
            if let Ok((fingerprint, file)) = serde_json::from_str(line) {
                ledger.add(file, fingerprint);
            }
        }
        Ok(Some(ledger))
    }

    /// Notes that a file with this content is ours, without changing the saved ledger.
    pub fn insert(&mut self, file: &Path, content: &[u8]) {
        self.add(file.to_owned(), fingerprint([content]));
    }

    /// Notes that a file with this content is ours, here and in the folder's saved ledger.
    pub fn append(&mut self, folder: &Path, file: &Path, content: &[u8]) -> Result<()> {
        let path = folder.join(LEDGER_FILE);
        let fingerprint = fingerprint([content]);
        File::options()
            .append(true)
            .open(&path)
            .and_then(|mut saved| saved.write_all(line(file, &fingerprint).as_bytes()))
            .doing(format!("write {}", path.display()))?;
        self.add(file.to_owned(), fingerprint);
        Ok(())
    }

    fn add(&mut self, file: PathBuf, fingerprint: String) {
        self.0.entry(file).or_default().insert(fingerprint);
    }

    pub fn has(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    /// Takes the files that are `unwanted` off the list, and returns them.
    pub fn split_off(&mut self, unwanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        self.0
            .extract_if(.., |file, _| unwanted(file))
            .map(|(file, _)| file)
            .collect()
    }

    /// Forgets each file that is gone, or is no longer as we wrote it.
    pub fn verify(&mut self, folder: &Path) {
        self.0.retain(|file, written| {
            let Some(current) = current_fingerprint(folder, file) else {
                return false;
            };
            written.retain(|fingerprint| *fingerprint == current);
            !written.is_empty()
        });
    }

    /// Replaces the folder's saved ledger with this one.
    pub fn save(&self, folder: &Path) -> Result<()> {
        let mut text = format!("{HEADER}\n");
        for (file, fingerprints) in &self.0 {
            for fingerprint in fingerprints {
                text += &line(file, fingerprint);
            }
        }
        let path = folder.join(LEDGER_FILE);
        write_whole(&path, |file| {
            file.write_all(text.as_bytes())
                .doing(format!("write {}", path.display()))
        })
    }
}

/// Returns `None` for anything but a readable, ordinary file within the folder.
fn current_fingerprint(folder: &Path, file: &Path) -> Option<String> {
    let path = folder.join(file);
    if !is_plain_path(folder, file) || !path.is_file() {
        return None;
    }
    let content = std::fs::read(path).ok()?;
    Some(fingerprint([content]))
}

/// Formats one entry. It is JSON, because a file's name may have any character in it.
fn line(file: &Path, fingerprint: &str) -> String {
    let entry = serde_json::json!([fingerprint, file.to_string_lossy()]);
    format!("{entry}\n")
}
