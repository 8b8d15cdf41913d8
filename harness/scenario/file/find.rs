//! Finds the scenario files that a path on the command line stands for.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// The file itself, or the `.yaml` and `.yml` files directly in a folder. Subfolders are left out,
/// because they hold the data of those files.
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().map_err(|cause| unreadable(path, cause))?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| is_yaml(file));
    files.sort();
    if files.is_empty() {
        return Err(Error::caller(format!(
            "{} has no .yaml file; `salt-assay new FILE` writes one",
            path.display()
        )));
    }
    Ok(files)
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

/// The user named the path, so this is a wrong call and no fault of the machine.
pub(super) fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::caller(format!("cannot read {}: {cause}", path.display())).caused_by(cause)
}
