//! Notices that one of some files, or something in some folders, has been saved.
//!
//! It compares sizes and times, which also works where an editor replaces a file, and on file
//! systems that send no notices.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::{DirEntry, WalkDir};

use crate::error::Result;
use crate::wait::poll;

/// For each file, numbers that change whenever it does.
#[derive(Default, PartialEq)]
pub struct Snapshot(BTreeMap<PathBuf, [i64; 4]>);

impl Snapshot {
    /// `output` is the folder that the run itself writes to.
    pub fn of(paths: &[PathBuf], output: Option<&Path>) -> Self {
        let output = output.and_then(|it| it.canonicalize().ok());
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            // Vim and Emacs write these while a file is being edited.
            let is_of_an_editor = name.ends_with(['~', '#'])
                || name.starts_with(".#")
                || (name.starts_with('.') && name.contains(".sw"));
            let is_of_a_tool =
                is_of_an_editor || [".git", "__pycache__", "salt-assay-out"].contains(&&*name);
            let is_output =
                || entry.file_type().is_dir() && entry.path().canonicalize().ok() == output;
            entry.depth() == 0 || !(is_of_a_tool || is_output())
        };
        let mut files = BTreeMap::new();
        for path in paths {
            let entries = WalkDir::new(path).follow_links(true).into_iter();
            for entry in entries.filter_entry(is_wanted).flatten() {
                if let Some(it) = entry.path().metadata().ok().filter(|it| it.is_file()) {
                    files.insert(
                        entry.into_path(),
                        [
                            it.ctime(),
                            it.ctime_nsec(),
                            it.size() as i64,
                            it.ino() as i64,
                        ],
                    );
                }
            }
        }
        Self(files)
    }

    /// Takes over the set of files that `later` has, but keeps what was seen of each earlier.
    pub fn follow(&mut self, mut later: Self) {
        for (path, marks) in &mut later.0 {
            *marks = self.0.get(path).copied().unwrap_or(*marks);
        }
        *self = later;
    }

    /// Waits until `look` gives something else than this, and the same twice in a row, since saving
    /// takes several steps. It returns the files that have changed.
    pub fn wait_for_change(&self, look: impl Fn() -> Self) -> Result<Vec<PathBuf>> {
        let mut last = None;
        loop {
            let settled = poll(Duration::from_secs(3600), || {
                let now = look();
                let has_settled = now != *self && last.as_ref() == Some(&now);
                Ok(last.replace(now).filter(|_| has_settled))
            })?;
            if let Some(now) = settled {
                let mut paths = Vec::from_iter(self.0.keys().chain(now.0.keys()).cloned());
                paths.retain(|path| self.0.get(path) != now.0.get(path));
                paths.sort();
                paths.dedup();
                return Ok(paths);
            }
        }
    }
}
