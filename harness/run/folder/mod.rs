//! The folder that receives a run's results, reports and evidence.
//!
//! It may be any folder of the user's, even `.`. So every write goes through [`RunFolder`], which
//! replaces and removes only what its ledger says that a run wrote, and refuses any other clash
//! before the run begins.

mod evidence;
mod layout;
mod ledger;
mod recognise;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use evidence::Evidence;
pub use layout::{
    JUNIT_FILE, PAGE_FILE, RESULTS_FILE, SUMMARY_FILE, TRANSCRIPT_FILE, evidence_folder,
};

use super::{Record, Results};
use crate::disk::{write_new, write_whole};
use crate::engine::random_name;
use crate::error::{Doing, Error, Result, is_full_disk};
use crate::threads::lock;
use layout::{TOP_FILES, entries_below, is_evidence, is_plain_path, leads_to_evidence};
use ledger::Ledger;

const DEFAULT_PARENT: &str = "salt-assay-out";

#[derive(Clone)]
pub struct RunFolder {
    pub path: PathBuf,
    ledger: Arc<Mutex<Ledger>>,
    /// Two runs in one folder would remove each other's evidence.
    _lock: Arc<File>,
}

/// What a command is going to do with its folder, beside writing the results and the reports.
#[derive(Default)]
pub struct Claim<'a> {
    /// The evidence folder of each result to come, with the names of its nodes as far as they are known.
    pub results: Vec<(String, Vec<String>)>,
    /// Files that will be copied in.
    pub files: Vec<PathBuf>,
    /// Earlier results whose evidence is in the folder, and stays.
    pub staying: Vec<&'a Record>,
    pub earlier_results: EarlierResults,
}

/// What becomes of the folder's `results.json`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum EarlierResults {
    #[default]
    Replaced,
    /// It has been read, and what it holds will be written again.
    CarriedOn,
    /// It is only reported on, so it stays as it is, whoever wrote it.
    Untouched,
}

impl RunFolder {
    /// Without a path, makes a new folder under `salt-assay-out`. Nothing can be written before [`Self::claim`].
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let folder = path.map_or_else(
            || Path::new(DEFAULT_PARENT).join(format!("{now}-{}", &random_name()[..4])),
            Path::to_owned,
        );
        let handle = std::fs::create_dir_all(&folder)
            .and_then(|()| File::open(&folder))
            .map_err(|cause| {
                let message = format!(
                    "cannot make the folder {}: {cause}; give another with --out",
                    folder.display()
                );
                if is_full_disk(&message) {
                    Error::machine(message)
                } else {
                    Error::caller(message)
                }
            })?;
        // Some network file systems cannot lock a folder, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = handle.try_lock() {
            let folder = folder.display();
            return Err(Error::caller(format!(
                "another run is writing to {folder}; wait, or give another --out"
            )));
        }
        if path.is_none() {
            // Runs are often started inside a checkout, as under `git bisect run`.
            match File::create_new(Path::new(DEFAULT_PARENT).join(".gitignore")) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                file => file
                    .and_then(|mut file| file.write_all(b"*\n"))
                    .doing("write to the results folder")?,
            }
        }
        Ok(Self {
            path: folder,
            ledger: Arc::default(),
            _lock: Arc::new(handle),
        })
    }

    /// Refuses if anything of the user's is in the way. Otherwise removes what earlier runs left,
    /// so that none of it passes for this run's, even if this one is killed.
    pub fn claim(&self, claim: &Claim) -> Result<()> {
        let were_read = claim.earlier_results != EarlierResults::Replaced;
        let mut ours = Ledger::read(&self.path)?
            .unwrap_or_else(|| recognise::files_of_a_run(&self.path, were_read));
        // A file that was only saved again, as by an editor, loses nothing by being written anew.
        let results = self.path.join(RESULTS_FILE);
        if claim.earlier_results == EarlierResults::CarriedOn
            && Results::would_keep_all_of(&results)
        {
            ours.insert(
                Path::new(RESULTS_FILE),
                &std::fs::read(&results).doing("read the earlier results")?,
            );
        }
        ours.verify(&self.path);
        self.refuse_clashes(claim, &ours)?;

        let staying = claim
            .staying
            .iter()
            .filter_map(|record| record.evidence.as_deref());
        let staying: HashSet<_> = staying
            .chain(were_read.then_some(RESULTS_FILE))
            .map(Path::new)
            .collect();
        for file in ours.split_off(|file| !file.ancestors().any(|part| staying.contains(part))) {
            self.remove(&file)?;
        }
        ours.save(&self.path)?;
        *lock(&self.ledger) = ours;
        Ok(())
    }

    fn refuse_clashes(&self, claim: &Claim, ours: &Ledger) -> Result<()> {
        let mut clashes = indexmap::IndexSet::new();
        let is_written = |name: &&&str| {
            **name != RESULTS_FILE || claim.earlier_results != EarlierResults::Untouched
        };
        for file in TOP_FILES
            .iter()
            .filter(is_written)
            .map(Path::new)
            .chain(claim.files.iter().map(PathBuf::as_path))
        {
            let is_taken = self.path.join(file).symlink_metadata().is_ok() && !ours.has(file);
            clashes.extend(is_taken.then(|| file.to_owned()));
            clashes.extend(
                file.parent()
                    .and_then(|parent| self.obstacle_on_way_to(parent)),
            );
        }
        for (evidence, nodes) in &claim.results {
            clashes.extend(self.obstacle_on_way_to(Path::new(evidence)));
            for (path, kind) in entries_below(&self.path.join(evidence)) {
                let is_needed = match kind.is_dir() {
                    true => is_evidence(&path) && path.ends_with(TRANSCRIPT_FILE),
                    false => is_evidence(&path) || leads_to_evidence(&path, nodes),
                };
                let path = Path::new(evidence).join(path);
                clashes.extend((is_needed && !ours.has(&path)).then_some(path));
            }
        }
        if clashes.is_empty() {
            return Ok(());
        }
        let mut names: Vec<_> = clashes
            .iter()
            .take(8)
            .map(|it| self.path.join(it).display().to_string())
            .collect();
        names.extend((clashes.len() > 8).then(|| format!("{} more", clashes.len() - 8)));
        Err(Error::caller(format!(
            "this would replace what no run wrote, or what has been edited since: {}\n\
             Move that away, or give another folder with --out.",
            names.join(", ")
        )))
    }

    /// A file or a link that stands where this folder, or one above it, has to be.
    fn obstacle_on_way_to(&self, folder: &Path) -> Option<PathBuf> {
        let mut parts = folder
            .ancestors()
            .filter(|part| !part.as_os_str().is_empty());
        parts
            .find(|part| {
                self.path
                    .join(part)
                    .symlink_metadata()
                    .is_ok_and(|it| !it.is_dir())
            })
            .map(Path::to_owned)
    }

    /// Also removes the folders that this leaves empty.
    fn remove(&self, file: &Path) -> Result<()> {
        let path = self.path.join(file);
        std::fs::remove_file(&path).doing(format!("remove {}", path.display()))?;
        for parent in file
            .ancestors()
            .skip(1)
            .filter(|parent| !parent.as_os_str().is_empty())
        {
            if std::fs::remove_dir(self.path.join(parent)).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Writes a file below the folder. One that has turned up there since the claim is left alone.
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
        if was_ours && file == Path::new(RESULTS_FILE) {
            write_whole(&path, fill)
        } else {
            write_new(&path, fill)
        }
    }

    pub fn write_results(&self, results: &Results) -> Result<()> {
        let mut json = serde_json::to_vec_pretty(results).doing("make results.json")?;
        json.push(b'\n');
        self.write(Path::new(RESULTS_FILE), &json)
    }

    /// Writes the results of a run that has come to its end.
    pub fn finish(&self, results: &mut Results) -> Result<()> {
        results.complete = true;
        results.sort();
        self.write_results(results)
    }

    /// Those of an earlier run, if there was one.
    pub fn read_results(&self) -> Result<Option<Results>> {
        self.path
            .join(RESULTS_FILE)
            .exists()
            .then(|| Results::read(&self.path))
            .transpose()
    }
}
