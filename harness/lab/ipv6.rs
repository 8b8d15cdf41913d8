//! Gives a lab's nodes IPv6 addresses, which their names resolve to.
//!
//! Docker's own IPv6 would put the host on the lab's network, and turn on forwarding for all of the
//! host. So the addresses are set inside the nodes, and Docker knows nothing of them.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::containers::Containers;
use super::nodes::Nodes;
use crate::engine::Rights;
use crate::error::Result;
use crate::shell::Script;

/// The host has a link-local address on every bridge. So a node gets none, and no route for any
/// multicast but that of neighbour discovery.
const ADD_ADDRESS: &str = r#"
    set -e; device=$(ip -4 -o address show scope global | awk '{print $2}')
    cd "/proc/sys/net/ipv6/conf/$device"
    echo 1 >addr_gen_mode; echo 0 >accept_ra; echo 0 >disable_ipv6
    ip -6 address add "$1/64" dev "$device" nodad
    ip -6 route del multicast ff00::/8 dev "$device" table local
    ip -6 route add multicast ff02::1:ff00:0/104 dev "$device" table local"#;
/// Replaces the lab's lines in `/etc/hosts`, which is a mount and so must be written in place.
const NAME_ADDRESSES: &str = r#"
    set -e; others=$(grep -v '# lab$' /etc/hosts)
    { echo "$others"; printf '%s # lab\n' "$@"; } >/etc/hosts"#;

/// A unique local address that ends with the same number as the node's IPv4 address.
pub fn address_beside(address: Ipv4Addr) -> Ipv6Addr {
    Ipv6Addr::new(0xfd00, 0x5a17, 0, 0, 0, 0, 0, address.octets()[3].into())
}

/// For a node that has just got its network interface.
pub fn add_address(nodes: &Nodes, containers: &Containers, node: usize) -> Result<()> {
    let address = address_beside(containers.address(node)).to_string();
    let script = Script::with_args(ADD_ADDRESS, [address]);
    containers.change_network(&nodes.plan, node, Rights::NetworkAndSysctls, &script)
}

/// Tells one node the present addresses of all.
pub fn name_addresses(nodes: &Nodes, containers: &Containers, node: usize) -> Result<()> {
    let mut lines = Vec::new();
    for (place, peer) in nodes.plan.nodes.iter().enumerate() {
        // A name that is in the file is not looked up in DNS, so it needs both addresses there.
        let address = containers.address(place);
        lines.push(format!("{} {}", address_beside(address), peer.name));
        lines.push(format!("{address} {}", peer.name));
    }
    let script = Script::with_args(NAME_ADDRESSES, lines);
    nodes.machines[node].ask("write /etc/hosts", &script)?;
    Ok(())
}
