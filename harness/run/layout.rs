//! The names and places of the files that a run writes below its folder.
//!
//! `results.json` and the reports are at the top. Each result also has an evidence folder,
//! `RELEASE/SCENARIO`, which holds a transcript and a folder of configs and logs for each node.
//! With `--repeat`, those are below `repeat_N`. The nodes of a scenario's further labs are below
//! `lab_N`.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

use crate::fingerprint::fingerprint;

pub const RESULTS_FILE: &str = "results.json";
pub const JUNIT_FILE: &str = "junit.xml";
pub const SUMMARY_FILE: &str = "summary.md";
pub const PAGE_FILE: &str = "index.html";
pub const TRANSCRIPT_FILE: &str = "transcript.txt";
pub const TOP_FILES: [&str; 4] = [RESULTS_FILE, JUNIT_FILE, SUMMARY_FILE, PAGE_FILE];

/// The folders of a node whose files are saved as evidence.
const NODE_FOLDERS: [&str; 3] = ["etc/salt", "var/log/salt", "var/log/lab"];

/// Returns the path of a result's evidence folder, relative to the run's folder.
pub fn evidence_folder(release: &str, scenario: &str) -> String {
    format!(
        "{}/{}",
        folder_name(release),
        folder_name(&scenario.replace("::", "."))
    )
}

/// Turns any name, such as the path of a checkout, into the name of one folder. A name that has to
/// be changed gets a fingerprint, so that two different names do not share a folder.
fn folder_name(name: &str) -> String {
    let safe = name.replace(|c: char| !c.is_alphanumeric() && !"._-+=".contains(c), "_");
    let safe = safe.trim_matches(['.', '_']);
    if safe == name && name.len() <= 120 {
        return name.to_owned();
    }
    // The end of a path says more about it than the start does.
    let end = &safe[safe.ceil_char_boundary(safe.len().saturating_sub(60))..];
    let readable = if end.is_empty() { "checkout" } else { end };
    format!("{readable}-{}", &fingerprint([name])[..6])
}

/// Says whether a run may write a file at this path, which is relative to an evidence folder.
pub fn is_evidence(file: &Path) -> bool {
    static EVIDENCE: LazyLock<Regex> = LazyLock::new(|| {
        let logs = format!("(lab_[0-9]+/)?[^/]+/({})/.+", NODE_FOLDERS.join("|"));
        Regex::new(&format!(r"(?s)^(repeat_[0-9]+/)?(transcript\.txt|{logs})$"))
            .expect("the pattern is valid")
    });
    EVIDENCE.is_match(&file.to_string_lossy())
}

/// Says whether a run may need a folder at this path, which is relative to an evidence folder, for
/// a lab with these nodes.
pub fn leads_to_evidence(path: &Path, nodes: &[String]) -> bool {
    let is_numbered = |name: &str| {
        let number = name.strip_prefix("repeat_").or(name.strip_prefix("lab_"));
        number.is_some_and(|number| number.parse::<usize>().is_ok())
    };
    let path = path.to_string_lossy();
    let mut parts = path.split('/').skip_while(|part| is_numbered(part));
    let Some(node) = parts.next() else {
        return true;
    };
    let within_node: PathBuf = parts.collect();
    nodes.iter().any(|name| name == node)
        && NODE_FOLDERS
            .iter()
            .any(|folder| Path::new(folder).starts_with(&within_node))
}

/// Says whether the relative path stays below the folder: it has no `..` and passes no link.
/// Results and ledgers may come from another machine, so the paths in them cannot be trusted.
pub fn is_plain_path(folder: &Path, path: &Path) -> bool {
    let has_only_names = path
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    let is_link = |part: &Path| !part.as_os_str().is_empty() && folder.join(part).is_symlink();
    has_only_names && !path.ancestors().any(is_link)
}

/// Lists everything below a folder, relative to it and sorted by name. No link is followed, and
/// what cannot be read is left out.
pub fn entries_below(folder: &Path) -> impl Iterator<Item = (PathBuf, walkdir::FileType)> {
    let walk = WalkDir::new(folder)
        .follow_root_links(false)
        .min_depth(1)
        .sort_by_file_name();
    walk.into_iter().flatten().filter_map(move |entry| {
        let relative = entry.path().strip_prefix(folder).ok()?;
        Some((relative.to_owned(), entry.file_type()))
    })
}
