//! A lab's containers and the network between them. Both are removed when this is dropped.

use std::sync::Mutex;
use std::time::Duration;

use crate::engine::{Agent, Container, ContainerSpec, Engine, Lifetime, Network, label};
use crate::error::{Error, Result};
use crate::plan::LabPlan;
use crate::shell::Script;
use crate::threads::{in_parallel, lock};

const NETWORK_SCRIPT_DEADLINE: Duration = Duration::from_secs(25);

pub struct Containers(Mutex<Handles>);

struct Handles {
    /// In the order of the plan's nodes.
    containers: Vec<Container>,
    network: Network,
}

impl Drop for Handles {
    /// The network is dropped after this, since the engine cannot remove one that is in use.
    fn drop(&mut self) {
        in_parallel(self.containers.drain(..), drop);
    }
}

impl Containers {
    /// Starts an idle container for each node, and returns the agents that run commands in them.
    /// `about` is what `salt-assay labs` shows of a lab that is kept.
    pub fn start(
        plan: &LabPlan,
        lab: &str,
        lifetime: Lifetime,
        about: &str,
    ) -> Result<(Self, Vec<Agent>)> {
        let engine = Engine::get()?;
        let mut lab_labels = lifetime.labels();
        lab_labels.insert(label::LAB.into(), lab.to_owned());
        lab_labels.insert(label::ABOUT.into(), about.to_owned());
        let network = Network::create(engine, lab, lab_labels.clone())?;

        let started = in_parallel(&plan.nodes, |node| {
            let mut labels = lab_labels.clone();
            labels.insert(label::NODE.into(), node.name.clone());
            let spec = ContainerSpec {
                image: &node.image,
                hostname: &node.name,
                network: lab,
                mounts: node.mounts.clone(),
                lifetime,
                labels,
            };
            let container = Container::start(engine, spec)?;
            let agent = Agent::start(&container)?;
            container.ensure_default_route()?;
            Ok((container, agent))
        });
        let (containers, agents) = started.into_iter().collect::<Result<_>>()?;
        let handles = Handles {
            containers,
            network,
        };
        Ok((Self(Mutex::new(handles)), agents))
    }

    /// Gives a node another IP address, under the same name.
    pub fn readdress(&self, plan: &LabPlan, node: usize) -> Result<()> {
        let Handles {
            containers,
            network,
        } = &mut *lock(&self.0);
        network.readdress(&containers[node], &plan.nodes[node].name)
    }

    /// Runs a script that changes a node's network settings. A node may not do that itself, so the
    /// script runs in a further container that shares the node's network.
    pub fn change_network(&self, plan: &LabPlan, node: usize, script: &Script) -> Result<()> {
        let handles = lock(&self.0);
        let helper = handles.containers[node].network_administrator(&plan.plain_image)?;
        let (status, printed) =
            helper.run_script(&script.to_string(), Vec::new(), NETWORK_SCRIPT_DEADLINE)?;
        if status != 0 {
            let name = &plan.nodes[node].name;
            return Err(Error::machine(format!(
                "could not change a link of {name}: {printed}"
            )));
        }
        Ok(())
    }

    /// Lets the containers and the network outlive this process, until they expire.
    pub fn keep(&self) {
        let mut handles = lock(&self.0);
        handles.containers.iter_mut().for_each(Container::keep);
        handles.network.keep();
    }
}
