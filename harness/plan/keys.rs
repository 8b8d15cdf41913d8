//! Which key each daemon has, and which masters have accepted it.
//!
//! The keys are in place before the daemons start, so that none spends its start on making and
//! exchanging them.

use indexmap::IndexSet;

use super::files::{Content, KeyId, LabFile, add_key_pair};
use super::node_plan::NodePlan;
use crate::model::{Key, Topology};

/// Whose key it is. Daemons with the same holder get the same key.
#[derive(PartialEq, Eq, Hash)]
enum Holder {
    /// The masters of one group; see [`master_groups`].
    Masters(usize),
    /// A node's daemons that sign in with this id, as a syndic and its minion do.
    Client(usize, String),
}

pub fn add_keys(topology: &Topology, nodes: &mut [NodePlan]) {
    let groups = master_groups(nodes);
    let mut holders = IndexSet::new();
    let mut key_of = |holder| KeyId::Numbered(holders.insert_full(holder).0);

    for index in 0..nodes.len() {
        for service in nodes[index].services.clone() {
            if let Some(master) = &service.master {
                let key = key_of(Holder::Masters(groups[index]));
                add_own_key(&mut nodes[index], &master.pki_dir, "master", &key);
            }
            let Some(client) = &service.client else {
                continue;
            };
            let key = match &topology.nodes[index].key {
                Key::Supplied(private) => KeyId::Supplied(private.clone()),
                Key::Accepted | Key::Pending => key_of(Holder::Client(index, client.id.clone())),
            };
            add_own_key(&mut nodes[index], &client.pki_dir, "minion", &key);
            if !client.key_is_pending {
                for &master in &client.masters {
                    for peer in cluster_of(nodes, master) {
                        accept(&mut nodes[peer], &client.id, &key);
                    }
                }
            }
        }
    }
}

fn add_own_key(node: &mut NodePlan, pki_dir: &str, stem: &str, key: &KeyId) {
    let (private, public) = (
        format!("{pki_dir}/{stem}.pem"),
        format!("{pki_dir}/{stem}.pub"),
    );
    add_key_pair(&mut node.lab_files, &private, &public, key);
}

/// The nodes of all the masters in this one's cluster, or just its own if it is in none.
fn cluster_of(nodes: &[NodePlan], master: usize) -> Vec<usize> {
    let cluster = |node: usize| nodes[node].master()?.cluster.as_ref();
    let is_peer = |node| cluster(node).is_some() && cluster(node) == cluster(master);
    Vec::from_iter((0..nodes.len()).filter(|&node| node == master || is_peer(node)))
}

fn accept(node: &mut NodePlan, id: &str, key: &KeyId) {
    if let Some(master) = node.master() {
        let path = format!("{}/minions/{id}", master.keys_dir);
        node.lab_files
            .insert(path, LabFile::readable(Content::PublicKey(key.clone())));
    }
}

/// A number for each node, which is the same for masters that must have the same key. A minion
/// trusts only one master key, so all of its masters are in one group.
fn master_groups(nodes: &[NodePlan]) -> Vec<usize> {
    let mut groups: Vec<_> = (0..nodes.len()).collect();
    let services = nodes.iter().flat_map(|node| &node.services);
    for client in services.filter_map(|service| service.client.as_ref()) {
        let to_merge: Vec<_> = client
            .masters
            .iter()
            .map(|&master| groups[master])
            .collect();
        for group in &mut groups {
            if to_merge.contains(group) {
                *group = to_merge[0];
            }
        }
    }
    groups
}
