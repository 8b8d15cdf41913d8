//! What scenarios leave to later ones: idle labs to take over, and word of those that do not start.

use std::collections::BTreeMap;
use std::sync::Mutex;

use jiff::Timestamp;

use super::running::Lab;
use crate::error::Error;
use crate::plan::LabPlan;
use crate::threads::lock;

/// An idle lab still holds its memory, so only a few are kept.
const MAX_IDLE_LABS: usize = 3;
/// A lab that does not start takes minutes to say so, and a file may have a hundred checks. One
/// failure may be bad luck, which should cost only the check that met it.
const MAX_FAILED_STARTS: usize = 2;

/// What has been done in a lab that the checks of one file share.
#[derive(Clone)]
pub struct History {
    /// The fingerprint of the file whose `setup` has been performed there.
    pub file: String,
    pub began: Timestamp,
    /// The values that the `setup` saved.
    pub saved: BTreeMap<String, String>,
    /// The names of the checks that have run there, in order.
    pub checks: Vec<String>,
}

pub(super) struct IdleLab {
    pub lab: Lab,
    /// This is `None` for a lab that Rust scenarios share.
    pub history: Option<History>,
}

/// A lab that did not start for a check, or in which the file's `setup` did not hold.
pub(super) struct FailedStart {
    /// The fingerprint of the file.
    pub file: String,
    pub scenario: String,
    pub error: Error,
}

/// Each of these serves one lineup of releases.
#[derive(Default)]
pub struct SharedLabs {
    /// A lab is here only while no scenario uses it. Those that are left are removed with this.
    idle: Mutex<Vec<IdleLab>>,
    failed_starts: Mutex<Vec<FailedStart>>,
}

impl SharedLabs {
    pub fn new() -> Self {
        Self::default()
    }

    pub(super) fn note_failed_start(&self, failure: FailedStart) {
        lock(&self.failed_starts).push(failure);
    }

    pub(super) fn forget_failed_starts(&self, file: &str) {
        lock(&self.failed_starts).retain(|failure| failure.file != file);
    }

    /// Why the file's lab is not worth another try, if it has failed often enough in a row.
    pub(super) fn reason_to_give_up(&self, file: &str) -> Option<Error> {
        let failures = lock(&self.failed_starts);
        let mut of_file = failures.iter().filter(|failure| failure.file == file);
        let last = of_file.nth(MAX_FAILED_STARTS - 1)?;
        Some(last.error.clone().below(&format!(
            "not run, since this file's lab could not be set up {MAX_FAILED_STARTS} times in a \
             row; the logs are with {}",
            last.scenario
        )))
    }

    /// Takes a lab that has this plan, and a history that suits the scenario.
    pub(super) fn take(
        &self,
        plan: &LabPlan,
        suits: impl Fn(Option<&History>) -> bool,
    ) -> Option<IdleLab> {
        let mut idle = lock(&self.idle);
        let found = idle
            .iter()
            .position(|it| suits(it.history.as_ref()) && it.lab.first_plan() == plan)?;
        Some(idle.remove(found))
    }

    pub(super) fn put(&self, lab: IdleLab) {
        let mut idle = lock(&self.idle);
        idle.push(lab);
        let oldest = (idle.len() > MAX_IDLE_LABS).then(|| idle.remove(0));
        // Removing a lab takes a while, and other scenarios should not wait for the lock meanwhile.
        drop(idle);
        drop(oldest);
    }
}
