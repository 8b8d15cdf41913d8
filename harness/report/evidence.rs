//! Reads the files that a result points to. Results travel, so nothing outside their folder is followed.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::error::Result;
use crate::run::{Record, RunFolder};
use crate::salt::without_private_keys;
use crate::topology::save_evidence;

/// More than a run writes into any one file.
const SIZE_LIMIT: u64 = 64 << 20;

/// The result's files, relative to `folder`, in the order of their names.
pub fn files(record: &Record, folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    if let Some(own) = record.evidence.as_deref().map(Path::new).filter(|own| stays_inside(own, folder)) {
        collect(folder, own, &mut found);
    }
    found.sort();
    found
}

pub fn read(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path).ok()?.take(SIZE_LIMIT).read_to_end(&mut bytes).ok()?;
    Some(without_private_keys(&String::from_utf8_lossy(&bytes)).into_owned())
}

pub fn copy(record: &Record, from: &Path, to: &RunFolder) -> Result<()> {
    let files = files(record, from);
    if let Some(own) = record.evidence.as_ref().filter(|_| !files.is_empty()) {
        to.forget_evidence(own);
    }
    for file in files {
        if let Some(text) = read(&from.join(&file)) {
            save_evidence(&to.path.join(file), &text)?;
        }
    }
    Ok(())
}

/// Evidence is always two folders down: the release's, then the scenario's.
fn stays_inside(evidence: &Path, folder: &Path) -> bool {
    matches!(evidence.components().collect::<Vec<_>>()[..], [Component::Normal(_), Component::Normal(_)])
        && evidence.ancestors().take(2).all(|part| !folder.join(part).is_symlink())
}

fn collect(folder: &Path, below: &Path, found: &mut Vec<PathBuf>) {
    for entry in folder.join(below).read_dir().into_iter().flatten().flatten() {
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => collect(folder, &below.join(entry.file_name()), found),
            Ok(kind) if kind.is_file() => found.push(below.join(entry.file_name())),
            _ => {}
        }
    }
}
