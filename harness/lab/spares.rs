//! The labs that `--watch` starts ahead of the next save. Each is used once, and is fresh until then.
//!
//! `plan/spare.rs` decides which labs can wait, and which edits they can be brought up to. Of any
//! other lab, only the containers are started ahead.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::containers::NewContainers;
use super::running::Lab;
use crate::engine::{Agent, Request};
use crate::error::Result;
use crate::plan::LabPlan;
use crate::release::SpareOverlay;
use crate::shell::Script;
use crate::threads::{in_parallel, lock};

/// After an hour, a minion updates its mine by itself.
const LONGEST_WAIT: Duration = Duration::from_secs(30 * 60);
const MOST_USED: usize = 2;

#[derive(Default)]
pub struct SpareLabs {
    /// Each with the time at which it was up.
    waiting: Mutex<Vec<(Lab, Instant)>>,
    /// Each with the plan that they were started for.
    containers: Mutex<Vec<(NewContainers, LabPlan)>>,
    /// The code that those containers have mounted, if a checkout is being edited.
    overlay: Mutex<Option<Arc<SpareOverlay>>>,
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
            lab.check_intact()?;
            lab.forget_events()
        };
        // Whatever has happened to a lab while it waited, a new one gives the true verdict.
        let is_fit = lab.dead_daemons().is_empty() && get_ready().is_ok();
        is_fit.then_some(lab)
    }

    pub(super) fn add_containers(&self, plan: LabPlan, containers: NewContainers) {
        lock(&self.containers).push((containers, plan));
    }

    pub(super) fn take_containers(&self, wanted: &LabPlan) -> Option<NewContainers> {
        let mut waiting = lock(&self.containers);
        let at = waiting
            .iter()
            .position(|(_, plan)| plan.has_containers_of(wanted))?;
        let (containers, _) = waiting.remove(at);
        drop(waiting);
        // They may have been removed from outside while they waited.
        let answers = |agent: &Agent| agent.run(&Request::new(":"), b"").is_ok();
        tracing::info!(
            "using the containers of {}, which were started ahead",
            containers.lab
        );
        containers.agents.iter().all(answers).then_some(containers)
    }

    pub fn overlay(&self) -> Option<Arc<SpareOverlay>> {
        lock(&self.overlay).clone()
    }

    pub fn set_overlay(&self, overlay: SpareOverlay) {
        *lock(&self.overlay) = Some(Arc::new(overlay));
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
        in_parallel(std::mem::take(&mut *lock(&self.containers)), drop);
        lock(&self.overlay).take();
    }
}
