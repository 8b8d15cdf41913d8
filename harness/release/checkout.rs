//! Unreleased Salt code, read from a folder, an sdist or a git repository.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Version;
use crate::engine::{Scratch, archive, run_on_host};
use crate::error::{Doing, Error, Result};
use crate::interrupt::UntilInterrupted;
use crate::util::{fingerprint, last_lines};

/// What a build reads, beside the files at the top. Tests and most docs are left behind.
const BUILD_FOLDERS: &[&str] = &["salt", "requirements", "scripts", "conf", "doc/man", "pkg", "tools"];
const VERSION_FILE: &str = "salt/_version.txt";

/// The files as they were at one moment, so that what is installed is what was fingerprinted.
pub struct Checkout {
    pub version: Version,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Checkout {
    pub fn at(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::read(path);
        }
        let not_an_sdist = |cause: io::Error| {
            Error::caller(format!("{} is neither a checkout nor an sdist (.tar.gz): {cause}", path.display()))
        };
        let folder = Scratch::new()?;
        let sdist = flate2::read::GzDecoder::new(std::fs::File::open(path).map_err(not_an_sdist)?);
        tar::Archive::new(UntilInterrupted(sdist)).unpack(folder.path()).map_err(not_an_sdist)?;
        let top = folder.path().read_dir().doing("read the sdist")?.flatten().next();
        Self::read(&top.map_or_else(|| path.to_owned(), |entry| entry.path()))
    }

    /// Uses the host's git, which has the user's credentials.
    pub fn clone_from(url: &str, reference: &str) -> Result<Self> {
        let folder = Scratch::new()?;
        let in_clone = |arguments: &[&str]| git(folder.path(), arguments);
        let url = Path::new(url).canonicalize().map_or_else(|_| url.to_owned(), |path| path.display().to_string());
        in_clone(&["clone", "--filter=blob:none", "--no-checkout", "--", &url, "."]).map_err(|cause| {
            Error::machine(format!("could not clone {url}: {cause}\nCheck the URL and your access to it."))
        })?;
        // A pull request's reference is not part of a clone, and a short commit id cannot be fetched.
        let target = if in_clone(&["fetch", "origin", reference]).is_ok() { "FETCH_HEAD" } else { reference };
        in_clone(&["checkout", target, "--"])
            .map_err(|cause| Error::caller(format!("{url} has no branch, tag or commit `{reference}`: {cause}")))?;
        Self::read(folder.path())
    }

    fn read(root: &Path) -> Result<Self> {
        if !root.join("salt/version.py").is_file() {
            let root = root.display();
            return Err(Error::caller(format!("{root} has no salt/version.py; give the top folder of Salt's source")));
        }
        let mut files = BTreeMap::new();
        let operation = format!("read {}", root.display());
        collect(root, Path::new(""), false, &mut files).doing(&operation)?;
        for folder in BUILD_FOLDERS.iter().map(Path::new).filter(|folder| root.join(folder).is_dir()) {
            collect(root, folder, true, &mut files).doing(&operation)?;
        }
        let version = version_of(root).ok_or_else(|| {
            let root = root.display();
            Error::caller(format!(
                "cannot tell which release {root} builds on; fetch Salt's tags, or write it in {VERSION_FILE}"
            ))
        })?;
        // The build would ask git, and the container has no history.
        files.entry(VERSION_FILE.into()).or_insert_with(|| version.to_string().into_bytes());
        Ok(Self { version, files })
    }

    /// Changes when the dependencies or the way that Salt is built change.
    pub fn build_fingerprint(&self) -> String {
        self.fingerprint(|path| {
            path.starts_with("requirements") || ["setup.py", "pyproject.toml"].iter().any(|name| path == *name)
        })
    }

    pub fn package_fingerprint(&self) -> String {
        self.fingerprint(|path| path.starts_with("salt"))
    }

    fn fingerprint(&self, wanted: impl Fn(&Path) -> bool) -> String {
        let files = self.files.iter().filter(|(path, _)| wanted(path));
        fingerprint(files.flat_map(|(path, content)| [path.as_os_str().as_encoded_bytes(), content]))
    }

    pub fn whole_archive(&self) -> Result<Vec<u8>> {
        let files = self
            .files
            .iter()
            .map(|(path, content)| (Path::new(".build/checkout").join(path), 0o644, content.as_slice()));
        archive(files).doing("pack the checkout")
    }

    pub fn package_archive(&self) -> Result<Vec<u8>> {
        let files = self
            .files
            .iter()
            .filter_map(|(path, content)| Some((path.strip_prefix("salt").ok()?, 0o644, content.as_slice())));
        archive(files).doing("pack the checkout")
    }
}

fn collect(root: &Path, folder: &Path, descend: bool, files: &mut BTreeMap<PathBuf, Vec<u8>>) -> io::Result<()> {
    for entry in root.join(folder).read_dir()? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            if descend && entry.file_name() != "__pycache__" {
                collect(root, &path, true, files)?;
            }
        } else if entry.path().is_file() && path.extension().is_none_or(|extension| extension != "pyc") {
            files.insert(path, std::fs::read(entry.path())?);
        }
    }
    Ok(())
}

/// Tags come first: a version file in a clone is left over from whichever commit was last built.
fn version_of(root: &Path) -> Option<Version> {
    let read = |name: &str| std::fs::read_to_string(root.join(name)).ok();
    let after =
        |name: &str, prefix: &str| read(name)?.lines().find_map(|line| Version::leading(line.strip_prefix(prefix)?));
    let tag = || git(root, &["describe", "--tags", "--match", "v[0-9]*"]).ok().and_then(|tag| Version::leading(&tag));
    (root.join(".git").exists().then(tag).flatten())
        .or_else(|| Version::leading(&read(VERSION_FILE)?))
        .or_else(|| after("PKG-INFO", "Version: "))
        .or_else(|| after("CHANGELOG.md", "## "))
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut git = Command::new("git");
    // `git bisect run` and hooks point these at the caller's repository.
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    let output =
        run_on_host(git.args(arguments).current_dir(folder)).map_err(|cause| format!("git does not run: {cause}"))?;
    if !output.status.success() {
        return Err(last_lines(&String::from_utf8_lossy(&output.stderr), 4));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
