//! Idle labs, which a later scenario with an equal plan may take over.

use std::collections::BTreeMap;
use std::sync::Mutex;

use jiff::Timestamp;

use super::running::Lab;
use crate::plan::LabPlan;
use crate::threads::lock;

/// An idle lab still holds its memory, so only a few are kept.
const MAX_IDLE_LABS: usize = 3;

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

/// A lab is here only while no scenario uses it. Those that are left are removed with this.
#[derive(Default)]
pub struct SharedLabs(Mutex<Vec<IdleLab>>);

impl SharedLabs {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// Takes a lab that has this plan, and a history that suits the scenario.
    pub(super) fn take(
        &self,
        plan: &LabPlan,
        suits: impl Fn(Option<&History>) -> bool,
    ) -> Option<IdleLab> {
        let mut idle = lock(&self.0);
        let found = idle
            .iter()
            .position(|it| suits(it.history.as_ref()) && it.lab.plan() == plan)?;
        Some(idle.remove(found))
    }

    pub(super) fn put(&self, lab: IdleLab) {
        let mut idle = lock(&self.0);
        idle.push(lab);
        let oldest = (idle.len() > MAX_IDLE_LABS).then(|| idle.remove(0));
        // Removing a lab takes a while, and other scenarios should not wait for the lock meanwhile.
        drop(idle);
        drop(oldest);
    }
}
