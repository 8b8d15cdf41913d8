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
use crate::salt::{Bus, Event, glob};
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
    scenario_start: Position,
    /// The ids of the jobs by which the lab saw that daemons were ready.
    own_jobs: Vec<String>,
    /// The globs that were looked for and not found, while an earlier gap may have hidden a match.
    unproved_absences: BTreeSet<String>,
}

/// How many events and gaps a bus had had at some moment.
#[derive(Clone, Copy, Default)]
struct Position {
    events: usize,
    gaps: usize,
}

/// A moment on all of a lab's buses, from which a search can begin.
pub struct Moment(BTreeMap<usize, Position>);

/// Which events to look for, and for how long.
pub struct Search<'a> {
    /// A glob.
    pub tag: &'a str,
    /// Is asked about each event whose tag matches.
    pub accepts: &'a dyn Fn(&Event) -> Result<bool>,
    /// With `None`, the search begins where the scenario did.
    pub from: Option<&'a Moment>,
    /// The search ends as soon as it has found this many.
    pub enough: usize,
    pub within: Duration,
}

impl<'a> Search<'a> {
    /// Waits for any event of the scenario that has such a tag.
    pub fn for_tag(tag: &'a str, within: Duration) -> Self {
        Self {
            tag,
            accepts: &|_| Ok(true),
            from: None,
            enough: 1,
            within,
        }
    }
}

impl Listener {
    /// The position after all that the bus has sent until now.
    fn position_now(&mut self) -> Result<Position> {
        self.bus.flush()?;
        let is_in_gap = !self.bus.catch_up()? && self.bus.gaps > 0;
        Ok(Position {
            events: self.bus.events.len(),
            // A gap that is still open may hide events that come after this moment.
            gaps: self.bus.gaps - usize::from(is_in_gap),
        })
    }

    /// The events after the first `skipped`, but for those of the lab's own jobs.
    fn events_after(&self, skipped: usize) -> impl Iterator<Item = &Event> {
        let is_own = |event: &Event| self.own_jobs.iter().any(|job| event.tag.contains(job));
        self.bus.events[skipped..]
            .iter()
            .filter(move |event| !is_own(event))
    }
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
            scenario_start: Position::default(),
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
            listener.scenario_start = listener.position_now()?;
            listener.unproved_absences.clear();
        }
        Ok(())
    }

    pub fn now(&self) -> Result<Moment> {
        let mut positions = BTreeMap::new();
        for (&node, listener) in lock(&self.listeners).iter_mut() {
            positions.insert(node, listener.position_now()?);
        }
        Ok(Moment(positions))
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
        self.with_listener(node, |listener| Ok(listener.bus.events.len()))
    }

    /// Whether an event with just this tag has come after the first `skipped`.
    pub fn has_seen(&self, node: usize, tag: &str, skipped: usize) -> Result<bool> {
        self.with_listener(node, |listener| {
            listener.bus.catch_up()?;
            Ok(listener.bus.events[skipped..]
                .iter()
                .any(|seen| seen.tag == tag))
        })
    }

    /// The tags of all the events that the scenario can see.
    /// The scenario's last events that match a glob, each as its tag and its data.
    pub fn last_of_scenario(
        &self,
        node: usize,
        tag: &str,
        count: usize,
    ) -> Result<Vec<[String; 2]>> {
        let pattern = glob(tag)?;
        self.with_listener(node, |listener| {
            let events = listener.events_after(listener.scenario_start.events);
            let events = Vec::from_iter(events.filter(|event| pattern.is_match(&event.tag)));
            let last = &events[events.len().saturating_sub(count)..];
            Ok(last
                .iter()
                .map(|it| [it.tag.clone(), it.data_as_json().unwrap_or_default()])
                .collect())
        })
    }

    pub fn tags_of_scenario(&self, node: usize) -> Result<Vec<String>> {
        self.with_listener(node, |listener| {
            listener.bus.catch_up()?;
            let events = listener.events_after(listener.scenario_start.events);
            Ok(events.map(|event| event.tag.clone()).collect())
        })
    }

    /// The tags of the events that a search finds before it has enough, or its time is up.
    pub fn find(&self, node: usize, search: &Search) -> Result<Vec<String>> {
        let Search { tag, within, .. } = *search;
        let pattern = glob(tag)?;
        let (start, gaps_before_search) = self.with_listener(node, |listener| {
            listener.bus.catch_up()?;
            let start = search.from.and_then(|moment| moment.0.get(&node));
            Ok((
                *start.unwrap_or(&listener.scenario_start),
                listener.bus.gaps,
            ))
        })?;
        let name = &self.nodes.machines[node].name;
        if !within.is_zero() {
            tracing::info!("{name}: waiting up to {within:?} for an event that matches {tag}");
        }

        let (mut found, mut looked_at) = (Vec::new(), start.events);
        let mut look = || {
            self.with_listener(node, |listener| {
                listener.bus.catch_up()?;
                for event in listener.events_after(looked_at) {
                    if pattern.is_match(&event.tag) && (search.accepts)(event)? {
                        found.push(event.tag.clone());
                    }
                }
                looked_at = listener.bus.events.len();
                Ok((found.len() >= search.enough).then_some(()))
            })
        };
        if poll(within, &mut look)?.is_none() {
            // What the bus has sent may still be on its way here.
            self.with_listener(node, |listener| listener.bus.flush())?;
            look()?;
        }
        let entry = format!("{name}: events that match {tag}: {found:?}");
        tracing::debug!("{entry}");
        self.nodes.transcript.add(&(entry + "\n"));

        self.with_listener(node, |listener| {
            if found.len() >= search.enough {
                listener.unproved_absences.remove(tag);
            } else if !listener.bus.catch_up()? || listener.bus.gaps != gaps_before_search {
                // The bus was down during this very search.
                return Err(Error::salt(format!(
                    "the event bus of {name} was down, so an event may have gone unseen"
                )));
            } else if listener.bus.gaps != start.gaps {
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
