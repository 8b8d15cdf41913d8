//! The commands that work on results after their run: `report` and `propose`.
//!
//! `report` merges one or more `results.json` into an output folder, copies their logs there, and
//! writes the reports. That folder may be one of those that it reads, so much of this file is about
//! telling which files are already in place. Neither command needs an engine.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::args::Report;
use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::report::{self, proposal, terminal};
use crate::run::{
    Claim, EarlierResults, Evidence, RESULTS_FILE, Record, Results, RunFolder, merge,
};
use crate::text::printable;

pub fn report(call: &Report) -> Result<u8> {
    let mut parts = Vec::new();
    for path in &call.results {
        parts.push((Results::file_at(path), Results::read(path)?));
    }
    let mut merged = match parts.as_slice() {
        // One shard's folder may get reports of its own, although the other shards are missing.
        [(path, only)] if is_in(&call.out, path) && only.shard.is_some() => only.clone(),
        _ => merge(&parts)?,
    };
    merged.asked.strict |= call.strict;

    let out = RunFolder::open(Some(&call.out))?;
    let mut claim = Claim {
        earlier_results: fate_of_earlier_results(&call.out, &parts, &merged),
        ..Claim::default()
    };
    let earlier_records = records_in(&out);
    let mut copies = Vec::new();
    for (path, results) in &parts {
        let evidence = Evidence::in_folder(&folder_of(path))?;
        let mut files = Vec::new();
        for record in &results.records {
            if is_in(&call.out, path) {
                claim.staying.push(record);
                continue;
            }
            let own_files = evidence.files(record);
            // Results that were copied out of the output folder still have their logs in it.
            if own_files.is_empty() && earlier_records.contains(&as_json(record)) {
                claim.staying.push(record);
            }
            files.extend(own_files);
        }
        claim.files.extend(files.iter().cloned());
        copies.push((evidence, files));
    }
    out.claim(&claim)?;

    let mut copied = HashSet::new();
    for (evidence, files) in &copies {
        for file in files {
            if copied.insert(file)
                && let Some(text) = evidence.read(file)
            {
                out.write(file, text.as_bytes())?;
            }
        }
    }
    if claim.earlier_results != EarlierResults::Untouched {
        out.write_results(&merged)?;
    }
    report::write_files(&merged, &out)?;
    say(&terminal::summary(&merged, &out.path));
    Ok(report::exit_status(&merged))
}

/// What becomes of a `results.json` that is already in the output folder.
fn fate_of_earlier_results(
    out: &Path,
    parts: &[(PathBuf, Results)],
    merged: &Results,
) -> EarlierResults {
    let is_that_file = |path: &Path| is_in(out, path) && path.ends_with(RESULTS_FILE);
    match parts {
        [(path, only)] if is_that_file(path) && only.asked.strict == merged.asked.strict => {
            EarlierResults::Untouched
        }
        _ if parts.iter().any(|(path, _)| is_that_file(path)) => EarlierResults::CarriedOn,
        _ => EarlierResults::Replaced,
    }
}

/// The folder that a file is in. For a bare file name that is `./`, and not the empty path.
fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}

fn is_in(folder: &Path, file: &Path) -> bool {
    folder_of(file).canonicalize().ok() == folder.canonicalize().ok()
}

/// The records that a folder already has, as JSON so that they can be compared.
fn records_in(folder: &RunFolder) -> HashSet<String> {
    match folder.read_results() {
        Ok(Some(results)) => results.records.iter().map(as_json).collect(),
        Ok(None) | Err(_) => HashSet::new(),
    }
}

fn as_json(record: &Record) -> String {
    serde_json::to_string(record).unwrap_or_default()
}

pub fn propose(paths: &[PathBuf]) -> Result<u8> {
    let mut records = Vec::new();
    for path in paths {
        records.extend(Results::read(path)?.records);
    }
    let proposal::Proposal {
        entries,
        without_signature,
    } = proposal::propose(&records);
    if entries.is_empty() && without_signature.is_empty() {
        return Err(Error::caller(
            "these results have no `fail` on a published release; \
             run the scenario on one that has the bug",
        ));
    }
    for sentence in &without_signature {
        let sentence = printable(sentence).replace('\n', " ");
        // Stdout often goes straight into a list, whose reader should learn of this too.
        say(&format!("# {sentence}"));
        note(&format!("warning: {sentence}"));
    }
    if !entries.is_empty() {
        say(&printable(&entries.join("\n\n")));
        note(
            "Before you add these, say in each title what goes wrong, \
             and check that each signature shows that cause.",
        );
    }
    Ok(0)
}
