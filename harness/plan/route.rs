//! How a function of Salt's is called on a node, as an operator of that site would call it.

use super::lab_plan::{LabPlan, ServiceId};
use crate::model::Daemon;

#[derive(Debug, PartialEq, Eq)]
pub enum Route<'a> {
    /// By `salt`, on any one of these masters.
    Master {
        masters: Vec<ServiceId>,
        id: &'a str,
    },
    /// By `salt-ssh` on this node.
    Ssh { client: usize },
    /// By `salt-call --local` on the node itself.
    Masterless,
}

impl LabPlan {
    /// The route to a node, or `None` if it has no Salt and no other node can reach it by salt-ssh.
    pub fn route_to(&self, node: usize) -> Option<Route<'_>> {
        let plan = &self.nodes[node];
        let mut clients = plan.services.iter().filter_map(|spec| spec.client.as_ref());
        if let Some(client) = clients.find(|it| !it.relays && !it.masters.is_empty()) {
            let masters = client.masters.iter();
            return Some(Route::Master {
                masters: Vec::from_iter(masters.filter_map(|&it| self.find(it, Daemon::Master))),
                id: &client.id,
            });
        }
        if plan.releases.at_start.is_some() {
            return Some(Route::Masterless);
        }
        let client = self.nodes.iter().position(|node| node.runs_salt_ssh)?;
        Some(Route::Ssh { client })
    }
}
