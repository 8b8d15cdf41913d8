//! A lab's containers, the network between them and the folders that they share. All are removed
//! when this is dropped.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::Mutex;

use crate::engine::{
    Agent, Container, ContainerSpec, Engine, Labels, Lifetime, Mount, Network, Rights, label,
    random_name,
};
use crate::error::Result;
use crate::model::address::Addresses;
use crate::plan::LabPlan;
use crate::shell::Script;
use crate::threads::{in_parallel, lock};

pub struct Containers(Mutex<Handles>);

/// Fields are dropped in this order, since the engine cannot remove what a container uses.
struct Handles {
    /// In the order of the plan's nodes, each with its present address.
    containers: Vec<(Container, Ipv4Addr)>,
    network: Network,
    shared: SharedFolders,
}

impl Drop for Handles {
    fn drop(&mut self) {
        in_parallel(self.containers.drain(..), drop);
    }
}

/// Containers in which nothing has been done yet.
pub struct NewContainers {
    pub lab: String,
    /// In the order of the plan's nodes. They run the commands.
    pub agents: Vec<Agent>,
    pub containers: Containers,
}

impl Containers {
    /// Starts an idle container for each node. It may use only what [`LabPlan::has_containers_of`]
    /// compares. `about` is what `salt-assay labs` shows of a lab that is kept.
    pub fn start(plan: &LabPlan, lifetime: Lifetime, about: &str) -> Result<NewContainers> {
        let engine = Engine::get()?;
        let lab = &format!("lab-{}", random_name());
        tracing::info!("creating {lab}, with {} nodes", plan.nodes.len());
        let mut lab_labels = lifetime.labels();
        lab_labels.insert(label::LAB.into(), lab.to_owned());
        lab_labels.insert(label::ABOUT.into(), about.to_owned());
        let network = Network::create(engine, lab, lab_labels.clone())?;
        let shared = SharedFolders::create(engine, plan, lab, &lab_labels)?;

        let started = in_parallel(&plan.nodes, |node| {
            let mut labels = lab_labels.clone();
            labels.insert(label::NODE.into(), node.name.clone());
            let mut mounts = node.mounts.clone();
            mounts.extend(node.shared_folders.iter().map(|path| shared.mount(path)));
            let spec = ContainerSpec {
                image: &node.image,
                hostname: &node.name,
                network: lab,
                mounts,
                in_memory: &[],
                lifetime,
                labels,
                boots_systemd: node.boots_systemd,
            };
            let container = Container::start(engine, spec)?;
            let agent = Agent::start(&container)?;
            if node.boots_systemd {
                container.allow_systemd(&plan.plain_image)?;
            }
            let address = container.ensure_default_route()?;
            Ok(((container, address), agent))
        });
        let (containers, agents) = started.into_iter().collect::<Result<_>>()?;
        let handles = Handles {
            containers,
            network,
            shared,
        };
        Ok(NewContainers {
            lab: lab.clone(),
            agents,
            containers: Self(Mutex::new(handles)),
        })
    }

    /// The present IPv4 address of a node.
    pub fn address(&self, node: usize) -> Ipv4Addr {
        lock(&self.0).containers[node].1
    }

    pub fn addresses(&self, plan: &LabPlan) -> Addresses {
        let nodes = plan.nodes.iter().enumerate();
        let named = nodes.map(|(at, node)| (node.name.clone(), self.address(at).to_string()));
        Addresses(named.collect())
    }

    /// Gives a node another IP address, under the same name.
    pub fn readdress(&self, plan: &LabPlan, node: usize) -> Result<()> {
        let handles = &mut *lock(&self.0);
        let (container, address) = &mut handles.containers[node];
        *address = handles
            .network
            .readdress(container, &plan.nodes[node].name)?;
        Ok(())
    }

    /// Runs a script that changes a node's network settings, which a node may not do itself.
    pub fn change_network(
        &self,
        plan: &LabPlan,
        node: usize,
        rights: Rights,
        script: &Script,
    ) -> Result<()> {
        let operation = format!("change the network of {}", plan.nodes[node].name);
        let (container, _) = &lock(&self.0).containers[node];
        container.administer(&operation, &plan.plain_image, rights, script)?;
        Ok(())
    }

    /// Runs a script in a helper of `image` that may read the memory of a node's processes.
    pub fn inspect(&self, node: usize, image: &str, script: &Script) -> Result<String> {
        let (container, _) = &lock(&self.0).containers[node];
        container.administer("read the stacks", image, Rights::Inspect, script)
    }

    /// Lets all of this outlive the process, until it expires.
    pub fn keep(&self) {
        let mut handles = lock(&self.0);
        handles.containers.iter_mut().for_each(|(it, _)| it.keep());
        handles.network.keep();
        handles.shared.volumes.clear();
    }
}

/// A volume for each path that nodes share.
struct SharedFolders {
    engine: &'static Engine,
    /// The name of each volume, by its path.
    volumes: BTreeMap<String, String>,
}

impl SharedFolders {
    fn create(engine: &'static Engine, plan: &LabPlan, lab: &str, labels: &Labels) -> Result<Self> {
        let mut shared = Self {
            engine,
            volumes: BTreeMap::new(),
        };
        for path in plan.nodes.iter().flat_map(|node| &node.shared_folders) {
            if !shared.volumes.contains_key(path) {
                let name = format!("{lab}-shared-{}", shared.volumes.len());
                engine.create_volume(&name, labels.clone())?;
                shared.volumes.insert(path.clone(), name);
            }
        }
        Ok(shared)
    }

    fn mount(&self, path: &str) -> Mount {
        Mount {
            volume: self.volumes[path].clone(),
            at: path.to_owned(),
            writable: true,
        }
    }
}

impl Drop for SharedFolders {
    fn drop(&mut self) {
        for volume in self.volumes.values() {
            // If it cannot be removed now, the next run's sweep removes it.
            let _ = self.engine.remove_volume(volume);
        }
    }
}
