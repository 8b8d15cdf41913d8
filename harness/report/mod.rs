//! Results as people and pipelines read them.

pub mod bisect;
pub mod compare;
mod junit;
mod markdown;
mod page;
pub mod proposal;
mod signature;
mod summary;
pub mod terminal;

use std::path::Path;

use crate::error::Result;
use crate::run::{Evidence, JUNIT_FILE, PAGE_FILE, Results, RunFolder, SUMMARY_FILE};
use crate::scenario::Verdict;

/// A real failure outranks "could not tell", which a run that was cut short also is.
pub fn exit_code(results: &Results) -> u8 {
    let mut codes: Vec<_> = match results.asked.compare {
        Some(_) => compare::changes(results)
            .iter()
            .map(|(_, change)| change.exit_code())
            .collect(),
        None => results
            .records
            .iter()
            .map(|record| record.judgement.exit_code(results.asked.strict))
            .collect(),
    };
    codes.extend((!results.complete).then_some(125));
    if codes.contains(&1) {
        1
    } else {
        codes.into_iter().max().unwrap_or(0)
    }
}

/// What the process exits with, which `--invert` swaps. A run that skipped everything has no answer to swap.
pub fn exit_status(results: &Results) -> u8 {
    match exit_code(results) {
        code if !results.asked.invert => code,
        _ if results
            .records
            .iter()
            .all(|record| record.judgement.verdict == Verdict::Skip) =>
        {
            125
        }
        code @ (0 | 1) => 1 - code,
        code => code,
    }
}

/// Writes every report into the folder that has the results' evidence.
pub fn write_files(results: &Results, folder: &RunFolder) -> Result<()> {
    let write = |name: &str, text: String| folder.write(Path::new(name), text.as_bytes());
    write(JUNIT_FILE, junit::xml(results)?)?;
    write(SUMMARY_FILE, summary::markdown(results))?;
    write(
        PAGE_FILE,
        page::html(results, &Evidence::in_folder(&folder.path)?)?,
    )
}
