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
    let merged = merge(&parts)?;

    let out = RunFolder::create(Some(&call.out))?;
    for (path, results) in &parts {
        let origin = Path::new(".").join(path).with_file_name("");
        if origin.canonicalize().ok() != out.path.canonicalize().ok() {
            results.records.iter().try_for_each(|record| evidence::copy(record, &origin, &out))?;
        }
    }
    out.write_results(&merged)?;
    report::write_files(&merged, &out.path, call.strict)?;
    say(&terminal::summary(&merged, &out.path, call.strict));
    Ok(merged.exit_code(call.strict))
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
