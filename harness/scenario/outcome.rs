//! What happened when a scenario ran, before it is judged.
//!
//! An outcome is the same whichever bugs are listed. `verdict` brings the two together.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use similar::TextDiff;

use super::effects::Effects;
use crate::salt::{Secrets, private_fingerprint};

/// How one run of a scenario ended.
pub enum Outcome {
    Right,
    Wrong(Wrong),
    /// The release, or the pairing of releases, does not claim to do this, for the reason given.
    NotClaimed(String),
    /// Something other than the behaviour under test failed.
    CouldNotTell(String),
}

/// How Salt's behaviour differed from the right one.
pub enum Wrong {
    /// A Rust scenario saw something other than its snapshot, or has no snapshot yet.
    Observation {
        expected: Option<String>,
        seen: String,
        notes: String,
    },
    /// A step of a file failed. `number` counts from 1, `came` is all that Salt said, and `report`
    /// is for people.
    Step {
        number: usize,
        came: String,
        /// The part of that which an expectation names as wrong.
        culprit: Option<String>,
        report: String,
        /// What the report says was expected, and what it says came.
        halves: [String; 2],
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

/// What one step printed, or what a Rust scenario observed, in a form that two runs can be compared
/// by.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StepOutput {
    /// The step, or the rule of the Rust scenario.
    pub of: String,
    pub output: String,
    /// Whether this cannot show two releases to be the same, because the repeats did not all print
    /// it or because the step could not be judged.
    #[serde(
        default,
        rename = "unsteady",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_unsteady: bool,
    /// The expectations that did not hold, a line each.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unmet: String,
    /// What an `apply` did. Where both releases have this, it is compared in place of `output`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Effects>,
    /// If pillar values have been masked, a fingerprint of `output` as it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmasked: Option<String>,
}

impl StepOutput {
    pub fn has_output_of(&self, other: &Self) -> bool {
        match (&self.unmasked, &other.unmasked) {
            (Some(own), Some(other)) => own == other,
            _ => self.output == other.output,
        }
    }

    pub fn mask(&mut self, secrets: &Secrets) {
        self.unmasked = Some(private_fingerprint([&self.output]));
        self.output = secrets.mask(&self.output);
        self.unmet = secrets.mask(&self.unmet);
        for fact in self.effects.iter_mut().flat_map(|it| &mut it.facts) {
            fact.mask(secrets);
        }
    }

    /// Notes what is not as in an earlier repeat on the same release. `compare` cannot take a
    /// difference in that for a difference between the releases.
    pub fn mark_unsteady(&mut self, earlier: &Self) {
        self.is_unsteady |= earlier.is_unsteady;
        match (&mut self.effects, &earlier.effects) {
            (Some(effects), Some(earlier)) => effects.mark_unsteady(earlier),
            _ => self.is_unsteady |= !self.has_output_of(earlier),
        }
    }
}
