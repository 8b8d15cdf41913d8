//! What would show that a daemon is ready.
//!
//! An open port or a start event is no proof, since Salt loses jobs that are published soon after
//! either. A job's return is one. Where no job can reach a daemon, the next best sign is taken.
//! `lab/readiness.rs` waits for the proofs that are chosen here.

use std::collections::{BTreeMap, BTreeSet};

use super::lab_plan::{LabPlan, ServiceId};
use crate::model::Daemon;
use crate::services::{ClientSpec, Sockets};

#[derive(Debug, PartialEq)]
pub struct Proof {
    pub of: ServiceId,
    /// The nodes of the masters through which it may come; one is enough.
    pub through: Vec<usize>,
    pub sign: Sign,
}

#[derive(Debug, PartialEq)]
pub enum Sign {
    /// The master takes a job.
    TakesJobs,
    /// The minion with this id returns a job.
    Return(String),
    /// An event with this tag comes. A syndic with no minion below it gives no other sign.
    Event(String),
    /// A minion with this id has asked to be accepted.
    PendingKey(String),
    /// A daemon that no master can hear from has at least opened its socket.
    Listens(Sockets),
}

/// What a daemon's masters know of its key, before it is started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyState {
    Accepted,
    Unknown,
    /// An earlier start has handed it in, so its file shows nothing about this one.
    Waiting,
}

/// The state of a lab at the moment when some daemons are started.
pub struct Situation {
    /// The daemons that run already, or are being started.
    pub up: BTreeSet<ServiceId>,
    /// There is an entry for each of [`LabPlan::clients`].
    pub keys: BTreeMap<ServiceId, KeyState>,
}

impl Situation {
    /// All that must be seen of this daemon. That is nothing for a syndic whose masters are down.
    pub fn proofs(&self, plan: &LabPlan, id: ServiceId) -> Vec<Proof> {
        let proof = |through: &[usize], sign| Proof {
            of: id,
            through: through.to_vec(),
            sign,
        };
        let spec = plan.spec(id);
        if spec.master.is_some() {
            return vec![proof(&[id.node], Sign::TakesJobs)];
        }
        let sockets = spec.sockets.iter().cloned();
        let listens = Vec::from_iter(sockets.map(|it| proof(&[], Sign::Listens(it))));
        let Some(client) = &spec.client else {
            return listens;
        };

        let mut masters = client.masters.clone();
        masters.retain(|&node| {
            let master = plan.find(node, Daemon::Master);
            master.is_some_and(|master| self.up.contains(&master))
        });
        if !listens.is_empty() && (masters.is_empty() || self.keys[&id] == KeyState::Waiting) {
            return listens;
        }

        // A daemon that is connected to all its masters must be seen through each of them.
        let masters_per_proof = if client.uses_one_master {
            usize::MAX
        } else {
            1
        };
        let mut proofs = Vec::new();
        for route in masters.chunks(masters_per_proof) {
            for sign in self.signs(plan, id, client, route) {
                proofs.push(proof(route, sign));
            }
        }
        proofs
    }

    fn signs(
        &self,
        plan: &LabPlan,
        id: ServiceId,
        client: &ClientSpec,
        route: &[usize],
    ) -> Vec<Sign> {
        if self.keys[&id] != KeyState::Accepted {
            return vec![Sign::PendingKey(client.id.clone())];
        }
        if !client.relays {
            return vec![Sign::Return(client.id.clone())];
        }
        let mut signs = Vec::from_iter(self.minion_behind(plan, id.node, route).map(Sign::Return));
        signs.push(Sign::Event(client.start_event.clone()));
        signs
    }

    /// The id of a minion whose return can reach these masters only through the syndic on `node`.
    fn minion_behind(&self, plan: &LabPlan, node: usize, masters: &[usize]) -> Option<String> {
        for (id, client) in plan.clients() {
            let answers =
                !client.relays && self.up.contains(&id) && self.keys[&id] == KeyState::Accepted;
            let has_direct_way = client.masters.iter().any(|master| masters.contains(master));
            if answers && client.masters.contains(&node) && !has_direct_way {
                return Some(client.id.clone());
            }
        }
        None
    }
}
