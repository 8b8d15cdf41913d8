//! Starts daemons, and waits until they answer.
//!
//! `plan/proofs.rs` says what must be seen of each daemon. This pings and watches until it has seen
//! all of that, and gives up early when a daemon has died or is refused for good.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::daemons::Daemons;
use super::events::Events;
use super::logs::last_lines_of;
use super::nodes::Nodes;
use super::pairing::{deliberate_refusal, has_failed_to_sign_in};
use super::pings::{Ping, Published};
use crate::error::{Error, ErrorKind, Result};
use crate::plan::{KeyState, Proof, ServiceId, Sign, Situation};
use crate::services::ClientSpec;
use crate::shell::Script;
use crate::threads::lock;
use crate::wait::poll;

/// Waiting for start events only saves pings that would be lost, so it is given up after this.
const START_EVENTS_TIMEOUT: Duration = Duration::from_secs(30);
/// The first ping may spend half of this waiting for the start events.
const PING_TIMEOUT: Duration = Duration::from_secs(60);
/// A ping that has had no return after this is taken for lost, and is sent again.
const RETURN_TIMEOUT: Duration = Duration::from_secs(3);
/// A daemon that is newer than its master may never answer, and log nothing about it. This counts
/// from the moment when the masters are up.
const NEWER_CLIENT_TIMEOUT: Duration = Duration::from_secs(40);

pub struct Readiness {
    nodes: Arc<Nodes>,
    daemons: Arc<Daemons>,
    events: Arc<Events>,
    /// The daemons that were waited for in vain, although their masters took jobs.
    silent: Mutex<BTreeSet<ServiceId>>,
}

impl Readiness {
    pub fn new(nodes: Arc<Nodes>, daemons: Arc<Daemons>, events: Arc<Events>) -> Self {
        Self {
            nodes,
            daemons,
            events,
            silent: Mutex::default(),
        }
    }

    /// Starts those of the daemons that do not run, all at once, and waits for all of them.
    /// With no `timeout`, the time allowed grows with their number.
    pub fn start(&self, services: &[ServiceId], timeout: Option<Duration>) -> Result<()> {
        let plan = &self.nodes.plan;
        let mut up = BTreeSet::from_iter(services.iter().copied());
        let mut earlier_events = BTreeMap::new();
        for (id, _) in plan.services().filter(|(_, spec)| spec.master.is_some()) {
            // A master that a command of the scenario has started is known only by its bus.
            if self.events.is_attached(id.node)? {
                up.insert(id);
            }
            earlier_events.insert(id.node, self.events.count(id.node)?);
        }
        let mut running_before = self.daemons.launched();
        running_before.retain(|&id| matches!(self.daemons.exit_report(id), Ok(None)));
        up.extend(&running_before);
        let situation = Situation {
            up,
            keys: self.key_states()?,
        };

        let (mut missing, mut newer_clients) = (Vec::new(), Vec::new());
        for &id in services {
            self.daemons.launch(id)?;
            missing.extend(situation.proofs(plan, id));
        }
        for (id, _) in plan.newer_clients() {
            if services.contains(&id) {
                newer_clients.push(id);
            }
        }
        let default_timeout = Duration::from_secs(90 + 15 * services.len() as u64);
        let wait = Wait {
            readiness: self,
            services,
            began: Instant::now(),
            timeout: timeout.unwrap_or(default_timeout),
            may_give_up_early: timeout.is_none(),
            earlier_events,
            running_before,
            newer_clients,
            jobs: BTreeMap::new(),
        };
        wait.for_all(missing)
    }

    /// Of a daemon that is newer than its master, runs, and yet does not answer: a sentence that
    /// says that Salt does not support this.
    pub fn silent_newer_client(&self) -> Option<String> {
        for (id, reason) in self.nodes.plan.newer_clients() {
            if !matches!(self.daemons.top_process(id), Ok(Some(_))) {
                continue;
            }
            let is_known_silent = || lock(&self.silent).contains(&id);
            if is_known_silent() {
                return Some(reason);
            }
            // One that was never waited for may only have been slow, so it gets its time now.
            let waited = self.start(&[id], None);
            if waited.is_err_and(|error| error.kind() == ErrorKind::Salt) && is_known_silent() {
                return Some(reason);
            }
        }
        None
    }

    /// A key that was pending when the lab began may have been handed in, or accepted, since.
    fn key_states(&self) -> Result<BTreeMap<ServiceId, KeyState>> {
        let launched = self.daemons.launched();
        let mut states = BTreeMap::new();
        for (id, client) in self.nodes.plan.clients() {
            let state = if !client.key_is_pending {
                KeyState::Accepted
            } else if launched.contains(&id) {
                self.key_state_on_masters(client)?
            } else {
                KeyState::Unknown
            };
            states.insert(id, state);
        }
        Ok(states)
    }

    fn key_state_on_masters(&self, client: &ClientSpec) -> Result<KeyState> {
        let files = self.key_files(&client.id, &client.masters)?;
        let accepted = format!("/minions/{}", client.id);
        Ok(if files.lines().any(|file| file.ends_with(&accepted)) {
            KeyState::Accepted
        } else if files.is_empty() {
            KeyState::Unknown
        } else {
            KeyState::Waiting
        })
    }

    /// The paths, a line each, at which the masters on these nodes have a key with this id.
    fn key_files(&self, id: &str, masters: &[usize]) -> Result<String> {
        let mut files = String::new();
        for &node in masters {
            if let Some(master) = self.nodes.plan.nodes[node].master() {
                let args = [&master.keys_dir, id];
                let list = Script::with_args(r#"ls -d "$1"/minions*/"$2" || :"#, args);
                files += &self.nodes.machines[node].ask("list keys", &list)?;
            }
        }
        Ok(files)
    }
}

/// One wait for the daemons that were started together.
struct Wait<'a> {
    readiness: &'a Readiness,
    services: &'a [ServiceId],
    began: Instant,
    timeout: Duration,
    /// Whether the wait for `newer_clients` may be cut short, since the scenario set no timeout.
    may_give_up_early: bool,
    /// By a master's node, how many events had passed there before the daemons were started.
    earlier_events: BTreeMap<usize, usize>,
    /// The daemons that ran already, and so will not say again that they have started.
    running_before: Vec<ServiceId>,
    /// Those of `services` that are newer than their masters.
    newer_clients: Vec<ServiceId>,
    /// By the node of each master that has taken a ping, the ids of those pings.
    jobs: BTreeMap<usize, Vec<String>>,
}

impl Wait<'_> {
    fn for_all(mut self, mut missing: Vec<Proof>) -> Result<()> {
        let Readiness { nodes, silent, .. } = self.readiness;
        let full_timeout = self.timeout;
        let names = Vec::from_iter(self.services.iter().map(|&id| nodes.plan.describe(id)));
        tracing::info!("waiting up to {full_timeout:?} for: {}", names.join(", "));

        let ping_failure = self.ping_until_seen(&mut missing)?;
        let Some(first) = missing.first() else {
            tracing::info!("all answer, after {:.1?}", self.began.elapsed());
            return Ok(());
        };
        // While a master takes no jobs, its minions' silence says nothing about them.
        if !missing.iter().any(|proof| proof.sign == Sign::TakesJobs) {
            lock(silent).extend(missing.iter().map(|proof| proof.of));
        }
        let seconds = if self.timeout == full_timeout {
            full_timeout.as_secs_f64()
        } else {
            self.began.elapsed().as_secs() as f64
        };
        let (who, last_lines) = (
            nodes.plan.describe(first.of),
            last_lines_of(nodes, first.of),
        );
        Err(Error::salt(format!(
            "{who} did not answer within {seconds} s{last_lines}{ping_failure}"
        ))
        .stuck_on(&nodes.machines[first.of.node].name))
    }

    /// Removes each proof as it is seen, until none is left or the time is up. If the last ping
    /// failed, this returns a line about that.
    fn ping_until_seen(&mut self, missing: &mut Vec<Proof>) -> Result<String> {
        // Once a master's bus is up, its start keeps only one core busy, and `salt` can load on
        // another.
        self.wait_for_starts(missing, |proof| proof.sign == Sign::TakesJobs)?;
        let mut loaded_pings = Some(self.load_pings(missing)?);
        // Each daemon adds a second, since they all compete for the CPU as they start.
        let early_timeout = self.began.elapsed()
            + NEWER_CLIENT_TIMEOUT
            + Duration::from_secs(self.services.len() as u64);
        self.wait_for_starts(missing, |_| true)?;

        let mut ping_failure = String::new();
        while !missing.is_empty() && !self.time_left().is_zero() {
            let pings = match loaded_pings.take() {
                Some(pings) => pings,
                None => self.load_pings(missing)?,
            };
            ping_failure = self.publish(pings)?;
            self.until(RETURN_TIMEOUT, || {
                let mut still_missing = Vec::new();
                for proof in missing.drain(..) {
                    if !self.is_seen(&proof)? {
                        still_missing.push(proof);
                    }
                }
                *missing = still_missing;
                Ok(missing.is_empty())
            })?;
            for proof in missing.iter() {
                let who = self.readiness.nodes.plan.describe(proof.of);
                tracing::info!("still waiting for {who}: {:?}", proof.sign);
            }
            let only_newer_are_missing = missing
                .iter()
                .all(|proof| self.newer_clients.contains(&proof.of));
            if self.may_give_up_early && only_newer_are_missing {
                self.timeout = self.timeout.min(early_timeout);
            }
        }
        Ok(ping_failure)
    }

    /// Waits until a ping is likely to reach the daemons of the wanted proofs.
    fn wait_for_starts(&self, proofs: &[Proof], is_wanted: fn(&Proof) -> bool) -> Result<()> {
        self.until(
            START_EVENTS_TIMEOUT.saturating_sub(self.began.elapsed()),
            || {
                for proof in proofs {
                    if is_wanted(proof) && !self.has_started(proof)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            },
        )
    }

    fn has_started(&self, proof: &Proof) -> Result<bool> {
        let Readiness { nodes, events, .. } = self.readiness;
        match (&proof.sign, &nodes.plan.spec(proof.of).client) {
            (Sign::TakesJobs | Sign::PendingKey(_), _) => events.is_attached(proof.through[0]),
            (Sign::Return(_) | Sign::Event(_), Some(client)) => {
                self.has_seen_event(proof, &client.start_event)
            }
            _ => Ok(true),
        }
    }

    fn is_seen(&self, proof: &Proof) -> Result<bool> {
        match &proof.sign {
            Sign::TakesJobs => Ok(self.jobs.contains_key(&proof.through[0])),
            Sign::Return(id) => {
                let jobs = proof
                    .through
                    .iter()
                    .filter_map(|master| self.jobs.get(master));
                for job in jobs.flatten() {
                    if self.has_seen_event(proof, &format!("salt/job/{job}/ret/{id}"))? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Sign::Event(tag) => self.has_seen_event(proof, tag),
            Sign::PendingKey(id) => Ok(!self.readiness.key_files(id, &proof.through)?.is_empty()),
            Sign::Listens(sockets) => {
                let machine = &self.readiness.nodes.machines[proof.of.node];
                Ok(sockets.are_in(&machine.ask("list sockets", &Script::new("ss -Hlnxt"))?))
            }
        }
    }

    /// An event from before a daemon's start is about an earlier start, and does not count.
    fn has_seen_event(&self, proof: &Proof, tag: &str) -> Result<bool> {
        let ran_before = self.running_before.contains(&proof.of);
        for master in &proof.through {
            let skipped = if ran_before {
                0
            } else {
                self.earlier_events[master]
            };
            if self.readiness.events.has_seen(*master, tag, skipped)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn load_pings(&self, missing: &[Proof]) -> Result<Vec<Ping>> {
        Ping::load_all(
            &self.readiness.nodes,
            missing,
            self.time_left().min(PING_TIMEOUT),
        )
    }

    /// Returns a line about the last ping that failed, or else nothing.
    fn publish(&mut self, pings: Vec<Ping>) -> Result<String> {
        pings.iter().try_for_each(Ping::publish)?;
        let mut failure = String::new();
        for mut ping in pings {
            self.until(Duration::MAX, || ping.has_ended())?;
            let master = ping.master;
            match ping.finish()? {
                Published::Taken(job) => {
                    if let Some(job) = &job {
                        self.readiness.events.hide_job(job);
                    }
                    self.jobs.entry(master).or_default().extend(job);
                }
                Published::Failed(last_lines) => {
                    let name = &self.readiness.nodes.machines[master].name;
                    tracing::debug!("a ping on {name} failed: {last_lines}");
                    failure = format!("\n`salt` on {name} last said: {last_lines}");
                }
            }
        }
        Ok(failure)
    }

    /// Waits for a condition, but no longer than `limit` or than the whole wait has left.
    fn until(&self, limit: Duration, mut holds: impl FnMut() -> Result<bool>) -> Result<()> {
        poll(limit.min(self.time_left()), || {
            self.check_can_still_answer()?;
            Ok(holds()?.then_some(()))
        })?;
        Ok(())
    }

    /// Fails if one of the daemons is dead, or is refused for good.
    fn check_can_still_answer(&self) -> Result<()> {
        let Readiness {
            nodes,
            daemons,
            silent,
            ..
        } = self.readiness;
        for &id in self.services {
            if daemons.is_reported_ended(id)?
                && let Some(report) = daemons.exit_report(id)?
            {
                return Err(Error::salt(report));
            }
        }
        if let Some(refusal) = deliberate_refusal(nodes)? {
            return Err(Error::salt(refusal));
        }
        // After an upgrade, a console still has what an earlier start wrote.
        if nodes
            .plan
            .nodes
            .iter()
            .any(|node| !node.releases.upgrades.is_empty())
        {
            return Ok(());
        }
        for &id in &self.newer_clients {
            if has_failed_to_sign_in(nodes, id)? {
                lock(silent).insert(id);
                let (who, last_lines) = (nodes.plan.describe(id), last_lines_of(nodes, id));
                return Err(Error::salt(format!("{who} cannot sign in{last_lines}")));
            }
        }
        Ok(())
    }

    fn time_left(&self) -> Duration {
        self.timeout.saturating_sub(self.began.elapsed())
    }
}
