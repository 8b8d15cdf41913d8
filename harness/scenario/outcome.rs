//! What happened when a scenario ran, before it is judged.
//!
//! An outcome is the same whichever bugs are listed. `verdict` brings the two together.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use similar::TextDiff;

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
#[derive(Clone, Debug, Serialize, Deserialize)]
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
}
