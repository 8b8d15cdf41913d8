//! The description of a lab: its nodes, and what is on each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Daemon;
use crate::error::Result;
use crate::release::{Role, Spec};

/// The nodes of a lab. [`Topology::start`] makes it real.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Topology {
    pub(crate) nodes: Vec<Node>,
}

impl Topology {
    /// The first node with a master is the master of minions that name none.
    pub fn of(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self {
            nodes: nodes.into_iter().collect(),
        }
    }

    /// Adds a node.
    pub fn with(mut self, node: Node) -> Self {
        self.nodes.push(node);
        self
    }

    /// The nodes, but only the first of those that a `count` made. The copies share their content.
    pub(crate) fn distinct_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes
            .chunk_by(|one, next| Arc::ptr_eq(&one.files, &next.files))
            .map(|copies| &copies[0])
    }
}

/// One machine. A config is text as it would stand in `/etc/salt`; `""` gives the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Node {
    // What may be large is behind an `Arc`, since a scenario file can ask for 64 copies of a node.
    pub(crate) name: String,
    pub(crate) configs: BTreeMap<Daemon, Arc<str>>,
    pub(crate) upper_masters: Vec<String>,
    pub(crate) args: BTreeMap<Daemon, Arc<[String]>>,
    pub(crate) manual: BTreeSet<Daemon>,
    pub(crate) ssh_target: bool,
    /// The master's config, on a node that runs salt-ssh and no master.
    pub(crate) ssh_client: Option<Arc<str>>,
    pub(crate) release: Option<Spec>,
    /// The releases that steps move it to; `None` is the one under test.
    pub(crate) upgrades: Vec<Option<Spec>>,
    pub(crate) accounts: Arc<Vec<Account>>,
    pub(crate) files: Arc<BTreeMap<String, File>>,
    pub(crate) empty_folders: Arc<BTreeSet<String>>,
    pub(crate) prepare: Arc<Vec<String>>,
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
        Self {
            content: content.into(),
            mode: 0o644,
            owner: None,
        }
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
    Supplied(Arc<str>),
}

impl Node {
    /// A node that runs nothing yet. The name is its host name and its minion's id.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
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
    /// A syndic has no config of its own: see [`Node::syndic_of`].
    pub fn daemon(mut self, daemon: Daemon, config: &str) -> Self {
        self.configs.insert(daemon, config.into());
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
        self.args.insert(daemon, owned(args).into());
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
        Arc::make_mut(&mut self.accounts).push(Account {
            name: name.to_owned(),
            groups: owned(groups),
        });
        self
    }

    /// Creates a file that belongs to root, with mode 0644.
    pub fn file(mut self, path: &str, content: &str) -> Self {
        self.add_file(path, File::of(content));
        self
    }

    /// Runs a command as root, after accounts and files are made and before any daemon starts.
    pub fn prepare(mut self, command: &str) -> Self {
        Arc::make_mut(&mut self.prepare).push(command.to_owned());
        self
    }

    /// Under its plain path, so that `/etc/salt//minion` is known for the minion's config.
    pub(crate) fn add_file(&mut self, path: &str, file: File) {
        let plain: PathBuf = Path::new(path).components().collect();
        let path = if path.ends_with('/') {
            path.into()
        } else {
            plain.to_string_lossy()
        };
        Arc::make_mut(&mut self.files).insert(path.into_owned(), file);
    }

    pub(crate) fn daemons(&self) -> impl Iterator<Item = Daemon> {
        let syndic = (!self.upper_masters.is_empty()).then_some(Daemon::Syndic);
        self.configs
            .keys()
            .copied()
            .filter(|&daemon| daemon != Daemon::Syndic)
            .chain(syndic)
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
        !self.ssh_target
            || self.daemons().next().is_some()
            || self.ssh_client.is_some()
            || self.release.is_some()
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
