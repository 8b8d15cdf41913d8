//! Checks written steps against the nodes, in their order, before any of them is performed.
//!
//! The order matters because a step may rely on an earlier one, as on a name that it saves. One
//! reader therefore reads both the `setup` and the `steps` of a file.

use indexmap::IndexSet;

use super::written::WrittenStep;
use crate::model::Topology;
use crate::scenario::steps::AnyAction;
use crate::scenario::steps::common::{Checker, Earlier};
use crate::yaml::{Position, Problem};

/// A step that has been checked.
pub struct Step {
    /// The line that it begins on.
    pub line: usize,
    /// The action as it is written, such as `stop: web/minion`.
    pub summary: String,
    pub action: AnyAction,
}

pub struct Reader {
    earlier: Earlier,
}

impl Reader {
    /// For a lab that is still to be started, so that steps can add what they need to its nodes.
    pub fn planning(topology: Topology) -> Self {
        Self {
            earlier: Earlier::new(topology, false),
        }
    }

    /// For a lab that runs, in which a step that needs more than its nodes have is refused.
    pub fn for_running_lab(topology: Topology) -> Self {
        Self {
            earlier: Earlier::new(topology, true),
        }
    }

    pub fn read(&mut self, written: &[WrittenStep]) -> Result<Vec<Step>, Problem> {
        read_all(&mut self.earlier, written)
    }

    /// Reads the `setup` and the `steps` of one of a file's `checks`. They can rely on what has
    /// been read with [`Reader::read`], and on no other check.
    pub fn read_check(
        &mut self,
        setup: &[WrittenStep],
        steps: &[WrittenStep],
    ) -> Result<(Vec<Step>, Vec<Step>), Problem> {
        self.earlier
            .apart(|earlier| Ok((read_all(earlier, setup)?, read_all(earlier, steps)?)))
    }

    /// Adds a warning about something other than a step.
    pub fn warn(&mut self, warning: Problem) {
        self.earlier.names.warnings.push(warning);
    }

    /// What the steps allow, but their author is unlikely to mean. Each begins with its place.
    pub fn warnings(&self, path: &str) -> Vec<String> {
        // An alias repeats the warnings of its anchor, and each is wanted only once.
        let mut lines = IndexSet::new();
        for warning in &self.earlier.names.warnings {
            let Position { line, column } = warning.at.unwrap_or(Position::START);
            lines.insert(format!("{path}:{line}:{column}: {warning}"));
        }
        lines.into_iter().collect()
    }

    /// The nodes, with all that the steps need.
    pub fn into_topology(self) -> Topology {
        self.earlier.topology
    }
}

fn read_all(earlier: &mut Earlier, written: &[WrittenStep]) -> Result<Vec<Step>, Problem> {
    let mut steps = Vec::new();
    for step in written {
        let (kind, value) = step.action()?;
        let at = step.yaml().at;
        let mut checker = Checker::new(earlier, at, step.misplaced_expect_key(kind));
        steps.push(Step {
            line: at.line,
            summary: format!("{}: {}", kind.name(), value.trim_end()),
            action: kind.check(step.yaml(), &mut checker)?,
        });
        earlier.has_step = true;
    }
    Ok(steps)
}
