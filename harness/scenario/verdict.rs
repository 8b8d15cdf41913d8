//! From what happened, and what was known, to a verdict.
//!
//! [`judge`] is the only place where an outcome meets the known-bugs list. A [`Judgement`] is what
//! `results.json` keeps, and it decides the exit status.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::known_bugs::KnownBugs;
use super::outcome::Outcome;
use crate::release::Release;

/// What a result means for a release. The order is from the least alarming to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The behaviour is right.
    Pass,
    /// It is wrong, in just the way that the list gives for this release.
    Known,
    /// The release does not claim the feature, or Salt does not support the pairing.
    Skip,
    /// It is right, although a bug is listed for this release.
    Fixed,
    /// The harness could not tell.
    Error,
    /// Repeats disagree.
    Flaky,
    /// It is wrong in a way that is not listed.
    Fail,
}

impl Verdict {
    /// Whether it says nothing firm about the release.
    pub fn is_inconclusive(self) -> bool {
        matches!(self, Self::Error | Self::Flaky)
    }
}

impl Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A verdict with its explanation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The listed bug that the verdict speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bug: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Whether this is a `fixed` on a release for which the list claims to be exact.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub list_is_stale: bool,
}

impl Judgement {
    pub fn new(verdict: Verdict, detail: impl Display) -> Self {
        let detail = crate::salt::without_private_keys(&detail.to_string()).into_owned();
        Self {
            verdict,
            bug: None,
            detail,
            list_is_stale: false,
        }
    }

    /// The exit status of a run with only this result. With `strict`, a known bug is a failure.
    pub fn exit_code(&self, strict: bool) -> u8 {
        match self.verdict {
            Verdict::Pass | Verdict::Skip => 0,
            Verdict::Known => strict.into(),
            Verdict::Fixed => self.list_is_stale.into(),
            Verdict::Fail | Verdict::Flaky => 1,
            Verdict::Error => 125,
        }
    }

    /// One judgement for all the repeats of a scenario.
    ///
    /// A repeat that could not tell does not disagree with the others, so it never makes them
    /// `flaky`. It does make the verdict `error`, unless the others would exit 1.
    pub fn of_repeats(mut repeats: Vec<Self>, strict: bool) -> Option<Self> {
        let verdicts: Vec<_> = repeats.iter().map(|repeat| repeat.verdict).collect();
        let words: Vec<_> = verdicts.iter().map(Verdict::to_string).collect();
        let summary = format!("the repeats gave {}", words.join(", "));

        let mut conclusive = verdicts.clone();
        conclusive.retain(|&verdict| verdict != Verdict::Error);
        let all_agree = conclusive.windows(2).all(|pair| pair[0] == pair[1]);
        if all_agree {
            let mut chosen = repeats.into_iter().max_by_key(|repeat| {
                let fails = repeat.exit_code(strict) == 1;
                (fails, repeat.verdict == Verdict::Error)
            })?;
            if verdicts.iter().any(|&verdict| verdict != chosen.verdict) {
                chosen.detail += &format!("\n{summary}");
            }
            return Some(chosen);
        }
        // The detail should show what went wrong, and a `fixed` has nothing of that.
        repeats.retain(|repeat| repeat.verdict != Verdict::Error);
        let worst = repeats
            .into_iter()
            .max_by_key(|repeat| (repeat.verdict != Verdict::Fixed, repeat.verdict))?;
        let detail = format!("{summary}\n{}", worst.detail);
        Some(Self::new(Verdict::Flaky, detail))
    }
}

/// Judges an outcome by the list. `names` are those by which the list may know the scenario, and
/// `tested` are the releases that its nodes ran.
pub fn judge(
    outcome: &Outcome,
    names: &[String],
    tested: &[&Release],
    known: &KnownBugs,
) -> Judgement {
    let listed: Vec<_> = tested
        .iter()
        .flat_map(|release| known.listed(names, release.version))
        .collect();
    let first_listed = listed.first().map(|symptom| symptom.bug.clone());
    match outcome {
        Outcome::NotClaimed(reason) => Judgement::new(Verdict::Skip, reason),
        Outcome::CouldNotTell(reason) => Judgement::new(Verdict::Error, reason),
        // The list does not say in which role a bug is, so a mix that works proves no fix.
        Outcome::Right if listed.is_empty() || tested.len() > 1 => {
            Judgement::new(Verdict::Pass, "")
        }
        Outcome::Right => {
            let list_is_stale = tested.iter().all(|release| known.was_checked_on(release));
            let detail = if list_is_stale {
                "the behaviour is right, yet the known-bugs list says \
                 that it was checked here; correct the range"
            } else {
                "the behaviour is right, so this Salt no longer has the listed bug"
            };
            Judgement {
                bug: first_listed,
                list_is_stale,
                ..Judgement::new(Verdict::Fixed, detail)
            }
        }
        Outcome::Wrong(wrong) => {
            if let Some(symptom) = listed.iter().find(|symptom| symptom.explains(wrong)) {
                return Judgement {
                    bug: Some(symptom.bug.clone()),
                    ..Judgement::new(Verdict::Known, wrong)
                };
            }
            let mut detail = wrong.to_string();
            if let Some(bug) = first_listed {
                detail += &format!("\nA bug is listed here, but with another signature: {bug}");
            }
            Judgement::new(Verdict::Fail, detail)
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::{Verdict::*, *};

    #[rstest]
    #[case(&[Pass, Pass], false, Pass)]
    #[case(&[Pass, Fail, Pass], false, Flaky)]
    #[case(&[Known, Fixed], false, Flaky)]
    #[case(&[Error, Pass], false, Error)]
    #[case(&[Pass, Error, Fail], false, Flaky)]
    #[case(&[Fail, Error], false, Fail)]
    #[case(&[Error, Known], false, Error)]
    #[case(&[Known, Error], true, Known)]
    fn repeats_must_agree(
        #[case] repeats: &[Verdict],
        #[case] strict: bool,
        #[case] verdict: Verdict,
    ) {
        let repeats = repeats
            .iter()
            .map(|&verdict| Judgement::new(verdict, ""))
            .collect();
        assert_eq!(
            Judgement::of_repeats(repeats, strict).unwrap().verdict,
            verdict
        );
    }
}
