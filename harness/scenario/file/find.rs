//! Finds the scenario files that a path on the command line stands for.

use std::io;
use std::path::{Path, PathBuf};

use super::scenario_file::read_bytes;
use crate::error::{Error, Result};
use crate::progress::note;
use crate::text::printable;
use crate::yaml;

/// A scenario has at least one of these top-level keys.
const MAIN_KEYS: [&str; 3] = ["nodes", "steps", "checks"];
const OTHER_KEYS: [&str; 7] = [
    "title", "issue", "doc", "since", "defaults", "ipv6", "setup",
];

/// The file itself, or the `.yaml` and `.yml` files directly in a folder. Subfolders are left out,
/// because they hold the data of those files. So is YAML that is plainly something else.
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = yaml_files_in(path).map_err(|cause| unreadable(path, cause))?;
    let (files, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| may_be_scenario(it));
    for other in &others {
        note(&printable(&format!(
            "skipping {}, which is no scenario file",
            other.display()
        )));
    }
    if files.is_empty() {
        let kind = if others.is_empty() {
            ".yaml"
        } else {
            "scenario"
        };
        return Err(Error::caller(format!(
            "{} has no {kind} file; `salt-assay new FILE` writes one",
            path.display()
        )));
    }
    Ok(files)
}

pub fn has_scenarios(folder: &Path) -> bool {
    yaml_files_in(folder).is_ok_and(|files| files.iter().any(|it| may_be_scenario(it)))
}

fn yaml_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<_> = folder
        .read_dir()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    files.retain(|file| is_yaml(file));
    files.sort();
    Ok(files)
}

/// A scenario with a mistake in it must be refused and not skipped, so any doubt counts for it.
fn may_be_scenario(file: &Path) -> bool {
    match read_bytes(file).map(|bytes| yaml::decode(&bytes)) {
        Ok(Ok(text)) => looks_like_scenario(&text),
        _ => true,
    }
}

fn looks_like_scenario(text: &str) -> bool {
    let mut keys = top_level_keys(text);
    keys.retain(|key| !key.starts_with("x-"));
    let count_near = |known: &[&str]| {
        let is_near = |key: &&String| {
            known
                .iter()
                .any(|it| strsim::damerau_levenshtein(&key.to_lowercase(), it) <= 1)
        };
        keys.iter().filter(is_near).count()
    };
    let (main, other) = (count_near(&MAIN_KEYS), count_near(&OTHER_KEYS));
    text.trim().is_empty() || main >= 2 || (main == 1 && 2 * (main + other) >= keys.len())
}

/// YAML that has Jinja, or a syntax error, still shows its keys at the start of its lines.
fn top_level_keys(text: &str) -> Vec<String> {
    if let Ok(tree) = yaml::parse(text) {
        let keys = tree.entries().unwrap_or_default().iter();
        return keys
            .filter_map(|(key, _)| Some(key.text()?.to_owned()))
            .collect();
    }
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let depth = |line: &str| line.len() - line.trim_start().len();
    let least = lines.clone().map(depth).min();
    let outermost = lines.filter(|line| Some(depth(line)) == least);
    let key = |line: &str| {
        Some(
            line.split_once(':')?
                .0
                .trim_matches([' ', '{', '"', '\''])
                .to_owned(),
        )
    };
    outermost.filter_map(key).collect()
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

/// The user named the path, so this is a wrong call and no fault of the machine.
pub(super) fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::caller(format!("cannot read {}: {cause}", path.display())).caused_by(cause)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::misspelt("node: {}\nstep: []", true)]
    #[case::no_steps("title: a\nnodes: {}", true)]
    #[case::syntax_error("nodes: {\nsteps: [", true)]
    #[case::in_braces("{nodes: {}, steps: [", true)]
    #[case::emptied("", true)]
    #[case::kitchen("driver: {}\nplatforms: []\nsuites: []", false)]
    #[case::pipeline("trigger: [main]\npool: a\nsteps: []", false)]
    #[case::jinja("{% set a = 1 %}\nport: {{ a }}", false)]
    #[case::list("- hosts: all", false)]
    fn only_what_is_plainly_something_else_is_skipped(#[case] text: &str, #[case] is_kept: bool) {
        assert_eq!(looks_like_scenario(text), is_kept);
    }
}
