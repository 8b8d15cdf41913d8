//! Unreleased Salt code, read from a folder, an sdist or a git repository.

use std::io;
use std::path::Path;
use std::process::Command;

use super::Version;
use super::checkout_files::{Files, OutsideLinks};
use super::checkout_version::{VERSION_FILE, version_of};
use crate::engine::{Scratch, run_on_host};
use crate::error::{Doing, Error, Result};
use crate::interrupt::UntilInterrupted;
use crate::text::last_lines;

/// The files as they were at one moment, so that what is installed is what was fingerprinted.
pub struct Checkout {
    pub version: Version,
    files: Files,
}

impl Checkout {
    pub fn at(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::read(path, OutsideLinks::Follow);
        }
        let not_an_sdist = |cause: io::Error| {
            Error::caller(format!(
                "{} is neither a checkout nor an sdist (.tar.gz): {cause}",
                path.display()
            ))
        };
        let folder = Scratch::new()?;
        let sdist = flate2::read::GzDecoder::new(std::fs::File::open(path).map_err(not_an_sdist)?);
        tar::Archive::new(UntilInterrupted(sdist))
            .unpack(folder.path())
            .map_err(not_an_sdist)?;
        let top = folder
            .path()
            .read_dir()
            .doing("read the sdist")?
            .flatten()
            .next();
        Self::read(
            &top.map_or_else(|| path.to_owned(), |entry| entry.path()),
            OutsideLinks::Refuse,
        )
    }

    /// Uses the host's git, which has the user's credentials.
    pub fn clone_from(url: &str, reference: &str) -> Result<Self> {
        let folder = Scratch::new()?;
        let in_clone = |arguments: &[&str]| git(folder.path(), arguments);
        let url = Path::new(url)
            .canonicalize()
            .map_or_else(|_| url.to_owned(), |path| path.display().to_string());
        in_clone(&[
            "clone",
            "--filter=blob:none",
            "--no-checkout",
            "--",
            &url,
            ".",
        ])
        .map_err(|cause| {
            Error::machine(format!(
                "could not clone {url}: {cause}\nCheck the URL and your access to it."
            ))
        })?;
        // A pull request's reference is not part of a clone, and a short commit id cannot be fetched.
        let target = if in_clone(&["fetch", "origin", reference]).is_ok() {
            "FETCH_HEAD"
        } else {
            reference
        };
        in_clone(&["checkout", target, "--"]).map_err(|cause| {
            Error::caller(format!(
                "{url} has no branch, tag or commit `{reference}`: {cause}"
            ))
        })?;
        Self::read(folder.path(), OutsideLinks::Refuse)
    }

    fn read(root: &Path, outside_links: OutsideLinks) -> Result<Self> {
        if !root.join("salt/version.py").is_file() {
            let root = root.display();
            return Err(Error::caller(format!(
                "{root} has no salt/version.py; give the top folder of Salt's source"
            )));
        }
        let mut files = Files::read(root, outside_links)?;
        let list_tags = || git(root, &["tag", "--merged", "HEAD", "--list", "v[0-9]*"]).ok();
        let tags = root
            .join(".git")
            .exists()
            .then(list_tags)
            .flatten()
            .unwrap_or_default();
        let version = version_of(root, &tags).ok_or_else(|| {
            let root = root.display();
            Error::caller(format!(
                "cannot tell which release {root} builds on; fetch Salt's tags, or write it in {VERSION_FILE}"
            ))
        })?;
        // The build would ask git, and the container has no history.
        files.add_if_missing(VERSION_FILE, version.to_string());
        Ok(Self { version, files })
    }

    /// Changes when the dependencies or the way that Salt is built change.
    pub fn build_fingerprint(&self) -> String {
        self.files.fingerprint(|path| {
            path.starts_with("requirements")
                || ["setup.py", "pyproject.toml"]
                    .iter()
                    .any(|name| path == *name)
        })
    }

    pub fn package_fingerprint(&self) -> String {
        self.files.fingerprint(|path| path.starts_with("salt"))
    }

    pub fn whole_archive(&self) -> Result<Vec<u8>> {
        // setuptools fails on a link to nothing. Nodes get those in `salt` from the package's archive.
        self.files
            .without_dangling_links()
            .archive("", ".build/checkout")
            .doing("pack the checkout")
    }

    pub fn package_archive(&self) -> Result<Vec<u8>> {
        self.files.archive("salt", "").doing("pack the checkout")
    }
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut git = Command::new("git");
    // `git bisect run` and hooks point these at the caller's repository.
    git.env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE");
    let output = run_on_host(git.args(arguments).current_dir(folder))
        .map_err(|cause| format!("git does not run: {cause}"))?;
    if !output.status.success() {
        return Err(last_lines(&String::from_utf8_lossy(&output.stderr), 4));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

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
