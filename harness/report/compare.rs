//! Finds what differs between the results of two releases.
//!
//! This is the judgement of `salt-assay compare`, and every report shows it. It works on the step
//! outputs in the records, from which `scenario::comparable` has already removed whatever changes
//! from run to run. Two results count as the same only if both can be trusted.

use std::path::Path;
use std::time::Duration;

use similar::TextDiff;

use super::describe::describe;
use crate::run::{Behaviour, Record, Results};
use crate::scenario::{StepOutput, Verdict};
use crate::text::{indent, printable};

/// A diff has this much context, which is enough to show which state a changed line belongs to.
const CONTEXT_LINES: usize = 8;
/// After this time, the search for the shortest diff gives way to a longer diff.
const DIFF_TIMEOUT: Duration = Duration::from_secs(5);

/// How a scenario's result on the new release differs from its result on the old one.
pub enum Change<'a> {
    /// The two are the same.
    None,
    /// The two could not be compared.
    Unknown {
        reason: String,
        /// The result that is of no use for a comparison.
        cause: &'a Record,
    },
    /// The two differ.
    Different {
        /// A heading line, and the diff of each step that differs.
        text: String,
        /// Whether this is a fix, and `--allow-fixes` was given.
        is_allowed: bool,
    },
}

impl Change<'_> {
    /// Returns the exit status of a comparison that has only this change.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::Different { is_allowed, .. } if *is_allowed => 0,
            Self::Different { .. } => 1,
            Self::Unknown { .. } => 125,
        }
    }

    /// Describes the change, or returns `None` if there is none. The first line names the scenario
    /// and can serve as a heading. Given the run's folder, the text also says where the logs are.
    pub fn account(&self, folder: Option<&Path>) -> Option<String> {
        match self {
            Self::None => None,
            Self::Different { text, .. } => Some(text.clone()),
            Self::Unknown { reason, cause } => Some(printable(&format!(
                "{}: could not be compared: {reason}\n{}",
                cause.scenario,
                indent(&describe(cause, folder), 2)
            ))),
        }
    }
}

/// Returns the run's releases, if it has exactly two.
pub(super) fn old_and_new(results: &Results) -> Option<(&str, &str)> {
    let releases = &results.asked.releases;
    (releases.len() == 2).then(|| (releases[0].as_str(), releases[1].as_str()))
}

/// Compares each scenario that has a result on both releases, and returns its newer record with its
/// change. The list is empty unless the run has exactly two releases.
pub fn changes(results: &Results) -> Vec<(&Record, Change<'_>)> {
    let Some((old_release, new_release)) = old_and_new(results) else {
        return Vec::new();
    };
    let allow_fixes = results.asked.compare.is_some_and(|it| it.allow_fixes);
    let cells = results.by_cell();
    let mut changes = Vec::new();
    for scenario in &results.asked.scenarios {
        if let Some(&old) = cells.get(&(scenario.as_str(), old_release))
            && let Some(&new) = cells.get(&(scenario.as_str(), new_release))
        {
            changes.push((new, change(old, new, allow_fixes)));
        }
    }
    changes
}

/// Counts the changes, as in `1 different, 3 the same, 0 could not be compared`.
pub fn tally(changes: &[(&Record, Change)]) -> String {
    let (mut different, mut same, mut unknown, mut skipped) = (0, 0, 0, 0);
    for (record, change) in changes {
        match change {
            Change::Different { .. } => different += 1,
            Change::Unknown { .. } => unknown += 1,
            Change::None if record.judgement.verdict == Verdict::Skip => skipped += 1,
            Change::None => same += 1,
        }
    }
    let mut text =
        format!("{different} different, {same} the same, {unknown} could not be compared");
    if skipped > 0 {
        text += &format!(", {skipped} skipped on both");
    }
    text
}

/// Compares the two results of one scenario.
pub fn change<'a>(old: &'a Record, new: &'a Record, allow_fixes: bool) -> Change<'a> {
    for cause in [old, new] {
        if cause.judgement.verdict.is_inconclusive() {
            let reason = format!("{} on {}", cause.judgement.verdict, cause.salt);
            return Change::Unknown { reason, cause };
        }
    }

    if let Some(text) = difference(old, new) {
        let is_fix = Behaviour::of(old.judgement.verdict) == Some(Behaviour::Wrong)
            && Behaviour::of(new.judgement.verdict) == Some(Behaviour::Right);
        let is_allowed = allow_fixes && is_fix;
        return Change::Different { text, is_allowed };
    }

    // A scenario that fails on both releases may never have reached the behaviour that it is about.
    // With the verdict `known` that doubt does not arise, since the failure is the listed one.
    if new.judgement.verdict == Verdict::Fail {
        let reason = match new.outputs.is_empty() {
            true => "it fails on both",
            false => "it fails on both, in the same way",
        };
        return Change::Unknown {
            reason: reason.to_owned(),
            cause: new,
        };
    }
    for cause in [old, new] {
        if cause.outputs.iter().any(|step| step.is_unsteady) {
            let reason = format!(
                "on {}, a step differs between repeats or could not be judged",
                cause.salt
            );
            return Change::Unknown { reason, cause };
        }
    }
    Change::None
}

/// Describes what differs. Returns `None` if both have the same verdict, and the same output at
/// every step.
fn difference(old: &Record, new: &Record) -> Option<String> {
    // `fixed` is a `pass` for which a bug is listed. That is a fact about the list, and no
    // difference between the releases.
    let verdict = |record: &Record| match record.judgement.verdict {
        Verdict::Fixed => Verdict::Pass,
        other => other,
    };
    let is_same_verdict = verdict(old) == verdict(new);

    let mut sections = Vec::new();
    let skipped = [old, new]
        .into_iter()
        .find(|record| record.judgement.verdict == Verdict::Skip);
    match skipped {
        Some(_) if is_same_verdict => return None,
        // A skipped side has no output to compare, so its reason is shown in place of a diff.
        Some(record) => sections.push(format!("on {}: {}", record.salt, record.judgement.detail)),
        None => {
            for step in 0..old.outputs.len().max(new.outputs.len()) {
                let (before, after) = (old.outputs.get(step), new.outputs.get(step));
                // A step that differs between the repeats on one release says nothing about two.
                let is_unsteady = before.into_iter().chain(after).any(|step| step.is_unsteady);
                if !(is_unsteady && is_same_verdict) {
                    sections.extend(step_difference(before, after));
                }
            }
        }
    }
    if is_same_verdict && sections.is_empty() {
        return None;
    }
    // A built-in check has no output to compare, so its failure is shown instead.
    for record in [old, new] {
        if record.outputs.is_empty() && record.failed_step.is_some() {
            sections.push(format!("on {}: {}", record.salt, record.judgement.detail));
        }
    }

    let heading = format!(
        "{}: {} on {} (-), {} on {} (+)",
        old.scenario, old.judgement.verdict, old.salt, new.judgement.verdict, new.salt
    );
    let text = format!("{heading}\n{}", indent(&sections.join("\n"), 2));
    Some(printable(text.trim_end()))
}

fn step_difference(before: Option<&StepOutput>, after: Option<&StepOutput>) -> Option<String> {
    let heading = &before.or(after)?.of;
    let before = before.map_or("not reached", |step| &step.output);
    let after = after.map_or("not reached", |step| &step.output);
    (before != after).then(|| format!("{heading}\n{}", diff(before, after)))
}

fn diff(before: &str, after: &str) -> String {
    // A carriage return would be invisible, and it may be all that differs.
    let visible = |text: &str| format!("{}\n", text.replace('\r', "␍"));
    let (before, after) = (visible(before), visible(after));
    let diff = TextDiff::configure()
        .timeout(DIFF_TIMEOUT)
        .diff_lines(&before, &after);

    let mut hunks = Vec::new();
    for operations in diff.grouped_ops(CONTEXT_LINES) {
        let mut hunk = String::new();
        for operation in &operations {
            for line in diff.iter_changes(operation) {
                hunk += &format!("{} {line}", line.tag());
            }
        }
        hunks.push(hunk);
    }
    indent(&hunks.join("  ...\n"), 2)
}
