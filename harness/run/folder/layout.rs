//! Where a run puts what, below its folder.
//!
//! Each result has an evidence folder, `RELEASE/SCENARIO`. It holds a transcript and a folder of
//! configs and logs per node, below `repeat_N` with `--repeat`, and below `lab_N` for a further lab.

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

pub fn evidence_folder(release: &str, scenario: &str) -> String {
    format!(
        "{}/{}",
        folder_name(release),
        folder_name(&scenario.replace("::", "."))
    )
}

fn folder_name(name: &str) -> String {
    let safe = name.replace(|c: char| !c.is_alphanumeric() && !"._-+=".contains(c), "_");
    let safe = safe.trim_matches(['.', '_']);
    if safe == name && name.len() <= 120 {
        return name.to_owned();
    }
    let end = &safe[safe.ceil_char_boundary(safe.len().saturating_sub(60))..];
    format!(
        "{}-{}",
        if end.is_empty() { "checkout" } else { end },
        &fingerprint([name])[..6]
    )
}

/// Whether a run may write a file at this path below an evidence folder.
pub fn is_evidence(file: &Path) -> bool {
    static EVIDENCE: LazyLock<Regex> = LazyLock::new(|| {
        let logs = "(lab_[0-9]+/)?[^/]+/(etc/salt|var/log/salt|var/log/lab)/.+";
        Regex::new(&format!(r"(?s)^(repeat_[0-9]+/)?(transcript\.txt|{logs})$"))
            .expect("the pattern is valid")
    });
    EVIDENCE.is_match(&file.to_string_lossy())
}

/// Whether a run may need a folder at this path below an evidence folder, for a lab with these nodes.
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
    let rest: PathBuf = parts.collect();
    nodes.iter().any(|name| name == node)
        && ["etc/salt", "var/log/salt", "var/log/lab"]
            .iter()
            .any(|logs| Path::new(logs).starts_with(&rest))
}

/// Whether the path stays below the folder: results and ledgers travel, and may name anything.
pub fn is_plain_path(folder: &Path, path: &Path) -> bool {
    path.components()
        .all(|part| matches!(part, Component::Normal(_)))
        && path
            .ancestors()
            .all(|part| part.as_os_str().is_empty() || !folder.join(part).is_symlink())
}

/// All that is below a folder, relative to it and in the order of the names. No link is followed.
pub fn entries_below(folder: &Path) -> impl Iterator<Item = (PathBuf, walkdir::FileType)> {
    let entries = WalkDir::new(folder)
        .follow_root_links(false)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    entries.filter_map(move |entry| {
        Some((
            entry.path().strip_prefix(folder).ok()?.to_owned(),
            entry.file_type(),
        ))
    })
}
