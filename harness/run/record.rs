//! The result of one scenario on one release, as `results.json` stores it.
//!
//! `trial.rs` fills in a [`Record`], and every report is made from records alone. The field names
//! are a released file format, described in `docs/reports.md`: a field may be added, with a
//! default, but none may be renamed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lab::Series;
use crate::plan::NodeSketch;
use crate::release::Role;
use crate::scenario::{Judgement, Reproduction, StepOutput, Verdict, manual};

/// The result of one trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub scenario: String,
    /// The release as the call named it, such as `3008.6` or `3008.6+minion=3006.9`.
    pub salt: String,
    /// The roles that had another release than the one under test.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<Role, String>,
    #[serde(flatten)]
    pub judgement: Judgement,
    #[serde(default)]
    pub seconds: f64,
    /// The behaviour that the scenario states.
    #[serde(default)]
    pub rule: String,
    /// The page of Salt's manual that promises it, as a path below `doc/`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doc: Option<String>,
    /// The version of the release's Python. It is absent if the release could not be installed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub python: Option<String>,
    /// The dependencies that could not be installed in the versions that the release pins.
    #[serde(default)]
    pub relaxed_pins: Vec<String>,
    /// The image that the nodes were built on.
    #[serde(default)]
    pub base: String,
    #[serde(default)]
    pub seed: u64,
    /// The command that runs this trial again.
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
    /// What its `steady` steps measured.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<Series>,
    /// The folder with the transcript and the logs, relative to the run's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// Whether this is a gate's base, and the result was kept from an earlier run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_earlier_run: bool,
    /// The names of the labs that `--keep` left running.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept_labs: Vec<String>,
    /// What a Rust scenario saw, if that was wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<String>,
    /// The step at which a scenario file failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_step: Option<FailedStep>,
    /// The output of every step. Only `compare` records it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<StepOutput>,
    /// What `issue` needs of a scenario that went wrong. It is not stored.
    #[serde(skip)]
    pub reproduction: Option<Reproduction>,
}

/// A step of a scenario file that did not meet its expectation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedStep {
    /// The number of the step, counted from 1 and without those of `setup`.
    pub number: usize,
    /// What the step printed or found.
    pub came: String,
    /// The part of `came` that an expectation names as wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub culprit: Option<String>,
}

impl Record {
    /// Returns the scenario and the release, which are the record's row and column in a report.
    pub fn cell(&self) -> (&str, &str) {
        (&self.scenario, &self.salt)
    }

    /// Returns the suite of a scenario. An area, as in `SUITE::AREA::FILE::CHECK`, counts as a suite
    /// of its own. Files that have no `checks`, and were run by their path, count as one.
    pub fn suite_of(scenario: &str) -> &str {
        if let Some((end, _)) = scenario.match_indices("::").nth(1)
            && scenario[end + 2..].contains("::")
        {
            return &scenario[..end];
        }
        scenario
            .split_once("::")
            .map_or("files", |(suite, _)| suite)
    }

    /// Returns the address of the manual's page that promises the rule.
    pub fn manual(&self) -> Option<String> {
        manual::address_of(self.doc.as_ref()?)
    }

    /// Says whether the scenario did not run because its release could not be installed.
    pub fn was_not_installed(&self) -> bool {
        self.python.is_none() && self.judgement.verdict == Verdict::Error
    }
}
