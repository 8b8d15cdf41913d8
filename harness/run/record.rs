//! One scenario on one release, as `results.json` has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::release::Role;
use crate::scenario::{Judgement, StepOutput};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub scenario: String,
    pub salt: String,
    /// The roles that had another release than the one under test.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<Role, String>,
    #[serde(flatten)]
    pub judgement: Judgement,
    pub seconds: f64,
    pub rule: String,
    /// Absent if the release could not be installed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub python: Option<String>,
    pub relaxed_pins: Vec<String>,
    pub base: String,
    pub seed: u64,
    pub rerun: String,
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
}

/// A real failure outranks "could not tell".
pub fn exit_code(records: &[Record], strict: bool) -> u8 {
    let codes = || records.iter().map(|record| record.judgement.exit_code(strict));
    codes().find(|&code| code == 1).or(codes().max()).unwrap_or(0)
}
