//! The trait that each kind of step implements.
//!
//! A step has two stages. It is checked when it is read, with no engine, so that a mistake in a
//! file is reported at its place and never passes for one of Salt's. Later it is performed.

use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::checker::Checker;
use super::context::Context;
use super::finding::Finding;
use super::shell::Shell;
use crate::error::Result;
use crate::plan::LabPlan;
use crate::yaml::Problem;

/// A step of one kind that has been checked, and is ready to be performed.
pub trait Action: Sized {
    /// The keys as they are written. One field has the name of the kind's file, and the others are
    /// the keys that may go with it. The doc comments of the fields are what editors show.
    ///
    /// Any other key has been refused before this is read, so it needs no `deny_unknown_fields`.
    type Keys: DeserializeOwned + JsonSchema;

    /// Refuses a step that names what is not there, that could not fail, or that could not hold.
    fn check(keys: Self::Keys, checker: &mut Checker) -> Result<Self, Problem>;

    /// The node that a report names as the place of the step.
    fn node(&self) -> &str;

    /// How long the step keeps looking for what it expects. Zero means that it looks once.
    fn within(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether the lab's daemons and links are the same after the step as before. If not, the next
    /// check of the file gets a new lab.
    fn leaves_lab_as_found(&self) -> bool {
        false
    }

    /// Notes what the step will need to know of the time before it. This is called before the first
    /// step of its scenario.
    fn prepare(&self, _context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Does the step. If Salt does the wrong thing, that is a [`Finding`] with a miss; an error
    /// means that the step could not tell.
    fn perform(&self, context: &mut Context) -> Result<Finding>;

    /// How a person would do the step by hand, on hosts that have Salt's packages.
    fn as_shell(&self, plan: &LabPlan) -> Shell;
}
