//! Reads the transcripts, configs and logs that a result points to.
//!
//! The page shows excerpts of these files, and `salt-assay report` copies them. Results may come
//! from another machine and may name any path, so nothing outside the run's folder is read.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::ledger::Ledger;
use crate::error::Result;
use crate::run::layout::{entries_below, is_plain_path};
use crate::run::record::Record;
use crate::salt::without_private_keys;

/// How many bytes of a file are read. This is more than a run writes into any one file.
const SIZE_LIMIT: u64 = 64 << 20;

/// The transcripts, configs and logs in a run's folder.
pub struct Evidence {
    folder: PathBuf,
    ledger: Option<Ledger>,
}

impl Evidence {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self {
            folder: folder.to_owned(),
            ledger: Ledger::read(folder)?,
        })
    }

    /// Lists the result's files, relative to the run's folder. Files that the user has put among
    /// them are left out, if the folder has a ledger that tells them apart.
    pub fn files(&self, record: &Record) -> Vec<PathBuf> {
        let Some(evidence) = record.evidence.as_deref().map(Path::new) else {
            return Vec::new();
        };
        // Evidence is always two folders down: the release's, then the scenario's.
        if evidence.components().count() != 2 || !is_plain_path(&self.folder, evidence) {
            return Vec::new();
        }
        let mut files = Vec::new();
        for (path, kind) in entries_below(&self.folder.join(evidence)) {
            let file = evidence.join(path);
            if kind.is_file() && self.ledger.as_ref().is_none_or(|ledger| ledger.has(&file)) {
                files.push(file);
            }
        }
        files
    }

    /// Reads one of the files from [`Self::files`], with any private keys blanked.
    pub fn read(&self, file: &Path) -> Option<String> {
        let file = File::open(self.folder.join(file)).ok()?;
        let mut bytes = Vec::new();
        file.take(SIZE_LIMIT).read_to_end(&mut bytes).ok()?;
        Some(without_private_keys(&String::from_utf8_lossy(&bytes)).into_owned())
    }
}
