//! Waiting for events, and proving that one did not come.

use std::time::Duration;

use super::{Daemon, Lab};
use crate::error::{Error, Result};
use crate::salt::{Bus, glob};
use crate::util::{lock, poll};

pub(super) struct Listener {
    pub bus: Bus,
    /// How many of the bus's events came before the scenario began.
    before_scenario: usize,
}

impl Lab {
    /// The tags that match a glob, of all events on a master's bus since the scenario began.
    /// Waits up to `within` for there to be one.
    pub fn events(&self, node: &str, tag: &str, within: Duration) -> Result<Vec<String>> {
        let (index, pattern) = (self.index(node)?, glob(tag)?);
        let gaps_before = self.with_listener(index, |listener| listener.bus.catch_up().map(|_| listener.bus.gaps))?;
        let found = poll(within, || {
            let mut tags = self.tags_of_scenario(node)?;
            tags.retain(|tag| pattern.is_match(tag));
            Ok((!tags.is_empty()).then_some(tags))
        })?;
        self.note(&format!("{node}: events that match {tag}: {:?}\n", found.as_deref().unwrap_or_default()));
        let unbroken =
            self.with_listener(index, |listener| Ok(listener.bus.catch_up()? && listener.bus.gaps == gaps_before))?;
        match found {
            None if !unbroken => {
                Err(Error::salt(format!("the event bus of {node} was down, so an event may have gone unseen")))
            }
            found => Ok(found.unwrap_or_default()),
        }
    }

    /// Looks until `holds` or the time is up, and says which.
    pub fn wait_until(&self, within: Duration, mut holds: impl FnMut() -> Result<bool>) -> Result<bool> {
        Ok(poll(within, || Ok(holds()?.then_some(())))?.is_some())
    }

    pub(crate) fn tags_of_scenario(&self, node: &str) -> Result<Vec<String>> {
        let own_jobs = lock(&self.0.own_jobs).clone();
        self.with_listener(self.index(node)?, |listener| {
            listener.bus.catch_up()?;
            let tags = listener.bus.tags[listener.before_scenario..].iter();
            Ok(tags.filter(|tag| !own_jobs.iter().any(|job| tag.contains(job))).cloned().collect())
        })
    }

    pub(super) fn listen_on(&self, index: usize) -> Result<()> {
        let node = &self.0.plan.nodes()[index];
        let source = node.daemons().next().filter(|&daemon| daemon == Daemon::Master || node.watch_minion_bus);
        if let Some(daemon) = source {
            let bus = Bus::listen(&self.0.machines[index], &self.0.plan.identity((index, daemon)).bus_address())?;
            lock(&self.0.listeners).insert(index, Listener { bus, before_scenario: 0 });
        }
        Ok(())
    }

    pub(super) fn forget_events(&self) -> Result<()> {
        for listener in lock(&self.0.listeners).values_mut() {
            listener.bus.catch_up()?;
            listener.before_scenario = listener.bus.tags.len();
        }
        Ok(())
    }

    pub(super) fn with_listener<T>(&self, node: usize, look: impl FnOnce(&mut Listener) -> Result<T>) -> Result<T> {
        let no_bus = || {
            Error::caller(format!("the node `{}` has no master, and so no bus to watch", self.0.machines[node].name))
        };
        look(lock(&self.0.listeners).get_mut(&node).ok_or_else(no_bus)?)
    }
}
