//! The list of the files that runs have written into a folder.
//!
//! A file is ours only while it has the content that we gave it, so one that the user has edited or
//! replaced is theirs. A line is added before each file is put in place, so a killed run loses track of none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::layout::is_plain_path;
use crate::disk::write_whole;
use crate::error::{Doing, Error, Result};
use crate::fingerprint::fingerprint;

pub const LEDGER_FILE: &str = ".salt-assay-files";
const HEADER: &str =
    "# What salt-assay wrote in this folder. It replaces and removes nothing else.";

/// For each path below the folder, the fingerprints of what has been written there.
#[derive(Default)]
pub struct Ledger(BTreeMap<PathBuf, BTreeSet<String>>);

impl Ledger {
    /// `None` if the folder has no ledger.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(LEDGER_FILE);
        let bytes = match std::fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(None);
            }
            other => other.unwrap_or_default(),
        };
        let text = String::from_utf8_lossy(&bytes);
        if text.lines().next() != Some(HEADER) || path.is_symlink() {
            let path = path.display();
            return Err(Error::caller(format!(
                "{path} is not the list that salt-assay keeps there; move it away"
            )));
        }
        let mut ledger = Self::default();
        // A killed run may have left half a line, whose file was never written.
        for (fingerprint, file) in text
            .lines()
            .filter_map(|line| serde_json::from_str::<(_, PathBuf)>(line).ok())
        {
            ledger.0.entry(file).or_default().insert(fingerprint);
        }
        Ok(Some(ledger))
    }

    pub fn insert(&mut self, file: &Path, content: &[u8]) {
        self.0
            .entry(file.to_owned())
            .or_default()
            .insert(fingerprint([content]));
    }

    pub fn has(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    /// Takes out the files that are `unwanted`, and returns them.
    pub fn split_off(&mut self, unwanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        self.0
            .extract_if(.., |file, _| unwanted(file))
            .map(|(file, _)| file)
            .collect()
    }

    /// Forgets each file that is gone, or is no longer as we wrote it.
    pub fn verify(&mut self, folder: &Path) {
        self.0.retain(|file, written| {
            let path = folder.join(file);
            let content = (is_plain_path(folder, file) && path.is_file())
                .then(|| std::fs::read(path).ok())
                .flatten();
            let present = content.map(|content| fingerprint([content]));
            written.retain(|fingerprint| Some(fingerprint) == present.as_ref());
            !written.is_empty()
        });
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let mut text = format!("{HEADER}\n");
        for (file, fingerprints) in &self.0 {
            text.extend(
                fingerprints
                    .iter()
                    .map(|fingerprint| line(file, fingerprint)),
            );
        }
        let path = folder.join(LEDGER_FILE);
        write_whole(&path, |file| {
            file.write_all(text.as_bytes())
                .doing(format!("write {}", path.display()))
        })
    }

    /// Adds a file to the folder's saved ledger, as well as to this one.
    pub fn append(&mut self, folder: &Path, file: &Path, content: &[u8]) -> Result<()> {
        let (path, fingerprint) = (folder.join(LEDGER_FILE), fingerprint([content]));
        let saved = File::options().append(true).open(&path);
        saved
            .and_then(|mut saved| saved.write_all(line(file, &fingerprint).as_bytes()))
            .doing(format!("write {}", path.display()))?;
        self.0
            .entry(file.to_owned())
            .or_default()
            .insert(fingerprint);
        Ok(())
    }
}

fn line(file: &Path, fingerprint: &str) -> String {
    format!(
        "{}\n",
        serde_json::json!([fingerprint, file.to_string_lossy()])
    )
}
