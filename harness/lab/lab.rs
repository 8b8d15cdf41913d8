//! A running topology.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::furnish::{furnish, prepare};
use super::keys::Keys;
use super::plan::{Plan, Service};
use super::upgrade::Installed;
use super::watch::Listener;
use super::{Daemon, LabOptions};
use crate::engine::random_name;
use crate::engine::{
    Agent, Container, ContainerSpec, Engine, Lifetime, Mount, Network, Process, label,
};
use crate::error::{Error, Result};
use crate::salt::{Machine, Transcript};
use crate::text::suggestion;
use crate::threads::{in_parallel, lock};

/// A running topology. It is removed when its scenario has ended.
#[derive(Clone)]
pub struct Lab(pub(super) Arc<Parts>);

pub(super) struct Parts {
    pub name: String,
    pub plan: Plan,
    pub machines: Vec<Machine>,
    pub installed: Vec<Installed>,
    pub transcript: Transcript,
    /// Each node that cannot reach another.
    pub cuts: Mutex<BTreeSet<(usize, usize)>>,
    /// The top process of each daemon that the lab has started.
    pub launched: Mutex<BTreeMap<Service, Process>>,
    pub listeners: Mutex<BTreeMap<usize, Listener>>,
    /// The ids of the jobs by which readiness was seen, whose events are not the scenario's.
    pub own_jobs: Mutex<Vec<String>>,
    /// By node, how the files of a master with one worker were at first.
    pub shortcut_inputs: Mutex<BTreeMap<usize, String>>,
    /// The daemons that were waited for in vain.
    pub silent: Mutex<BTreeSet<Service>>,
    premises: Mutex<Premises>,
}

struct Premises {
    containers: Vec<Container>,
    network: Network,
    /// Of a node with no Salt.
    plain_image: String,
}

impl Drop for Premises {
    fn drop(&mut self) {
        in_parallel(self.containers.drain(..), drop);
    }
}

impl Lab {
    /// Starts idle containers. `installed` has an entry per node.
    pub(super) fn create(
        plan: Plan,
        installed: Vec<Installed>,
        plain_image: &str,
        options: LabOptions,
        about: &str,
    ) -> Result<Self> {
        let engine = Engine::get()?;
        let name = format!("lab-{}", random_name());
        let lifetime = options
            .keep_for
            .map_or(Lifetime::ThisProcess, Lifetime::KeptFor);
        let mut labels = lifetime.labels();
        labels.extend([
            (label::LAB.into(), name.clone()),
            (label::ABOUT.into(), about.to_owned()),
        ]);
        let network = Network::create(engine, &name, labels.clone())?;

        let transcript = Transcript::default();
        let started = in_parallel(plan.nodes().iter().zip(&installed), |(node, salt)| {
            let mut labels = labels.clone();
            labels.insert(label::NODE.into(), node.name.clone());
            let image = salt
                .at_start
                .as_ref()
                .map_or(plain_image, |release| &release.image);
            let mounts = salt
                .at_start
                .iter()
                .chain(&salt.upgrades)
                .flat_map(|release| release.mounts.clone());
            // salt-ssh unpacks thousands of files there, which is slow on some of the engine's storage drivers.
            let mounts = mounts.chain(node.ssh_target.then(|| Mount::own_volume("/var/tmp")));
            let mounts = mounts
                .collect::<indexmap::IndexSet<_>>()
                .into_iter()
                .collect();
            let spec = ContainerSpec {
                image,
                hostname: &node.name,
                network: &name,
                mounts,
                lifetime,
                labels,
            };
            let container = Container::start(engine, spec)?;
            let agent = Agent::start(&container)?;
            container.ensure_default_route()?;
            Ok((
                container,
                Machine {
                    name: node.name.clone(),
                    agent,
                    transcript: transcript.clone(),
                },
            ))
        });
        let (containers, machines) = started.into_iter().collect::<Result<_>>()?;
        Ok(Self(Arc::new(Parts {
            name,
            plan,
            machines,
            installed,
            transcript,
            cuts: Mutex::default(),
            launched: Mutex::default(),
            listeners: Mutex::default(),
            own_jobs: Mutex::default(),
            shortcut_inputs: Mutex::default(),
            silent: Mutex::default(),
            premises: Mutex::new(Premises {
                containers,
                network,
                plain_image: plain_image.to_owned(),
            }),
        })))
    }

    /// Furnishes every node, starts the daemons together, and waits until they answer.
    pub(super) fn bring_up(&self) -> Result<()> {
        let Parts {
            plan,
            machines,
            installed,
            ..
        } = &*self.0;
        let keys = Keys::for_lab(plan, &machines[0])?;
        let furnished = in_parallel(machines.iter().enumerate(), |(index, machine)| {
            furnish(plan, index, machine, &installed[index], &keys)?;
            self.watch_shortcut(index)?;
            prepare(plan, index, machine)?;
            self.listen_on(index)
        });
        furnished.into_iter().collect::<Result<()>>()?;
        if plan.nodes().iter().any(|node| !node.prepare.is_empty()) {
            self.check_shortcut()?;
        }

        let automatic: Vec<_> = plan
            .services()
            .filter(|(node, daemon)| !plan.nodes()[*node].manual.contains(daemon))
            .collect();
        self.launch_and_await(&automatic, None)?;
        self.forget_events()
    }

    /// The node of that name.
    pub fn node(&self, name: &str) -> Result<&Machine> {
        Ok(&self.0.machines[self.index(name)?])
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn note(&self, entry: &str) {
        self.0.transcript.add(entry);
    }

    pub(super) fn index(&self, name: &str) -> Result<usize> {
        let names = || self.0.machines.iter().map(|machine| machine.name.as_str());
        names().position(|known| known == name).ok_or_else(|| {
            Error::caller(format!(
                "the lab has no node `{name}`; {}",
                suggestion(name, names())
            ))
        })
    }

    pub(super) fn service(&self, node: &str, daemon: Daemon) -> Result<Service> {
        let index = self.index(node)?;
        if !self.0.plan.nodes()[index].has(daemon) {
            return Err(Error::caller(format!(
                "the node `{node}` has no {daemon}; give it one in the topology"
            )));
        }
        Ok((index, daemon))
    }

    pub(super) fn plug_in_elsewhere(&self, node: usize) -> Result<()> {
        let Premises {
            containers,
            network,
            ..
        } = &mut *lock(&self.0.premises);
        network.readdress(&containers[node], &self.0.machines[node].name)
    }

    /// Runs a script that may change the node's network settings.
    pub(super) fn administer_network(&self, node: usize, script: &str) -> Result<()> {
        let premises = lock(&self.0.premises);
        let helper = premises.containers[node].network_administrator(&premises.plain_image)?;
        match helper.run_script(script, Vec::new(), Duration::from_secs(25))? {
            (0, _) => Ok(()),
            (_, said) => Err(Error::machine(format!(
                "could not change a link of {}: {said}",
                self.0.machines[node].name
            ))),
        }
    }

    /// Lets the lab outlive this process, until it expires.
    pub(super) fn keep(&self) -> Result<()> {
        for (&node, listener) in lock(&self.0.listeners).iter() {
            self.0.machines[node].ask(
                "stop listening",
                &format!("kill {} || :", listener.bus.listener_pid()),
            )?;
        }
        let mut premises = lock(&self.0.premises);
        premises.containers.iter_mut().for_each(Container::keep);
        premises.network.keep();
        Ok(())
    }
}
