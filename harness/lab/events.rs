//! Listens on a lab's event buses, to wait for an event or to prove that one did not come.
//!
//! A listener loses its bus while the daemon restarts. An event may pass unseen in such a *gap*, so
//! finding none after a gap proves nothing, and a scenario that relied on it gives `error`.
//! `salt/events.rs` counts the gaps, and [`Events::find`] remembers each search that followed one.
//! A step with `absent` asks about its own search at once, and `Scenario::run` asks about all of
//! them before it lets a scenario pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::nodes::Nodes;
use crate::error::{Error, Result};
use crate::salt::{Bus, glob};
use crate::shell::Script;
use crate::threads::lock;
use crate::wait::poll;

pub struct Events {
    nodes: Arc<Nodes>,
    /// By the place of the node whose bus it is.
    listeners: Mutex<BTreeMap<usize, Listener>>,
}

struct Listener {
    bus: Bus,
    /// How many of the bus's events came before the scenario began.
    events_before_scenario: usize,
    gaps_before_scenario: usize,
    /// The ids of the jobs by which the lab saw that daemons were ready.
    own_jobs: Vec<String>,
    /// The globs that were looked for and not found, while an earlier gap may have hidden a match.
    unproved_absences: BTreeSet<String>,
}

impl Events {
    pub fn new(nodes: Arc<Nodes>) -> Self {
        Self {
            nodes,
            listeners: Mutex::default(),
        }
    }

    /// Starts to listen on a node, if its plan says so. This must come before its daemons start.
    pub fn listen_on(&self, node: usize) -> Result<()> {
        let Some(address) = &self.nodes.plan.nodes[node].watched_bus else {
            return Ok(());
        };
        let listener = Listener {
            bus: Bus::listen(&self.nodes.machines[node], address)?,
            events_before_scenario: 0,
            gaps_before_scenario: 0,
            own_jobs: Vec::new(),
            unproved_absences: BTreeSet::new(),
        };
        lock(&self.listeners).insert(node, listener);
        Ok(())
    }

    /// Ends the listeners of a lab that is kept, where nobody would read what they print.
    pub fn stop_listening(&self) -> Result<()> {
        for (&node, listener) in lock(&self.listeners).iter() {
            let pid = listener.bus.listener_pid().to_string();
            let script = Script::with_args(r#"kill "$1" || :"#, [pid]);
            self.nodes.machines[node].ask("stop listening", &script)?;
        }
        Ok(())
    }

    /// Hides from the scenario all that has happened until now.
    pub fn begin_scenario(&self) -> Result<()> {
        for listener in lock(&self.listeners).values_mut() {
            listener.bus.catch_up()?;
            listener.events_before_scenario = listener.bus.tags.len();
            listener.gaps_before_scenario = listener.bus.gaps;
            listener.unproved_absences.clear();
        }
        Ok(())
    }

    /// Hides the events of one of the lab's own jobs from the scenario, on every bus.
    pub fn hide_job(&self, job: &str) {
        for listener in lock(&self.listeners).values_mut() {
            listener.own_jobs.push(job.to_owned());
        }
    }

    /// Whether the node's bus is up, and the listener is connected to it.
    pub fn is_attached(&self, node: usize) -> Result<bool> {
        self.with_listener(node, |listener| listener.bus.catch_up())
    }

    /// How many events the listener has taken in since the lab began.
    pub fn count(&self, node: usize) -> Result<usize> {
        self.with_listener(node, |listener| Ok(listener.bus.tags.len()))
    }

    /// Whether an event with just this tag has come after the first `skipped`.
    pub fn has_seen(&self, node: usize, tag: &str, skipped: usize) -> Result<bool> {
        self.with_listener(node, |listener| {
            listener.bus.catch_up()?;
            Ok(listener.bus.tags[skipped..].iter().any(|seen| seen == tag))
        })
    }

    /// The tags of all the events that the scenario can see.
    pub fn tags_of_scenario(&self, node: usize) -> Result<Vec<String>> {
        self.with_listener(node, |listener| {
            listener.bus.catch_up()?;
            let mut tags = listener.bus.tags[listener.events_before_scenario..].to_vec();
            tags.retain(|tag| !listener.own_jobs.iter().any(|job| tag.contains(job)));
            Ok(tags)
        })
    }

    /// The tags that match a glob, after waiting up to `within` for there to be one.
    pub fn find(&self, node: usize, tag: &str, within: Duration) -> Result<Vec<String>> {
        let pattern = glob(tag)?;
        let gaps_before_search = self.with_listener(node, |listener| {
            listener.bus.catch_up()?;
            Ok(listener.bus.gaps)
        })?;
        let name = &self.nodes.machines[node].name;
        if !within.is_zero() {
            tracing::info!("{name}: waiting up to {within:?} for an event that matches {tag}");
        }
        let look = || {
            let mut tags = self.tags_of_scenario(node)?;
            tags.retain(|tag| pattern.is_match(tag));
            Ok((!tags.is_empty()).then_some(tags))
        };
        let mut found = poll(within, look)?;
        if found.is_none() {
            // What the bus has sent may still be on its way here.
            self.with_listener(node, |listener| listener.bus.flush())?;
            found = look()?;
        }
        let found = found.unwrap_or_default();
        let entry = format!("{name}: events that match {tag}: {found:?}");
        tracing::debug!("{entry}");
        self.nodes.transcript.add(&(entry + "\n"));

        self.with_listener(node, |listener| {
            if !found.is_empty() {
                listener.unproved_absences.remove(tag);
            } else if !listener.bus.catch_up()? || listener.bus.gaps != gaps_before_search {
                // The bus was down during this very search.
                return Err(Error::salt(format!(
                    "the event bus of {name} was down, so an event may have gone unseen"
                )));
            } else if listener.bus.gaps != listener.gaps_before_scenario {
                // It was down earlier. That is no error yet, since a later search may find one.
                listener.unproved_absences.insert(tag.to_owned());
            }
            Ok(found)
        })
    }

    /// Fails if an event that matches this glob was not found, and may have been missed.
    pub fn check_absence_proved(&self, node: usize, tag: &str) -> Result<()> {
        self.with_listener(node, |listener| {
            if listener.unproved_absences.contains(tag) {
                return Err(self.unproved_absence(node, tag));
            }
            Ok(())
        })
    }

    /// The same for all that the scenario has looked for.
    pub fn check_all_absences_proved(&self) -> Result<()> {
        for (&node, listener) in lock(&self.listeners).iter() {
            if let Some(tag) = listener.unproved_absences.first() {
                return Err(self.unproved_absence(node, tag));
            }
        }
        Ok(())
    }

    fn unproved_absence(&self, node: usize, tag: &str) -> Error {
        let name = &self.nodes.machines[node].name;
        Error::control(format!(
            "the event bus of {name} was down earlier in the scenario, so an event that matches \
             {tag} may have gone unseen; look for it before the restart"
        ))
    }

    fn with_listener<T>(
        &self,
        node: usize,
        work: impl FnOnce(&mut Listener) -> Result<T>,
    ) -> Result<T> {
        let mut listeners = lock(&self.listeners);
        let Some(listener) = listeners.get_mut(&node) else {
            let name = &self.nodes.machines[node].name;
            return Err(Error::caller(format!(
                "the node `{name}` has no master, and so no bus to watch; \
                 `Node::watch_bus` has the lab watch its minion's"
            )));
        };
        work(listener)
    }
}
