//! What a command is going to write, and whether anything of the user's is in the way.
//!
//! A clash must be found before the first lab starts. Found later, it would cost the user either
//! their file or the results of a long run. Nothing here changes the folder.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::ledger::Ledger;
use crate::error::{Error, Result};
use crate::run::layout::{
    RESULTS_FILE, TOP_FILES, TRANSCRIPT_FILE, entries_below, is_evidence, leads_to_evidence,
};
use crate::run::record::Record;

/// How many clashing paths the error message names.
const MOST_NAMES: usize = 8;

/// What a command is going to do with its folder, apart from writing the results and the reports.
#[derive(Default)]
pub struct Claim<'a> {
    /// The evidence folder of each result to come, with the names of its nodes as far as they are
    /// known.
    pub results: Vec<(String, Vec<String>)>,
    /// The files that will be copied in.
    pub files: Vec<PathBuf>,
    /// The earlier results whose evidence is in the folder, and must stay there.
    pub staying: Vec<&'a Record>,
    pub earlier_results: EarlierResults,
}

/// What happens to a `results.json` that is already in the folder.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum EarlierResults {
    /// It is removed, and a new one is written.
    #[default]
    Replaced,
    /// It has been read, and what it holds will be written again.
    CarriedOn,
    /// It is only reported on, so it stays as it is, whoever wrote it.
    Untouched,
}

impl Claim<'_> {
    /// Fails if the command would replace anything in `folder` that is not listed in `ours`.
    pub(super) fn refuse_clashes(&self, folder: &Path, ours: &Ledger) -> Result<()> {
        let clashes = self.clashes(folder, ours);
        if clashes.is_empty() {
            return Ok(());
        }
        let mut names = Vec::new();
        for clash in clashes.iter().take(MOST_NAMES) {
            names.push(folder.join(clash).display().to_string());
        }
        if clashes.len() > MOST_NAMES {
            names.push(format!("{} more", clashes.len() - MOST_NAMES));
        }
        Err(Error::caller(format!(
            "this would replace what no run wrote, or what has been edited since: {}\n\
             Move that away, or give another folder with --out.",
            names.join(", ")
        )))
    }

    fn clashes(&self, folder: &Path, ours: &Ledger) -> IndexSet<PathBuf> {
        let mut clashes = IndexSet::new();
        for file in self.known_files() {
            let exists = folder.join(file).symlink_metadata().is_ok();
            if exists && !ours.has(file) {
                clashes.insert(file.to_owned());
            }
            if let Some(parent) = file.parent() {
                clashes.extend(obstacle_on_way_to(folder, parent));
            }
        }

        // The names of logs are not known in advance, so any path that could be a log counts.
        for (evidence, nodes) in &self.results {
            let evidence = Path::new(evidence);
            clashes.extend(obstacle_on_way_to(folder, evidence));
            for (path, kind) in entries_below(&folder.join(evidence)) {
                let is_in_the_way = if kind.is_dir() {
                    is_evidence(&path) && path.ends_with(TRANSCRIPT_FILE)
                } else {
                    is_evidence(&path) || leads_to_evidence(&path, nodes)
                };
                let path = evidence.join(path);
                if is_in_the_way && !ours.has(&path) {
                    clashes.insert(path);
                }
            }
        }
        clashes
    }

    /// Lists the files to be written whose names are known in advance.
    fn known_files(&self) -> Vec<&Path> {
        let mut files = Vec::new();
        for name in TOP_FILES {
            if name != RESULTS_FILE || self.earlier_results != EarlierResults::Untouched {
                files.push(Path::new(name));
            }
        }
        files.extend(self.files.iter().map(PathBuf::as_path));
        files
    }
}

/// Finds a file or a link at a place where `subfolder`, or a folder above it, has to be.
fn obstacle_on_way_to(folder: &Path, subfolder: &Path) -> Option<PathBuf> {
    for part in subfolder.ancestors() {
        if !part.as_os_str().is_empty()
            && let Ok(found) = folder.join(part).symlink_metadata()
            && !found.is_dir()
        {
            return Some(part.to_owned());
        }
    }
    None
}
