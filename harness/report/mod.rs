//! Turns results into what people and pipelines read.
//!
//! Everything here is made from a run's `Results` and its saved evidence, and needs no engine, so
//! `salt-assay report` can make it all again later. There is a file for each output:
//!
//! | file | output |
//! | --- | --- |
//! | `terminal` | the lines that a run prints |
//! | `exit` | the exit status |
//! | `junit` | `junit.xml` |
//! | `summary` | `summary.md` |
//! | `page` | `index.html` |
//! | `compare` | the differences that `salt-assay compare` shows |
//! | `bisect` | the Markdown that `salt-assay bisect` prints |
//! | `issue` | the bug report that `salt-assay issue` prints |
//! | `proposal` | the known-bugs entries that `salt-assay propose` prints |
//!
//! The other files are parts that several outputs share. Results contain text from Salt and from
//! scenario files, so each output makes sure that such text cannot act as markup in it.

pub mod bisect;
pub mod compare;
mod describe;
mod exit;
mod grid;
pub mod issue;
mod junit;
mod markdown;
mod page;
pub mod proposal;
mod signature;
mod summary;
pub mod terminal;

use std::path::Path;

pub use exit::{exit_code, exit_status};

use crate::error::Result;
use crate::run::{Evidence, JUNIT_FILE, PAGE_FILE, Results, RunFolder, SUMMARY_FILE};

/// Writes every report into the folder that has the results' evidence.
pub fn write_files(results: &Results, folder: &RunFolder) -> Result<()> {
    tracing::info!("writing the reports into {}", folder.path.display());
    let write = |name: &str, text: String| folder.write(Path::new(name), text.as_bytes());
    write(JUNIT_FILE, junit::xml(results)?)?;
    write(SUMMARY_FILE, summary::markdown(results))?;
    let evidence = Evidence::in_folder(&folder.path)?;
    write(PAGE_FILE, page::html(results, &evidence)?)
}
