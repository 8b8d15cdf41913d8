//! Tells our files by their content, in a folder that has no ledger.
//!
//! The first release kept none, and a pipeline's artifacts often lose hidden files.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::layout::*;
use super::ledger::Ledger;
use crate::disk::read_text;
use crate::run::Results;

/// What each report has within its first bytes.
const REPORT_MARKS: [(&str, &str); 3] = [
    (JUNIT_FILE, "<testsuites name=\"salt-assay\""),
    (SUMMARY_FILE, "## salt-assay: "),
    (PAGE_FILE, "<title>What works in which Salt release</title>"),
];

/// A ledger of the files that a run evidently wrote. `has_results` says that the folder's results have been read.
pub fn files_of_a_run(folder: &Path, has_results: bool) -> Ledger {
    let mut files = Vec::new();
    let path = folder.join(RESULTS_FILE);
    let text = path
        .is_file()
        .then(|| read_text(&path).ok())
        .flatten()
        .unwrap_or_default();
    let results: Value = serde_json::from_str(&text).unwrap_or_default();
    let is_of_a_run = results["format"] == 1
        && results["complete"].is_boolean()
        && Results::would_keep_all_of(&path);
    files.extend(is_of_a_run.then(|| PathBuf::from(RESULTS_FILE)));
    if has_results || is_of_a_run {
        let records = results["results"].as_array().into_iter().flatten();
        let records: HashMap<_, _> = records
            .filter_map(|it| Some((Path::new(it["evidence"].as_str()?), it)))
            .collect();
        for evidence in subfolders(folder, Path::new(""))
            .iter()
            .flat_map(|release| subfolders(folder, release))
        {
            let is_possible = |file: &PathBuf| {
                records
                    .get(evidence.as_path())
                    .is_none_or(|it| may_have(it, file))
            };
            files.extend(
                evidence_in(folder, &evidence)
                    .into_iter()
                    .filter(is_possible)
                    .map(|it| evidence.join(it)),
            );
        }
    }
    for (report, mark) in REPORT_MARKS {
        if first_lines(&folder.join(report))
            .iter()
            .any(|line| line.starts_with(mark))
        {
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

/// A `pass` leaves no logs, and any other result only those of its nodes.
fn may_have(record: &Value, file: &Path) -> bool {
    let file = file.to_string_lossy();
    let first = file
        .split('/')
        .find(|part| !part.starts_with("repeat_"))
        .unwrap_or_default();
    let is_node = record["topology"]
        .as_array()
        .is_none_or(|nodes| nodes.iter().any(|node| node["name"] == first));
    first == TRANSCRIPT_FILE
        || (record["verdict"] != "pass" && (is_node || first.starts_with("lab_")))
}

fn subfolders(folder: &Path, below: &Path) -> Vec<PathBuf> {
    let entries = folder
        .join(below)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| below.join(entry.file_name())).collect()
}

/// A transcript begins with `SCENARIO on RELEASE`, which must be the result that this folder is named for.
fn evidence_in(folder: &Path, evidence: &Path) -> Vec<PathBuf> {
    let path = folder.join(evidence);
    let is_ours = |transcript: &Path| {
        let heading = first_lines(&path.join(transcript))
            .into_iter()
            .next()
            .unwrap_or_default();
        let mut readings = heading
            .match_indices(" on ")
            .map(|(at, word)| (&heading[..at], &heading[at + word.len()..]));
        readings
            .any(|(scenario, release)| Path::new(&evidence_folder(release, scenario)) == evidence)
    };
    if !is_ours(Path::new(TRANSCRIPT_FILE))
        && !is_ours(&Path::new("repeat_1").join(TRANSCRIPT_FILE))
    {
        return Vec::new();
    }
    let files = entries_below(&path).filter(|(file, kind)| kind.is_file() && is_evidence(file));
    let files = files.filter(|(file, _)| !file.ends_with(TRANSCRIPT_FILE) || is_ours(file));
    files.map(|(file, _)| file).collect()
}

/// Those of the first kilobyte. A pipe is not opened, since that could wait for ever.
fn first_lines(path: &Path) -> Vec<String> {
    let file = path
        .is_file()
        .then(|| std::fs::File::open(path).ok())
        .flatten();
    let mut lines: Vec<_> = file
        .map(|file| {
            BufReader::new(file.take(1024))
                .lines()
                .map_while(Result::ok)
                .collect()
        })
        .unwrap_or_default();
    // A summary that has been pasted below a heading of the user's is part of their file.
    if path.ends_with(SUMMARY_FILE) {
        lines.truncate(1);
    }
    lines
}
