//! Finds what differs between the results of two releases.
//!
//! This is the judgement of `salt-assay compare`, and every report shows it. It works on the step
//! outputs in the records, from which `scenario::comparable` has already removed whatever changes
//! from run to run. Two results count as the same only if both can be trusted.
//!
//! `effects` compares what an `apply` did, and `part` makes the diffs.

mod effects;
mod part;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use self::effects::{Differences, count_kinds, some_of};
pub use self::part::{Part, Row};
use super::describe::describe;
use crate::run::{Behaviour, Record, Results};
use crate::scenario::{StepOutput, Verdict};
use crate::text::{indent, printable};

/// A diff has this much context, which is enough to show which state a changed line belongs to.
const CONTEXT_LINES: usize = 8;

/// How a scenario's result on the new release differs from its result on the old one.
pub enum Change<'a> {
    /// The two are the same.
    None,
    /// The two count as the same, with something to note.
    Noted(Account),
    /// The two could not be compared.
    Unknown {
        reason: String,
        /// The result that is of no use for a comparison.
        cause: &'a Record,
        remarks: Vec<String>,
    },
    /// The two differ.
    Different {
        account: Account,
        /// Whether this is a fix, and `--allow-fixes` was given.
        is_allowed: bool,
    },
}

#[derive(Default)]
pub struct Account {
    pub heading: String,
    /// Above all, the expectations that did not hold.
    pub remarks: Vec<String>,
    pub parts: Vec<Part>,
    /// What has changed, and does not count as a difference.
    pub notes: Vec<String>,
}

impl Account {
    fn text(&self) -> String {
        let mut sections = self.remarks.clone();
        sections.extend(self.parts.iter().map(Part::text));
        sections.extend(self.notes.iter().map(|note| format!("noted, {note}")));
        let text = format!("{}\n{}", self.heading, indent(&sections.join("\n"), 2));
        printable(text.trim_end())
    }
}

impl Change<'_> {
    /// Returns the exit status of a comparison that has only this change.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::None | Self::Noted(_) => 0,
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
            Self::Noted(account) | Self::Different { account, .. } => Some(account.text()),
            Self::Unknown {
                reason,
                cause,
                remarks,
            } => {
                let details = [remarks.as_slice(), &[describe(cause, folder)]]
                    .concat()
                    .join("\n");
                Some(printable(&format!(
                    "{}: could not be compared: {reason}\n{}",
                    cause.scenario,
                    indent(&details, 2)
                )))
            }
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
            Change::None | Change::Noted(_) => same += 1,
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
    let unknown = |reason: String, cause| Change::Unknown {
        reason,
        cause,
        remarks: unmet_expectations(old, new),
    };
    for cause in [old, new] {
        if cause.judgement.verdict.is_inconclusive() {
            return unknown(
                format!("{} on {}", cause.judgement.verdict, cause.salt),
                cause,
            );
        }
    }

    // `fixed` is a `pass` for which a bug is listed. That is a fact about the list, and no
    // difference between the releases.
    let verdict = |record: &Record| match record.judgement.verdict {
        Verdict::Fixed => Verdict::Pass,
        other => other,
    };
    let is_same_verdict = verdict(old) == verdict(new);
    let skipped = [old, new]
        .into_iter()
        .find(|it| it.judgement.verdict == Verdict::Skip);
    // A skipped side has no output to compare.
    let Differences {
        parts,
        kinds,
        notes,
        unsteady,
    } = match skipped {
        Some(_) => Differences::default(),
        None => differences_in_steps(old, new, is_same_verdict),
    };

    if !is_same_verdict || !parts.is_empty() {
        let mut remarks = unmet_expectations(old, new);
        if !kinds.is_empty() {
            remarks.push(format!("what differs: {}", count_kinds(&kinds)));
        }
        for record in [old, new] {
            // A built-in check has no output either, so its failure is shown instead.
            let is_failed_check = record.outputs.is_empty() && record.failed_step.is_some();
            if is_failed_check || record.judgement.verdict == Verdict::Skip {
                remarks.push(format!("on {}: {}", record.salt, record.judgement.detail));
            }
        }
        let is_fix = Behaviour::of(old.judgement.verdict) == Some(Behaviour::Wrong)
            && Behaviour::of(new.judgement.verdict) == Some(Behaviour::Right);
        let heading = format!(
            "{}: {} on {} (-), {} on {} (+)",
            old.scenario, old.judgement.verdict, old.salt, new.judgement.verdict, new.salt
        );
        return Change::Different {
            account: Account {
                heading,
                remarks,
                parts,
                notes,
            },
            is_allowed: allow_fixes && is_fix,
        };
    }

    // A scenario that fails on both releases may never have reached the behaviour that it is about.
    // With the verdict `known` that doubt does not arise, since the failure is the listed one.
    if new.judgement.verdict == Verdict::Fail {
        let reason = match new.outputs.is_empty() || !notes.is_empty() {
            true => "it fails on both",
            false => "it fails on both, in the same way",
        };
        let notes = notes.iter().map(|note| format!("noted, {note}"));
        let remarks = unmet_expectations(old, new)
            .into_iter()
            .chain(notes)
            .collect();
        return Change::Unknown {
            reason: reason.to_owned(),
            cause: new,
            remarks,
        };
    }
    for cause in [old, new] {
        if cause.outputs.iter().any(|step| step.is_unsteady) {
            let reason = format!(
                "on {}, a step differs between repeats or could not be judged",
                cause.salt
            );
            return unknown(reason, cause);
        }
    }
    if !unsteady.is_empty() {
        return unknown(
            format!(
                "only what differs between repeats is left: {}",
                some_of(&unsteady)
            ),
            new,
        );
    }
    if notes.is_empty() {
        return Change::None;
    }
    let heading = format!(
        "{}: the same on {} and {}",
        old.scenario, old.salt, new.salt
    );
    Change::Noted(Account {
        heading,
        notes,
        ..Account::default()
    })
}

fn differences_in_steps(old: &Record, new: &Record, is_same_verdict: bool) -> Differences {
    let (mut found, mut first_steps) = (Differences::default(), HashMap::new());
    for at in 0..old.outputs.len().max(new.outputs.len()) {
        let (before, after) = (old.outputs.get(at), new.outputs.get(at));
        let Some(step) = before.or(after) else {
            continue;
        };
        // A step that differs between the repeats on one release says nothing about two.
        if is_same_verdict && before.iter().chain(&after).any(|it| it.is_unsteady) {
            continue;
        }
        if let [Some(before), Some(after)] = [before, after].map(|side| side?.effects.as_ref()) {
            let of_step = effects::differences(before, after);
            if !of_step.parts.is_empty() {
                found.parts.push(Part::heading(step.of.clone()));
            }
            // Minions that have the same states have the same differences, and once is enough.
            for (part, kind) in of_step.parts.into_iter().zip(of_step.kinds) {
                let first = *first_steps.entry(part.text()).or_insert(at);
                if first == at {
                    found.parts.push(part);
                    found.kinds.push(kind);
                } else {
                    found.parts.push(Part::heading(format!(
                        "{}: as in step {}",
                        part.heading,
                        first + 1
                    )));
                }
            }
            found.notes.extend(
                of_step
                    .notes
                    .iter()
                    .map(|it| format!("step {}: {it}", at + 1)),
            );
            found.unsteady.extend(of_step.unsteady);
        } else if !before
            .zip(after)
            .is_some_and(|(before, after)| before.has_output_of(after))
        {
            let text = |side: Option<&StepOutput>| match side {
                Some(StepOutput {
                    effects: Some(effects),
                    ..
                }) => effects::summary(effects),
                Some(step) => step.output.clone(),
                None => "not reached".to_owned(),
            };
            found.parts.push(Part::new(
                step.of.clone(),
                &text(before),
                &text(after),
                CONTEXT_LINES,
            ));
        }
    }
    found
}

/// A line for each expectation that did not hold, with the releases on which it did not.
fn unmet_expectations(old: &Record, new: &Record) -> Vec<String> {
    let mut releases: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for record in [old, new] {
        for (step, number) in record.outputs.iter().zip(1..) {
            for expected in step.unmet.lines() {
                releases
                    .entry((number, expected))
                    .or_default()
                    .push(record.salt.as_str());
            }
        }
    }
    let line = |((number, expected), releases): ((usize, &str), Vec<&str>)| {
        format!(
            "step {number} failed on {}: expected {expected}",
            releases.join(" and ")
        )
    };
    releases.into_iter().map(line).collect()
}
