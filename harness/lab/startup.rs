//! Takes a [`Lab`] from idle containers to daemons that answer.

use std::sync::{Arc, Mutex};

use super::containers::NewContainers;
use super::daemons::Daemons;
use super::events::Events;
use super::init::systemd;
use super::keys::{KeyStock, Keys};
use super::links::Links;
use super::nodes::Nodes;
use super::readiness::Readiness;
use super::running::{Lab, Parts};
use super::shortcut::ShortcutWatch;
use super::{ipv6, setup};
use crate::error::Result;
use crate::model::Topology;
use crate::plan::LabPlan;
use crate::salt::{Machine, Transcript};
use crate::threads::in_parallel;

impl Lab {
    /// Makes a lab of idle containers. [`Self::bring_up`] is a step of its own, so that the caller still
    /// has the lab, and so its logs, when that fails. `plan_again` is for a topology that names
    /// addresses, once those are filled in.
    pub(super) fn create(
        topology: Topology,
        plan: LabPlan,
        plan_again: impl FnOnce(&Topology) -> Result<LabPlan>,
        containers: NewContainers,
    ) -> Result<Self> {
        let NewContainers {
            lab: name,
            agents,
            containers,
        } = containers;
        let first_plan = plan.clone();
        let plan = match containers.addresses(&plan).fill_topology(&topology) {
            Some(filled) => plan_again(&filled)?,
            None => plan,
        };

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
            first_plan,
            series: Mutex::default(),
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
        let install = |at: usize| setup::install_salt(&plan.nodes[at], &machines[at], &keys);
        let write = |at: usize| setup::write_own_files(&plan.nodes[at], &machines[at]);
        let prepare = |at: usize| self.prepare(at);
        let stages: [&(dyn Fn(usize) -> Result<()> + Sync); 3] = [&install, &write, &prepare];
        // Nodes that share a folder see each other's work, so each stage ends on all of them before
        // the next begins. Other nodes need not wait.
        let shares = plan.nodes.iter().any(|it| !it.shared_folders.is_empty());
        for together in stages.chunks(if shares { 1 } else { stages.len() }) {
            let results = in_parallel(0..machines.len(), |at| {
                together.iter().try_for_each(|stage| stage(at))
            });
            results.into_iter().collect::<Result<()>>()?;
        }
        if plan.nodes.iter().any(|node| !node.prepare.is_empty()) {
            self.check_shortcut()?;
        }

        let at_start = plan.services().filter(|(_, spec)| spec.starts_with_lab);
        let at_start: Vec<_> = at_start.map(|(id, _)| id).collect();
        self.start_all(&at_start, None)?;
        self.0.nodes.transcript.take_commands();
        self.0.events.begin_scenario()
    }

    /// Takes a node that has its files to the point where its daemons can start.
    fn prepare(&self, index: usize) -> Result<()> {
        let Parts {
            nodes, containers, ..
        } = &*self.0;
        let (node, machine) = (&nodes.plan.nodes[index], &nodes.machines[index]);
        if nodes.plan.has_ipv6 {
            ipv6::add_address(nodes, containers, index)?;
            ipv6::name_addresses(nodes, containers, index)?;
        }
        if node.boots_systemd {
            systemd::boot(node, machine)?;
        }
        self.0.shortcut.begin_on(index)?;
        setup::prepare(node, machine)?;
        self.0.events.listen_on(index)
    }
}
