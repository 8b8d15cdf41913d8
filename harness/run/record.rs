//! One scenario on one release, as `results.json` has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lab::NodeSketch;
use crate::release::Role;
use crate::scenario::{Judgement, StepOutput, Verdict};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub scenario: String,
    pub salt: String,
    /// The roles that had another release than the one under test.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<Role, String>,
    #[serde(flatten)]
    pub judgement: Judgement,
    #[serde(default)]
    pub seconds: f64,
    #[serde(default)]
    pub rule: String,
    /// Absent if the release could not be installed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub python: Option<String>,
    #[serde(default)]
    pub relaxed_pins: Vec<String>,
    #[serde(default)]
    pub base: String,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub rerun: String,
    /// A fingerprint of the scenario, the code under test, the flags and the listed bugs.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub inputs: String,
    /// For unreleased code, a fingerprint of it that is the same on every machine.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
    /// The nodes of the scenario's first lab.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub topology: Vec<NodeSketch>,
    /// Relative to the run's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept_labs: Vec<String>,
    /// What a Rust scenario saw, if that was wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_step: Option<FailedStep>,
    /// Only from `compare`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<StepOutput>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedStep {
    pub number: usize,
    pub came: String,
    /// The part of that which an expectation names as wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub culprit: Option<String>,
}

impl Record {
    /// Its place in the matrix.
    pub fn cell(&self) -> (&str, &str) {
        (&self.scenario, &self.salt)
    }

    /// Files that were run by their path count as one suite.
    pub fn suite_of(scenario: &str) -> &str {
        scenario
            .split_once("::")
            .map_or("files", |(suite, _)| suite)
    }

    pub fn was_not_installed(&self) -> bool {
        self.python.is_none() && self.judgement.verdict == Verdict::Error
    }
}
