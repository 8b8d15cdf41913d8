//! salt-syndic: passes jobs from upper masters to the minions of the master beside it.
//!
//! It has no config of its own. Its settings are in its node's master config, and it signs in with
//! the id and the key of its node's minion config, whether or not the node runs a minion.

use super::minion::configure_minion;
use super::{ClientSpec, Configs, Service, ServiceSpec, Site};
use crate::model::{Daemon, Topology};
use crate::text::suggestion;

pub struct Syndic;

impl Service for Syndic {
    fn config_key_help(&self) -> Option<&'static str> {
        None
    }

    fn check(&self, Site { topology, node, .. }: Site) -> Result<(), String> {
        let name = &node.name;
        if let Some(config) = node.configs.get(&Daemon::Syndic)
            && (node.upper_masters.is_empty() || !config.trim().is_empty())
        {
            return Err(format!(
                "`{name}` cannot get a syndic from `daemon`; \
                 use `syndic_of`, and put its settings in the master's config"
            ));
        }
        if !node.has(Daemon::Master) {
            return Err(format!("the syndic on `{name}` needs a master beside it"));
        }
        for upper in &node.upper_masters {
            if !topology.master_names().any(|master| master == upper) {
                let hint = suggestion(upper, topology.master_names());
                return Err(format!("no node `{upper}` has a master; {hint}"));
            }
        }
        Ok(())
    }

    fn configure(&self, topology: &Topology, configs: &mut Configs) {
        for site in Site::with(topology, Daemon::Syndic) {
            configure_minion(site, configs);
            let master = configs.open(site, Daemon::Master);
            match site.node.upper_masters.as_slice() {
                [only] => master.default_to("syndic_master", only.as_str()),
                several => master.default_to("syndic_master", several),
            }
        }
        for site in Site::with(topology, Daemon::Master) {
            let mut nodes = topology.nodes.iter();
            if nodes.any(|node| node.upper_masters.contains(&site.node.name)) {
                configs
                    .open(site, Daemon::Master)
                    .default_to("order_masters", true);
            }
        }
    }

    fn spec(&self, site: Site, configs: &Configs) -> ServiceSpec {
        let master = configs.get(site, Daemon::Master);
        let minion = configs.get(site, Daemon::Minion);
        // Its account and its log come from the master config, and its folders, below, from the
        // minion config.
        let mut spec = ServiceSpec::standard(site, Daemon::Syndic, master);

        let as_minion = ClientSpec::of(site, minion);
        spec.client = Some(ClientSpec {
            masters: site.masters_at(&master.words("syndic_master")),
            start_event: format!("salt/syndic/{}/start", as_minion.id),
            relays: true,
            ..as_minion
        });

        if site.node.has(Daemon::Minion) {
            // The folders that the two share go to the minion's account.
            spec.owned_folders = Vec::new();
            // The minion and the syndic each create `extmods` as they start, and the slower one
            // exits. So it is created first.
            spec.needed_folders = vec![minion.extension_modules()];
        } else {
            spec.owned_folders = minion.folders();
        }
        spec
    }
}
