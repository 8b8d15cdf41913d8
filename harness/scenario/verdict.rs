//! From what happened, and what was known, to a verdict.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use similar::TextDiff;

use super::KnownBugs;
use crate::release::Release;

pub enum Outcome {
    Right,
    Wrong(Wrong),
    NotClaimed(String),
    CouldNotTell(String),
}

pub enum Wrong {
    Observation {
        expected: Option<String>,
        seen: String,
        notes: String,
    },
    /// `number` counts from 1. `came` is all that Salt said, and `report` is for people.
    Step {
        number: usize,
        came: String,
        /// The part of that which an expectation names as wrong.
        culprit: Option<String>,
        report: String,
    },
}

impl Display for Wrong {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { report, .. } => formatter.write_str(report),
            Self::Observation {
                expected,
                seen,
                notes,
            } => {
                let expected = format!(
                    "{}\n",
                    expected
                        .as_deref()
                        .unwrap_or("(no snapshot has been written)")
                );
                let seen = format!("{seen}\n");
                let diff = TextDiff::from_lines(&expected, &seen);
                let lines: String = diff
                    .iter_all_changes()
                    .map(|change| format!("{} {change}", change.tag()))
                    .collect();
                formatter.write_str(format!("- right, + seen\n{lines}{notes}").trim_end())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Known,
    Skip,
    Fixed,
    Error,
    Flaky,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The listed bug that the verdict speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bug: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// A `fixed` on a release for which the list claims to be exact.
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

    pub fn exit_code(&self, strict: bool) -> u8 {
        match self.verdict {
            Verdict::Pass | Verdict::Skip => 0,
            Verdict::Known => strict.into(),
            Verdict::Fixed => self.list_is_stale.into(),
            Verdict::Fail | Verdict::Flaky => 1,
            Verdict::Error => 125,
        }
    }

    /// One judgement for repeats. A run that could not tell disagrees with nothing. It spoils the rest, unless they fail.
    pub fn of_repeats(mut repeats: Vec<Self>, strict: bool) -> Option<Self> {
        let verdicts: Vec<_> = repeats.iter().map(|repeat| repeat.verdict).collect();
        let told = || {
            verdicts
                .iter()
                .filter(|&&verdict| verdict != Verdict::Error)
        };
        let account = format!(
            "the repeats gave {}",
            Vec::from_iter(verdicts.iter().map(Verdict::to_string)).join(", ")
        );
        if told().min() == told().max() {
            let rank = |repeat: &Self| {
                (
                    repeat.exit_code(strict) == 1,
                    repeat.verdict == Verdict::Error,
                )
            };
            let mut chosen = repeats.into_iter().max_by_key(rank)?;
            if verdicts.iter().any(|&verdict| verdict != chosen.verdict) {
                chosen.detail += &format!("\n{account}");
            }
            return Some(chosen);
        }
        repeats.retain(|repeat| repeat.verdict != Verdict::Error);
        let worst = repeats
            .into_iter()
            .max_by_key(|repeat| (repeat.verdict != Verdict::Fixed, repeat.verdict))?;
        Some(Self::new(
            Verdict::Flaky,
            format!("{account}\n{}", worst.detail),
        ))
    }
}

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
                "the behaviour is right, yet the known-bugs list says that it was checked here; correct the range"
            } else {
                "the behaviour is right, so this Salt no longer has the listed bug"
            };
            Judgement {
                bug: first_listed,
                list_is_stale,
                ..Judgement::new(Verdict::Fixed, detail)
            }
        }
        Outcome::Wrong(wrong) => match (
            listed.iter().find(|symptom| symptom.explains(wrong)),
            first_listed,
        ) {
            (Some(symptom), _) => Judgement {
                bug: Some(symptom.bug.clone()),
                ..Judgement::new(Verdict::Known, wrong)
            },
            (None, Some(bug)) => Judgement::new(
                Verdict::Fail,
                format!("{wrong}\nA bug is listed here, but with another signature: {bug}"),
            ),
            (None, None) => Judgement::new(Verdict::Fail, wrong),
        },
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
