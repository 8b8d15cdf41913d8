//! The labs that `--watch` starts ahead of the next save. Each is used once, and is fresh until then.
//!
//! `plan/spare.rs` decides which labs can wait, and which edits they can be brought up to.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::running::Lab;
use crate::error::Result;
use crate::plan::LabPlan;
use crate::shell::Script;
use crate::threads::{in_parallel, lock};

/// After an hour, a minion updates its mine by itself.
const LONGEST_WAIT: Duration = Duration::from_secs(30 * 60);
const MOST_USED: usize = 2;

#[derive(Default)]
pub struct SpareLabs {
    /// Each with the time at which it was up.
    waiting: Mutex<Vec<(Lab, Instant)>>,
    /// Those that have been used, and whose removal need not hold up a verdict.
    used: Mutex<Vec<Lab>>,
}

impl SpareLabs {
    pub(super) fn add(&self, lab: Lab) {
        lab.note("(this lab was started ahead of the save)\n");
        lock(&self.waiting).push((lab, Instant::now()));
    }

    /// A lab that is as a new one of this plan would be, if there is one.
    pub(super) fn take(&self, plan: &LabPlan) -> Option<Lab> {
        let mut waiting = lock(&self.waiting);
        let (at, edits) = waiting.iter().enumerate().find_map(|(at, (lab, since))| {
            Some((at, lab.first_plan().edits_for(plan)?)).filter(|_| since.elapsed() < LONGEST_WAIT)
        })?;
        let (lab, _) = waiting.remove(at);
        drop(waiting);

        let get_ready = || -> Result<()> {
            for (node, path, file) in edits {
                let script = Script::with_args(r#"cat >"$1""#, [path]);
                lab.0.nodes.machines[node].feed("write an edited file", &script, &file.content)?;
            }
            lab.forget_events()
        };
        // Whatever has happened to a lab while it waited, a new one gives the true verdict.
        let is_fit = lab.dead_daemons().is_empty() && get_ready().is_ok();
        is_fit.then_some(lab)
    }

    pub(super) fn remove_later(&self, lab: Lab) {
        let mut used = lock(&self.used);
        // In a long run, they would pile up.
        if used.len() < MOST_USED {
            used.push(lab);
        }
    }

    /// Removes every lab, whether it was used or not.
    pub fn clear(&self) {
        let mut labs = std::mem::take(&mut *lock(&self.used));
        labs.extend(lock(&self.waiting).drain(..).map(|(lab, _)| lab));
        in_parallel(labs, drop);
    }
}
