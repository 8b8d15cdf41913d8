//! Makes `index.html`: the behaviour matrix, as one file that fetches nothing.
//!
//! `layout.rs` and `comparison.rs` arrange the results in tables, which `page.html` renders.
//! `details.rs` packs what a cell shows when it is opened. The style sheet and the scripts beside
//! this file are copied into the page, so that it works from a pipeline's artifacts or from disk.

mod comparison;
mod details;
mod layout;

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use sha2::{Digest, Sha256};

use crate::error::{Doing, Result};
use crate::run::{Evidence, Results};
use crate::text::printable;
use comparison::Comparison;
use layout::Layout;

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
    let context = context! {
        comparison => Serde(Comparison::of(results)),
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
