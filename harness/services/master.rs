//! salt-master.

use super::{Configs, MasterSpec, Service, ServiceSpec, Site};
use crate::model::{Daemon, Topology};

/// The folders that the Debian package makes below the keys, and below the cache.
const KEY_FOLDERS: [&str; 5] = [
    "minions",
    "minions_autosign",
    "minions_denied",
    "minions_pre",
    "minions_rejected",
];
const CACHE_FOLDERS: [&str; 6] = ["jobs", "proc", "queues", "roots", "syndics", "tokens"];

pub struct Master;

impl Service for Master {
    fn config_key_help(&self) -> Option<&'static str> {
        Some("Runs salt-master with this config.")
    }

    fn configure(&self, topology: &Topology, configs: &mut Configs) {
        for site in Site::with(topology, Daemon::Master) {
            let config = configs.open(site, Daemon::Master);
            if topology.has_package_defaults {
                config.default_to("user", "salt");
            }
        }
    }

    fn spec(&self, site: Site, configs: &Configs) -> ServiceSpec {
        let config = configs.get(site, Daemon::Master);
        let bus = if config.has_tcp_bus() {
            config
                .word("tcp_master_pub_port")
                .unwrap_or_else(|| "4512".into())
        } else {
            format!("{}/master_event_pub.ipc", config.sock_dir())
        };
        let mut spec = ServiceSpec::standard(site, Daemon::Master, config);
        let cluster = config.word("cluster_id");
        let cluster_keys = cluster.as_ref().and(config.word("cluster_pki_dir"));
        spec.owned_folders.extend(cluster_keys.clone());
        spec.needed_folders.extend(cluster_keys.clone());
        if site.topology.has_package_defaults {
            let keys = KEY_FOLDERS.map(|name| format!("{}/{name}", config.pki_dir()));
            let cache = CACHE_FOLDERS.map(|name| format!("{}/{name}", config.cachedir()));
            spec.needed_folders.extend(keys.into_iter().chain(cache));
        }
        ServiceSpec {
            bus: Some(bus),
            master: Some(MasterSpec {
                pki_dir: config.pki_dir(),
                keys_dir: cluster_keys.unwrap_or_else(|| config.pki_dir()),
                cluster,
                has_own_minimum_protocol: config.get("minimum_auth_version").is_some(),
            }),
            ..spec
        }
    }
}
