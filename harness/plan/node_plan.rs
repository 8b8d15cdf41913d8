//! All that one node is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::files::{LabFiles, add_machine_id};
use super::{ssh, units};
use crate::engine::Mount;
use crate::error::Result;
use crate::model::{Account, Daemon, File, Node, Preparation};
use crate::release::{ImageConfigs, Release, Spec};
use crate::services::{
    Configs, MasterSpec, ServiceSpec, Site, log_level_file, server_spec, service,
};

/// The Salt on one node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeReleases {
    /// `None` on a node with no Salt.
    pub at_start: Option<Release>,
    /// What the node may be upgraded to, each with the spec that a step names it by.
    pub upgrades: Vec<(Option<Spec>, Release)>,
    /// The image with the node's Debian packages, if it has any.
    pub image_with_packages: Option<String>,
}

impl NodeReleases {
    /// `get` finds the release for a spec, or with `None` the one that the run gives this node.
    pub fn of(node: &Node, get: impl Fn(&Option<Spec>) -> Result<Release>) -> Result<Self> {
        let mut releases = Self::default();
        if node.has_salt() {
            releases.at_start = Some(get(&node.release)?);
        }
        for spec in &node.upgrades {
            releases.upgrades.push((spec.clone(), get(spec)?));
        }
        Ok(releases)
    }

    /// The image that the node has apart from its Debian packages.
    pub fn base_image<'a>(&'a self, plain_image: &'a str) -> &'a str {
        self.at_start.as_ref().map_or(plain_image, |it| &it.image)
    }

    pub fn configs(&self) -> ImageConfigs {
        let configs = self.at_start.as_ref().map(|it| it.configs.clone());
        configs.unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = &Release> {
        self.at_start
            .iter()
            .chain(self.upgrades.iter().map(|(_, release)| release))
    }
}

/// The fields are in the order in which they take effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodePlan {
    pub name: String,
    /// The release that the scenario itself chose for the node.
    pub pin: Option<Spec>,
    pub releases: NodeReleases,
    pub image: String,
    pub mounts: Vec<Mount>,
    pub shared_folders: BTreeSet<String>,
    pub accounts: Arc<Vec<Account>>,
    /// Whether the account `salt` is as Salt's Debian packages make it.
    pub has_package_account: bool,
    /// Salt's folders.
    pub folders: Vec<String>,
    /// Those of them that only their owner may enter.
    pub private_folders: Vec<String>,
    /// The text of each config file, by its path.
    pub configs: BTreeMap<String, String>,
    pub lab_files: LabFiles,
    /// The scenario's files, which replace the lab's. One that is a config gives only its mode and
    /// its owner, since `configs` already has its text with the defaults added.
    pub own_files: Arc<BTreeMap<String, File>>,
    pub own_empty_folders: Arc<BTreeSet<String>>,
    /// Whether the node's master was given one worker to save time.
    pub has_one_worker: bool,
    pub boots_systemd: bool,
    pub prepare: Arc<Vec<Preparation>>,
    pub runs_sshd: bool,
    pub runs_salt_ssh: bool,
    /// The event bus that the lab listens on.
    pub watched_bus: Option<String>,
    pub services: Vec<ServiceSpec>,
}

impl NodePlan {
    /// Plans all but the keys of Salt's daemons, which depend on the other nodes' plans.
    pub(super) fn new(
        site: Site,
        configs: &Configs,
        releases: NodeReleases,
        plain_image: &str,
    ) -> Self {
        let node = site.node;
        let mut services: Vec<_> = node
            .daemons()
            .map(|daemon| service(daemon).spec(site, configs))
            .collect();
        services.extend(node.servers.iter().map(|it| server_spec(site, it)));
        let is_as_packaged = site.topology.has_package_defaults;

        let mut lab_files = LabFiles::new();
        units::add_overrides(&mut lab_files, &services);
        add_machine_id(&mut lab_files, &node.name);
        if node.ssh_target {
            ssh::add_target_files(&mut lab_files);
        }
        let has_targets = site.topology.nodes.iter().any(|node| node.ssh_target);
        let mut runs_salt_ssh = false;

        let (mut folders, mut private_folders) = (Vec::new(), Vec::new());
        let mut config_texts = BTreeMap::new();
        for (daemon, config) in configs.on(site) {
            folders.extend(config.folders());
            // The master's package leaves this folder open, and Salt closes it as it starts.
            if !(is_as_packaged && daemon == Daemon::Master) {
                private_folders.push(config.pki_dir());
            }
            config_texts.insert(daemon.config_file(), config.text());
            config_texts.extend(site.topology.log_level.map(|it| log_level_file(daemon, it)));
            if daemon == Daemon::Master && has_targets {
                ssh::add_client_files(&mut lab_files, site.topology, config);
                runs_salt_ssh = true;
            }
        }
        for service in &services {
            folders.extend_from_slice(&service.needed_folders);
        }

        // A master comes first, so a node with several daemons is watched on its master's bus.
        let watched = services
            .first()
            .filter(|first| first.master.is_some() || node.watch_minion_bus);
        Self {
            name: node.name.clone(),
            pin: node.release.clone(),
            image: (releases.image_with_packages.clone())
                .unwrap_or_else(|| releases.base_image(plain_image).to_owned()),
            mounts: mounts(&releases, node.ssh_target),
            shared_folders: node.shared_folders.clone(),
            has_package_account: is_as_packaged && releases.all().all(|it| it.prefix().is_some()),
            releases,
            accounts: node.accounts.clone(),
            folders,
            private_folders,
            configs: config_texts,
            lab_files,
            own_files: node.files.clone(),
            own_empty_folders: node.empty_folders.clone(),
            has_one_worker: false,
            boots_systemd: node.software.has_systemd,
            prepare: node.prepare.clone(),
            runs_sshd: node.ssh_target,
            runs_salt_ssh,
            watched_bus: watched.and_then(|service| service.bus.clone()),
            services,
        }
    }

    pub fn master(&self) -> Option<&MasterSpec> {
        self.services
            .iter()
            .find_map(|service| service.master.as_ref())
    }
}

/// Upgrades are mounted from the start, since a running container cannot be given a volume.
fn mounts(releases: &NodeReleases, is_ssh_target: bool) -> Vec<Mount> {
    let mut mounts = IndexSet::new();
    for release in releases.all() {
        mounts.extend(release.mounts.iter().cloned());
    }
    if is_ssh_target {
        // salt-ssh unpacks thousands of files there, which some storage drivers are slow at.
        mounts.insert(Mount::own_volume("/var/tmp"));
    }
    mounts.into_iter().collect()
}
