//! A node together with the topology around it, which is all that a daemon decides by.

use crate::model::{Daemon, Node, Topology};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub topology: &'a Topology,
    /// The node's place in the topology.
    pub index: usize,
    pub node: &'a Node,
}

impl<'a> Site<'a> {
    pub fn all(topology: &'a Topology) -> impl Iterator<Item = Self> {
        let nodes = topology.nodes.iter().enumerate();
        nodes.map(move |(index, node)| Self {
            topology,
            index,
            node,
        })
    }

    /// The nodes that run this daemon.
    pub fn with(topology: &'a Topology, daemon: Daemon) -> impl Iterator<Item = Self> {
        Self::all(topology).filter(move |site| site.node.has(daemon))
    }

    pub fn args(self, daemon: Daemon) -> &'a [String] {
        self.node.args.get(&daemon).map_or(&[], |args| args)
    }

    /// The value of an option on the daemon's command line, after a space or after `=`.
    pub fn option(self, daemon: Daemon, option: &str) -> Option<String> {
        let args = self.args(daemon);
        args.iter()
            .enumerate()
            .find_map(|(at, arg)| match arg.strip_prefix(option)? {
                "" => args.get(at + 1).cloned(),
                rest => rest.strip_prefix('=').map(str::to_owned),
            })
    }

    /// The master of a daemon that names none: its own node's, or else the topology's first.
    pub fn default_master(self) -> Option<&'a str> {
        if self.node.has(Daemon::Master) {
            return Some(&self.node.name);
        }
        self.topology.master_names().next()
    }

    /// The nodes that a config means by these addresses, each of which may have a port.
    ///
    /// An address that is no master's name counts as the default master, since a scenario may reach
    /// that under a name of its own making.
    pub fn masters_at(self, addresses: &[String]) -> Vec<usize> {
        let master_named = |name: &str| {
            let mut masters = Self::with(self.topology, Daemon::Master);
            let master = masters.find(|Site { node, .. }| {
                node.name.eq_ignore_ascii_case(name) || node.address.as_deref() == Some(name)
            })?;
            Some(master.index)
        };
        let default = self.default_master().and_then(master_named);
        let mut masters = Vec::new();
        for address in addresses {
            let host = address
                .split_once(':')
                .map_or(address.as_str(), |(host, _port)| host);
            masters.extend(master_named(host).or(default));
        }
        masters
    }
}
