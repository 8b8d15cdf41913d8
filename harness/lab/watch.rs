//! Waiting for events, and proving that one did not come.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Daemon, Lab};
use crate::error::{Error, Result};
use crate::salt::{Bus, glob};
use crate::threads::lock;
use crate::wait::poll;

pub(super) struct Listener {
    pub bus: Bus,
    /// How many of the bus's events came before the scenario began.
    before_scenario: usize,
    gaps_before_scenario: usize,
    /// The globs that were looked for and not found, while an earlier gap may have hidden a match.
    unproved_absences: BTreeSet<String>,
}

impl Lab {
    /// The tags that match a glob, of all events on a master's bus since the scenario began.
    /// Waits up to `within` for there to be one.
    ///
    /// Once the master has restarted, an event may have passed unseen. A scenario that then finds
    /// none, and never one later, cannot pass: it gives `error`.
    pub fn events(&self, node: &str, tag: &str, within: Duration) -> Result<Vec<String>> {
        let (index, pattern) = (self.index(node)?, glob(tag)?);
        let gaps_before = self.with_listener(index, |listener| {
            listener.bus.catch_up().map(|_| listener.bus.gaps)
        })?;
        let look = || {
            let mut tags = self.tags_of_scenario(node)?;
            tags.retain(|tag| pattern.is_match(tag));
            Ok((!tags.is_empty()).then_some(tags))
        };
        let mut found = poll(within, look)?;
        if found.is_none() {
            // What the bus has sent may still be on its way here.
            self.with_listener(index, |listener| listener.bus.flush())?;
            found = look()?;
        }
        self.note(&format!(
            "{node}: events that match {tag}: {:?}\n",
            found.as_deref().unwrap_or_default()
        ));
        self.with_listener(index, |listener| {
            if let Some(found) = found {
                listener.unproved_absences.remove(tag);
                return Ok(found);
            }
            if !listener.bus.catch_up()? || listener.bus.gaps != gaps_before {
                return Err(Error::salt(format!(
                    "the event bus of {node} was down, so an event may have gone unseen"
                )));
            }
            if listener.bus.gaps != listener.gaps_before_scenario {
                listener.unproved_absences.insert(tag.to_owned());
            }
            Ok(Vec::new())
        })
    }

    /// Fails if an event with this tag was not found, and may have been missed.
    pub(crate) fn check_absence_proved(&self, node: &str, tag: &str) -> Result<()> {
        if !self.with_listener(self.index(node)?, |listener| {
            Ok(listener.unproved_absences.contains(tag))
        })? {
            return Ok(());
        }
        Err(Error::control(format!(
            "the event bus of {node} was down earlier in the scenario, so an event that matches {tag} may have gone \
             unseen; look for it before the restart"
        )))
    }

    /// The same for all that the scenario has looked for.
    pub(super) fn check_absences_proved(&self) -> Result<()> {
        let first_of = |(&node, listener): (&usize, &Listener)| {
            Some((node, listener.unproved_absences.first()?.clone()))
        };
        let unproved = lock(&self.0.listeners).iter().find_map(first_of);
        unproved.map_or(Ok(()), |(node, tag)| {
            self.check_absence_proved(&self.0.machines[node].name, &tag)
        })
    }

    /// Looks until `holds` or the time is up, and says which.
    pub fn wait_until(
        &self,
        within: Duration,
        mut holds: impl FnMut() -> Result<bool>,
    ) -> Result<bool> {
        Ok(poll(within, || Ok(holds()?.then_some(())))?.is_some())
    }

    pub(crate) fn tags_of_scenario(&self, node: &str) -> Result<Vec<String>> {
        let own_jobs = lock(&self.0.own_jobs).clone();
        self.with_listener(self.index(node)?, |listener| {
            listener.bus.catch_up()?;
            let tags = listener.bus.tags[listener.before_scenario..].iter();
            Ok(tags
                .filter(|tag| !own_jobs.iter().any(|job| tag.contains(job)))
                .cloned()
                .collect())
        })
    }

    pub(super) fn listen_on(&self, index: usize) -> Result<()> {
        let node = &self.0.plan.nodes()[index];
        let source = node
            .daemons()
            .next()
            .filter(|&daemon| daemon == Daemon::Master || node.watch_minion_bus);
        if let Some(daemon) = source {
            let bus = Bus::listen(
                &self.0.machines[index],
                &self.0.plan.identity((index, daemon)).bus_address(),
            )?;
            let listener = Listener {
                bus,
                before_scenario: 0,
                gaps_before_scenario: 0,
                unproved_absences: BTreeSet::new(),
            };
            lock(&self.0.listeners).insert(index, listener);
        }
        Ok(())
    }

    pub(super) fn forget_events(&self) -> Result<()> {
        for listener in lock(&self.0.listeners).values_mut() {
            listener.bus.catch_up()?;
            listener.before_scenario = listener.bus.tags.len();
            listener.gaps_before_scenario = listener.bus.gaps;
            listener.unproved_absences.clear();
        }
        Ok(())
    }

    pub(super) fn with_listener<T>(
        &self,
        node: usize,
        look: impl FnOnce(&mut Listener) -> Result<T>,
    ) -> Result<T> {
        let no_bus = || {
            Error::caller(format!(
                "the node `{}` has no master, and so no bus to watch",
                self.0.machines[node].name
            ))
        };
        look(lock(&self.0.listeners).get_mut(&node).ok_or_else(no_bus)?)
    }
}
