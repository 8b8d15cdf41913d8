//! The description of a lab: its nodes, and what is on each.

use std::collections::{BTreeMap, BTreeSet};

use super::Daemon;
use crate::error::Result;
use crate::release::{Role, Spec};

/// The nodes of a lab. [`Topology::start`] makes it real.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Topology {
    pub(crate) nodes: Vec<Node>,
    /// Its steps may bear on salt-ssh's bundle, so none is made ahead.
    pub(crate) bears_on_thin: bool,
}

impl Topology {
    /// The first node with a master is the master of minions that name none.
    pub fn of(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self { nodes: nodes.into_iter().collect(), ..Self::default() }
    }

    /// Adds a node.
    pub fn with(mut self, node: Node) -> Self {
        self.nodes.push(node);
        self
    }
}

/// One machine. A config is text as it would stand in `/etc/salt`; `""` gives the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Node {
    pub(crate) name: String,
    pub(crate) configs: BTreeMap<Daemon, String>,
    pub(crate) upper_masters: Vec<String>,
    pub(crate) args: BTreeMap<Daemon, Vec<String>>,
    pub(crate) manual: BTreeSet<Daemon>,
    pub(crate) ssh_target: bool,
    /// The master's config, on a node that runs salt-ssh and no master.
    pub(crate) ssh_client: Option<String>,
    pub(crate) release: Option<Spec>,
    /// The releases that steps move it to; `None` is the one under test.
    pub(crate) upgrades: Vec<Option<Spec>>,
    pub(crate) accounts: Vec<Account>,
    pub(crate) files: BTreeMap<String, File>,
    pub(crate) prepare: Vec<String>,
    pub(crate) key: Key,
    pub(crate) watch_minion_bus: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub name: String,
    pub groups: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub content: Vec<u8>,
    pub mode: u32,
    /// As `chown` takes it.
    pub owner: Option<String>,
}

impl File {
    pub fn of(content: impl Into<Vec<u8>>) -> Self {
        Self { content: content.into(), mode: 0o644, owner: None }
    }
}

/// The key of a node's minion, proxy and syndic.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Key {
    #[default]
    Accepted,
    /// No master knows it yet.
    Pending,
    /// This private key, accepted.
    Supplied(String),
}

impl Node {
    /// A node that runs nothing yet. The name is its host name and its minion's id.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Runs salt-master.
    pub fn master(self, config: &str) -> Self {
        self.daemon(Daemon::Master, config)
    }

    /// Runs salt-minion.
    pub fn minion(self, config: &str) -> Self {
        self.daemon(Daemon::Minion, config)
    }

    /// Runs a master, a minion or a proxy; a proxy is of type `dummy` unless configured otherwise.
    pub fn daemon(mut self, daemon: Daemon, config: &str) -> Self {
        self.configs.insert(daemon, config.to_owned());
        self
    }

    /// Runs salt-syndic beside this node's master, below the masters of these nodes.
    pub fn syndic_of(mut self, upper_masters: &[&str]) -> Self {
        self.upper_masters = owned(upper_masters);
        self
    }

    /// Gives this node one release, such as `3006.10`, whichever is under test.
    pub fn release(mut self, spec: &str) -> Result<Self> {
        self.release = Some(spec.parse()?);
        Ok(self)
    }

    /// Gives a daemon command-line arguments.
    pub fn args(mut self, daemon: Daemon, args: &[&str]) -> Self {
        self.args.insert(daemon, owned(args));
        self
    }

    /// Configures the daemon, but leaves it to the scenario to start.
    pub fn manual(mut self, daemon: Daemon) -> Self {
        self.manual.insert(daemon);
        self
    }

    /// Runs sshd and enters every roster. Without a daemon, the node has no Salt.
    pub fn ssh_target(mut self) -> Self {
        self.ssh_target = true;
        self
    }

    /// Leaves the key of this node's minion unknown to its master.
    pub fn key_pending(mut self) -> Self {
        self.key = Key::Pending;
        self
    }

    /// Creates an account, with these groups beside its own.
    pub fn user(mut self, name: &str, groups: &[&str]) -> Self {
        self.accounts.push(Account { name: name.to_owned(), groups: owned(groups) });
        self
    }

    /// Creates a file that belongs to root, with mode 0644.
    pub fn file(mut self, path: &str, content: &str) -> Self {
        self.files.insert(path.to_owned(), File::of(content));
        self
    }

    /// Runs a command as root, after accounts and files are made and before any daemon starts.
    pub fn prepare(mut self, command: &str) -> Self {
        self.prepare.push(command.to_owned());
        self
    }

    pub(crate) fn daemons(&self) -> impl Iterator<Item = Daemon> {
        let syndic = (!self.upper_masters.is_empty()).then_some(Daemon::Syndic);
        self.configs.keys().copied().filter(|&daemon| daemon != Daemon::Syndic).chain(syndic)
    }

    pub(crate) fn has(&self, daemon: Daemon) -> bool {
        self.daemons().any(|own| own == daemon)
    }

    pub(crate) fn role(&self) -> Option<Role> {
        match self.daemons().min() {
            _ if self.has(Daemon::Syndic) => Some(Role::Syndic),
            Some(Daemon::Master) => Some(Role::Master),
            Some(_) => Some(Role::Minion),
            None => self.ssh_client.as_ref().map(|_| Role::Master),
        }
    }

    pub(crate) fn has_salt(&self) -> bool {
        !self.ssh_target || self.daemons().next().is_some() || self.ssh_client.is_some() || self.release.is_some()
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
