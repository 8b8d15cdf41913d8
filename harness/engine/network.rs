//! A lab's private network.

use std::collections::HashMap;

use testcontainers::bollard::{models::NetworkCreateRequest, query_parameters::ListNetworksOptions};

use super::connection::if_found;
use super::owner::{Labels, label, with_label};
use super::{Engine, sweep};
use crate::error::Result;

/// Removed when dropped, which must come after its containers are.
pub struct Network {
    engine: &'static Engine,
    name: String,
    kept: bool,
}

impl Network {
    pub fn create(engine: &'static Engine, name: &str, labels: Labels) -> Result<Self> {
        let _creating = sweep::creating();
        let request = NetworkCreateRequest {
            name: name.to_owned(),
            internal: Some(true),
            // With no address on the bridge, nodes cannot reach the host's services either.
            options: Some(HashMap::from([("com.docker.network.bridge.inhibit_ipv4".into(), "true".into())])),
            labels: Some(labels),
            ..Default::default()
        };
        engine.call("create a network", engine.docker.create_network(request))?;
        Ok(Self { engine, name: name.to_owned(), kept: false })
    }

    pub fn keep(&mut self) {
        self.kept = true;
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if !self.kept {
            // The next run's sweep takes what cannot be removed now.
            let _ = self.engine.remove_network(&self.name);
        }
    }
}

impl Engine {
    pub(super) fn networks(&self) -> Result<Vec<(String, Labels)>> {
        let options = ListNetworksOptions { filters: Some(with_label(label::PROJECT)) };
        let networks = self.call("list networks", self.docker.list_networks(Some(options)))?;
        Ok(networks.into_iter().filter_map(|network| network.id.zip(network.labels)).collect())
    }

    pub(super) fn remove_network(&self, name: &str) -> Result<()> {
        self.call("remove a network", async { if_found(self.docker.remove_network(name).await).map(drop) })
    }
}
