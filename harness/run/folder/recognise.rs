//! Tells our files by their content, in a folder that has no ledger.
//!
//! The first release kept none, and a pipeline's artifacts often lose hidden files.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::layout::*;
use super::ledger::Ledger;
use crate::disk::read_text;

/// What each report has within its first bytes.
const REPORT_MARKS: [(&str, &str); 3] = [
    (JUNIT_FILE, "<testsuites name=\"salt-assay\""),
    (SUMMARY_FILE, "## salt-assay: "),
    (PAGE_FILE, "<title>What works in which Salt release</title>"),
];

/// A ledger of the files that a run evidently wrote. `has_results` says that the folder's results have been read.
pub fn files_of_a_run(folder: &Path, has_results: bool) -> Ledger {
    let mut files = Vec::new();
    if has_results || is_results_of_a_run(&folder.join(RESULTS_FILE)) {
        files.push(PathBuf::from(RESULTS_FILE));
        for release in subfolders(folder, Path::new("")) {
            files.extend(subfolders(folder, &release).iter().flat_map(|evidence| evidence_in(folder, evidence)));
        }
    }
    for (report, mark) in REPORT_MARKS {
        if first_lines(&folder.join(report)).iter().any(|line| line.starts_with(mark)) {
            files.push(report.into());
        }
    }

    let mut ledger = Ledger::default();
    for file in files {
        if let Ok(content) = std::fs::read(folder.join(&file)) {
            ledger.insert(&file, &content);
        }
    }
    ledger
}

fn is_results_of_a_run(path: &Path) -> bool {
    let text = path.is_file().then(|| read_text(path).ok()).flatten().unwrap_or_default();
    let results: Value = serde_json::from_str(&text).unwrap_or_default();
    results["format"] == 1 && results["complete"].is_boolean() && results["results"].is_array()
}

fn subfolders(folder: &Path, below: &Path) -> Vec<PathBuf> {
    let entries = folder.join(below).read_dir().into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| below.join(entry.file_name())).collect()
}

/// A transcript begins with `SCENARIO on RELEASE`, which must be the result that this folder is named for.
fn evidence_in(folder: &Path, evidence: &Path) -> Vec<PathBuf> {
    let path = folder.join(evidence);
    let is_ours = |transcript: &Path| {
        let heading = first_lines(&path.join(transcript)).into_iter().next().unwrap_or_default();
        let mut readings =
            heading.match_indices(" on ").map(|(at, word)| (&heading[..at], &heading[at + word.len()..]));
        readings.any(|(scenario, release)| Path::new(&evidence_folder(release, scenario)) == evidence)
    };
    if !is_ours(Path::new(TRANSCRIPT_FILE)) && !is_ours(&Path::new("repeat_1").join(TRANSCRIPT_FILE)) {
        return Vec::new();
    }
    let files = entries_below(&path).filter(|(file, kind)| kind.is_file() && is_evidence(file));
    let files = files.filter(|(file, _)| !file.ends_with(TRANSCRIPT_FILE) || is_ours(file));
    files.map(|(file, _)| evidence.join(file)).collect()
}

/// Those of the first kilobyte. A pipe is not opened, since that could wait for ever.
fn first_lines(path: &Path) -> Vec<String> {
    let file = path.is_file().then(|| std::fs::File::open(path).ok()).flatten();
    let mut lines: Vec<_> =
        file.map(|file| BufReader::new(file.take(1024)).lines().map_while(Result::ok).collect()).unwrap_or_default();
    // A summary that has been pasted below a heading of the user's is part of their file.
    if path.ends_with(SUMMARY_FILE) {
        lines.truncate(1);
    }
    lines
}
