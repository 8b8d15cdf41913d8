//! salt-minion, and what the daemons that are built on it have in common with it.

use super::{ClientSpec, Config, Configs, Service, ServiceSpec, Site, Sockets};
use crate::model::{Daemon, Topology};

pub struct Minion;

impl Service for Minion {
    fn config_key_help(&self) -> Option<&'static str> {
        Some("Runs salt-minion with this config.")
    }

    fn configure(&self, topology: &Topology, configs: &mut Configs) {
        for site in Site::with(topology, Daemon::Minion) {
            configure_minion(site, configs);
        }
    }

    fn spec(&self, site: Site, configs: &Configs) -> ServiceSpec {
        minion_spec(site, Daemon::Minion, configs)
    }
}

/// Opens `/etc/salt/minion`, and gives it an id and a master.
pub fn configure_minion(site: Site, configs: &mut Configs) {
    // An `id` in the config wins over this file, so the default has to be the file's.
    let id = match site.node.files.get("/etc/salt/minion_id") {
        Some(file) => String::from_utf8_lossy(&file.content),
        None => site.node.name.as_str().into(),
    };
    default_id_and_master(site, configs.open(site, Daemon::Minion), id.trim());
}

pub fn default_id_and_master(site: Site, config: &mut Config, id: &str) {
    config.default_to("id", id);
    if let Some(master) = site.default_master() {
        config.default_to("master", master);
    }
}

/// The spec of a daemon that runs jobs, and has an event bus of its own.
pub fn minion_spec(site: Site, daemon: Daemon, configs: &Configs) -> ServiceSpec {
    let config = configs.get(site, daemon);
    let bus = if config.has_tcp_bus() {
        config.word("tcp_pub_port").unwrap_or_else(|| "4510".into())
    } else {
        format!("{}/minion_event_*_pub.ipc", config.sock_dir())
    };
    // A minion and a proxy on one node name their sockets alike, each in a folder of its own.
    let mut foreign = Vec::new();
    for (_, neighbour) in configs.on(site) {
        if !config.sock_dir().starts_with(&neighbour.sock_dir()) {
            foreign.push(format!("{}/minion_event_", neighbour.sock_dir()));
        }
    }
    let mut own = vec!["/minion_event_".to_owned()];
    if config.has_tcp_bus() {
        own.push(format!(":{bus} "));
    }
    ServiceSpec {
        bus: Some(bus),
        client: Some(ClientSpec::of(site, config)),
        sockets: vec![Sockets { own, foreign }],
        ..ServiceSpec::standard(site, daemon, config)
    }
}
