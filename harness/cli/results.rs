//! `report` and `propose`: what can be made of results after their run.

use std::path::{Path, PathBuf};

use super::args::Report;
use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::report::{self, evidence, proposal, terminal};
use crate::run::{Results, RunFolder, merge};
use crate::util::printable;

pub fn report(call: &Report) -> Result<u8> {
    let parts = call.results.iter().map(|path| Ok((Results::file_at(path), Results::read(path)?)));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let origin = |path: &Path| Path::new(".").join(path).with_file_name("");
    let is_in_place = |path: &Path| origin(path).canonicalize().ok() == call.out.canonicalize().ok();
    let mut merged = match parts.as_slice() {
        // Reports for a folder as it is, which may be one shard's.
        [(path, only)] if is_in_place(path) && only.shard.is_some() => only.clone(),
        _ => merge(&parts)?,
    };
    merged.asked.strict |= call.strict;

    let out = RunFolder::create(Some(&call.out))?;
    for (path, results) in parts.iter().filter(|(path, _)| !is_in_place(path)) {
        results.records.iter().try_for_each(|record| evidence::copy(record, &origin(path), &out))?;
    }
    out.write_results(&merged)?;
    report::write_files(&merged, &out.path)?;
    say(&terminal::summary(&merged, &out.path));
    Ok(report::exit_code(&merged))
}

pub fn propose(paths: &[PathBuf]) -> Result<u8> {
    let records = paths.iter().map(|path| Ok(Results::read(path)?.records)).collect::<Result<Vec<_>>>()?;
    let entries = proposal::entries(&records.concat());
    if entries.is_empty() {
        return Err(Error::caller(
            "these results have no `fail` on a published release; run the scenario on one that has the bug",
        ));
    }
    say(&printable(&entries.join("\n\n")));
    note("Before you add these, say in each title what goes wrong, and check that each signature shows that cause.");
    Ok(0)
}
