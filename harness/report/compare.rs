//! What differs between the results of two releases.

use similar::TextDiff;

use super::terminal;
use crate::run::{Behaviour, Record, Results};
use crate::scenario::{StepOutput, Verdict};
use crate::text::{indent, printable};

/// Enough to show which state a changed result belongs to.
const CONTEXT_LINES: usize = 8;

/// How a scenario on the new release stands to the same on the old one.
pub enum Change<'a> {
    None,
    /// `cause` is the result that is of no use for a comparison.
    Unknown {
        reason: String,
        cause: &'a Record,
    },
    Different {
        text: String,
        is_allowed: bool,
    },
}

impl Change<'_> {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::None
            | Self::Different {
                is_allowed: true, ..
            } => 0,
            Self::Different { .. } => 1,
            Self::Unknown { .. } => 125,
        }
    }

    /// For all but a scenario that is the same. Its first line says which it is, and how it stands.
    pub fn account(&self, folder: Option<&std::path::Path>) -> Option<String> {
        match self {
            Self::None => None,
            Self::Different { text, .. } => Some(text.clone()),
            Self::Unknown { reason, cause } => Some(printable(&format!(
                "{}: could not be compared: {reason}\n{}",
                cause.scenario,
                indent(&terminal::account(cause, folder), 2)
            ))),
        }
    }
}

/// Each scenario that has both results, with the newer of them. Empty unless there are two releases.
pub fn changes(results: &Results) -> Vec<(&Record, Change<'_>)> {
    let [old, new] = results.asked.releases.iter().collect::<Vec<_>>()[..] else {
        return Vec::new();
    };
    let (cells, allow_fixes) = (
        results.by_cell(),
        results.asked.compare.is_some_and(|it| it.allow_fixes),
    );
    let pairs = results
        .asked
        .scenarios
        .iter()
        .filter_map(|it| Some([*cells.get(&(it, old))?, *cells.get(&(it, new))?]));
    pairs
        .map(|pair| (pair[1], change(pair, allow_fixes)))
        .collect()
}

/// Such as `1 different, 3 the same, 0 could not be compared`.
pub fn tally(changes: &[(&Record, Change)]) -> String {
    let count =
        |is_kind: fn(&Change) -> bool| changes.iter().filter(|(_, change)| is_kind(change)).count();
    let skipped = |(record, change): &&(&Record, Change)| {
        matches!(change, Change::None) && record.judgement.verdict == Verdict::Skip
    };
    let skipped = changes.iter().filter(skipped).count();
    format!(
        "{} different, {} the same, {} could not be compared{}",
        count(|change| matches!(change, Change::Different { .. })),
        count(|change| matches!(change, Change::None)) - skipped,
        count(|change| matches!(change, Change::Unknown { .. })),
        if skipped > 0 {
            format!(", {skipped} skipped on both")
        } else {
            String::new()
        }
    )
}

fn change(pair @ [old, new]: [&Record; 2], allow_fixes: bool) -> Change<'_> {
    if let Some(cause) = pair
        .into_iter()
        .find(|it| it.judgement.verdict.is_inconclusive())
    {
        return Change::Unknown {
            reason: format!("{} on {}", cause.judgement.verdict, cause.salt),
            cause,
        };
    }
    let behaviours = pair.map(|record| Behaviour::of(record.judgement.verdict));
    if let Some(text) = difference(old, new) {
        let is_allowed =
            allow_fixes && behaviours == [Some(Behaviour::Wrong), Some(Behaviour::Right)];
        return Change::Different { text, is_allowed };
    }
    // What the scenario is about may never have been reached. A listed bug, though, is known to be the point.
    if new.judgement.verdict == Verdict::Fail {
        return Change::Unknown {
            reason: "it fails on both, in the same way".to_owned(),
            cause: new,
        };
    }
    match pair
        .into_iter()
        .find(|record| record.outputs.iter().any(|step| step.is_unsteady))
    {
        Some(cause) => Change::Unknown {
            reason: format!(
                "on {}, a step differs between repeats or could not be judged",
                cause.salt
            ),
            cause,
        },
        None => Change::None,
    }
}

/// `None` if both have the same verdict, and the same output at every step.
fn difference(old: &Record, new: &Record) -> Option<String> {
    let verdicts = [old, new].map(|record| record.judgement.verdict);
    // That a bug is listed for one of two right results is no difference between the releases.
    let [old_verdict, new_verdict] = verdicts.map(|it| {
        if it == Verdict::Fixed {
            Verdict::Pass
        } else {
            it
        }
    });
    let mut sections = Vec::new();
    // A side that was skipped has nothing to set beside the other's output.
    for record in [old, new]
        .into_iter()
        .filter(|record| record.judgement.verdict == Verdict::Skip)
    {
        sections.push(format!("on {}: {}", record.salt, record.judgement.detail));
    }
    if sections.is_empty() {
        let steps = 0..old.outputs.len().max(new.outputs.len());
        sections.extend(
            steps.filter_map(|at| step_difference(old.outputs.get(at), new.outputs.get(at))),
        );
    } else if old_verdict == new_verdict {
        return None;
    }
    (old_verdict != new_verdict || !sections.is_empty()).then(|| {
        let heading = format!(
            "{}: {} on {} (-), {} on {} (+)",
            old.scenario, verdicts[0], old.salt, verdicts[1], new.salt
        );
        printable(format!("{heading}\n{}", indent(&sections.join("\n"), 2)).trim_end())
    })
}

fn step_difference(before: Option<&StepOutput>, after: Option<&StepOutput>) -> Option<String> {
    let heading = &before.or(after)?.of;
    let [before, after] =
        [before, after].map(|step| step.map_or("not reached", |step| &step.output));
    (before != after).then(|| format!("{heading}\n{}", diff(before, after)))
}

fn diff(before: &str, after: &str) -> String {
    // A carriage return would be invisible, and may be all that differs.
    let [before, after] = [before, after].map(|text| format!("{}\n", text.replace('\r', "␍")));
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(5))
        .diff_lines(&before, &after);
    let hunk = |operations: &Vec<_>| {
        let changes = operations
            .iter()
            .flat_map(|operation| diff.iter_changes(operation));
        changes
            .map(|change| format!("{} {change}", change.tag()))
            .collect::<String>()
    };
    indent(
        &diff
            .grouped_ops(CONTEXT_LINES)
            .iter()
            .map(hunk)
            .collect::<Vec<_>>()
            .join("  ...\n"),
        2,
    )
}
