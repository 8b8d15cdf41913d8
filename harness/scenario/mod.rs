//! The one scenario model, whether written in Rust or as a file, and how its outcome is judged.
//!
//! A [`Catalog`] holds the scenarios of a program, and `select` picks those that a call names.
//! Running a [`Scenario`] on a lab gives an [`Outcome`]: what happened. [`judge`] then sets that
//! against the `known_bugs` and gives a [`Verdict`]: what it means for this release. The `run`
//! layer above decides when, and on which releases, all this is done.

mod bug_lists;
mod catalog;
mod comparable;
mod definition;
mod effects;
pub mod file;
mod known_bugs;
pub(crate) mod manual;
mod naming;
mod observation;
mod outcome;
mod redact;
mod registration;
mod reproduction;
mod select;
mod snapshots;
mod steps;
mod verdict;

pub use bug_lists::BugLists;
pub use catalog::Catalog;
pub use definition::{Body, Scenario};
pub use effects::{Effects, Fact, FactKind, Fields};
pub use known_bugs::{KnownBugs, Symptom};
pub(crate) use naming::covers;
pub use observation::Observation;
pub use outcome::{Outcome, StepOutput, Wrong};
pub use registration::Registration;
pub use reproduction::Reproduction;
pub use snapshots::own_snapshot_name;
pub use steps::sequence::FailedStep;
pub use verdict::{Judgement, Verdict, judge};
