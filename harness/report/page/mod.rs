//! `index.html`: the behaviour matrix, as one file that fetches nothing.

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

const LONGEST_ACCOUNT: usize = 16_000;
const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("drawing.js"),
    include_str!("details.js"),
    include_str!("matrix.js")
);

pub fn html(results: &Results, evidence: &Evidence) -> Result<String> {
    let changes = results.asked.compare.map(|_| compare::changes(results));
    let accounts = changes
        .iter()
        .flatten()
        .filter_map(|(_, change)| change.account(None));
    let accounts = accounts.map(|text| {
        let (heading, details) = text.split_once('\n').unwrap_or((&text, ""));
        vec![heading.to_owned(), abridge(details, LONGEST_ACCOUNT)]
    });
    let context = context! {
        comparison => changes.as_deref().map(compare::tally),
        changes => accounts.collect::<Vec<_>>(),
        layout => Serde(Layout::of(results)),
        details => details::packed(results, evidence)?,
        tally => results.tally(),
        caveat => results.caveat(),
        style => STYLE,
        script => SCRIPT,
        // The browser runs no other script, whatever text finds its way into the page.
        script_hash => BASE64.encode(Sha256::digest(SCRIPT)),
    };
    // The name's ending is what turns escaping on.
    let page = Environment::new()
        .render_named_str("page.html", TEMPLATE, context)
        .doing("make the page")?;
    Ok(printable(&page))
}
