//! Idle labs, which a later scenario with an equal plan may take over.

use std::sync::Mutex;

use super::running::Lab;
use crate::plan::LabPlan;
use crate::threads::lock;

/// An idle lab still holds its memory, so only a few are kept.
const MAX_IDLE_LABS: usize = 3;

/// A lab is here only while no scenario uses it. Those that are left are removed with this.
#[derive(Default)]
pub struct SharedLabs(Mutex<Vec<Lab>>);

impl SharedLabs {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(super) fn take(&self, plan: &LabPlan) -> Option<Lab> {
        let mut idle = lock(&self.0);
        let found = idle.iter().position(|lab| lab.plan() == plan)?;
        Some(idle.remove(found))
    }

    pub(super) fn put(&self, lab: Lab) {
        let mut idle = lock(&self.0);
        idle.push(lab);
        let oldest = (idle.len() > MAX_IDLE_LABS).then(|| idle.remove(0));
        // Removing a lab takes a while, and other scenarios should not wait for the lock meanwhile.
        drop(idle);
        drop(oldest);
    }
}
