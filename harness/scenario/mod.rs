//! The one scenario model, whether written in Rust or as a file, and how its outcome is judged.

mod bug_lists;
mod catalog;
mod comparable;
pub mod file;
mod known_bugs;
mod observation;
mod redact;
mod registration;
mod snapshots;
mod steps;
mod verdict;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use bug_lists::BugLists;
pub use catalog::Catalog;
pub use known_bugs::KnownBugs;
pub use observation::Observation;
pub use registration::Registration;
pub use steps::sequence::FailedStep;
pub use verdict::{Judgement, Outcome, Verdict, Wrong, judge};

use crate::error::{Error, ErrorKind, Result};
use crate::fingerprint::fingerprint;
use crate::lab::Salt;
use file::ScenarioFile;

#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    pub rule: String,
    /// What to put on a command line to run just this.
    pub selector: String,
    /// Scenarios of one family are likely to share labs, so one shard should have them all.
    pub family: String,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Rust {
        observe: fn(&Salt) -> Result<Observation>,
        /// The name of the snapshot of right behaviour, and its text if it has been written.
        snapshot: (String, Option<String>),
    },
    File(Arc<ScenarioFile>),
}

/// What one step printed, or what a Rust scenario observed, in a form that two runs can be compared by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StepOutput {
    pub of: String,
    pub output: String,
    /// It shows no sameness: the repeats did not all print this, or the step could not be judged.
    #[serde(
        default,
        rename = "unsteady",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_unsteady: bool,
}

impl Scenario {
    /// With `outputs` to fill, a file goes on past a step that fails, so that every step can be compared.
    pub fn run(&self, salt: &Salt, outputs: Option<&mut Vec<StepOutput>>) -> Outcome {
        let wrong = catch_unwind(AssertUnwindSafe(|| self.look_for_wrong(salt, outputs)))
            .unwrap_or_else(|_| {
                Err(Error::machine(
                    "the scenario panicked; its message is above",
                ))
            })
            .and_then(|wrong| salt.check_intact().map(|()| wrong));
        let wrong = wrong.and_then(|wrong| match wrong {
            None => salt.check_absences_proved().map(|()| None),
            wrong => Ok(wrong),
        });
        let unless_excused = |reason: Option<String>, seen: String, outcome| match reason {
            Some(reason) if seen.contains(&reason) => Outcome::NotClaimed(reason),
            Some(reason) => Outcome::NotClaimed(format!("{reason}\n{seen}")),
            None => outcome,
        };
        match wrong {
            Ok(None) => Outcome::Right,
            Ok(Some(wrong)) => unless_excused(
                salt.unsupported_pairing(),
                wrong.to_string(),
                Outcome::Wrong(wrong),
            ),
            Err(error) => match error.kind() {
                ErrorKind::MissingFeature => Outcome::NotClaimed(error.to_string()),
                ErrorKind::Salt => unless_excused(
                    salt.broken_pairing(),
                    error.to_string(),
                    Outcome::CouldNotTell(error.to_string()),
                ),
                ErrorKind::Caller | ErrorKind::Machine => Outcome::CouldNotTell(error.to_string()),
            },
        }
    }

    /// The Rust scenarios of a suite may share labs; a file shares none.
    pub fn batch(&self) -> &str {
        match &self.body {
            Body::Rust { .. } => self.name.split("::").next().unwrap_or_default(),
            Body::File(file) => &file.path,
        }
    }

    /// Those of a Rust scenario are not known before it runs.
    pub fn node_names(&self) -> Vec<String> {
        match &self.body {
            Body::Rust { .. } => Vec::new(),
            Body::File(file) => file.node_names(),
        }
    }

    /// A guess, good enough to begin the long ones first.
    pub fn likely_length(&self) -> Duration {
        match &self.body {
            Body::Rust { .. } => Duration::from_secs(6),
            Body::File(file) => file.likely_length(),
        }
    }

    /// Changes with a file and its data, or with a Rust scenario's rule and snapshot.
    pub fn fingerprint(&self) -> String {
        match &self.body {
            Body::File(file) => file.fingerprint(),
            Body::Rust {
                snapshot: (_, text),
                ..
            } => fingerprint([&self.rule, text.as_deref().unwrap_or_default()]),
        }
    }

    fn look_for_wrong(
        &self,
        salt: &Salt,
        outputs: Option<&mut Vec<StepOutput>>,
    ) -> Result<Option<Wrong>> {
        match &self.body {
            Body::File(file) => file.run(salt, outputs),
            Body::Rust {
                observe,
                snapshot: (_, expected),
            } => {
                let observation = observe(salt)?;
                let (seen, expected) = (observation.text(), expected.clone());
                if let Some(outputs) = outputs {
                    outputs.push(StepOutput {
                        of: self.rule.clone(),
                        output: seen.clone(),
                        is_unsteady: false,
                    });
                }
                let wrong = expected.as_ref() != Some(&seen);
                Ok(wrong.then(|| Wrong::Observation {
                    expected,
                    seen,
                    notes: observation.notes(),
                }))
            }
        }
    }
}
