//! A lab's private network.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::models::{
    EndpointIpamConfig, EndpointSettings, Ipam, IpamConfig, NetworkConnectRequest,
    NetworkCreateRequest, NetworkDisconnectRequest,
};
use testcontainers::bollard::query_parameters::ListNetworksOptions;

use super::connection::if_found;
use super::owner::{Labels, label, with_label};
use super::{Container, Engine, sweep};
use crate::error::{Error, Result};

/// The /24s of 198.18.0.0/15, which is set aside for test networks. Docker's own pool holds only some 30.
const SUBNETS: usize = 512;
/// Docker hands out the addresses below this one; those from here on are for nodes that move.
const FIRST_SPARE_HOST: u8 = 128;
/// The default route of every node leads to this address, which nothing holds.
const GATEWAY_HOST: u8 = 1;
const TIME_TO_ADD_A_ROUTE: Duration = Duration::from_secs(60);

/// Removed when dropped, which must come after its containers are.
pub struct Network {
    engine: &'static Engine,
    name: String,
    /// The first three numbers of each address.
    subnet: String,
    next_spare_host: u8,
    kept: bool,
}

impl Network {
    pub fn create(engine: &'static Engine, name: &str, labels: Labels) -> Result<Self> {
        let _creating = sweep::creating();
        let first = fastrand::usize(..SUBNETS);
        let hosts_own = subnets_of_this_host();
        let subnets = (first..SUBNETS)
            .chain(0..first)
            .map(|it| format!("198.{}.{}", 18 + it / 256, it % 256));
        for subnet in subnets.filter(|subnet| !hosts_own.contains(subnet)) {
            let created = engine.call("create a network", async {
                match engine
                    .docker
                    .create_network(request(name, &subnet, &labels))
                    .await
                {
                    Err(DockerError::DockerResponseServerError { message, .. })
                        if message.contains("overlap") =>
                    {
                        Ok(false)
                    }
                    other => other.map(|_| true),
                }
            })?;
            if created {
                return Ok(Self {
                    engine,
                    name: name.to_owned(),
                    subnet,
                    next_spare_host: FIRST_SPARE_HOST,
                    kept: false,
                });
            }
        }
        Err(Error::machine(
            "other networks cover all of 198.18.0.0/15, which labs use; remove some of them",
        ))
    }

    /// Plugs the container in again, at an address that nothing on this network has had.
    pub fn readdress(&mut self, container: &Container, hostname: &str) -> Result<()> {
        if self.next_spare_host == u8::MAX {
            return Err(Error::machine(
                "the lab has used up its spare addresses; change fewer of them",
            ));
        }
        let address = format!("{}.{}", self.subnet, self.next_spare_host);
        self.next_spare_host += 1;
        let (docker, id) = (&self.engine.docker, container.id().to_owned());
        let endpoint = EndpointSettings {
            ipam_config: Some(EndpointIpamConfig {
                ipv4_address: Some(address),
                ..Default::default()
            }),
            aliases: Some(vec![hostname.to_owned()]),
            ..Default::default()
        };
        self.engine
            .call(format!("give {hostname} a new address"), async {
                let unplug = NetworkDisconnectRequest {
                    container: id.clone(),
                    force: None,
                };
                docker.disconnect_network(&self.name, unplug).await?;
                docker
                    .connect_network(
                        &self.name,
                        NetworkConnectRequest {
                            container: id,
                            endpoint_config: Some(endpoint),
                        },
                    )
                    .await
            })?;
        container.ensure_default_route()
    }

    pub fn keep(&mut self) {
        self.kept = true;
    }
}

impl Container {
    /// Gives a node the default route that Docker 20.10 sets on an internal network and Docker 28 does not.
    ///
    /// Nothing leaves by it, but without one a node cannot broadcast, and Salt's grains show no gateway.
    /// The node must have its agent, since in a large lab this can take longer than one without lives.
    pub fn ensure_default_route(&self) -> Result<()> {
        let details = self.engine.call(
            "inspect a container",
            self.engine.docker.inspect_container(self.id(), None),
        )?;
        let networks = details
            .network_settings
            .and_then(|settings| settings.networks)
            .unwrap_or_default();
        let link = networks.into_values().next().unwrap_or_default();
        if link.gateway.is_some_and(|gateway| !gateway.is_empty()) {
            return Ok(());
        }
        let address = link.ip_address.unwrap_or_default();
        let (Some((subnet, _)), Some(image)) = (address.rsplit_once('.'), details.image) else {
            return Err(Error::machine(
                "a node has no address; its container may have been stopped from outside",
            ));
        };
        let script = format!("ip route replace default via {subnet}.{GATEWAY_HOST}");
        match self.network_administrator(&image)?.run_script(
            &script,
            Vec::new(),
            TIME_TO_ADD_A_ROUTE,
        )? {
            (0, _) => Ok(()),
            (_, output) => Err(Error::machine(format!(
                "could not give a node its default route: {output}"
            ))),
        }
    }
}

/// Linux answers for each of its addresses on every link, so in these a node could reach the host.
fn subnets_of_this_host() -> HashSet<String> {
    let interfaces = nix::ifaddrs::getifaddrs().into_iter().flatten();
    let addresses = interfaces.filter_map(|it| Some(it.address?.as_sockaddr_in()?.ip().octets()));
    addresses
        .map(|[a, b, c, _]| format!("{a}.{b}.{c}"))
        .collect()
}

fn request(name: &str, subnet: &str, labels: &Labels) -> NetworkCreateRequest {
    let addresses = IpamConfig {
        subnet: Some(format!("{subnet}.0/24")),
        ip_range: Some(format!("{subnet}.0/25")),
        // Unless it is named, Docker 28 reserves no gateway on such a network, and gives its address to a node.
        gateway: Some(format!("{subnet}.{GATEWAY_HOST}")),
        ..Default::default()
    };
    NetworkCreateRequest {
        name: name.to_owned(),
        internal: Some(true),
        // With no address on the bridge, the host gets no route, and nodes cannot reach its services.
        options: Some(HashMap::from([(
            "com.docker.network.bridge.inhibit_ipv4".into(),
            "true".into(),
        )])),
        ipam: Some(Ipam {
            config: Some(vec![addresses]),
            ..Default::default()
        }),
        labels: Some(labels.clone()),
        ..Default::default()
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
        let options = ListNetworksOptions {
            filters: Some(with_label(label::PROJECT)),
        };
        let networks = self.call("list networks", self.docker.list_networks(Some(options)))?;
        Ok(networks
            .into_iter()
            .filter_map(|network| network.id.zip(network.labels))
            .collect())
    }

    pub(super) fn remove_network(&self, name: &str) -> Result<()> {
        self.call("remove a network", async {
            if_found(self.docker.remove_network(name).await).map(drop)
        })
    }
}
