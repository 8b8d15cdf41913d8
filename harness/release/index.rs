//! Which releases exist. The list is kept on the host, so that a warm run needs no network.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::images::{DOWNLOAD_ADVICE, failed};
use super::install::Workshop;
use super::{Spec, Store, Version};
use crate::error::{Doing, Error, Result};
use crate::progress::note;

const FRESH_FOR: Duration = Duration::from_secs(3600);

/// The releases that a spec of version numbers stands for, oldest first.
pub fn releases(store: &Store, spec: &Spec) -> Result<Vec<Version>> {
    let saved = saved();
    if let Some((known, age)) = &saved {
        let names_its_ends = matches!(spec, Spec::Exact(_) | Spec::Between(..));
        if let Some(found) = select(known, spec).ok().filter(|_| names_its_ends || *age < FRESH_FOR) {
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
    let exact = |version| if known.contains(&version) { Ok(version) } else { Err(unknown(known, version, &version)) };
    match *spec {
        Spec::Exact(version) => Ok(vec![exact(version)?]),
        Spec::Between(first, last) => {
            let span = exact(first)?..=exact(last)?;
            Ok(known.iter().copied().filter(|version| span.contains(version)).collect())
        }
        Spec::Since(first) => exact(first).map(|first| known.iter().copied().filter(|it| *it >= first).collect()),
        Spec::NewestOf(start) => {
            let newest = known.iter().rfind(|version| version.line == start.line);
            Ok(vec![*newest.ok_or_else(|| unknown(known, start, spec))?])
        }
        _ => Ok(known.last().into_iter().copied().collect()),
    }
}

fn unknown(known: &[Version], wanted: Version, name: &dyn std::fmt::Display) -> Error {
    let mut nearest = known.to_vec();
    nearest.sort_by_key(|version| {
        let patches = if version.line == wanted.line { version.patch.abs_diff(wanted.patch) } else { !version.patch };
        (version.line.abs_diff(wanted.line), patches)
    });
    nearest.truncate(3);
    nearest.sort();
    let nearest: Vec<_> = nearest.iter().map(Version::to_string).collect();
    Error::caller(format!("there is no Salt release {name}; the nearest are {}", nearest.join(", ")))
}

fn fetch(store: &Store) -> Result<Vec<Version>> {
    #[derive(Deserialize)]
    struct Listing {
        versions: Vec<String>,
    }
    let workshop = Workshop::online(store, Vec::new())?;
    let listed = workshop.agent.run(&workshop.request("/opt/tools/bin/pip index versions salt --json"), b"")?;
    let listing: Listing = serde_json::from_slice(&listed.stdout)
        .map_err(|_| failed("list Salt's releases", &String::from_utf8_lossy(&listed.stderr), DOWNLOAD_ADVICE))?;
    let mut known: Vec<Version> = listing.versions.iter().filter_map(|text| text.parse().ok()).collect();
    known.sort();
    // Without a place to keep it, the list is just fetched again next time.
    let _ = save(&known);
    Ok(known)
}

pub fn folder() -> PathBuf {
    let caches = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    caches.unwrap_or_else(|| std::env::home_dir().unwrap_or_else(std::env::temp_dir).join(".cache")).join("salt-assay")
}

fn saved() -> Option<(Vec<Version>, Duration)> {
    let path = folder().join("releases.json");
    let age = path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or(Duration::MAX);
    Some((serde_json::from_slice(&std::fs::read(path).ok()?).ok()?, age))
}

fn save(known: &[Version]) -> Result<()> {
    std::fs::create_dir_all(folder()).doing("make the cache folder")?;
    crate::disk::write_json(&folder().join("releases.json"), &known)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn selected(spec: &str) -> Result<String> {
        let known = ["3005", "3006.8", "3006.9", "3006.10", "3007.0", "3007.1"].map(|text| text.parse().unwrap());
        Ok(select(&known, &spec.parse()?)?.iter().map(Version::to_string).collect::<Vec<_>>().join(" "))
    }

    #[rstest]
    #[case("3006.x", "3006.10")]
    #[case("latest", "3007.1")]
    #[case("3006.10..latest", "3006.10 3007.0 3007.1")]
    #[case("3005.0", "3005")]
    #[case("3006.9..3007.0", "3006.9 3006.10 3007.0")]
    fn selects(#[case] spec: &str, #[case] releases: &str) {
        assert_eq!(selected(spec).unwrap(), releases);
    }

    #[rstest]
    #[case("3006.99", "3006.8, 3006.9, 3006.10")]
    #[case("3009.x", "3006.10, 3007.0, 3007.1")]
    fn names_the_nearest_releases(#[case] spec: &str, #[case] nearest: &str) {
        assert!(selected(spec).unwrap_err().to_string().ends_with(nearest));
    }
}
