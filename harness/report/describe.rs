//! Describes one result in plain text.
//!
//! The terminal, `junit.xml` and `summary.md` all explain a failure in these same words.

use std::path::Path;

use crate::run::Record;
use crate::text::printable;

/// Returns the rule, what went wrong, and the command that runs the scenario again. Given the run's
/// folder, it also says where the logs are.
pub fn describe(record: &Record, folder: Option<&Path>) -> String {
    let mut text = format!("{}\n{}", record.rule, record.judgement.detail);
    if let Some(address) = record.manual() {
        text += &format!("\ndoc:   {address}");
    }
    if let (Some(folder), Some(evidence)) = (folder, &record.evidence) {
        text += &format!("\nlogs:  {}", folder.join(evidence).display());
    }
    format!("{text}\nagain: {}", record.rerun)
}

/// Makes any text safe to print as part of a single line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
