//! The list of Salt's releases, as it is saved in the user's cache folder.
//!
//! A file that the harness did not write there, even under the list's own name, is someone else's,
//! and is neither replaced nor removed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::base_strategy::{BaseStrategy, Xdg};

use super::version::Version;
use crate::disk::write_json;
use crate::error::{Doing, Result};
use crate::progress::note;

const LIST: &str = "releases.json";

/// `salt-assay` in `$XDG_CACHE_HOME`, or else in `~/.cache`.
pub fn folder() -> PathBuf {
    let caches = match Xdg::new() {
        Ok(folders) => folders.cache_dir(),
        Err(_) => caches_without_a_home(),
    };
    caches.join("salt-assay")
}

/// etcetera gives no folder at all to an account that has no home, as in some CI containers.
fn caches_without_a_home() -> PathBuf {
    match std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from) {
        Some(caches) if caches.is_absolute() => caches,
        _ => std::env::temp_dir().join(".cache"),
    }
}

/// The list and its age. A link, or a file that holds anything but versions, is not ours.
pub fn saved(folder: &Path) -> Option<(Vec<Version>, Duration)> {
    let path = folder.join(LIST);
    let metadata = path.symlink_metadata().ok()?;
    if !metadata.is_file() {
        return None;
    }
    // A time in the future says nothing about the list's age, so it counts as very old.
    let age = metadata.modified().ok()?.elapsed().unwrap_or(Duration::MAX);
    let known: Vec<Version> = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
    (!known.is_empty()).then_some((known, age))
}

pub fn save(folder: &Path, known: &[Version]) -> Result<()> {
    let path = folder.join(LIST);
    if path.symlink_metadata().is_ok() && saved(folder).is_none() {
        note(&format!(
            "warning: {} is not salt-assay's; move it, so that releases can be listed there",
            path.display()
        ));
        return Ok(());
    }
    // An empty list would not be recognised as ours next time.
    if known.is_empty() {
        return Ok(());
    }
    std::fs::create_dir_all(folder).doing("make the cache folder")?;
    write_json(&path, &known)
}

/// Removes the saved list, and its folder if nothing else is in it.
pub fn forget(folder: &Path) -> Result<()> {
    if saved(folder).is_some() {
        std::fs::remove_file(folder.join(LIST)).doing("remove the list of releases")?;
        // This fails, as it should, if the folder holds other files.
        let _ = std::fs::remove_dir(folder);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn a_list_of_final_releases_is_read_replaced_and_removed_by_itself() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        std::fs::write(folder.join(LIST), "[\n  \"3005\",\n  \"3008.6\"\n]\n").unwrap();
        std::fs::write(folder.join("notes.txt"), "mine").unwrap();
        assert_eq!(
            saved(folder).unwrap().0,
            [Version::new(3005, 0), Version::new(3008, 6)]
        );

        let newer = ["3009.0rc1".parse().unwrap()];
        save(folder, &newer).unwrap();
        assert_eq!(saved(folder).unwrap().0, newer);

        forget(folder).unwrap();
        let left: Vec<_> = folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        assert_eq!(left, ["notes.txt"]);
    }

    #[rstest]
    fn another_file_under_the_lists_name_is_left_alone(
        #[values("", "[]", "{\"a\": 1}", "[\"v1\"]")] content: &str,
    ) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(LIST), content).unwrap();
        save(folder.path(), &[Version::new(3008, 6)]).unwrap();
        forget(folder.path()).unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(LIST)).unwrap(),
            content
        );
    }
}
