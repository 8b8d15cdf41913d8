//! Reads the files that a result points to. Results travel, so nothing outside their folder is followed.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::layout::{entries_below, is_plain_path};
use super::ledger::Ledger;
use crate::error::Result;
use crate::run::Record;
use crate::salt::without_private_keys;

/// More than a run writes into any one file.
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

    /// The result's files, relative to the run's folder. What the user has put among them is left out.
    pub fn files(&self, record: &Record) -> Vec<PathBuf> {
        // Evidence is always two folders down: the release's, then the scenario's.
        let own = record.evidence.as_deref().map(Path::new);
        let Some(own) =
            own.filter(|own| own.components().count() == 2 && is_plain_path(&self.folder, own))
        else {
            return Vec::new();
        };
        let path = self.folder.join(own);
        let files = entries_below(&path)
            .filter(|(_, kind)| kind.is_file())
            .map(|(file, _)| own.join(file));
        files
            .filter(|file| self.ledger.as_ref().is_none_or(|ledger| ledger.has(file)))
            .collect()
    }

    pub fn read(&self, file: &Path) -> Option<String> {
        let mut bytes = Vec::new();
        std::fs::File::open(self.folder.join(file))
            .ok()?
            .take(SIZE_LIMIT)
            .read_to_end(&mut bytes)
            .ok()?;
        Some(without_private_keys(&String::from_utf8_lossy(&bytes)).into_owned())
    }
}
