//! salt-api: the HTTP interface of the master beside it, whose config has its settings.

use serde_json::json;

use super::{Configs, Service, ServiceSpec, Site, Sockets};
use crate::model::{Daemon, Topology};

/// salt-api runs each of these that the config has settings for.
const INTERFACES: [&str; 3] = ["rest_cherrypy", "rest_tornado", "rest_wsgi"];

pub struct Api;

impl Service for Api {
    fn config_key_help(&self) -> Option<&'static str> {
        None
    }

    fn check(&self, Site { node, .. }: Site) -> Result<(), String> {
        let name = &node.name;
        if !node.configs[&Daemon::Api].trim().is_empty() {
            return Err(format!(
                "salt-api on `{name}` has no config of its own; put its settings in the master's"
            ));
        }
        if !node.has(Daemon::Master) {
            return Err(format!("salt-api on `{name}` needs a master beside it"));
        }
        Ok(())
    }

    fn configure(&self, topology: &Topology, configs: &mut Configs) {
        for site in Site::with(topology, Daemon::Api) {
            let master = configs.open(site, Daemon::Master);
            if INTERFACES.iter().all(|name| master.get(name).is_none()) {
                master.default_to(INTERFACES[0], json!({"port": 8000, "disable_ssl": true}));
            }
        }
    }

    fn spec(&self, site: Site, configs: &Configs) -> ServiceSpec {
        let master = configs.get(site, Daemon::Master);
        let mut ports = Vec::new();
        for settings in INTERFACES.iter().filter_map(|name| master.get(name)) {
            let port = &settings["port"];
            ports.push(port.as_str().map_or(port.to_string(), str::to_owned));
        }
        ServiceSpec {
            // Its folders are the master's.
            owned_folders: Vec::new(),
            sockets: ports.into_iter().map(Sockets::on_port).collect(),
            ..ServiceSpec::standard(site, Daemon::Api, master)
        }
    }
}
