//! The folder that receives a run's results, reports and evidence.
//!
//! It may be any folder of the user's, even `.`, and none of their files may be lost. Every write
//! therefore goes through [`RunFolder`], which replaces and removes only what its ledger says that
//! a run wrote. A command opens the folder, states what it will write in a [`Claim`], and writes
//! only after that claim has succeeded.

mod claim;
mod evidence;
mod ledger;
mod recognise;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tracing::{debug, info};

pub use claim::{Claim, EarlierResults};
pub use evidence::Evidence;

use super::layout::{RESULTS_FILE, is_plain_path};
use super::results::Results;
use crate::disk::{write_new, write_whole};
use crate::engine::random_name;
use crate::error::{Doing, Error, Result, is_full_disk};
use crate::threads::lock;
use ledger::Ledger;

/// Without `--out`, each run gets a new folder in this one.
const DEFAULT_PARENT: &str = "salt-assay-out";

/// A run's folder, locked against other runs for as long as this or a clone of it lives.
#[derive(Clone)]
pub struct RunFolder {
    pub path: PathBuf,
    ledger: Arc<Mutex<Ledger>>,
    /// The lock is needed because two runs in one folder would remove each other's evidence.
    _lock: Arc<File>,
}

impl RunFolder {
    /// Opens the folder, and makes it if necessary. Without a path, it is a new folder in
    /// `salt-assay-out`. Nothing can be written before [`Self::claim`].
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let folder = path.map_or_else(new_default_path, Path::to_owned);
        let handle = std::fs::create_dir_all(&folder)
            .and_then(|()| File::open(&folder))
            .map_err(|cause| cannot_make(&folder, cause))?;
        // Other errors are ignored. Some network file systems cannot lock a folder, and that is no
        // reason to refuse them.
        if let Err(TryLockError::WouldBlock) = handle.try_lock() {
            return Err(Error::caller(format!(
                "another run is writing to {}; wait, or give another --out",
                folder.display()
            )));
        }
        if path.is_none() {
            hide_default_parent_from_git().doing("write to the results folder")?;
        }
        info!("results go to {}", folder.display());
        Ok(Self {
            path: folder,
            ledger: Arc::default(),
            _lock: Arc::new(handle),
        })
    }

    /// Prepares the folder for what the claim describes, or fails if a file of the user's is in the
    /// way.
    ///
    /// The files of earlier runs are removed now, and not at the end. Otherwise they could be taken
    /// for this run's files if it is killed.
    pub fn claim(&self, claim: &Claim) -> Result<()> {
        let mut ours = self.our_files(claim.earlier_results)?;
        claim.refuse_clashes(&self.path, &ours)?;

        let mut staying = HashSet::new();
        for record in &claim.staying {
            staying.extend(record.evidence.as_deref().map(Path::new));
        }
        if claim.earlier_results != EarlierResults::Replaced {
            staying.insert(Path::new(RESULTS_FILE));
        }
        let is_outdated = |file: &Path| !file.ancestors().any(|part| staying.contains(part));
        for file in ours.split_off(is_outdated) {
            self.remove(&file)?;
        }

        ours.save(&self.path)?;
        *lock(&self.ledger) = ours;
        Ok(())
    }

    /// Lists the files in the folder that a run wrote, and that nobody has changed since.
    fn our_files(&self, earlier_results: EarlierResults) -> Result<Ledger> {
        let results_were_read = earlier_results != EarlierResults::Replaced;
        let mut ours = match Ledger::read(&self.path)? {
            Some(ledger) => ledger,
            None => recognise::files_of_a_run(&self.path, results_were_read),
        };
        // An editor may have saved `results.json` with other spacing. It still counts as ours if
        // writing it again loses nothing.
        let results = self.path.join(RESULTS_FILE);
        if earlier_results == EarlierResults::CarriedOn && Results::would_keep_all_of(&results) {
            let content = std::fs::read(&results).doing("read the earlier results")?;
            ours.insert(Path::new(RESULTS_FILE), &content);
        }
        ours.verify(&self.path);
        Ok(ours)
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove(&self, file: &Path) -> Result<()> {
        let path = self.path.join(file);
        debug!("removing {}, which an earlier run wrote", path.display());
        std::fs::remove_file(&path).doing(format!("remove {}", path.display()))?;
        for parent in file.ancestors().skip(1) {
            let is_top = parent.as_os_str().is_empty();
            if is_top || std::fs::remove_dir(self.path.join(parent)).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Writes a file below the folder. If another file has appeared at that path since the claim,
    /// it is left alone and the write fails.
    pub fn write(&self, file: &Path, content: &[u8]) -> Result<()> {
        let path = self.path.join(file);
        let operation = format!("write {}", path.display());
        if !is_plain_path(&self.path, file) {
            return Err("a link is in the way").doing(operation);
        }
        let was_ours = lock(&self.ledger).has(file);
        lock(&self.ledger).append(&self.path, file, content)?;
        std::fs::create_dir_all(path.parent().unwrap_or(&self.path)).doing(&operation)?;

        let fill = |draft: &mut File| draft.write_all(content).doing(&operation);
        // `results.json` is the only file that a run writes more than once.
        if was_ours && file == Path::new(RESULTS_FILE) {
            write_whole(&path, fill)
        } else {
            write_new(&path, fill)
        }
    }

    /// Writes `results.json`.
    pub fn write_results(&self, results: &Results) -> Result<()> {
        let mut json = serde_json::to_vec_pretty(results).doing("make results.json")?;
        json.push(b'\n');
        self.write(Path::new(RESULTS_FILE), &json)
    }

    /// Notes whether the run came to its end, sorts the results, and writes them.
    pub fn finish(&self, results: &mut Results, is_complete: bool) -> Result<()> {
        results.complete = is_complete;
        results.sort();
        self.write_results(results)
    }

    /// Reads the results of an earlier run in this folder, if there was one.
    pub fn read_results(&self) -> Result<Option<Results>> {
        if !self.path.join(RESULTS_FILE).exists() {
            return Ok(None);
        }
        Results::read(&self.path).map(Some)
    }
}

/// The name sorts by time, and its random part separates runs that start in the same second.
fn new_default_path() -> PathBuf {
    let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
    Path::new(DEFAULT_PARENT).join(format!("{now}-{}", &random_name()[..4]))
}

/// Runs are often started inside a checkout, as under `git bisect run`, and should not dirty it.
fn hide_default_parent_from_git() -> io::Result<()> {
    match File::create_new(Path::new(DEFAULT_PARENT).join(".gitignore")) {
        Ok(mut file) => file.write_all(b"*\n"),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(()),
        Err(cause) => Err(cause),
    }
}

/// Unless the disk is full, a folder that cannot be made is a mistake in the call.
fn cannot_make(folder: &Path, cause: io::Error) -> Error {
    let message = format!(
        "cannot make the folder {}: {cause}; give another with --out",
        folder.display()
    );
    if is_full_disk(&message) {
        Error::machine(message).caused_by(cause)
    } else {
        Error::caller(message).caused_by(cause)
    }
}
