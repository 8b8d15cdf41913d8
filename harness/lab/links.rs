//! Cuts and heals the links between nodes.
//!
//! A node is told that its peer has a hardware address that no interface has. Its frames are then
//! lost in silence, as on a broken link, and no firewall is needed.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::containers::Containers;
use super::ipv6;
use super::nodes::Nodes;
use crate::engine::Rights;
use crate::error::Result;
use crate::shell::Script;
use crate::threads::lock;

/// Makes the addresses in `$@` unreachable, and all others reachable again.
const CUT_OFF: &str = r#"
    set -e; device=$(ip -4 -o address show scope global | awk '{print $2}')
    ip neighbour flush dev $device nud permanent
    for address; do
        ip neighbour replace "$address" lladdr 02:00:00:00:00:00 dev $device nud permanent
    done"#;

pub struct Links {
    nodes: Arc<Nodes>,
    /// Each cut link, as the places of its two nodes with the lower first.
    cuts: Mutex<BTreeSet<(usize, usize)>>,
}

impl Links {
    pub fn new(nodes: Arc<Nodes>) -> Self {
        Self {
            nodes,
            cuts: Mutex::default(),
        }
    }

    pub fn cut(&self, containers: &Containers, one: usize, other: usize) -> Result<()> {
        lock(&self.cuts).insert((one.min(other), one.max(other)));
        self.apply_change(containers, "cut", one, other)
    }

    pub fn heal(&self, containers: &Containers, one: usize, other: usize) -> Result<()> {
        lock(&self.cuts).remove(&(one.min(other), one.max(other)));
        self.apply_change(containers, "heal", one, other)
    }

    /// Cuts a node's links again once it has a new interface and a new address.
    pub fn restore_cuts(&self, containers: &Containers, node: usize) -> Result<()> {
        for peer in self.cut_off_from(node) {
            self.apply(containers, node)?;
            self.apply(containers, peer)?;
        }
        Ok(())
    }

    fn apply_change(
        &self,
        containers: &Containers,
        verb: &str,
        one: usize,
        other: usize,
    ) -> Result<()> {
        let name = |node: usize| &self.nodes.machines[node].name;
        let entry = format!("{verb} the link between {} and {}", name(one), name(other));
        tracing::info!("{entry}");
        self.nodes.transcript.add(&(entry + "\n"));
        self.apply(containers, one)?;
        self.apply(containers, other)
    }

    /// Brings one node's settings in line with the cuts.
    fn apply(&self, containers: &Containers, node: usize) -> Result<()> {
        let mut addresses = Vec::new();
        for peer in self.cut_off_from(node) {
            let address = containers.address(peer);
            addresses.push(address.to_string());
            if self.nodes.plan.has_ipv6 {
                addresses.push(ipv6::address_beside(address).to_string());
            }
        }
        let script = Script::with_args(CUT_OFF, addresses);
        containers.change_network(&self.nodes.plan, node, Rights::Network, &script)
    }

    fn cut_off_from(&self, node: usize) -> Vec<usize> {
        let mut peers = Vec::new();
        for &(low, high) in lock(&self.cuts).iter() {
            if low == node {
                peers.push(high);
            } else if high == node {
                peers.push(low);
            }
        }
        peers
    }
}

/// The present IP and hardware addresses of all the nodes, each after its node's name.
pub fn addresses(nodes: &Nodes) -> Result<Vec<(String, String)>> {
    let list = Script::new("ip -o address show scope global; ip -o link");
    let mut addresses = Vec::new();
    for machine in &nodes.machines {
        let listing = machine.ask("find the node's addresses", &list)?;
        let words: Vec<_> = listing.split([' ', '/']).collect();
        for pair in words.windows(2) {
            if let ["inet" | "inet6" | "ether", address] = *pair {
                addresses.push((machine.name.clone(), address.to_owned()));
            }
        }
    }
    Ok(addresses)
}
