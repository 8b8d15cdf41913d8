//! How a function of Salt's is called on a node, as an operator of that site would call it.

use std::time::Duration;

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
    /// The node from which a function is called on this one, and the command's words before the
    /// function. Of several masters, it is the first that `runs`.
    pub fn salt_command(
        &self,
        node: usize,
        timeout: Duration,
        runs: impl Fn(&str) -> bool,
    ) -> Option<(&str, Vec<String>)> {
        let name = |node: usize| self.nodes[node].name.as_str();
        // By default `salt` gives up on a minion that is too busy to say that it is still at work.
        let patience = format!("--timeout={}", timeout.as_secs() + 1);
        let (caller, words) = match self.route_to(node)? {
            Route::Master { masters, id } => {
                let mut names = masters.iter().map(|it| name(it.node));
                let master = names.clone().find(|&it| runs(it)).or(names.next())?;
                (master, vec!["salt", "--static", &patience, "--list", id])
            }
            Route::Ssh { client } => (name(client), vec!["salt-ssh", "--static", name(node)]),
            Route::Masterless => (name(node), vec!["salt-call", "--local"]),
        };
        Some((caller, words.into_iter().map(String::from).collect()))
    }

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
