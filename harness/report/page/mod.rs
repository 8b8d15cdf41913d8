//! Makes `index.html`: the behaviour matrix, as one file that fetches nothing.
//!
//! `layout.rs` arranges the results in tables, and the template `page.html` renders those.
//! `details.rs` packs what a cell shows when it is opened. The style sheet and the scripts beside
//! this file are copied into the page, so that it works from a pipeline's artifacts or from disk.

mod details;
mod layout;

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use sha2::{Digest, Sha256};

use super::compare;
use crate::error::{Doing, Result};
use crate::run::{Evidence, Results};
use crate::text::{abridge, printable};
use layout::Layout;

/// How many bytes of one difference are shown.
const LONGEST_DIFFERENCE: usize = 16_000;
const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("drawing.js"),
    include_str!("plot.js"),
    include_str!("details.js"),
    include_str!("matrix.js")
);

/// Returns the text of the page.
pub fn html(results: &Results, evidence: &Evidence) -> Result<String> {
    // A comparison shows its differences above the matrix, each as a heading and a text.
    let mut comparison = None;
    let mut differences = Vec::new();
    if results.asked.compare.is_some() {
        let changes = compare::changes(results);
        comparison = Some(compare::tally(&changes));
        for (_, change) in &changes {
            if let Some(text) = change.account(None) {
                let (heading, details) = text.split_once('\n').unwrap_or((&text, ""));
                let details = abridge(details, LONGEST_DIFFERENCE);
                differences.push(vec![heading.to_owned(), details]);
            }
        }
    }

    let context = context! {
        comparison => comparison,
        changes => differences,
        layout => Serde(Layout::of(results)),
        details => details::packed(results, evidence)?,
        tally => results.tally(),
        remarks => results.remarks(),
        caveat => results.caveat(),
        style => STYLE,
        script => SCRIPT,
        // The page tells the browser to run only the script with this hash. Text from Salt can then
        // never run as a script, even if it got past the escaping.
        script_hash => BASE64.encode(Sha256::digest(SCRIPT)),
    };
    // minijinja escapes values because the template's name ends in `.html`.
    let page = Environment::new()
        .render_named_str("page.html", TEMPLATE, context)
        .doing("make the page")?;
    Ok(printable(&page))
}
