//! Temporary folders on this host, which must not outlive their run any more than a container may.
//!
//! A folder has no labels, so its name says which process owns it. That lets a signal handler, or
//! the next run after a kill, find it.

use std::path::Path;

use tempfile::TempDir;

use super::owner::this_process;
use crate::error::{Doing, Result};
use crate::interrupt::park_if_interrupted;

const PREFIX: &str = "salt-assay-scratch.";

/// A folder that is removed when this is dropped, on an interrupt, or by the next run's sweep.
pub struct Scratch {
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        park_if_interrupted();
        let prefix = format!("{PREFIX}{}.", this_process().replace('/', "-"));
        let folder = TempDir::with_prefix(prefix).doing("make a temporary folder")?;
        Ok(Self { folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes each scratch folder for whose owner `is_unwanted` is true.
pub(super) fn remove_where(is_unwanted: impl Fn(&str) -> bool) {
    let Ok(entries) = std::env::temp_dir().read_dir() else {
        return;
    };
    for entry in entries.flatten() {
        let owner = owner_of(&entry.file_name().to_string_lossy());
        if owner.is_some_and(|owner| is_unwanted(&owner)) {
            // This fails for another user's folder, which is theirs to remove.
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}

fn owner_of(folder_name: &str) -> Option<String> {
    let (owner, _random_part) = folder_name.strip_prefix(PREFIX)?.split_once('.')?;
    Some(owner.replace('-', "/"))
}
