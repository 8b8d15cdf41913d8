//! One thing that differs between two releases, and its diff: as text, or in two columns.

use std::time::Duration;

use serde::Serialize;
use similar::{DiffOp, DiffTag, TextDiff};

use crate::text::indent;

/// After this time, the search for the shortest diff gives way to a longer diff.
const DIFF_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Part {
    pub heading: String,
    before: String,
    after: String,
    /// How many equal lines are shown around each that differs.
    context: usize,
}

/// A line of each release. A side is `None` where it has no line to set against the other's.
#[derive(Serialize)]
pub struct Row {
    pub before: Option<String>,
    pub after: Option<String>,
    pub differs: bool,
}

impl Part {
    pub fn new(heading: String, before: &str, after: &str, context: usize) -> Self {
        // A carriage return would be invisible, and it may be all that differs.
        let visible = |text: &str| format!("{}\n", text.replace('\r', "␍"));
        Self {
            heading,
            before: visible(before),
            after: visible(after),
            context,
        }
    }

    /// A part that is only a heading for those that follow it.
    pub fn heading(heading: String) -> Self {
        Self::new(heading, "", "", 0)
    }

    pub fn text(&self) -> String {
        let (diff, groups) = self.diff();
        let mut hunks = Vec::new();
        for operations in groups {
            let lines = operations.iter().flat_map(|it| diff.iter_changes(it));
            hunks.push(String::from_iter(
                lines.map(|line| format!("{} {line}", line.tag())),
            ));
        }
        match hunks.is_empty() {
            true => self.heading.clone(),
            false => format!("{}\n{}", self.heading, indent(&hunks.join("  ...\n"), 2)),
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let [before, after] = [&self.before, &self.after].map(|it| Vec::from_iter(it.lines()));
        let mut rows = Vec::new();
        for operations in self.diff().1 {
            if !rows.is_empty() {
                let gap = Some("...".to_owned());
                rows.push(Row {
                    before: gap.clone(),
                    after: gap,
                    differs: false,
                });
            }
            for (tag, old, new) in operations.iter().map(DiffOp::as_tag_tuple) {
                let (old, new) = (&before[old], &after[new]);
                for at in 0..old.len().max(new.len()) {
                    let line = |side: &[&str]| side.get(at).map(|&it| it.to_owned());
                    rows.push(Row {
                        before: line(old),
                        after: line(new),
                        differs: tag != DiffTag::Equal,
                    });
                }
            }
        }
        rows
    }

    fn diff(&self) -> (TextDiff<'_, '_, str>, Vec<Vec<DiffOp>>) {
        let diff = TextDiff::configure()
            .timeout(DIFF_TIMEOUT)
            .diff_lines(self.before.as_str(), self.after.as_str());
        let groups = diff.grouped_ops(self.context);
        (diff, groups)
    }
}
