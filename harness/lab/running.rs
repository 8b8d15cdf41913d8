//! [`Lab`]: all that a scenario can do to a running lab. The work is done by the lab's parts.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::containers::Containers;
use super::daemons::Daemons;
use super::events::{Events, Moment, Search};
use super::keys::{KeyStock, Keys};
use super::links::{self, Links};
use super::logs::{self, Log};
use super::nodes::Nodes;
use super::readiness::Readiness;
use super::shortcut::ShortcutWatch;
use super::{calls, evidence, health, pairing, setup};
use crate::engine::{Lifetime, random_name};
use crate::error::{Error, Result};
use crate::model::{Daemon, Topology};
use crate::plan::LabPlan;
use crate::release::Spec;
use crate::salt::{Machine, Transcript};
use crate::shell::Script;
use crate::threads::in_parallel;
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
pub struct Lab(Arc<Parts>);

/// Fields are dropped in this order, so the containers go after all that works in them.
struct Parts {
    name: String,
    /// What the plan was made from. Steps are checked against it.
    topology: Topology,
    nodes: Arc<Nodes>,
    daemons: Arc<Daemons>,
    events: Arc<Events>,
    readiness: Readiness,
    links: Links,
    shortcut: ShortcutWatch,
    containers: Containers,
}

/// Nodes and daemons.
impl Lab {
    /// The node of that name.
    pub fn node(&self, name: &str) -> Result<&Machine> {
        Ok(&self.0.nodes.machines[self.0.nodes.index(name)?])
    }

    /// Starts a daemon and waits until it answers. Fails at once if it dies first.
    pub fn start(&self, node: &str, daemon: Daemon, timeout: Duration) -> Result<()> {
        let id = self.0.nodes.service(node, daemon)?;
        self.0.readiness.start(&[id], Some(timeout))
    }

    /// Starts a daemon and does not wait for it.
    pub fn launch(&self, node: &str, daemon: Daemon) -> Result<()> {
        self.0.daemons.launch(self.0.nodes.service(node, daemon)?)
    }

    /// Sends SIGTERM to the daemon's top process, if it runs, and waits for that process to end.
    pub fn stop(&self, node: &str, daemon: Daemon, timeout: Duration) -> Result<()> {
        self.0
            .daemons
            .stop(self.0.nodes.service(node, daemon)?, timeout)
    }

    /// Sends a signal, such as `INT`, to the daemon's top process alone.
    pub fn signal(&self, node: &str, daemon: Daemon, signal: &str) -> Result<()> {
        self.0
            .daemons
            .signal(self.0.nodes.service(node, daemon)?, signal)
    }

    /// Sends SIGKILL to every process of a daemon, so that it cleans nothing up.
    pub fn kill(&self, node: &str, daemon: Daemon) -> Result<()> {
        self.0.daemons.kill(self.0.nodes.service(node, daemon)?)
    }

    /// The exit status of a daemon that the lab started, or `None` if it still runs after
    /// `timeout`.
    pub fn exit_status(
        &self,
        node: &str,
        daemon: Daemon,
        timeout: Duration,
    ) -> Result<Option<i32>> {
        let id = self.0.nodes.service(node, daemon)?;
        poll(timeout, || self.0.daemons.exit_status(id))
    }

    /// Fails if the daemon does not run, for a step that would otherwise have nothing to do.
    pub(crate) fn check_runs(&self, node: &str, daemon: Daemon) -> Result<()> {
        let id = self.0.nodes.service(node, daemon)?;
        match self.0.daemons.top_process(id)? {
            Some(_) => Ok(()),
            None => Err(self.0.daemons.not_running(id, "stopped")),
        }
    }

    /// The node's daemons that have ended neither cleanly nor by SIGINT, SIGKILL or SIGTERM.
    pub(crate) fn crashed_on(&self, node: &str) -> Result<Vec<Daemon>> {
        let mut crashed = Vec::new();
        for id in self.plan().services_on(self.0.nodes.index(node)?) {
            if self.0.daemons.has_crashed(id)? {
                crashed.push(id.daemon);
            }
        }
        Ok(crashed)
    }

    /// The exit status and the last lines of each daemon that was started and is gone.
    pub(crate) fn dead_daemons(&self) -> Vec<String> {
        let launched = self.0.daemons.launched().into_iter();
        launched
            .filter_map(|id| self.0.daemons.exit_report(id).ok()?)
            .collect()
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

        let running = daemons.running_on(index)?;
        for &id in running.iter().rev() {
            daemons.stop(id, timeout)?;
        }
        nodes.note(index, &format!("now has Salt {}", release.name));
        nodes.machines[index].ask("change the release", &setup::link_release(prefix))?;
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
        self.0.links.restore_cuts(&self.0.containers, index)?;
        self.0.readiness.start(&running, Some(timeout))
    }
}

/// Events and logs.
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

    /// The daemon's log, with its rotated parts; empty if there is none yet. Fails if it is over
    /// 32 MiB.
    pub fn log(&self, node: &str, daemon: Daemon) -> Result<String> {
        let id = self.0.nodes.service(node, daemon)?;
        logs::whole(self.node(node)?, &self.plan().spec(id).log.file)
    }

    /// What the daemon wrote to stdout and stderr. Fails if that is over 32 MiB.
    pub fn console(&self, node: &str, daemon: Daemon) -> Result<String> {
        let id = self.0.nodes.service(node, daemon)?;
        logs::whole(self.node(node)?, &self.plan().spec(id).log.console)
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

    pub(crate) fn tags_of_scenario(&self, node: &str) -> Result<Vec<String>> {
        self.0.events.tags_of_scenario(self.0.nodes.index(node)?)
    }

    /// Fails if an event that matches this glob was not found, and may have been missed.
    pub(crate) fn check_absence_proved(&self, node: &str, tag: &str) -> Result<()> {
        self.0
            .events
            .check_absence_proved(self.0.nodes.index(node)?, tag)
    }

    /// The daemon's log, and whether it can show that something was not logged.
    pub(crate) fn log_with_gap(&self, node: &str, daemon: Daemon) -> Result<Log> {
        logs::read_with_gap(&self.0.nodes, self.0.nodes.service(node, daemon)?)
    }

    pub(crate) fn check_has_log(&self, node: &str, daemon: Daemon) -> Result<()> {
        logs::check_exists(&self.0.nodes, self.0.nodes.service(node, daemon)?)
    }
}

/// A lab's start and end, and what the harness asks of it to reach a verdict.
impl Lab {
    /// Starts idle containers. [`Self::bring_up`] is a step of its own, so that the caller still
    /// has the lab, and so its logs, when that fails.
    pub(super) fn create(
        topology: Topology,
        plan: LabPlan,
        lifetime: Lifetime,
        about: &str,
    ) -> Result<Self> {
        let name = format!("lab-{}", random_name());
        tracing::info!("creating {name}, with {} nodes", plan.nodes.len());
        let (containers, agents) = Containers::start(&plan, &name, lifetime, about)?;

        let transcript = Transcript::default();
        let mut machines = Vec::new();
        for (node, agent) in plan.nodes.iter().zip(agents) {
            machines.push(Machine {
                name: node.name.clone(),
                agent,
                transcript: transcript.clone(),
            });
        }
        let nodes = Arc::new(Nodes {
            plan,
            machines,
            transcript,
        });
        let daemons = Arc::new(Daemons::new(nodes.clone()));
        let events = Arc::new(Events::new(nodes.clone()));
        Ok(Self(Arc::new(Parts {
            name,
            topology,
            readiness: Readiness::new(nodes.clone(), daemons.clone(), events.clone()),
            links: Links::new(nodes.clone()),
            shortcut: ShortcutWatch::new(nodes.clone()),
            nodes,
            daemons,
            events,
            containers,
        })))
    }

    /// Sets every node up, starts the daemons together, and waits until they answer.
    pub(super) fn bring_up(&self, stock: &KeyStock) -> Result<()> {
        let Nodes { plan, machines, .. } = &*self.0.nodes;
        tracing::info!("setting up accounts, files and keys");
        let keys = Keys::make(plan, &machines[0], stock)?;
        let results = in_parallel(0..machines.len(), |index| {
            let (node, machine) = (&plan.nodes[index], &machines[index]);
            setup::install_salt(node, machine, &keys)?;
            setup::write_own_files(node, machine)?;
            self.0.shortcut.begin_on(index)?;
            setup::prepare(node, machine)?;
            self.0.events.listen_on(index)
        });
        results.into_iter().collect::<Result<()>>()?;
        if plan.nodes.iter().any(|node| !node.prepare.is_empty()) {
            self.check_shortcut()?;
        }

        let at_start = plan.services().filter(|(_, spec)| spec.starts_with_lab);
        let at_start: Vec<_> = at_start.map(|(id, _)| id).collect();
        self.0.readiness.start(&at_start, None)?;
        self.0.events.begin_scenario()
    }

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

    /// Adds to the transcript.
    pub(crate) fn note(&self, entry: &str) {
        self.0.nodes.transcript.add(entry);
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
