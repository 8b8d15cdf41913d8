//! Getting Salt's source, and its tags, with the host's git.
//!
//! git runs on the host, and not in a container, because that is where the user's credentials are.
//! A URL may hold a password, so none is logged.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::process::Command;

use crate::engine::run_on_host;
use crate::error::{Error, Result};
use crate::text::last_lines;

/// Clones a repository into an empty folder, and checks out a branch, a tag or a commit.
pub fn clone_into(folder: &Path, url: &str, reference: &str) -> Result<()> {
    tracing::info!(reference, "cloning a git repository");
    // git runs in the new folder, where a relative path would mean something else.
    let url = match Path::new(url).canonicalize() {
        Ok(path) => path.display().to_string(),
        Err(_) => url.to_owned(),
    };
    // The history is needed for its tags, but the files of only one commit are.
    let options = ["clone", "--filter=blob:none", "--no-checkout"];
    git(folder, &[&options[..], &["--", &url, "."]].concat()).map_err(|cause| {
        let message =
            format!("could not clone {url}: {cause}\nCheck the URL and your access to it.");
        Error::machine(message).caused_by(cause)
    })?;
    // A pull request's reference is not part of a clone, so it must be fetched. A short commit id
    // cannot be fetched, but is in the clone.
    let target = match git(folder, &["fetch", "origin", reference]) {
        Ok(_) => "FETCH_HEAD",
        Err(_) => reference,
    };
    git(folder, &["checkout", target, "--"]).map_err(|cause| {
        let message = format!("{url} has no branch, tag or commit `{reference}`: {cause}");
        Error::caller(message).caused_by(cause)
    })?;
    Ok(())
}

/// The version tags in the history of a source tree, one on each line. An sdist has none.
pub fn version_tags(root: &Path) -> String {
    // Without this check, git would answer for any repository that the folder happens to be in.
    if !root.join(".git").exists() {
        return String::new();
    }
    git(root, &["tag", "--merged", "HEAD", "--list", "v[0-9]*"]).unwrap_or_default()
}

/// Runs git in a folder, and returns what it printed.
pub fn git(folder: &Path, arguments: &[&str]) -> Result<String, GitError> {
    let mut git = Command::new("git");
    git.args(arguments).current_dir(folder);
    // `git bisect run` and hooks point these at the caller's repository.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    let output = run_on_host(&mut git).map_err(GitError::DoesNotRun)?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(GitError::Failed(last_lines(&stderr, 4)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Why git gave no answer. Whose fault that is depends on what it was asked.
#[derive(Debug)]
pub enum GitError {
    DoesNotRun(io::Error),
    /// It ran and failed, with these last lines on stderr.
    Failed(String),
}

impl Display for GitError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoesNotRun(cause) => write!(formatter, "git does not run: {cause}"),
            Self::Failed(stderr) => formatter.write_str(stderr),
        }
    }
}

impl std::error::Error for GitError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::DoesNotRun(cause) => Some(cause),
            Self::Failed(_) => None,
        }
    }
}
