//! [`Lab`]: what a scenario can do to a running lab, with `control.rs` for its single daemons. The
//! work is done by the lab's parts.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::containers::Containers;
use super::daemons::Daemons;
use super::events::{Events, Moment, Search};
use super::init::systemd;
use super::links::{self, Links};
use super::nodes::Nodes;
use super::readiness::Readiness;
use super::shortcut::ShortcutWatch;
use super::usage::Series;
use super::{calls, evidence, health, ipv6, pairing, setup};
use crate::error::{Error, Result};
use crate::model::Topology;
use crate::model::address::Addresses;
use crate::plan::LabPlan;
use crate::release::Spec;
use crate::salt::Machine;
use crate::shell::Script;
use crate::threads::lock;
use crate::wait::poll;

/// The container's first processes and the harness's own go on, or nothing could thaw the rest.
const FREEZE: &str = "kill -STOP -1; pkill -CONT --exact lab-runtime; pkill -CONT --session 1; :";
const THAW: &str = "kill -CONT -1";

/// A running topology. It is removed when its scenario has ended.
///
/// ```
/// use std::time::Duration;
///
/// use salt_assay::{Daemon, Lab, Observation, Result};
///
/// fn answers_after_a_crash(lab: &Lab) -> Result<Observation> {
///     lab.kill("web", Daemon::Minion)?;
///     lab.start("web", Daemon::Minion, Duration::from_secs(60))?;
///     let ping = lab.node("master")?.sh("salt web test.ping --out=json").output()?;
///     Ok(Observation::of("ping", ping.answer()))
/// }
/// ```
#[derive(Clone)]
pub struct Lab(pub(super) Arc<Parts>);

/// Fields are dropped in this order, so the containers go after all that works in them.
pub(super) struct Parts {
    pub name: String,
    /// What the plan was made from. Steps are checked against it.
    pub topology: Topology,
    /// The plan before any address was filled in, by which equal labs are known.
    pub first_plan: LabPlan,
    pub series: Mutex<Vec<Series>>,
    pub nodes: Arc<Nodes>,
    pub daemons: Arc<Daemons>,
    pub events: Arc<Events>,
    pub readiness: Readiness,
    pub links: Links,
    pub shortcut: ShortcutWatch,
    pub containers: Containers,
}

/// Nodes.
impl Lab {
    /// The node of that name.
    pub fn node(&self, name: &str) -> Result<&Machine> {
        Ok(&self.0.nodes.machines[self.0.nodes.index(name)?])
    }

    /// The node's present IPv4 address. In a [`Node`](crate::Node)'s configs, files and commands,
    /// `${{ address.NODE }}` stands for the one that it starts with.
    pub fn address(&self, node: &str) -> Result<String> {
        let address = self.0.containers.address(self.0.nodes.index(node)?);
        Ok(address.to_string())
    }

    /// Stops the node's daemons and starts them on another release, as a package upgrade does.
    /// Keys, caches and configs stay. `to` is `None` for the release under test.
    pub(crate) fn upgrade(&self, node: &str, to: Option<&Spec>, timeout: Duration) -> Result<()> {
        let Parts {
            nodes,
            daemons,
            readiness,
            ..
        } = &*self.0;
        let index = nodes.index(node)?;
        let mut planned = nodes.plan.nodes[index].releases.upgrades.iter();
        let Some((_, release)) = planned.find(|(spec, _)| spec.as_ref() == to) else {
            return Err(Error::caller(format!(
                "the lab has no such release for `{node}`; name it with `Node::upgradable_to`"
            )));
        };
        let Some(prefix) = release.prefix() else {
            return Err(Error::caller(
                "a node cannot be upgraded to a Salt that is in an image; \
                 give a release, a checkout or an sdist",
            ));
        };

        let mut running = daemons.running_on(index)?;
        running.retain(|&id| nodes.plan.spec(id).daemon.is_some());
        for &id in running.iter().rev() {
            daemons.stop(id, timeout)?;
        }
        nodes.note(index, &format!("now has Salt {}", release.name));
        nodes.machines[index].ask("change the release", &setup::link_release(prefix))?;
        if nodes.plan.nodes[index].boots_systemd {
            systemd::replace_units(&nodes.machines[index])?;
        }
        readiness.start(&running, Some(timeout))
    }
}

/// Things that go wrong around Salt: links that drop, and machines that stall or move.
impl Lab {
    /// Drops every packet between two nodes, in both directions, with no error to either.
    pub fn cut(&self, one: &str, other: &str) -> Result<()> {
        let (one, other) = (self.0.nodes.index(one)?, self.0.nodes.index(other)?);
        self.0.links.cut(&self.0.containers, one, other)
    }

    /// Undoes [`Lab::cut`].
    pub fn heal(&self, one: &str, other: &str) -> Result<()> {
        let (one, other) = (self.0.nodes.index(one)?, self.0.nodes.index(other)?);
        self.0.links.heal(&self.0.containers, one, other)
    }

    /// Stops every process that is now on the node. Its connections stay open, and new commands
    /// still run.
    pub fn freeze(&self, node: &str) -> Result<()> {
        self.0.nodes.note(self.0.nodes.index(node)?, "freeze");
        self.node(node)?
            .ask("freeze the processes", &Script::new(FREEZE))?;
        Ok(())
    }

    /// Undoes [`Lab::freeze`].
    pub fn thaw(&self, node: &str) -> Result<()> {
        self.0.nodes.note(self.0.nodes.index(node)?, "thaw");
        self.node(node)?
            .ask("thaw the processes", &Script::new(THAW))?;
        Ok(())
    }

    /// Restarts a node as after a crash, at a new address. Waits until the daemons that ran there
    /// answer again.
    pub fn readdress(&self, node: &str, timeout: Duration) -> Result<()> {
        let index = self.0.nodes.index(node)?;
        let running = self.0.daemons.running_on(index)?;
        for &id in &running {
            self.0.daemons.kill(id)?;
        }
        self.0.nodes.note(index, "new address");
        self.0.containers.readdress(self.plan(), index)?;
        if self.plan().has_ipv6 {
            ipv6::add_address(&self.0.nodes, &self.0.containers, index)?;
            for peer in 0..self.plan().nodes.len() {
                ipv6::name_addresses(&self.0.nodes, &self.0.containers, peer)?;
            }
        }
        self.0.links.restore_cuts(&self.0.containers, index)?;
        self.start_all(&running, Some(timeout))
    }
}

/// Events.
impl Lab {
    /// The tags that match a glob, of all events on a master's bus since the scenario began.
    /// Waits up to `within` for there to be one.
    ///
    /// Once the master has restarted, an event may have passed unseen. A scenario that then finds
    /// none, and never one later, cannot pass: it gives `error`.
    pub fn events(&self, node: &str, tag: &str, within: Duration) -> Result<Vec<String>> {
        self.find_events(node, &Search::for_tag(tag, within))
    }

    /// Looks until `holds` or the time is up, and says which.
    pub fn wait_until(
        &self,
        within: Duration,
        mut holds: impl FnMut() -> Result<bool>,
    ) -> Result<bool> {
        Ok(poll(within, || Ok(holds()?.then_some(())))?.is_some())
    }

    pub(crate) fn find_events(&self, node: &str, search: &Search) -> Result<Vec<String>> {
        self.0.events.find(self.0.nodes.index(node)?, search)
    }

    /// The present moment on every bus, for a later search to begin from.
    pub(crate) fn events_now(&self) -> Result<Moment> {
        self.0.events.now()
    }

    /// Hides all the events until now from the scenario.
    pub(crate) fn forget_events(&self) -> Result<()> {
        self.0.events.begin_scenario()
    }

    pub(crate) fn last_events(
        &self,
        node: &str,
        tag: &str,
        count: usize,
    ) -> Result<Vec<[String; 2]>> {
        self.0
            .events
            .last_of_scenario(self.0.nodes.index(node)?, tag, count)
    }

    pub(crate) fn tags_of_scenario(&self, node: &str) -> Result<Vec<String>> {
        self.0.events.tags_of_scenario(self.0.nodes.index(node)?)
    }

    /// Fails if an event that matches this glob was not found, and may have been missed.
    pub(crate) fn check_absence_proved(&self, node: &str, tag: &str) -> Result<()> {
        self.0
            .events
            .check_absence_proved(self.0.nodes.index(node)?, tag)
    }
}

/// What the harness asks of a lab to share it, to keep it and to reach a verdict.
impl Lab {
    /// Gets a lab that an earlier scenario has used ready for the next one.
    pub(super) fn take_over(&self) -> Result<()> {
        tracing::info!("taking over {} from an earlier scenario", self.0.name);
        self.note("(this lab was started by an earlier scenario)\n");
        self.0.events.begin_scenario()
    }

    /// Lets the lab outlive this process, until it expires, and returns its name.
    pub(super) fn keep(&self) -> Result<String> {
        self.0.events.stop_listening()?;
        self.0.containers.keep();
        Ok(self.0.name.clone())
    }

    pub(crate) fn topology(&self) -> &Topology {
        &self.0.topology
    }

    pub(crate) fn plan(&self) -> &LabPlan {
        &self.0.nodes.plan
    }

    pub(crate) fn first_plan(&self) -> &LabPlan {
        &self.0.first_plan
    }

    pub(crate) fn ipv4_addresses(&self) -> Addresses {
        self.0.containers.addresses(self.plan())
    }

    /// Keeps a series for the scenario's result.
    pub(crate) fn add_series(&self, series: Series) {
        lock(&self.0.series).push(series);
    }

    pub(super) fn take_series(&self) -> Vec<Series> {
        std::mem::take(&mut lock(&self.0.series))
    }

    /// Adds to the transcript.
    pub(crate) fn note(&self, entry: &str) {
        self.0.nodes.transcript.add(entry);
    }

    /// The account, the node and the text of each command since the lab was up, or the last call.
    pub(crate) fn take_commands(&self) -> Vec<[String; 3]> {
        self.0.nodes.transcript.take_commands()
    }

    pub(super) fn take_transcript(&self) -> String {
        self.0.nodes.transcript.take()
    }

    /// The present IP and hardware addresses, each after its node's name.
    pub(crate) fn addresses(&self) -> Result<Vec<(String, String)>> {
        links::addresses(&self.0.nodes)
    }

    /// Ends a scenario whose result would not count, since it is going to be run on stock Salt.
    pub(crate) fn check_shortcut(&self) -> Result<()> {
        if self.has_outgrown_shortcut()? {
            return Err(Error::machine(
                "the master's config or pillar has changed; run this with --stock",
            ));
        }
        Ok(())
    }

    pub(super) fn has_outgrown_shortcut(&self) -> Result<bool> {
        self.0.shortcut.has_seen_change()
    }

    pub(super) fn check_all_absences_proved(&self) -> Result<()> {
        self.0.events.check_all_absences_proved()
    }

    pub(super) fn check_intact(&self) -> Result<()> {
        health::check_intact(&self.0.nodes.machines)
    }

    pub(super) fn deliberate_refusal(&self) -> Result<Option<String>> {
        pairing::deliberate_refusal(&self.0.nodes)
    }

    pub(super) fn silent_newer_client(&self) -> Option<String> {
        self.0.readiness.silent_newer_client()
    }

    pub(super) fn calls(&self) -> Result<String> {
        calls::collect(&self.0.nodes.machines)
    }

    pub(super) fn collect_logs(&self, save: impl Fn(&Path, &str) -> Result<()>) -> Result<()> {
        evidence::collect(&self.0.nodes.machines, save)
    }
}
