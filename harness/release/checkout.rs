//! Unreleased Salt code, read from a folder, an sdist or a git repository.
//!
//! Whichever it comes from, it becomes a [`Checkout`]. That has two fingerprints, so that the store
//! can redo the slow full install only when the dependencies change, and not after every edit.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::read::GzDecoder;

use super::checkout_files::{Files, OutsideLinks};
use super::checkout_version::{VERSION_FILE, version_of};
use super::git::{clone_into, version_tags};
use super::version::Version;
use crate::engine::Scratch;
use crate::error::{Doing, Error, Result};
use crate::interrupt::UntilInterrupted;

/// Where the source lies during an install, relative to the folder in which it is built.
pub const BUILD_FOLDER: &str = "checkout";

/// The files as they were at one moment, so that what is installed is what was fingerprinted.
pub struct Checkout {
    /// The release that the code builds on.
    pub version: Version,
    files: Files,
}

impl Checkout {
    /// Reads a folder or an sdist.
    pub fn at(path: &Path) -> Result<Self> {
        tracing::info!(path = %path.display(), "reading Salt's source");
        if path.is_dir() {
            return Self::read(path, OutsideLinks::Follow);
        }
        let folder = Scratch::new()?;
        unpack_sdist(path, folder.path()).map_err(|cause| {
            let path = path.display();
            let message = format!("{path} is neither a checkout nor an sdist (.tar.gz): {cause}");
            Error::caller(message).caused_by(cause)
        })?;
        // An sdist has everything in one top folder. An empty one is refused under its own name.
        let entries = folder.path().read_dir().doing("read the sdist")?;
        let top = entries.flatten().next().map(|entry| entry.path());
        Self::read(top.as_deref().unwrap_or(path), OutsideLinks::Refuse)
    }

    /// Reads a branch, a tag or a commit of a git repository.
    pub fn clone_from(url: &str, reference: &str) -> Result<Self> {
        let folder = Scratch::new()?;
        clone_into(folder.path(), url, reference)?;
        Self::read(folder.path(), OutsideLinks::Refuse)
    }

    fn read(root: &Path, outside_links: OutsideLinks) -> Result<Self> {
        let name = root.display();
        if !root.join("salt/version.py").is_file() {
            return Err(Error::caller(format!(
                "{name} has no salt/version.py; give the top folder of Salt's source"
            )));
        }
        let mut files = Files::read(root, outside_links)?;
        let Some(version) = version_of(root, &version_tags(root)) else {
            return Err(Error::caller(format!(
                "cannot tell which release {name} builds on; \
                 fetch Salt's tags, or write it in {VERSION_FILE}"
            )));
        };
        // Without this file the build would ask git, and the container has no history.
        files.add_if_missing(VERSION_FILE, version.to_string());
        Ok(Self { version, files })
    }

    /// A fingerprint that changes with the dependencies, or with the way that Salt is built.
    pub fn build_fingerprint(&self) -> String {
        self.files.fingerprint(|path| {
            path.starts_with("requirements") || path == "setup.py" || path == "pyproject.toml"
        })
    }

    /// A fingerprint that changes with the `salt` package.
    pub fn package_fingerprint(&self) -> String {
        self.files.fingerprint(|path| path.starts_with("salt"))
    }

    /// A tar archive of all that a build needs, under [`BUILD_FOLDER`].
    pub fn whole_archive(&self) -> Result<Vec<u8>> {
        // setuptools fails on a link to nothing. Nodes still get such links in `salt`, from the
        // package's archive.
        let files = self.files.without_dangling_links();
        files
            .archive("", BUILD_FOLDER, |_| true)
            .doing("pack the checkout")
    }

    /// A tar archive of what is wanted of the `salt` package. Paths are from the package's folder.
    pub fn package_archive(&self, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<u8>> {
        self.files
            .archive("salt", "", is_wanted)
            .doing("pack the checkout")
    }

    /// See [`Files::edited_since`].
    pub fn files_edited_since(&self, earlier: &Self) -> Option<Vec<&str>> {
        self.files.edited_since(&earlier.files, "salt")
    }
}

fn unpack_sdist(sdist: &Path, into: &Path) -> io::Result<()> {
    let tar = GzDecoder::new(File::open(sdist)?);
    tar::Archive::new(UntilInterrupted(tar)).unpack(into)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::git::git;

    #[test]
    fn a_tag_that_was_merged_forward_does_not_change_the_line() {
        let folder = tempfile::tempdir().unwrap();
        let run = |line: &str| {
            let identity =
                "-c user.name=test -c user.email=test@example.invalid -c commit.gpgSign=false";
            let words: Vec<_> = identity.split(' ').chain(line.split(' ')).collect();
            git(folder.path(), &words).unwrap();
        };
        std::fs::create_dir(folder.path().join("salt")).unwrap();
        std::fs::write(folder.path().join("salt/version.py"), "").unwrap();
        run("init --initial-branch=older");
        run("commit --allow-empty --message=start");
        run("switch --create newer");
        run("commit --allow-empty --message=release");
        run("update-ref refs/tags/v3007.1 HEAD");
        run("switch older");
        run("commit --allow-empty --message=fix");
        run("commit --allow-empty --message=another");
        run("update-ref refs/tags/v3006.9 HEAD");
        run("switch newer");
        run("merge --no-ff --message=forward older");
        assert_eq!(
            Checkout::at(folder.path()).unwrap().version.to_string(),
            "3007.1"
        );
    }
}
