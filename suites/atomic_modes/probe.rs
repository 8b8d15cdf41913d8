//! The client of `containers/atomic_probe.py`.
//!
//! The probe is started once on a node. It then takes a case per line and answers with what the
//! kernel reports, which is much faster than starting Python for each case.

use salt_assay::Conversation;
use serde::Deserialize;

use super::case::{Attributes, Case};
use crate::support::*;

const PROGRAM: &str = include_str!("../../containers/atomic_probe.py");

#[derive(Deserialize)]
pub struct Report {
    plain_open: File,
    pub before: Option<File>,
    pub writes: Vec<Attempt>,
}

#[derive(Deserialize)]
pub struct Attempt {
    /// `done`, `killed`, or the name of an exception.
    pub ended: String,
    pub target: Option<File>,
    /// How many other files the write left in the folder.
    pub litter: usize,
    /// The digests that the reader saw; `None` where it found no file.
    pub read: Vec<Option<String>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct File {
    #[serde(flatten)]
    pub attributes: Attributes,
    pub digest: String,
}

pub struct Probe(Conversation);

impl Probe {
    pub fn start(salt: &Salt) -> Result<Self> {
        let lab =
            Topology::of([Node::named("box").file("/srv/probe.py", PROGRAM)]).start_shared(salt)?;
        Ok(Self(
            lab.node("box")?
                .sh(format!("exec {SALT_PYTHON} /srv/probe.py"))
                .converse()?,
        ))
    }

    /// Runs one case. If the kernel and the model disagree about the set-up, in which Salt has no
    /// part, that is an error and no violation.
    pub fn carry_out(&mut self, case: &Case) -> Result<Report> {
        let answer = self.0.ask(&json!(case).to_string())?;
        let report: Report = serde_json::from_str(&answer)
            .map_err(|_| Error::control(format!("the probe said: {answer}")))?;
        let set_up = (
            report.plain_open.attributes,
            report.before.as_ref().map(|file| file.attributes),
        );
        if set_up != (case.plain_open(), case.existing) || report.writes.len() != case.writes.len()
        {
            return Err(Error::control(format!(
                "the model disagrees with the kernel about `{case}`: {answer}"
            )));
        }
        Ok(report)
    }
}
