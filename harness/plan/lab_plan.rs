//! The plan of a whole lab, and the questions about it that need no running node.

use std::collections::BTreeSet;

use super::files::KeyId;
use super::keys::add_keys;
use super::node_plan::{NodePlan, NodeReleases};
use super::shortcut::take_shortcut;
use super::ssh::ROSTER;
use crate::model::{Daemon, Topology};
use crate::release::Version;
use crate::services::{ClientSpec, Configs, ServiceSpec, Site, service};
use crate::yaml;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabPlan {
    pub nodes: Vec<NodePlan>,
    /// The image of a node with no Salt, which also serves to change a node's network settings.
    pub plain_image: String,
    pub has_ipv6: bool,
}

/// One daemon on one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ServiceId {
    /// The node's place in the plan.
    pub node: usize,
    /// The daemon's place among the node's services.
    pub place: usize,
}

impl LabPlan {
    /// Plans a topology that has passed [`super::check`]. `releases` has an entry for each node.
    /// With `stock`, no setting is changed to save time.
    pub fn new(
        topology: &Topology,
        releases: Vec<NodeReleases>,
        plain_image: &str,
        stock: bool,
    ) -> Self {
        let mut configs = Configs::new(releases.iter().map(NodeReleases::configs).collect());
        for &daemon in Daemon::ALL {
            service(daemon).configure(topology, &mut configs);
        }

        let mut nodes = Vec::new();
        for (site, releases) in Site::all(topology).zip(releases) {
            if site.node.ssh_client.is_some() {
                configs.open(site, Daemon::Master);
            }
            // An image of the user's may have pillar or modules that the plan cannot see.
            let is_all_seen = releases.all().all(|release| release.prefix().is_some());
            let has_one_worker = !stock && is_all_seen && take_shortcut(site, &mut configs);
            nodes.push(NodePlan {
                has_one_worker,
                ..NodePlan::new(site, &configs, releases, plain_image)
            });
        }
        add_keys(topology, &mut nodes);
        Self {
            nodes,
            plain_image: plain_image.to_owned(),
            has_ipv6: topology.has_ipv6,
        }
    }

    /// Every daemon of the lab, node by node.
    pub fn services(&self) -> impl Iterator<Item = (ServiceId, &ServiceSpec)> {
        let ids = (0..self.nodes.len()).flat_map(|node| self.services_on(node));
        ids.map(|id| (id, self.spec(id)))
    }

    /// The daemons that sign in to masters.
    pub fn clients(&self) -> impl Iterator<Item = (ServiceId, &ClientSpec)> {
        self.services()
            .filter_map(|(id, spec)| Some((id, spec.client.as_ref()?)))
    }

    pub fn services_on(&self, node: usize) -> impl Iterator<Item = ServiceId> {
        (0..self.nodes[node].services.len()).map(move |place| ServiceId { node, place })
    }

    /// The daemon that a step calls by this name, if the node has it.
    pub fn find(&self, node: usize, name: impl AsRef<str>) -> Option<ServiceId> {
        self.services_on(node)
            .find(|&id| self.spec(id).name == name.as_ref())
    }

    pub fn spec(&self, id: ServiceId) -> &ServiceSpec {
        &self.nodes[id.node].services[id.place]
    }

    /// As messages name a daemon: `salt-minion on web`.
    pub fn describe(&self, id: ServiceId) -> String {
        let (program, node) = (self.spec(id).program(), &self.nodes[id.node].name);
        format!("{program} on {node}")
    }

    /// The keys that the lab's files need.
    pub fn keys(&self) -> BTreeSet<&KeyId> {
        let files = self.nodes.iter().flat_map(|node| node.lab_files.values());
        files.filter_map(|file| file.content.key()).collect()
    }

    /// Whether the lab has, or may come to have, more than one release.
    pub fn mixes_releases(&self) -> bool {
        let releases = self.nodes.iter().flat_map(|node| node.releases.all());
        let names: BTreeSet<_> = releases.map(|release| &release.name).collect();
        names.len() > 1
    }

    /// The daemons that are newer than their masters, each with a sentence that says so.
    /// Salt's manual asks that masters are upgraded first, and promises nothing otherwise.
    pub fn newer_clients(&self) -> Vec<(ServiceId, String)> {
        let mut newer = Vec::new();
        for (id, client) in self.clients() {
            let of_masters = client
                .masters
                .iter()
                .filter_map(|&node| self.unpinned_version(node));
            if let (Some(own), Some(masters)) = (self.unpinned_version(id.node), of_masters.min())
                && masters < own
            {
                let reason = format!(
                    "Salt does not support a {} ({own}) newer than its master ({masters}); \
                     upgrade the master first",
                    self.spec(id).name
                );
                newer.push((id, reason));
            }
        }
        newer
    }

    /// A pin is the scenario's own choice, so it never excuses a failure.
    fn unpinned_version(&self, node: usize) -> Option<Version> {
        let node = &self.nodes[node];
        let release = node.releases.at_start.as_ref()?;
        node.pin.is_none().then_some(release.version)
    }

    /// The folders that hold the nodes' releases.
    pub fn install_folders(&self) -> Vec<String> {
        let releases = self.nodes.iter().flat_map(|node| node.releases.all());
        releases
            .filter_map(|release| release.prefix())
            .map(str::to_owned)
            .collect()
    }

    /// The ids under which minions, proxies and ssh targets answer.
    pub fn minion_ids(&self) -> Vec<String> {
        let mut ids = Vec::new();
        for (_, client) in self.clients() {
            if !client.relays {
                ids.push(client.id.clone());
            }
        }
        for node in &self.nodes {
            if node.runs_sshd {
                ids.push(node.name.clone());
            }
            // A roster of the scenario's own may give the targets other ids.
            if let Some(file) = node.own_files.get(ROSTER)
                && let Ok(roster) = yaml::parse(&String::from_utf8_lossy(&file.content))
                && let Some(targets) = roster.to_json().as_object()
            {
                ids.extend(targets.keys().cloned());
            }
        }
        ids
    }
}
