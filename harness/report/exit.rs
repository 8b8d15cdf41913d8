//! The exit status of a whole run.
//!
//! It is 0 if everything is as expected, 1 if something is wrong, and 125 if the run could not
//! tell. These are the values that `git bisect run` takes for good, bad and skip.

use super::compare;
use crate::run::Results;
use crate::scenario::Verdict;

/// Returns the status that the results deserve, without regard to `--invert`.
///
/// A real failure outranks "could not tell". A run that was stopped early could not tell.
pub fn exit_code(results: &Results) -> u8 {
    let mut codes = Vec::new();
    if results.asked.compare.is_some() {
        for (_, change) in compare::changes(results) {
            codes.push(change.exit_code());
        }
    } else {
        for record in &results.records {
            codes.push(record.judgement.exit_code(results.asked.strict));
        }
    }
    if !results.complete {
        codes.push(125);
    }

    if codes.contains(&1) {
        1
    } else {
        codes.into_iter().max().unwrap_or(0)
    }
}

/// Returns the status that the process exits with. `--invert` swaps 0 and 1.
pub fn exit_status(results: &Results) -> u8 {
    let code = exit_code(results);
    if !results.asked.invert {
        return code;
    }
    // A run that skipped everything exits 0, but it has not seen right behaviour. Inverting that
    // would tell `git bisect run` that the commit has the fix.
    let mut verdicts = results.records.iter().map(|it| it.judgement.verdict);
    if verdicts.all(|verdict| verdict == Verdict::Skip) {
        return 125;
    }
    match code {
        0 => 1,
        1 => 0,
        other => other,
    }
}
