//! Finds objects by their labels, and removes those that are no longer wanted.
//!
//! This covers what no destructor does: the leftovers of a killed run, this process's objects on a
//! signal or at exit, and a kept lab. `owner` says what the labels mean.

use super::connection::Engine;
use super::owner::{Labels, has_ended, is_abandoned, label, this_process};
use super::scratch;
use crate::error::Result;
use crate::progress::note;
use crate::threads::in_parallel;

pub(super) const CLEAN_ADVICE: &str = "Run `salt-assay clean` to remove what is left.";

/// What to do with the labs that this process made in order to keep them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeptLabs {
    Leave,
    Remove,
}

impl Engine {
    /// Removes what killed runs have left, and the kept labs that have expired.
    pub fn sweep(&self) -> Result<()> {
        tracing::info!("sweeping away what earlier runs have left");
        scratch::remove_where(has_ended);
        self.remove_containers(is_abandoned)?;
        // An empty network harms no run, so one that cannot be removed must not stop this one.
        if let Err(error) = self.remove_abandoned_networks() {
            tracing::info!("{error}");
        }
        self.remove_unfinished_volumes(is_abandoned)
    }

    /// Docker can lose count of a network's containers, and then refuses to remove the network
    /// (moby/moby#42119).
    pub fn remove_abandoned_networks(&self) -> Result<()> {
        self.remove_networks(is_abandoned)
    }

    /// Removes the containers, networks and shared folders whose labels match, and counts the containers.
    ///
    /// A failure to remove one of them does not spare the others.
    pub fn remove_labs(&self, matches: impl Fn(&Labels) -> bool) -> Result<usize> {
        let (count, networks) = (
            self.remove_containers(&matches),
            self.remove_networks(&matches),
        );
        let folders =
            self.remove_unfinished_volumes(|it| it.contains_key(label::LAB) && matches(it));
        networks.and(folders).and(count)
    }

    fn remove_containers(&self, matches: impl Fn(&Labels) -> bool) -> Result<usize> {
        let mut containers = self.containers()?;
        containers.retain(|(_, labels)| matches(labels));
        let removals = in_parallel(&containers, |(id, _)| self.remove_container(id));
        removals.into_iter().collect::<Result<()>>()?;
        Ok(containers.len())
    }

    fn remove_networks(&self, matches: impl Fn(&Labels) -> bool) -> Result<()> {
        let mut networks = self.networks()?;
        networks.retain(|(_, labels)| matches(labels));
        let removals = in_parallel(&networks, |(id, _)| self.remove_network(id));
        removals.into_iter().collect()
    }

    /// Removes the matching volumes that no record names as finished; see [`label::CONTENT`].
    fn remove_unfinished_volumes(&self, matches: impl Fn(&Labels) -> bool) -> Result<()> {
        let mut candidates = self.volumes()?;
        candidates.retain(|(_, labels)| matches(labels));
        // An owner may have finished its volume and exited just after the first listing. It is
        // known to be gone by now, so a second listing has every record that it made.
        let volumes = self.volumes()?;
        for (name, _) in candidates {
            let is_finished = volumes
                .iter()
                .any(|(_, labels)| labels.get(label::CONTENT) == Some(&name));
            if !is_finished {
                // A volume that is still in use cannot be removed, and waits for the next sweep.
                let _ = self.remove_volume(&name);
            }
        }
        Ok(())
    }

    /// Removes what this process has made. It is about to exit, so a failure is only a warning.
    pub(super) fn remove_own(&self, kept_labs: KeptLabs) {
        let owner = this_process();
        let is_unwanted = |labels: &Labels| {
            let is_own = labels.get(label::OWNER) == Some(&owner);
            let is_kept = labels.contains_key(label::EXPIRES);
            is_own && (!is_kept || kept_labs == KeptLabs::Remove)
        };
        let removal = self
            .remove_labs(is_unwanted)
            .and_then(|_| self.remove_unfinished_volumes(is_unwanted));
        if let Err(error) = removal {
            note(&format!("warning: {error}\n{CLEAN_ADVICE}"));
        }
    }
}
