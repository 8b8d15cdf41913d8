//! The nodes of one lab, in order.

use std::sync::Arc;

use super::{Daemon, Node};

/// The nodes of a lab. [`Topology::start`] makes it real.
///
/// ```
/// use salt_assay::{Lab, Node, Result, Salt, Topology};
///
/// fn master_and_minion(salt: &Salt) -> Result<Lab> {
///     Topology::of([Node::named("master").master("")])
///         .with(Node::named("web").minion("grains: {role: web}"))
///         .start(salt)
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Topology {
    pub(crate) nodes: Vec<Node>,
    pub(crate) has_package_defaults: bool,
    pub(crate) has_ipv6: bool,
    /// What `--log-level` asks for.
    pub(crate) log_level: Option<&'static str>,
}

impl Topology {
    /// The first node with a master is the master of minions that name none.
    pub fn of(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self {
            nodes: nodes.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Adds a node.
    pub fn with(mut self, node: Node) -> Self {
        self.nodes.push(node);
        self
    }

    /// Gives each node an IPv6 address too, which its name resolves to.
    pub fn ipv6(mut self) -> Self {
        self.has_ipv6 = true;
        self
    }

    /// Sets Salt up as its Debian packages do. Above all, a master runs as `salt`.
    pub fn package_defaults(mut self) -> Self {
        self.has_package_defaults = true;
        self
    }

    /// The names of the nodes that run a master.
    pub(crate) fn master_names(&self) -> impl Iterator<Item = &str> {
        let masters = self.nodes.iter().filter(|node| node.has(Daemon::Master));
        masters.map(|node| node.name.as_str())
    }

    /// The nodes, but only the first of each set of [`Node::copies`]. The copies have the same
    /// files, so whoever searches those need not do it again for each.
    pub(crate) fn distinct_nodes(&self) -> impl Iterator<Item = &Node> {
        let sets = self
            .nodes
            .chunk_by(|one, next| Arc::ptr_eq(&one.files, &next.files));
        sets.map(|copies| &copies[0])
    }
}
