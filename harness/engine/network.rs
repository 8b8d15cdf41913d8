//! A lab's private network, from which no packet reaches the host or anything beyond it.
//!
//! testcontainers can make only an ordinary bridge, so this asks the engine directly. Each network
//! is a /24, whose addresses are used like this:
//!
//! | host number | use |
//! | --- | --- |
//! | 1 | The gateway of every node's default route. Nothing has this address. |
//! | 2 to 127 | Docker gives these to the nodes. |
//! | 128 to 254 | These are spare, for nodes that move to a new address. |

use std::collections::HashMap;
use std::net::Ipv4Addr;

use ipnet::{IpAdd, Ipv4AddrRange, Ipv4Net};
use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::models::{
    EndpointIpamConfig, EndpointSettings, Ipam, IpamConfig, NetworkConnectRequest,
    NetworkCreateRequest, NetworkDisconnectRequest,
};
use testcontainers::bollard::query_parameters::ListNetworksOptions;

use super::administrator::Rights;
use super::connection::{Engine, if_found};
use super::container::Container;
use super::owner::{Labels, label, with_label};
use crate::error::{Error, Result};
use crate::shell::Script;

/// RFC 2544 sets this range aside for tests. It has room for 512 labs, and Docker's own pool for
/// only about 30.
const ALL_LABS: Ipv4Net = Ipv4Net::new_assert(Ipv4Addr::new(198, 18, 0, 0), 15);
const PREFIX_LENGTH: u8 = 24;

/// The addresses of one lab.
#[derive(Clone, Copy)]
struct Subnet(Ipv4Net);

impl Subnet {
    /// Every subnet, beginning at a random one, so that labs that start together seldom collide.
    fn all() -> Vec<Self> {
        let subnets = ALL_LABS.subnets(PREFIX_LENGTH);
        let mut subnets: Vec<_> = subnets.expect("the length is valid").map(Self).collect();
        let first = fastrand::usize(..subnets.len());
        subnets.rotate_left(first);
        subnets
    }

    fn containing(address: Ipv4Addr) -> Self {
        Self(Ipv4Net::new_assert(address, PREFIX_LENGTH).trunc())
    }

    fn gateway(self) -> Ipv4Addr {
        self.host(1)
    }

    /// The lower half, from which Docker hands out addresses.
    fn automatic_range(self) -> Ipv4Net {
        Ipv4Net::new_assert(self.0.network(), PREFIX_LENGTH + 1)
    }

    fn spare_addresses(self) -> Ipv4AddrRange {
        Ipv4AddrRange::new(self.host(128), self.host(254))
    }

    fn host(self, number: u32) -> Ipv4Addr {
        self.0.network().saturating_add(number)
    }
}

/// A network that is removed when this is dropped, unless it is kept. Drop its containers first.
pub struct Network {
    engine: &'static Engine,
    name: String,
    unused_addresses: Ipv4AddrRange,
    kept: bool,
}

impl Network {
    /// Makes a network in a subnet that is free.
    pub fn create(engine: &'static Engine, name: &str, labels: Labels) -> Result<Self> {
        let _creating = engine.begin_creating();
        let host_addresses = addresses_of_this_host();
        for subnet in Subnet::all() {
            // Linux answers for each of its addresses on every link, so in a subnet that holds one
            // of them a node could reach the host.
            if host_addresses.iter().any(|it| subnet.0.contains(it)) {
                continue;
            }
            if engine.create_network_if_free(request(name, subnet, &labels))? {
                tracing::debug!(network = name, subnet = %subnet.0, "a network was made");
                return Ok(Self {
                    engine,
                    name: name.to_owned(),
                    unused_addresses: subnet.spare_addresses(),
                    kept: false,
                });
            }
        }
        Err(Error::machine(format!(
            "other networks cover all of {ALL_LABS}, which labs use; remove some of them"
        )))
    }

    /// Connects the container again, at an address that nothing on this network has had, and
    /// returns that.
    pub fn readdress(&mut self, container: &Container, hostname: &str) -> Result<Ipv4Addr> {
        let Some(address) = self.unused_addresses.next() else {
            return Err(Error::machine(
                "the lab has used up its spare addresses; change fewer of them",
            ));
        };
        let disconnect = NetworkDisconnectRequest {
            container: container.id().to_owned(),
            force: None,
        };
        let connect = NetworkConnectRequest {
            container: container.id().to_owned(),
            endpoint_config: Some(EndpointSettings {
                ipam_config: Some(EndpointIpamConfig {
                    ipv4_address: Some(address.to_string()),
                    ..Default::default()
                }),
                aliases: Some(vec![hostname.to_owned()]),
                ..Default::default()
            }),
        };
        let docker = &self.engine.docker;
        let reconnect = async {
            docker.disconnect_network(&self.name, disconnect).await?;
            docker.connect_network(&self.name, connect).await
        };
        self.engine
            .call(format!("give {hostname} a new address"), reconnect)?;
        container.ensure_default_route()
    }

    /// Lets the network outlive this value and this process.
    pub fn keep(&mut self) {
        self.kept = true;
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if !self.kept {
            // If it cannot be removed now, the next run's sweep removes it.
            let _ = self.engine.remove_network(&self.name);
        }
    }
}

impl Container {
    /// Gives a node the default route that Docker 20.10 sets on an internal network, and that
    /// Docker 28 does not. Returns the node's address.
    ///
    /// No packet leaves by that route, but without it a node cannot broadcast, and Salt's grains
    /// show no gateway. Start the node's agent first: in a large lab, this can take longer than a
    /// container without an agent lives.
    pub fn ensure_default_route(&self) -> Result<Ipv4Addr> {
        let inspection = self.engine.docker.inspect_container(self.id(), None);
        let details = self.engine.call("inspect a container", inspection)?;
        let networks = details.network_settings.and_then(|it| it.networks);
        // A node is on exactly one network.
        let link = networks.unwrap_or_default().into_values().next();
        let link = link.unwrap_or_default();
        let address = link.ip_address.and_then(|address| address.parse().ok());
        let (Some(address), Some(image)) = (address, details.image) else {
            return Err(Error::machine(
                "a node has no address; its container may have been stopped from outside",
            ));
        };
        if link.gateway.is_none_or(|gateway| gateway.is_empty()) {
            let gateway = Subnet::containing(address).gateway().to_string();
            let script = Script::command(["ip", "route", "replace", "default", "via", &gateway]);
            let operation = "give a node its default route";
            self.administer(operation, &image, Rights::Network, &script)?;
        }
        Ok(address)
    }
}

fn addresses_of_this_host() -> Vec<Ipv4Addr> {
    let Ok(interfaces) = nix::ifaddrs::getifaddrs() else {
        return Vec::new();
    };
    interfaces
        .filter_map(|interface| Some(interface.address?.as_sockaddr_in()?.ip()))
        .collect()
}

fn request(name: &str, subnet: Subnet, labels: &Labels) -> NetworkCreateRequest {
    let addresses = IpamConfig {
        subnet: Some(subnet.0.to_string()),
        ip_range: Some(subnet.automatic_range().to_string()),
        // Unless a gateway is named, Docker 28 reserves none here, and gives its address to a node.
        gateway: Some(subnet.gateway().to_string()),
        ..Default::default()
    };
    // With no address on the bridge, the host gets no route, and nodes cannot reach its services.
    let no_bridge_address = (
        "com.docker.network.bridge.inhibit_ipv4".into(),
        "true".into(),
    );
    NetworkCreateRequest {
        name: name.to_owned(),
        internal: Some(true),
        options: Some(HashMap::from([no_bridge_address])),
        ipam: Some(Ipam {
            config: Some(vec![addresses]),
            ..Default::default()
        }),
        labels: Some(labels.clone()),
        ..Default::default()
    }
}

impl Engine {
    /// Says whether the network was made. It is not if another network has some of its addresses.
    fn create_network_if_free(&self, request: NetworkCreateRequest) -> Result<bool> {
        self.call("create a network", async {
            match self.docker.create_network(request).await {
                Ok(_) => Ok(true),
                Err(DockerError::DockerResponseServerError { message, .. })
                    if message.contains("overlap") =>
                {
                    Ok(false)
                }
                Err(error) => Err(error),
            }
        })
    }

    /// The id and the labels of each of the project's networks.
    pub(super) fn networks(&self) -> Result<Vec<(String, Labels)>> {
        let options = ListNetworksOptions {
            filters: Some(with_label(label::PROJECT)),
        };
        let mut networks = Vec::new();
        for network in self.call("list networks", self.docker.list_networks(Some(options)))? {
            networks.extend(network.id.zip(network.labels));
        }
        Ok(networks)
    }

    pub(super) fn remove_network(&self, name: &str) -> Result<()> {
        self.call("remove a network", async {
            if_found(self.docker.remove_network(name).await).map(drop)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_subnet_is_tried() {
        let subnets: HashSet<_> = Subnet::all().iter().map(|it| it.0.to_string()).collect();
        assert_eq!(subnets.len(), 512);
        assert!(subnets.contains("198.18.0.0/24") && subnets.contains("198.19.255.0/24"));
    }

    #[test]
    fn spare_addresses_are_outside_the_range_that_docker_uses() {
        let subnet = Subnet::containing(Ipv4Addr::new(198, 19, 7, 130));
        assert_eq!(subnet.gateway().to_string(), "198.19.7.1");
        assert_eq!(subnet.automatic_range().to_string(), "198.19.7.0/25");
        let spare: Vec<_> = subnet.spare_addresses().map(|it| it.octets()[3]).collect();
        assert_eq!(spare, Vec::from_iter(128..=254));
    }
}
