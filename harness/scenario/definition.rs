//! What a scenario is, and how running it gives an outcome.
//!
//! The layers above treat a Rust function and a file alike, through [`Scenario`]. This is also
//! where an error or a panic becomes "could not tell", so that neither is ever counted against
//! Salt.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::file::ScenarioFile;
use super::naming::with_check;
use super::observation::Observation;
use super::outcome::{Outcome, StepOutput, Wrong};
use crate::error::{Error, ErrorKind, Result};
use crate::fingerprint::fingerprint;
use crate::lab::Salt;

/// One statement of what Salt should do, with the means to check it.
#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    /// The right behaviour, in a sentence.
    pub rule: String,
    /// The page of Salt's manual that promises it.
    pub doc: Option<String>,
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
    /// A file, and the place of the scenario among its `checks`.
    File(Arc<ScenarioFile>, usize),
}

impl Scenario {
    /// The scenarios of a file that goes by this name, and that `selector` stands for.
    pub fn all_in(file: ScenarioFile, name: &str, selector: &str) -> Vec<Self> {
        let file = Arc::new(file);
        let mut scenarios = Vec::new();
        for (index, check) in file.checks.iter().enumerate() {
            let check_name = check.name.as_deref();
            let rule = check.title.clone();
            scenarios.push(Self {
                name: with_check(name, check_name),
                rule: rule.unwrap_or_else(|| with_check(&file.name(), check_name)),
                doc: check.doc.clone(),
                selector: with_check(selector, check_name),
                family: file.path.clone(),
                body: Body::File(file.clone(), index),
            });
        }
        scenarios
    }

    /// The scenario's key below `checks`, if it is one of a file's checks.
    pub fn check_name(&self) -> Option<&str> {
        match &self.body {
            Body::Rust { .. } => None,
            Body::File(file, check) => file.checks[*check].name.as_deref(),
        }
    }

    /// `compare` looks only at the verdict of such a check. Its `expect` states the whole promise,
    /// and what else its steps print, such as a new key or a temporary name, differs in every run.
    pub fn is_built_in_check(&self) -> bool {
        matches!(&self.body, Body::File(file, _) if file.is_built_in) && self.check_name().is_some()
    }

    /// Runs the scenario once. With `outputs` to fill, a file goes on past a step that fails, so
    /// that every step can be compared.
    pub fn run(&self, salt: &Salt, outputs: Option<&mut Vec<StepOutput>>) -> Outcome {
        match self.run_and_check_labs(salt, outputs) {
            Ok(None) => Outcome::Right,
            Ok(Some(wrong)) => match salt.unsupported_pairing() {
                Some(reason) => not_claimed(reason, &wrong.to_string()),
                None => Outcome::Wrong(wrong),
            },
            Err(error) => match error.kind() {
                ErrorKind::MissingFeature => Outcome::NotClaimed(error.to_string()),
                ErrorKind::Salt => match salt.broken_pairing() {
                    Some(reason) => not_claimed(reason, &error.to_string()),
                    None => Outcome::CouldNotTell(error.to_string()),
                },
                ErrorKind::Caller | ErrorKind::Machine => Outcome::CouldNotTell(error.to_string()),
            },
        }
    }

    /// Gives what was wrong, if anything, provided that the labs were fit to show it.
    fn run_and_check_labs(
        &self,
        salt: &Salt,
        outputs: Option<&mut Vec<StepOutput>>,
    ) -> Result<Option<Wrong>> {
        let Ok(result) = catch_unwind(AssertUnwindSafe(|| self.look_for_wrong(salt, outputs)))
        else {
            return Err(Error::machine(
                "the scenario panicked; its message is above",
            ));
        };
        let wrong = result?;
        salt.check_intact()?;
        if wrong.is_none() {
            // A pass may rest on an event that was not seen, which proves nothing if the record of
            // events has a gap.
            salt.check_all_absences_proved()?;
        }
        Ok(wrong)
    }

    /// Names the scenarios with which this one may share labs. Those in Rust share within their
    /// suite, and the checks of a file with each other.
    pub fn batch(&self) -> &str {
        match &self.body {
            Body::Rust { .. } => self.name.split("::").next().unwrap_or_default(),
            Body::File(file, _) => &file.path,
        }
    }

    /// The names of a file's nodes. Those of a Rust scenario are not known before it runs.
    pub fn node_names(&self) -> Vec<String> {
        match &self.body {
            Body::Rust { .. } => Vec::new(),
            Body::File(file, _) => file.node_names(),
        }
    }

    /// A guess at the running time, good enough to begin the long scenarios first.
    pub fn likely_length(&self) -> Duration {
        match &self.body {
            Body::Rust { .. } => Duration::from_secs(6),
            Body::File(file, check) => file.likely_length(&file.checks[*check]),
        }
    }

    /// Tells `--resume` whether a result still holds. It changes with a file and its data, or with
    /// a Rust scenario's rule and snapshot.
    pub fn fingerprint(&self) -> String {
        match &self.body {
            Body::File(file, _) => file.fingerprint().to_owned(),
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
            Body::File(file, check) => file.run(&file.checks[*check], salt, outputs),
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
                        ..StepOutput::default()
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

/// The outcome for a pairing of releases that Salt does not support, with what was seen of it.
fn not_claimed(reason: String, seen: &str) -> Outcome {
    if seen.contains(&reason) {
        Outcome::NotClaimed(reason)
    } else {
        Outcome::NotClaimed(format!("{reason}\n{seen}"))
    }
}
