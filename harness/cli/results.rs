//! `report` and `propose`: what can be made of results after their run.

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
    let parts = call
        .results
        .iter()
        .map(|path| Ok((Results::file_at(path), Results::read(path)?)));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let origin = |path: &Path| Path::new(".").join(path).with_file_name("");
    let is_in_place =
        |path: &Path| origin(path).canonicalize().ok() == call.out.canonicalize().ok();
    let mut merged = match parts.as_slice() {
        // Reports for a folder as it is, which may be one shard's.
        [(path, only)] if is_in_place(path) && only.shard.is_some() => only.clone(),
        _ => merge(&parts)?,
    };
    merged.asked.strict |= call.strict;

    let out = RunFolder::open(Some(&call.out))?;
    let is_own_results = |path: &Path| is_in_place(path) && path.ends_with(RESULTS_FILE);
    let (mut claim, mut copies) = (Claim::default(), Vec::new());
    claim.earlier_results = match parts.as_slice() {
        [(path, only)] if is_own_results(path) && only.asked.strict == merged.asked.strict => {
            EarlierResults::Untouched
        }
        _ if parts.iter().any(|(path, _)| is_own_results(path)) => EarlierResults::CarriedOn,
        _ => EarlierResults::Replaced,
    };
    let as_text = |record: &Record| serde_json::to_string(record).unwrap_or_default();
    let earlier = out
        .read_results()
        .ok()
        .flatten()
        .map(|results| results.records)
        .unwrap_or_default();
    let earlier: HashSet<_> = earlier.iter().map(as_text).collect();
    for (path, results) in &parts {
        let (evidence, mut files) = (Evidence::in_folder(&origin(path))?, Vec::new());
        for record in &results.records {
            let own_files = if is_in_place(path) {
                Vec::new()
            } else {
                evidence.files(record)
            };
            // Results that were copied out of this folder still have their logs in it.
            if is_in_place(path) || (own_files.is_empty() && earlier.contains(&as_text(record))) {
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
        for file in files.iter().filter(|&file| copied.insert(file)) {
            if let Some(text) = evidence.read(file) {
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

pub fn propose(paths: &[PathBuf]) -> Result<u8> {
    let records = paths
        .iter()
        .map(|path| Ok(Results::read(path)?.records))
        .collect::<Result<Vec<_>>>()?;
    let proposal::Proposal {
        entries,
        without_signature,
    } = proposal::propose(&records.concat());
    if entries.is_empty() && without_signature.is_empty() {
        return Err(Error::caller(
            "these results have no `fail` on a published release; run the scenario on one that has the bug",
        ));
    }
    for sentence in without_signature
        .iter()
        .map(|sentence| printable(sentence).replace('\n', " "))
    {
        // Stdout often goes straight into a list, whose reader should learn of this too.
        say(&format!("# {sentence}"));
        note(&format!("warning: {sentence}"));
    }
    if !entries.is_empty() {
        say(&printable(&entries.join("\n\n")));
        note(
            "Before you add these, say in each title what goes wrong, and check that each signature shows that cause.",
        );
    }
    Ok(0)
}
