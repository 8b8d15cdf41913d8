//! One machine of a lab, as a scenario asks for it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Daemon, Server, Software};
use crate::error::Result;
use crate::release::{Role, Spec};

/// One machine. A config is text as it would stand in `/etc/salt`; `""` gives the defaults.
///
/// ```
/// use salt_assay::{Daemon, Node};
///
/// let web = Node::named("web")
///     .minion("user: salt")
///     .args(Daemon::Minion, &["--log-level=debug"])
///     .user("salt", &["adm"])
///     .file("/etc/motd", "Welcome\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Node {
    // What may be large is behind an `Arc`, since a scenario can ask for 64 copies of a node.
    pub(crate) name: String,
    pub(crate) configs: BTreeMap<Daemon, Arc<str>>,
    /// The nodes whose masters this node's syndic reports to. Without any, it has no syndic.
    pub(crate) upper_masters: Vec<String>,
    pub(crate) args: BTreeMap<Daemon, Arc<[String]>>,
    pub(crate) servers: Vec<Server>,
    /// The names of the daemons and servers that do not start with the lab.
    pub(crate) manual: BTreeSet<String>,
    pub(crate) software: Arc<Software>,
    /// The folders that it has in common with each other node that names them.
    pub(crate) shared_folders: BTreeSet<String>,
    /// This is known only once the lab's network exists; see [`super::address`].
    pub(crate) address: Option<String>,
    pub(crate) ssh_target: bool,
    /// The master's config, on a node that runs salt-ssh and no master.
    pub(crate) ssh_client: Option<Arc<str>>,
    /// The release that the node has whichever is under test.
    pub(crate) release: Option<Spec>,
    /// The releases that steps may move it to; `None` is the one under test.
    pub(crate) upgrades: Vec<Option<Spec>>,
    pub(crate) accounts: Arc<Vec<Account>>,
    pub(crate) files: Arc<BTreeMap<String, File>>,
    /// The paths to which folders or files of the user's were copied.
    pub(crate) imports: BTreeSet<String>,
    pub(crate) empty_folders: Arc<BTreeSet<String>>,
    pub(crate) prepare: Arc<Vec<Preparation>>,
    pub(crate) key: Key,
    /// A master's event bus is always watched, and a minion's only on request.
    pub(crate) watch_minion_bus: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub name: String,
    /// The groups beside the account's own.
    pub groups: Vec<String>,
}

/// One of a node's `prepare` commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preparation {
    pub command: String,
    /// The file and the line at which it is written.
    pub place: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub content: Vec<u8>,
    pub mode: u32,
    /// `USER` or `USER:GROUP`, as `chown` takes it. `None` is root.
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
    /// A syndic and salt-api have no config of their own: see [`Node::syndic_of`] and [`Node::api`].
    pub fn daemon(mut self, daemon: Daemon, config: &str) -> Self {
        self.configs.insert(daemon, config.into());
        self
    }

    /// Runs salt-syndic beside this node's master, below the masters of these nodes.
    pub fn syndic_of(mut self, upper_masters: &[&str]) -> Self {
        self.upper_masters = owned(upper_masters);
        self
    }

    /// Runs salt-api beside this node's master, whose config has its settings.
    pub fn api(self) -> Self {
        self.daemon(Daemon::Api, "")
    }

    /// Sets the node up to run salt-ssh, with this master config and no master.
    pub fn salt_ssh(mut self, config: &str) -> Self {
        self.ssh_client = Some(config.into());
        self
    }

    /// Gives this node one release, such as `3006.10`, whichever is under test.
    pub fn release(mut self, spec: &str) -> Result<Self> {
        self.release = Some(spec.parse()?);
        Ok(self)
    }

    /// Lets an `upgrade` step move this node to a release, or with `None` to the one under test.
    /// The lab has to know before it starts, since it cannot be given a release afterwards.
    pub fn upgradable_to(mut self, spec: Option<&str>) -> Result<Self> {
        self.upgrades.push(spec.map(str::parse).transpose()?);
        Ok(self)
    }

    /// Gives a daemon command-line arguments.
    pub fn args(mut self, daemon: Daemon, args: &[&str]) -> Self {
        self.args.insert(daemon, owned(args).into());
        self
    }

    /// Configures a [`Daemon`], or the service of that name, but leaves it to the scenario to start.
    pub fn manual(mut self, daemon: impl AsRef<str>) -> Self {
        self.manual.insert(daemon.as_ref().to_owned());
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

    /// Gives this node's minion a private key in PEM form, which its master has accepted.
    pub fn key(mut self, private_key: &str) -> Self {
        self.key = Key::Supplied(private_key.into());
        self
    }

    /// Lets a scenario see the events of a node that has no master, on its minion's own bus.
    pub fn watch_bus(mut self) -> Self {
        self.watch_minion_bus = true;
        self
    }

    /// Creates an account, with these groups beside its own.
    pub fn user(mut self, name: &str, groups: &[&str]) -> Self {
        let account = Account {
            name: name.to_owned(),
            groups: owned(groups),
        };
        Arc::make_mut(&mut self.accounts).push(account);
        self
    }

    /// Creates a file that belongs to root, with mode 0644.
    pub fn file(self, path: &str, content: &str) -> Self {
        self.file_with(path, content, 0o644, None)
    }

    /// Creates a file with a mode, and with an owner as `USER` or `USER:GROUP`. `None` is root.
    pub fn file_with(mut self, path: &str, content: &str, mode: u32, owner: Option<&str>) -> Self {
        let file = File {
            content: content.into(),
            mode,
            owner: owner.map(str::to_owned),
        };
        self.add_file(path, file);
        self
    }

    /// Gives the node the same folder as every other node that names this path.
    pub fn shared(mut self, path: &str) -> Self {
        self.shared_folders.insert(normalized(path));
        self
    }

    /// Runs a command as root, after accounts and files are made and before any daemon starts.
    pub fn prepare(self, command: &str) -> Self {
        self.prepare_from(None, command)
    }

    pub(crate) fn prepare_from(mut self, place: Option<String>, command: &str) -> Self {
        let command = command.to_owned();
        Arc::make_mut(&mut self.prepare).push(Preparation { command, place });
        self
    }

    /// This many nodes like this one, named `NAME-1`, `NAME-2` and so on.
    pub fn copies(&self, count: usize) -> Vec<Self> {
        let copy = |number| Self {
            name: format!("{}-{number}", self.name),
            ..self.clone()
        };
        (1..=count).map(copy).collect()
    }

    /// The path is normalized, so that `/etc/salt//minion` is recognized as the minion's config.
    /// One that ends with a slash is left as it is, for the check that refuses it.
    pub(crate) fn add_file(&mut self, path: &str, file: File) {
        let path = match path.ends_with('/') {
            true => path.to_owned(),
            false => normalized(path),
        };
        Arc::make_mut(&mut self.files).insert(path, file);
    }

    pub(crate) fn is_imported(&self, path: &str) -> bool {
        self.imports
            .iter()
            .any(|top| Path::new(path).starts_with(top))
    }

    /// The node's daemons, in the order in which they start.
    pub(crate) fn daemons(&self) -> impl Iterator<Item = Daemon> {
        Daemon::ALL
            .iter()
            .copied()
            .filter(|&daemon| self.has(daemon))
    }

    /// What a step can name after `NODE/`: Salt's daemons, and then the other servers.
    pub(crate) fn daemon_names(&self) -> impl Iterator<Item = &str> {
        let servers = self.servers.iter().map(|server| server.name.as_str());
        self.daemons().map(|daemon| daemon.name()).chain(servers)
    }

    pub(crate) fn has(&self, daemon: Daemon) -> bool {
        match daemon {
            Daemon::Syndic => !self.upper_masters.is_empty(),
            _ => self.configs.contains_key(&daemon),
        }
    }

    /// Which of `--syndic`, `--master` and `--minion` chooses this node's release.
    pub(crate) fn role(&self) -> Option<Role> {
        if self.has(Daemon::Syndic) {
            Some(Role::Syndic)
        } else if self.has(Daemon::Master) {
            Some(Role::Master)
        } else if self.daemons().next().is_some() {
            Some(Role::Minion)
        } else {
            self.ssh_client.as_ref().map(|_| Role::Master)
        }
    }

    /// Every node has Salt but a plain ssh target, since salt-ssh is meant to work without it.
    pub(crate) fn has_salt(&self) -> bool {
        !self.ssh_target || self.role().is_some() || self.release.is_some()
    }
}

fn normalized(path: &str) -> String {
    let normal: PathBuf = Path::new(path).components().collect();
    normal.to_string_lossy().into_owned()
}

pub(super) fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
