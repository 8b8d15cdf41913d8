//! `propose`: what can be made of results after their run.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::report::{proposal, terminal::printable};
use crate::run::RunFolder;

pub fn propose(paths: &[PathBuf]) -> Result<u8> {
    let records = paths.iter().map(|path| RunFolder::read_results(path)).collect::<Result<Vec<_>>>()?;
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
