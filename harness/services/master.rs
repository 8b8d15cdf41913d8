//! salt-master.

use super::{Configs, MasterSpec, Service, ServiceSpec, Site};
use crate::model::{Daemon, Topology};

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
        ServiceSpec {
            bus: Some(bus),
            master: Some(MasterSpec {
                pki_dir: config.pki_dir(),
                has_own_minimum_protocol: config.get("minimum_auth_version").is_some(),
            }),
            ..ServiceSpec::standard(site, Daemon::Master, config)
        }
    }
}
