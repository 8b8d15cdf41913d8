//! salt-proxy: a minion for a device that cannot run one.

use std::cell::LazyCell;

use serde_json::json;

use super::minion::{default_id_and_master, minion_spec};
use super::{Configs, Service, ServiceSpec, Site};
use crate::model::{Daemon, Topology};

pub struct Proxy;

impl Service for Proxy {
    fn config_key_help(&self) -> Option<&'static str> {
        Some("Runs salt-proxy with this config.")
    }

    fn configure(&self, topology: &Topology, configs: &mut Configs) {
        // A type in the config would win over one that the scenario gives in pillar.
        let pillar_gives_type = LazyCell::new(|| pillar_may_mention(topology, "proxytype"));
        for site in Site::with(topology, Daemon::Proxy) {
            let config = configs.open(site, Daemon::Proxy);
            default_id_and_master(site, config, &site.node.name);
            if !*pillar_gives_type {
                config.default_to("proxy", json!({"proxytype": "dummy"}));
            }
        }
    }

    fn spec(&self, site: Site, configs: &Configs) -> ServiceSpec {
        let mut spec = minion_spec(site, Daemon::Proxy, configs);
        let id = configs
            .get(site, Daemon::Proxy)
            .word("id")
            .unwrap_or_default();
        // It comes before the scenario's own arguments, so that one of those can replace it.
        spec.command.insert(1, format!("--proxyid={id}"));
        if let Some(unit) = &mut spec.unit {
            let instance = id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
            *unit = format!("salt-proxy@{instance}.service");
        }
        spec
    }
}

/// Whether a file that may be pillar, or a command that may write one, has this word.
fn pillar_may_mention(topology: &Topology, word: &str) -> bool {
    for node in topology.distinct_nodes() {
        for (path, file) in node.files.iter() {
            let may_be_pillar = path.contains("pillar") || path.ends_with(".sls");
            if may_be_pillar && String::from_utf8_lossy(&file.content).contains(word) {
                return true;
            }
        }
        if node.prepare.iter().any(|it| it.command.contains(word)) {
            return true;
        }
    }
    false
}
