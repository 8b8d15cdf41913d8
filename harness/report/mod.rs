//! Results as people and pipelines read them.

pub mod bisect;
pub mod compare;
pub mod evidence;
mod junit;
mod markdown;
mod page;
pub mod proposal;
mod summary;
pub mod terminal;

use std::io::Write;
use std::path::Path;

use crate::disk::write_whole;
use crate::error::{Doing, Result};
use crate::run::Results;

const JUNIT: &str = "junit.xml";
const SUMMARY: &str = "summary.md";
pub const PAGE: &str = "index.html";

/// A real failure outranks "could not tell", which a run that was cut short also is.
pub fn exit_code(results: &Results) -> u8 {
    let mut codes: Vec<_> = match results.asked.compare {
        Some(_) => compare::changes(results).iter().map(|(_, change)| change.exit_code()).collect(),
        None => results.records.iter().map(|record| record.judgement.exit_code(results.asked.strict)).collect(),
    };
    codes.extend((!results.complete).then_some(125));
    if codes.contains(&1) { 1 } else { codes.into_iter().max().unwrap_or(0) }
}

/// Writes every report into the folder that has the results' evidence.
pub fn write_files(results: &Results, folder: &Path) -> Result<()> {
    let write = |name: &str, text: String| {
        let path = folder.join(name);
        write_whole(&path, |file| file.write_all(text.as_bytes()).doing(format!("write {}", path.display())))
    };
    write(JUNIT, junit::xml(results)?)?;
    write(SUMMARY, summary::markdown(results))?;
    write(PAGE, page::html(results, folder)?)
}

/// If a run is killed, an earlier run's reports must not speak for it.
pub fn remove_files(folder: &Path) {
    for name in [JUNIT, SUMMARY, PAGE] {
        let _ = std::fs::remove_file(folder.join(name));
    }
}
