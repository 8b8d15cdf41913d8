//! Arranges the differences of a comparison for the page, which shows them side by side.

use serde::Serialize;

use crate::report::compare::{self, Change, Part, Row};
use crate::run::Results;
use crate::text::abridge;

/// How many bytes of a text that is no diff are shown.
const LONGEST_TEXT: usize = 16_000;
const LONGEST_LINE: usize = 2_000;
const MOST_ROWS_OF_A_PART: usize = 200;
/// The scenarios that differ share this many rows, but each has enough for one part.
const MOST_ROWS: usize = 6_000;
/// With more changes than this, each has to be unfolded.
const MOST_OPEN: usize = 3;

#[derive(Serialize)]
pub struct Comparison<'a> {
    tally: String,
    releases: Vec<&'a str>,
    are_open: bool,
    changes: Vec<Section>,
}

#[derive(Default, Serialize)]
struct Section {
    heading: String,
    text: String,
    tables: Vec<Table>,
    /// How many further parts there is no room for.
    left_out: usize,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Table {
    heading: String,
    rows: Vec<Row>,
    left_out: usize,
}

impl<'a> Comparison<'a> {
    pub fn of(results: &'a Results) -> Option<Self> {
        results.asked.compare?;
        let mut changes = compare::changes(results);
        let tally = compare::tally(&changes);
        changes.retain(|(_, change)| !matches!(change, Change::None));
        let rows_of_each = MOST_ROWS_OF_A_PART.max(MOST_ROWS / changes.len().max(1));
        Some(Self {
            tally,
            releases: results.asked.releases.iter().map(String::as_str).collect(),
            are_open: changes.len() <= MOST_OPEN,
            changes: changes
                .iter()
                .map(|(_, it)| section(it, rows_of_each))
                .collect(),
        })
    }
}

fn section(change: &Change, mut room: usize) -> Section {
    let (Change::Noted(account) | Change::Different { account, .. }) = change else {
        let text = change.account(None).unwrap_or_default();
        let (heading, details) = text.split_once('\n').unwrap_or((&text, ""));
        return Section {
            heading: heading.to_owned(),
            text: abridge(details, LONGEST_TEXT),
            ..Section::default()
        };
    };
    let mut tables = Vec::new();
    for part in &account.parts {
        if room == 0 {
            break;
        }
        let table = table(part);
        room = room.saturating_sub(table.rows.len() + 1);
        tables.push(table);
    }
    Section {
        heading: account.heading.clone(),
        text: abridge(&account.remarks.join("\n"), LONGEST_TEXT),
        left_out: account.parts.len() - tables.len(),
        tables,
        notes: account.notes.clone(),
    }
}

fn table(part: &Part) -> Table {
    let mut rows = part.rows();
    let left_out = rows.len().saturating_sub(MOST_ROWS_OF_A_PART);
    rows.truncate(MOST_ROWS_OF_A_PART);
    for line in rows
        .iter_mut()
        .flat_map(|row| [&mut row.before, &mut row.after])
        .flatten()
    {
        *line = abridge(line, LONGEST_LINE);
    }
    Table {
        heading: abridge(&part.heading, LONGEST_LINE),
        rows,
        left_out,
    }
}
