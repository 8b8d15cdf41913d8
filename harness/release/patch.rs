//! A diff against Salt's source, such as a pull request's, and what it makes of a release's files.
//!
//! Only the `salt` package is installed, so the diff's tests, docs and changelog are passed over.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use diffy::patch_set::{FileOperation, FilePatch, ParseOptions, PatchSet};

use crate::disk::read_text;
use crate::error::{Error, Result};

const MAX_BYTES: u64 = 16 << 20;

/// The text of each file, by its path below the `salt` package. `None` is a file that is not there.
pub type Files = BTreeMap<String, Option<String>>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Patch {
    /// As the user gave it.
    pub path: String,
    pub text: String,
}

/// What a diff does to one file.
struct Edit<'a> {
    from: Option<String>,
    to: Option<String>,
    /// Whether `from` stays, although `to` is another file.
    is_copy: bool,
    patch: FilePatch<'a, str>,
}

impl Patch {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        if path.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
            let limit = MAX_BYTES >> 20;
            return Err(Error::caller(format!(
                "{name} is over {limit} MiB; give a checkout as --salt"
            )));
        }
        let text = read_text(path).map_err(|cause| {
            Error::caller(format!("cannot read {name}: {cause}")).caused_by(cause)
        })?;
        // Salt's files have plain newlines. A diff that was pasted may have lost its last.
        let mut text = text.replace("\r\n", "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let patch = Self { path: name, text };
        if patch.files()?.is_empty() {
            return Err(Error::caller(format!(
                "{} changes nothing below salt/; make the diff in the top folder of Salt's source",
                patch.path
            )));
        }
        Ok(patch)
    }

    /// The files of the package that it reads or writes.
    pub fn files(&self) -> Result<BTreeSet<String>> {
        let edits = self.edits()?.into_iter();
        Ok(edits
            .flat_map(|edit| [edit.from, edit.to])
            .flatten()
            .collect())
    }

    pub fn changes_requirements(&self) -> bool {
        let mut headers = self.text.lines().filter(|line| line.starts_with("+++ "));
        headers.any(|line| line.contains("requirements/") && !line.contains("/ci/"))
    }

    /// `files` has each of [`Self::files`], as `release` has it.
    pub fn apply(&self, files: &mut Files, release: &str) -> Result<()> {
        let refusal = |what: String| {
            Error::caller(format!(
                "{} does not apply to {release}: {what}\n\
                 Give --salt a release of the branch that the diff was made for.",
                self.path
            ))
        };
        for Edit {
            from,
            to,
            is_copy,
            patch,
        } in self.edits()?
        {
            let name = format!(
                "salt/{}",
                to.as_ref().or(from.as_ref()).map_or("", String::as_str)
            );
            let original = match &from {
                Some(from) => files[from]
                    .clone()
                    .ok_or_else(|| refusal(format!("it has no salt/{from}")))?,
                None if to.as_ref().is_some_and(|to| files[to].is_some()) => {
                    return Err(refusal(format!("it has {name} already")));
                }
                None => String::new(),
            };
            let Some(hunks) = patch.patch().as_text() else {
                return Err(refusal(format!("{name} is binary, which needs a checkout")));
            };
            let edited = diffy::apply(&original, hunks).map_err(|error| {
                // The error gives the hunk's number only in its text.
                let number: usize = error
                    .to_string()
                    .rsplit('#')
                    .next()
                    .and_then(|it| it.parse().ok())
                    .unwrap_or(1);
                let hunk = &hunks.hunks()[number - 1];
                let why = match diffy::apply(&original, &hunks.reverse()) {
                    Ok(_) => "is in that release already",
                    Err(_) => "matches no lines there",
                };
                refusal(format!(
                    "hunk #{number} of {name} (@@ -{} +{} @@) {why}",
                    hunk.old_range(),
                    hunk.new_range()
                ))
            })?;
            if let Some(from) = from.filter(|_| !is_copy) {
                files.insert(from, None);
            }
            if let Some(to) = to {
                files.insert(to, Some(edited));
            }
        }
        Ok(())
    }

    fn edits(&self) -> Result<Vec<Edit<'_>>> {
        let is_of_git = self
            .text
            .lines()
            .any(|line| line.starts_with("diff --git "));
        let options = if is_of_git {
            ParseOptions::gitdiff()
        } else {
            ParseOptions::unidiff()
        };
        let mut edits = Vec::new();
        for patch in PatchSet::parse(&self.text, options) {
            let patch = patch.map_err(|cause| {
                Error::caller(format!(
                    "{} is no unified diff: {cause}; give what `git diff` prints, or a pull request's .diff",
                    self.path
                ))
            })?;
            let (from, to, is_copy) = match patch.operation() {
                FileOperation::Create(path) => (None, in_package(path), false),
                FileOperation::Delete(path) => (in_package(path), None, false),
                // `diff -u` may have been given a copy, such as `state.py.orig`.
                FileOperation::Modify { modified, .. } => {
                    (in_package(modified), in_package(modified), false)
                }
                FileOperation::Rename { from, to } => (in_package(from), in_package(to), false),
                FileOperation::Copy { from, to } => (in_package(from), in_package(to), true),
            };
            if to.is_some() || (from.is_some() && !is_copy) {
                edits.push(Edit {
                    from,
                    to,
                    is_copy,
                    patch,
                });
            }
        }
        Ok(edits)
    }
}

/// The part of a path that follows `salt/`, which may come after one folder such as git's `b/`.
fn in_package(path: &str) -> Option<String> {
    let path = path.trim_start_matches("./");
    let after_first = path
        .split_once('/')
        .filter(|(first, _)| !["tests", "doc", "pkg", "tools"].contains(first));
    let rest = after_first
        .and_then(|(_, rest)| rest.strip_prefix("salt/"))
        .or(path.strip_prefix("salt/"))?;
    let stays_inside = Path::new(rest)
        .components()
        .all(|it| matches!(it, Component::Normal(_)));
    stays_inside.then(|| rest.to_owned())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const HEADER: &str = "--- a/salt/a.py\n+++ b/salt/a.py\n";

    fn applied(text: &str) -> Result<Files> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let patch = Patch::read(file.path())?;
        let original = |path: &str| (path == "a.py").then(|| "zero\none\n\ntwo\n".to_owned());
        let mut files = patch
            .files()?
            .into_iter()
            .map(|it| (it.clone(), original(&it)))
            .collect();
        patch.apply(&mut files, "3008.6").map(|()| files)
    }

    #[rstest]
    #[case::moved("@@ -9,3 +9,3 @@\n one\n \n-two\n+2\n")]
    #[case::pasted("@@ -2,3 +2,3 @@\r\n one\r\n\r\n-two\r\n+2")]
    #[case::with_a_test(
        "@@ -4 +4 @@\n-two\n+2\n--- a/tests/a.py\n+++ b/tests/a.py\n@@ -1 +1 @@\n-x\n+y\n"
    )]
    #[case::two_commits(&format!("@@ -4 +4 @@\n-two\n+II\n{HEADER}@@ -4 +4 @@\n-II\n+2\n"))]
    fn a_diff_applies(#[case] hunks: &str) {
        let files = applied(&format!("{HEADER}{hunks}")).unwrap();
        assert_eq!(
            files,
            Files::from([("a.py".into(), Some("zero\none\n\n2\n".into()))])
        );
    }

    #[rstest]
    #[case::hunk(&format!("{HEADER}@@ -1 +1 @@\n-zero\n+0\n@@ -4 +4 @@\n-three\n+3\n"), "hunk #2 of salt/a.py (@@ -4 +4 @@) matches no")]
    #[case::merged(&format!("{HEADER}@@ -4 +4 @@\n-2\n+two\n"), "in that release already")]
    #[case::no_file(
        "--- a/salt/b.py\n+++ b/salt/b.py\n@@ -1 +1 @@\n-a\n+b\n",
        "no salt/b.py"
    )]
    #[case::outside(
        "--- /dev/null\n+++ b/salt/../x\n@@ -0,0 +1 @@\n+b\n",
        "nothing below salt/"
    )]
    #[case::page("<html>", "no unified diff")]
    fn a_refusal_names_its_cause(#[case] text: &str, #[case] cause: &str) {
        let message = applied(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
