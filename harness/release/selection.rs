//! Picks the releases that a spec stands for from the list of those that exist.
//!
//! This is a pure function of the two. `index` provides the list.

use std::fmt::Display;

use super::spec::Spec;
use super::version::Version;
use crate::error::{Error, Result};

const SUGGESTIONS: usize = 3;

/// `known` must be sorted, oldest first, and so is the result.
pub fn select(known: &[Version], spec: &Spec) -> Result<Vec<Version>> {
    let existing = |version| {
        if known.contains(&version) {
            Ok(version)
        } else {
            Err(unknown(known, version, &version))
        }
    };
    let mut finals = known.iter().copied().filter(|version| version.is_final());
    match *spec {
        Spec::Exact(version) => Ok(vec![existing(version)?]),
        Spec::Between(first, last) => Ok(between(known, existing(first)?, Some(existing(last)?))),
        Spec::Since(first) => Ok(between(known, existing(first)?, None)),
        Spec::NewestOf(start) => match finals.rfind(|version| version.line == start.line) {
            Some(newest) => Ok(vec![newest]),
            None => Err(unknown(known, start, spec)),
        },
        // This is `latest`. The index is not asked about specs that have no version numbers.
        _ => Ok(finals.next_back().into_iter().collect()),
    }
}

/// The releases from `first` to `last`, or with no `last` to the newest.
///
/// A release's candidates and rebuilds are left out, unless an end of the range is one of them.
fn between(known: &[Version], first: Version, last: Option<Version>) -> Vec<Version> {
    let mut with_all_builds = Vec::new();
    for end in [Some(first), last].into_iter().flatten() {
        if !end.is_final() {
            with_all_builds.push(end.release());
        }
    }
    let mut selected = Vec::new();
    for &version in known {
        let is_within = version >= first && last.is_none_or(|last| version <= last);
        if is_within && (version.is_final() || with_all_builds.contains(&version.release())) {
            selected.push(version);
        }
    }
    selected
}

/// The error for a release that does not exist. `name` is how the user wrote it.
fn unknown(known: &[Version], wanted: Version, name: &dyn Display) -> Error {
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
        let patch_distance = if version.line == wanted.line {
            version.patch.abs_diff(wanted.patch)
        } else {
            // Within another line, the newest release counts as the nearest.
            u32::MAX - version.patch
        };
        (version.line.abs_diff(wanted.line), patch_distance)
    });
    nearest.truncate(SUGGESTIONS);
    nearest.sort();
    let nearest: Vec<_> = nearest.iter().map(Version::to_string).collect();
    Error::caller(format!(
        "there is no Salt release {name}; the nearest are {}",
        nearest.join(", ")
    ))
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
}
