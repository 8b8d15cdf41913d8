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

use crate::error::{Doing, Result};
use crate::run::Results;
use crate::util::write_whole;

const JUNIT: &str = "junit.xml";
const SUMMARY: &str = "summary.md";
pub const PAGE: &str = "index.html";

/// Writes every report into the folder that has the results' evidence.
pub fn write_files(results: &Results, folder: &Path, strict: bool) -> Result<()> {
    let write = |name: &str, text: String| {
        let path = folder.join(name);
        write_whole(&path, |file| file.write_all(text.as_bytes()).doing(format!("write {}", path.display())))
    };
    write(JUNIT, junit::xml(results, strict)?)?;
    write(SUMMARY, summary::markdown(results, strict))?;
    write(PAGE, page::html(results, folder)?)
}

/// If a run is killed, an earlier run's reports must not speak for it.
pub fn remove_files(folder: &Path) {
    for name in [JUNIT, SUMMARY, PAGE] {
        let _ = std::fs::remove_file(folder.join(name));
    }
}
