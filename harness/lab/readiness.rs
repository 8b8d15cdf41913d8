//! Observes that daemons answer. An open port or a start event is no proof: a job's return is.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::plan::{Plan, Service};
use super::{Daemon, Key, Lab};
use crate::engine::{Process, Request};
use crate::error::{Error, Result};
use crate::shell::quote;
use crate::text::last_lines;
use crate::threads::lock;
use crate::wait::poll;

/// Start events only save pings that would be lost, so they are not waited for without end.
const PATIENCE_FOR_START_EVENTS: Duration = Duration::from_secs(30);
/// The first ping spends up to half of this on the wait for start events.
const PATIENCE_FOR_A_PING: Duration = Duration::from_secs(60);
const PATIENCE_FOR_A_RETURN: Duration = Duration::from_secs(3);
/// A daemon that is newer than its master may never answer, and say nothing. This counts from the master's start.
const PATIENCE_FOR_A_NEWER_CLIENT: Duration = Duration::from_secs(40);

/// What would show that a daemon is ready.
struct Proof {
    of: Service,
    /// The masters through which it may come; one is enough.
    through: Vec<usize>,
    sign: Sign,
}

enum Sign {
    /// The master takes a job.
    TakesJobs,
    /// This minion returns a job.
    Return(String),
    /// A syndic with no minion below it has nothing to relay, but says that it has started.
    Event(String),
    /// A minion with this id has asked to be accepted.
    PendingKey(String),
    /// A minion with no master to answer has at least opened its own event bus.
    OwnBus,
}

/// What a daemon's masters know of its key, before it is started.
#[derive(Clone, Copy, PartialEq)]
enum KeyState {
    Accepted,
    Unknown,
    /// An earlier start has handed it in, so its file shows nothing about this one.
    Waiting,
}

struct Wait<'a> {
    lab: &'a Lab,
    services: &'a [Service],
    deadline: Instant,
    /// Per master, how many events had passed before the launch.
    earlier_events: BTreeMap<usize, usize>,
    /// The daemons that ran before the launch, and so will not say again that they have started.
    running_before: Vec<Service>,
    /// Those of the daemons that are newer than their masters.
    newer_clients: Vec<Service>,
    /// The scenario has set no timeout, so the wait for those may be cut short.
    may_give_up_early: bool,
}

impl Lab {
    pub(super) fn launch_and_await(
        &self,
        services: &[Service],
        timeout: Option<Duration>,
    ) -> Result<()> {
        let plan = &self.0.plan;
        let may_give_up_early = timeout.is_none();
        let timeout = timeout.unwrap_or(Duration::from_secs(90 + 15 * services.len() as u64));
        let (mut earlier_events, mut up) = (
            BTreeMap::new(),
            BTreeSet::from_iter(services.iter().copied()),
        );
        for master @ (node, _) in plan
            .services()
            .filter(|&(_, daemon)| daemon == Daemon::Master)
        {
            let (attached, count) = self.with_listener(node, |listener| {
                Ok((listener.bus.catch_up()?, listener.bus.tags.len()))
            })?;
            earlier_events.insert(node, count);
            up.extend(attached.then_some(master));
        }
        let mut running_before: Vec<_> = lock(&self.0.launched).keys().copied().collect();
        running_before.retain(|&service| matches!(self.obituary(service), Ok(None)));
        up.extend(&running_before);

        let keys = self.key_states()?;
        services
            .iter()
            .try_for_each(|&service| self.spawn(service))?;
        let newer_clients = self
            .newer_clients()
            .into_iter()
            .map(|it| it.0)
            .filter(|it| services.contains(it))
            .collect();
        let (began, deadline) = (Instant::now(), Instant::now() + timeout);
        let mut wait = Wait {
            lab: self,
            services,
            deadline,
            earlier_events,
            running_before,
            newer_clients,
            may_give_up_early,
        };
        let mut missing: Vec<_> = services
            .iter()
            .flat_map(|&service| proofs(plan, service, &up, &keys))
            .collect();
        let last_seen = wait.gather(&mut missing)?;
        let Some(proof) = missing.first() else {
            return Ok(());
        };
        // While a master takes no jobs, its minions' silence says nothing about them.
        if !missing
            .iter()
            .any(|proof| matches!(proof.sign, Sign::TakesJobs))
        {
            lock(&self.0.silent).extend(missing.iter().map(|proof| proof.of));
        }
        let who = plan.describe(proof.of);
        let seconds = if wait.deadline == deadline {
            timeout.as_secs_f64()
        } else {
            began.elapsed().as_secs() as f64
        };
        Err(Error::salt(format!(
            "{who} did not answer within {seconds} s{}{last_seen}",
            self.last_words(proof.of)
        )))
    }

    /// A key that was pending when the lab began may have been handed in, or accepted, since.
    fn key_states(&self) -> Result<BTreeMap<Service, KeyState>> {
        let plan = &self.0.plan;
        let mut states = BTreeMap::new();
        for client in plan.clients() {
            let mut state = KeyState::Accepted;
            if plan.nodes()[client.0].key == Key::Pending {
                let (id, mut files) = (plan.identity(client).id(), String::new());
                if lock(&self.0.launched).contains_key(&client) {
                    files = self.key_files(&id, &plan.masters_of(client))?;
                }
                state = match files
                    .lines()
                    .any(|file| file.ends_with(&format!("/minions/{id}")))
                {
                    true => KeyState::Accepted,
                    false if files.is_empty() => KeyState::Unknown,
                    false => KeyState::Waiting,
                };
            }
            states.insert(client, state);
        }
        Ok(states)
    }

    /// The paths, a line each, at which these masters have a key of this id.
    fn key_files(&self, id: &str, masters: &[usize]) -> Result<String> {
        let on_master = |&master: &usize| {
            let pki = quote(&self.0.plan.identity((master, Daemon::Master)).pki_dir());
            self.0.machines[master].ask(
                "list keys",
                &format!("ls -d {pki}/minions*/{} || :", quote(id)),
            )
        };
        masters.iter().map(on_master).collect()
    }
}

/// Empty for a syndic none of whose masters is up: it gives no sign.
fn proofs(
    plan: &Plan,
    service @ (node, daemon): Service,
    up: &BTreeSet<Service>,
    keys: &BTreeMap<Service, KeyState>,
) -> Vec<Proof> {
    if daemon == Daemon::Master {
        return vec![Proof {
            of: service,
            through: vec![node],
            sign: Sign::TakesJobs,
        }];
    }
    let id = plan.identity(service).id();
    let mut masters = plan.masters_of(service);
    masters.retain(|&master| up.contains(&(master, Daemon::Master)));
    if (masters.is_empty() || keys[&service] == KeyState::Waiting) && daemon != Daemon::Syndic {
        return vec![Proof {
            of: service,
            through: Vec::new(),
            sign: Sign::OwnBus,
        }];
    }
    let one_at_a_time = plan
        .identity(service)
        .word("master_type")
        .is_some_and(|kind| kind != "str");
    let routes = masters.chunks(if one_at_a_time { usize::MAX } else { 1 });

    let signs = |masters: &[usize]| match daemon {
        _ if keys[&service] != KeyState::Accepted => vec![Sign::PendingKey(id.clone())],
        Daemon::Syndic => {
            let only_below = |&minion: &Service| {
                let its_masters = plan.masters_of(minion);
                let answers = minion.1 != Daemon::Syndic
                    && up.contains(&minion)
                    && keys[&minion] == KeyState::Accepted;
                answers
                    && its_masters.contains(&node)
                    && !its_masters.iter().any(|master| masters.contains(master))
            };
            let witness = plan
                .clients()
                .find(only_below)
                .map(|minion| Sign::Return(plan.identity(minion).id()));
            witness
                .into_iter()
                .chain([Sign::Event(start_event(plan, service))])
                .collect()
        }
        _ => vec![Sign::Return(id.clone())],
    };
    routes
        .flat_map(|route| {
            signs(route).into_iter().map(|sign| Proof {
                of: service,
                through: route.to_vec(),
                sign,
            })
        })
        .collect()
}

fn start_event(plan: &Plan, service: Service) -> String {
    let kind = if service.1 == Daemon::Syndic {
        "syndic"
    } else {
        "minion"
    };
    format!("salt/{kind}/{}/start", plan.identity(service).id())
}

impl Wait<'_> {
    /// Removes each proof as it is seen. Returns what the last failed ping said, if anything.
    fn gather(&mut self, missing: &mut Vec<Proof>) -> Result<String> {
        let began = Instant::now();
        let await_starts = |wanted: fn(&Sign) -> bool| {
            self.until(
                PATIENCE_FOR_START_EVENTS.saturating_sub(began.elapsed()),
                || {
                    let mut proofs = missing.iter().filter(|proof| wanted(&proof.sign));
                    proofs.try_fold(true, |all, proof| Ok(all && self.has_started(proof)?))
                },
            )
        };
        // Once a master's bus is up, its start keeps only one core busy, and `salt` can load on another.
        await_starts(|sign| matches!(sign, Sign::TakesJobs))?;
        let mut first_pings = Some(self.load_pings(missing)?);
        let masters_started = Instant::now();
        await_starts(|_| true)?;
        // A further second for each daemon, since they start side by side.
        let early_deadline = masters_started
            + PATIENCE_FOR_A_NEWER_CLIENT
            + Duration::from_secs(self.services.len() as u64);

        let (mut jobs, mut last_seen) = (BTreeMap::new(), String::new());
        while !missing.is_empty() && Instant::now() < self.deadline {
            let pings = first_pings
                .take()
                .map_or_else(|| self.load_pings(missing), Ok)?;
            last_seen = self.publish(pings, &mut jobs)?;
            self.until(PATIENCE_FOR_A_RETURN, || {
                let seen = missing
                    .iter()
                    .map(|proof| self.is_seen(proof, &jobs))
                    .collect::<Result<Vec<_>>>()?;
                let mut seen = seen.into_iter();
                missing.retain(|_| seen.next() != Some(true));
                Ok(missing.is_empty())
            })?;
            if self.may_give_up_early
                && missing
                    .iter()
                    .all(|proof| self.newer_clients.contains(&proof.of))
            {
                self.deadline = self.deadline.min(early_deadline);
            }
        }
        Ok(last_seen)
    }

    fn has_started(&self, proof: &Proof) -> Result<bool> {
        match proof.sign {
            Sign::TakesJobs | Sign::PendingKey(_) => self
                .lab
                .with_listener(proof.through[0], |listener| listener.bus.catch_up()),
            Sign::OwnBus => Ok(true),
            _ => self.saw(proof, &start_event(&self.lab.0.plan, proof.of)),
        }
    }

    fn is_seen(&self, proof: &Proof, jobs: &BTreeMap<usize, Vec<String>>) -> Result<bool> {
        match &proof.sign {
            Sign::TakesJobs => Ok(jobs.contains_key(&proof.through[0])),
            Sign::Event(tag) => self.saw(proof, tag),
            Sign::OwnBus => self.has_own_bus(proof.of),
            Sign::Return(id) => {
                let mut own = proof
                    .through
                    .iter()
                    .filter_map(|master| jobs.get(master))
                    .flatten();
                own.try_fold(false, |any, job| {
                    Ok(any || self.saw(proof, &format!("salt/job/{job}/ret/{id}"))?)
                })
            }
            Sign::PendingKey(id) => Ok(!self.lab.key_files(id, &proof.through)?.is_empty()),
        }
    }

    fn has_own_bus(&self, service @ (node, _): Service) -> Result<bool> {
        let plan = &self.lab.0.plan;
        let own = plan.identity(service);
        // A minion and a proxy on one node name their sockets alike, each in a folder of its own.
        let neighbours = plan
            .clients()
            .filter(|other| other.0 == node)
            .map(|other| plan.identity(other).sock_dir());
        let others_folders: Vec<_> = neighbours
            .filter(|folder| !own.sock_dir().starts_with(folder))
            .collect();
        let listening = self.lab.0.machines[node].ask("list sockets", "ss -Hlnxt")?;
        let mut sockets = listening.lines().filter(|line| {
            !others_folders
                .iter()
                .any(|it| line.contains(&format!("{it}/minion_event_")))
        });
        Ok(sockets.any(|line| {
            line.contains("/minion_event_") || line.contains(&format!(":{} ", own.bus_address()))
        }))
    }

    fn saw(&self, proof: &Proof, tag: &str) -> Result<bool> {
        proof.through.iter().try_fold(false, |any, master| {
            self.lab.with_listener(*master, |listener| {
                listener.bus.catch_up()?;
                let from = if self.running_before.contains(&proof.of) {
                    0
                } else {
                    self.earlier_events[master]
                };
                Ok(any || listener.bus.tags[from..].iter().any(|seen| seen == tag))
            })
        })
    }

    /// Starts `salt` on each master that a proof needs. It holds its job back until it gets a line.
    fn load_pings(&self, missing: &[Proof]) -> Result<Vec<(usize, Process)>> {
        let mut targets: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
        for proof in missing {
            for &master in &proof.through {
                match &proof.sign {
                    Sign::TakesJobs => targets.entry(master).or_default().extend(None::<&str>),
                    Sign::Return(id) => targets.entry(master).or_default().extend([id.as_str()]),
                    Sign::Event(_) | Sign::PendingKey(_) | Sign::OwnBus => {}
                }
            }
        }
        let pings = targets.into_iter().map(|(master, ids)| {
            let list = if ids.is_empty() {
                "no-such-minion".to_owned()
            } else {
                Vec::from_iter(ids).join(",")
            };
            let timeout = Some(
                self.deadline
                    .saturating_duration_since(Instant::now())
                    .min(PATIENCE_FOR_A_PING),
            );
            let script = format!(
                "(read -r && printf '%s\\n' --async -L {} test.ping) | salt --args-stdin",
                quote(&list)
            );
            Ok((
                master,
                self.lab.0.machines[master].agent.spawn(&Request {
                    timeout,
                    ..Request::new(script)
                })?,
            ))
        });
        pings.collect()
    }

    /// A master that took its job gets an entry in `jobs`.
    fn publish(
        &self,
        pings: Vec<(usize, Process)>,
        jobs: &mut BTreeMap<usize, Vec<String>>,
    ) -> Result<String> {
        pings.iter().try_for_each(|(_, ping)| ping.write(b"\n"))?;
        let mut complaint = String::new();
        for (master, mut ping) in pings {
            self.until(Duration::MAX, || {
                Ok(ping.ended_within(Duration::ZERO)?.is_some())
            })?;
            let finished = ping.finish()?;
            let said =
                String::from_utf8_lossy(&[finished.stdout, finished.stderr].concat()).into_owned();
            let job = said
                .split_once("job ID: ")
                .and_then(|(_, rest)| rest.split_whitespace().next())
                .map(str::to_owned);
            if job.is_some() || said.contains("No minions matched") {
                // With no minion to match, the id is `0`, which would hide every event that has a 0 in its tag.
                lock(&self.lab.0.own_jobs).extend(job.clone().filter(|id| id != "0"));
                jobs.entry(master).or_default().extend(job);
            } else {
                complaint = format!(
                    "\n`salt` on {} last said: {}",
                    self.lab.0.machines[master].name,
                    last_lines(&said, 3)
                );
            }
        }
        Ok(complaint)
    }

    /// Waits for a condition, but fails as soon as one of the starting daemons is dead, or is refused for good.
    fn until(&self, patience: Duration, mut holds: impl FnMut() -> Result<bool>) -> Result<()> {
        let within = patience.min(self.deadline.saturating_duration_since(Instant::now()));
        let look = || {
            for &service in self.services {
                if let Some(obituary) = self.lab.obituary(service)? {
                    return Err(Error::salt(obituary));
                }
            }
            if let Some(refusal) = self.lab.deliberate_refusal()? {
                return Err(Error::salt(refusal));
            }
            // After an upgrade, the console still has what an earlier start wrote.
            let was_upgraded = self
                .lab
                .0
                .installed
                .iter()
                .any(|it| !it.upgrades.is_empty());
            for &client in self.newer_clients.iter().filter(|_| !was_upgraded) {
                if self.lab.has_failed_to_sign_in(client)? {
                    lock(&self.lab.0.silent).insert(client);
                    let (who, last_words) = (
                        self.lab.0.plan.describe(client),
                        self.lab.last_words(client),
                    );
                    return Err(Error::salt(format!("{who} cannot sign in{last_words}")));
                }
            }
            Ok(holds()?.then_some(()))
        };
        poll(within, look).map(drop)
    }
}
