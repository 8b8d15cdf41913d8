//! Recognises a run's files by their content, in a folder that has no ledger.
//!
//! The first release of salt-assay kept no ledger, and a pipeline's artifacts often lose hidden
//! files. Such a folder should still work with `--resume` and `--out`. Whatever is recognised here
//! may be removed, so a file counts only if it clearly comes from a run.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use super::ledger::Ledger;
use crate::disk::read_text;
use crate::run::layout::{
    JUNIT_FILE, PAGE_FILE, RESULTS_FILE, SUMMARY_FILE, TRANSCRIPT_FILE, entries_below,
    evidence_folder, is_evidence,
};
use crate::run::results::Results;

/// For each report, how one of its first lines starts.
const REPORT_MARKS: [(&str, &str); 3] = [
    (JUNIT_FILE, "<testsuites name=\"salt-assay\""),
    (SUMMARY_FILE, "## salt-assay: "),
    (PAGE_FILE, "<title>What works in which Salt release</title>"),
];

/// Makes a ledger of the files that a run clearly wrote.
///
/// `results_were_read` says that the command has accepted the folder's `results.json`. The evidence
/// beside it then counts as a run's, even if that file has been edited.
pub fn files_of_a_run(folder: &Path, results_were_read: bool) -> Ledger {
    let path = folder.join(RESULTS_FILE);
    let results = read_json(&path).unwrap_or_default();
    let results_are_ours = results["format"] == 1
        && results["complete"].is_boolean()
        && Results::would_keep_all_of(&path);

    let mut files = Vec::new();
    if results_are_ours {
        files.push(PathBuf::from(RESULTS_FILE));
    }
    if results_are_ours || results_were_read {
        files.extend(all_evidence(folder, &results));
    }
    for (report, mark) in REPORT_MARKS {
        let mut lines = first_lines(&folder.join(report));
        // A summary that has been pasted below a heading of the user's is part of their file.
        if report == SUMMARY_FILE {
            lines.truncate(1);
        }
        if lines.iter().any(|line| line.starts_with(mark)) {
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

/// Lists the transcripts, configs and logs that runs have written anywhere in the folder.
fn all_evidence(folder: &Path, results: &Value) -> Vec<PathBuf> {
    let mut records = HashMap::new();
    for record in results["results"].as_array().into_iter().flatten() {
        if let Some(evidence) = record["evidence"].as_str() {
            records.insert(Path::new(evidence), record);
        }
    }

    let mut files = Vec::new();
    // Evidence is always two folders down: the release's, then the scenario's.
    let two_down = WalkDir::new(folder).min_depth(2).max_depth(2);
    for entry in two_down.into_iter().flatten() {
        if entry.file_type().is_dir()
            && let Ok(evidence) = entry.path().strip_prefix(folder)
        {
            // A run that was killed may have saved evidence for which it has no record.
            let record = records.get(evidence);
            for file in evidence_in(folder, evidence) {
                if record.is_none_or(|record| could_have_saved(record, &file)) {
                    files.push(evidence.join(file));
                }
            }
        }
    }
    files
}

/// Says whether the trial with this record could have saved the file. A `pass` saves only its
/// transcript, and any other result also saves the logs of its own nodes.
fn could_have_saved(record: &Value, file: &Path) -> bool {
    let file = file.to_string_lossy();
    let first = file
        .split('/')
        .find(|part| !part.starts_with("repeat_"))
        .unwrap_or_default();
    if first == TRANSCRIPT_FILE {
        return true;
    }
    let is_node = record["topology"]
        .as_array()
        .is_none_or(|nodes| nodes.iter().any(|node| node["name"] == first));
    record["verdict"] != "pass" && (is_node || first.starts_with("lab_"))
}

/// Lists a run's files in one evidence folder, relative to it. A log cannot be recognised by its
/// content, so it counts only if the folder has a transcript that belongs there.
fn evidence_in(folder: &Path, evidence: &Path) -> Vec<PathBuf> {
    let path = folder.join(evidence);
    let is_our_transcript = |file: &Path| is_transcript_for(&path.join(file), evidence);
    if !is_our_transcript(Path::new(TRANSCRIPT_FILE))
        && !is_our_transcript(&Path::new("repeat_1").join(TRANSCRIPT_FILE))
    {
        return Vec::new();
    }
    let mut files = Vec::new();
    for (file, kind) in entries_below(&path) {
        if kind.is_file()
            && is_evidence(&file)
            && (!file.ends_with(TRANSCRIPT_FILE) || is_our_transcript(&file))
        {
            files.push(file);
        }
    }
    files
}

/// A transcript begins with `SCENARIO on RELEASE`, from which the name of its folder follows.
fn is_transcript_for(transcript: &Path, evidence: &Path) -> bool {
    let lines = first_lines(transcript);
    let Some(heading) = lines.first() else {
        return false;
    };
    // Either name may have " on " in it, so every place is tried.
    for (at, separator) in heading.match_indices(" on ") {
        let scenario = &heading[..at];
        let release = &heading[at + separator.len()..];
        if Path::new(&evidence_folder(release, scenario)) == evidence {
            return true;
        }
    }
    false
}

/// Returns the lines in the first kilobyte of a file, or none if it cannot be read.
fn first_lines(path: &Path) -> Vec<String> {
    // Opening a pipe could wait for ever.
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let lines = BufReader::new(file.take(1024)).lines();
        return lines.map_while(Result::ok).collect();
    }
    Vec::new()
}

fn read_json(path: &Path) -> Option<Value> {
    // Opening a pipe could wait for ever.
    if !path.is_file() {
        return None;
    }
    serde_json::from_str(&read_text(path).ok()?).ok()
}
