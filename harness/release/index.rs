//! Which releases exist. The list is kept on the host, so that a warm run needs no network.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::images::{DOWNLOAD_ADVICE, failed};
use super::install::Workshop;
use super::{Spec, Store, Version};
use crate::error::{Doing, Error, Result};
use crate::progress::note;

const LIST: &str = "releases.json";
const FRESH_FOR: Duration = Duration::from_secs(3600);

/// The releases that a spec of version numbers stands for, oldest first.
pub fn releases(store: &Store, spec: &Spec) -> Result<Vec<Version>> {
    let saved = saved(&folder());
    if let Some((known, age)) = &saved {
        let names_its_ends = matches!(spec, Spec::Exact(_) | Spec::Between(..));
        if let Some(found) = select(known, spec)
            .ok()
            .filter(|_| names_its_ends || *age < FRESH_FOR)
        {
            return Ok(found);
        }
    }
    fetch(store).map(|known| select(&known, spec)).unwrap_or_else(|offline| {
        let found = saved.and_then(|(known, _)| select(&known, spec).ok()).ok_or(offline)?;
        note(&format!("warning: the package index did not answer, so `{spec}` is read from an earlier list"));
        Ok(found)
    })
}

fn select(known: &[Version], spec: &Spec) -> Result<Vec<Version>> {
    let exact = |version| {
        if known.contains(&version) {
            Ok(version)
        } else {
            Err(unknown(known, version, &version))
        }
    };
    // Candidates and rebuilds are in a range only if one of its ends is a candidate or a rebuild of that release.
    let span = |first: Version, last: Option<Version>| {
        let mut ends = vec![first];
        ends.extend(last);
        let is_named = |version: Version| {
            ends.iter()
                .any(|end| !end.is_final() && end.release() == version.release())
        };
        let within = known
            .iter()
            .copied()
            .filter(|&it| it >= first && last.is_none_or(|last| it <= last));
        within.filter(|&it| it.is_final() || is_named(it)).collect()
    };
    let mut finals = known.iter().copied().filter(|version| version.is_final());
    match *spec {
        Spec::Exact(version) => Ok(vec![exact(version)?]),
        Spec::Between(first, last) => Ok(span(exact(first)?, Some(exact(last)?))),
        Spec::Since(first) => Ok(span(exact(first)?, None)),
        Spec::NewestOf(start) => {
            let newest = finals.rfind(|version| version.line == start.line);
            Ok(vec![newest.ok_or_else(|| unknown(known, start, spec))?])
        }
        _ => Ok(finals.next_back().into_iter().collect()),
    }
}

fn unknown(known: &[Version], wanted: Version, name: &dyn std::fmt::Display) -> Error {
    if wanted.is_rebuild() && known.contains(&wanted.release()) {
        return Error::caller(format!(
            "the package index has {}, but no rebuild {wanted}. If Salt has tagged one, \
             give git+https://github.com/saltstack/salt@v{wanted}",
            wanted.release()
        ));
    }
    let mut nearest = known.to_vec();
    nearest.retain(|version| version.is_final() || version.release() == wanted.release());
    nearest.sort_by_key(|version| {
        let patches = if version.line == wanted.line {
            version.patch.abs_diff(wanted.patch)
        } else {
            !version.patch
        };
        (version.line.abs_diff(wanted.line), patches)
    });
    nearest.truncate(3);
    nearest.sort();
    let nearest: Vec<_> = nearest.iter().map(Version::to_string).collect();
    Error::caller(format!(
        "there is no Salt release {name}; the nearest are {}",
        nearest.join(", ")
    ))
}

fn fetch(store: &Store) -> Result<Vec<Version>> {
    #[derive(Deserialize)]
    struct Listing {
        versions: Vec<String>,
    }
    let workshop = Workshop::online(store, Vec::new())?;
    let listed = workshop.agent.run(
        &workshop.request("/opt/tools/bin/pip index versions salt --pre --json"),
        b"",
    )?;
    let listing: Listing = serde_json::from_slice(&listed.stdout).map_err(|_| {
        failed(
            "list Salt's releases",
            &String::from_utf8_lossy(&listed.stderr),
            DOWNLOAD_ADVICE,
        )
    })?;
    let mut known: Vec<Version> = listing
        .versions
        .iter()
        .filter_map(|text| text.parse().ok())
        .collect();
    known.sort();
    // Without a place to keep it, the list is just fetched again next time.
    let _ = save(&folder(), &known);
    Ok(known)
}

pub fn folder() -> PathBuf {
    let caches = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    caches
        .unwrap_or_else(|| {
            std::env::home_dir()
                .unwrap_or_else(std::env::temp_dir)
                .join(".cache")
        })
        .join("salt-assay")
}

/// The list and its age. A link, or a file that holds anything but versions, is someone else's.
fn saved(folder: &Path) -> Option<(Vec<Version>, Duration)> {
    let path = folder.join(LIST);
    let file = path.symlink_metadata().ok().filter(|it| it.is_file())?;
    let age = file.modified().ok()?.elapsed().unwrap_or(Duration::MAX);
    let known: Vec<Version> = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
    (!known.is_empty()).then_some((known, age))
}

fn save(folder: &Path, known: &[Version]) -> Result<()> {
    let path = folder.join(LIST);
    if path.symlink_metadata().is_ok() && saved(folder).is_none() {
        note(&format!(
            "warning: {} is not salt-assay's; move it, so that releases can be listed there",
            path.display()
        ));
        return Ok(());
    }
    if known.is_empty() {
        return Ok(());
    }
    std::fs::create_dir_all(folder).doing("make the cache folder")?;
    crate::disk::write_json(&path, &known)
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

    fn selected(spec: &str) -> Result<String> {
        let known =
            "3005 3006.8 3006.9 3006.10 3007.0rc1 3007.0rc2 3007.0 3007.1 3007.1-1 3008.0rc1";
        let known: Vec<_> = known.split(' ').map(|text| text.parse().unwrap()).collect();
        Ok(select(&known, &spec.parse()?)?
            .iter()
            .map(Version::to_string)
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[rstest]
    #[case("3006.x", "3006.10")]
    #[case("latest", "3007.1")]
    #[case("3006.10..latest", "3006.10 3007.0 3007.1")]
    #[case("3005.0", "3005")]
    #[case("3006.9..3007.0", "3006.9 3006.10 3007.0")]
    #[case("3007.x", "3007.1")]
    #[case("3008.0rc1", "3008.0rc1")]
    #[case("v3007.1-1", "3007.1-1")]
    #[case("3007.0rc1..3007.1", "3007.0rc1 3007.0rc2 3007.0 3007.1")]
    #[case("3007.0..3007.1-1", "3007.0 3007.1 3007.1-1")]
    fn selects(#[case] spec: &str, #[case] releases: &str) {
        assert_eq!(selected(spec).unwrap(), releases);
    }

    #[rstest]
    #[case("3006.99", "3006.8, 3006.9, 3006.10")]
    #[case("3009.x", "3006.10, 3007.0, 3007.1")]
    #[case("3008.x", "3007.0, 3007.1, 3008.0rc1")]
    #[case("3007.0rc3", "3007.0rc1, 3007.0rc2, 3007.0")]
    #[case("3006.9-1", "salt@v3006.9-1")]
    fn names_the_nearest_releases(#[case] spec: &str, #[case] nearest: &str) {
        assert!(selected(spec).unwrap_err().to_string().ends_with(nearest));
    }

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
