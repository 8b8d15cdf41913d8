//! How one daemon on one node is run, as plain data.

use std::fmt::Display;

use super::{Config, Site};
use crate::model::{Daemon, Key};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServiceSpec {
    /// As steps name it, after `NODE/`.
    pub name: String,
    /// `None` for a server of the scenario's own.
    pub daemon: Option<Daemon>,
    /// Set if systemd runs it.
    pub unit: Option<String>,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Whether the process that the lab starts ends at once, and leaves the daemon behind.
    pub detaches: bool,
    /// False if the scenario starts it.
    pub starts_with_lab: bool,
    /// The account that its config or its arguments ask for.
    pub account: Option<String>,
    /// The folders that are handed to that account, as Salt's packages do. If there are any, and no
    /// `package_logs`, the account also gets `/var/log/salt`, which all daemons share.
    pub owned_folders: Vec<String>,
    /// The log files that the daemon's Debian package makes for an account other than root.
    pub package_logs: Vec<String>,
    /// Further folders that must exist before it starts.
    pub needed_folders: Vec<String>,
    pub log: LogSpec,
    /// Where it publishes events, in the form that `containers/tap.py` takes.
    pub bus: Option<String>,
    /// Set for a daemon that others sign in to. It is ready once it takes a job.
    pub master: Option<MasterSpec>,
    /// Set for a daemon that signs in to masters. It is ready once they hear from it.
    pub client: Option<ClientSpec>,
    /// What shows that it is ready where no master can. It must listen on all of these.
    pub sockets: Vec<Sockets>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LogSpec {
    pub file: String,
    /// Where its stdout and stderr go, as the journal would have them.
    pub console: String,
    /// How many rotated parts Salt keeps before it drops the oldest.
    pub parts_kept: u32,
    /// Whether its log level lets nothing through.
    pub is_quiet: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MasterSpec {
    pub pki_dir: String,
    /// Where it keeps the minions' keys. In a cluster, that is not with its own.
    pub keys_dir: String,
    pub cluster: Option<String>,
    /// Whether the scenario chose the oldest protocol that the master admits.
    pub has_own_minimum_protocol: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClientSpec {
    pub id: String,
    pub pki_dir: String,
    /// Whether its masters are without its key when the lab starts.
    pub key_is_pending: bool,
    /// The nodes whose masters it connects to.
    pub masters: Vec<usize>,
    /// Whether it is connected to just one of them at a time, as with `master_type: failover`.
    pub uses_one_master: bool,
    /// The tag of the event that its masters see once it has started.
    pub start_event: String,
    /// Whether it passes jobs on to the minions of its own node's master, and runs none itself.
    pub relays: bool,
}

/// Texts by which to know a daemon's listening socket in the output of `ss`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sockets {
    /// Its line has one of these.
    pub own: Vec<String>,
    /// A line with one of these is a neighbour's, whatever else it has.
    pub foreign: Vec<String>,
}

impl ServiceSpec {
    /// What all of Salt's daemons have in common, for one that reads this config.
    pub fn standard(site: Site, daemon: Daemon, config: &Config) -> Self {
        let args = site.args(daemon);
        let flagged_account = site
            .option(daemon, "--user")
            .or_else(|| site.option(daemon, "-u"));
        let parts_kept = config.word("log_rotate_backup_count");
        let log_level = config
            .word("log_level_logfile")
            .or(config.word("log_level"));
        let mut package_logs = Vec::new();
        if site.topology.has_package_defaults {
            package_logs.push(format!("/var/log/salt/{daemon}"));
            package_logs.push("/var/log/salt/key".to_owned());
        }
        Self {
            name: daemon.to_string(),
            daemon: Some(daemon),
            unit: (site.node.software.has_systemd).then(|| format!("salt-{daemon}.service")),
            command: [&[daemon.program()], args].concat(),
            detaches: args.iter().any(|arg| arg == "-d" || arg == "--daemon"),
            starts_with_lab: !site.node.manual.contains(daemon.name()),
            account: flagged_account.or_else(|| config.account_of(daemon)),
            owned_folders: config.folders(),
            package_logs,
            log: LogSpec {
                file: site
                    .option(daemon, "--log-file")
                    .unwrap_or_else(|| config.log_file_of(daemon)),
                console: format!("/var/log/lab/{daemon}.console"),
                parts_kept: parts_kept.and_then(|count| count.parse().ok()).unwrap_or(0),
                is_quiet: log_level.as_deref() == Some("quiet"),
            },
            ..Self::default()
        }
    }

    /// As messages name it: `salt-minion`, or `redis`.
    pub fn program(&self) -> String {
        self.daemon.map_or(self.name.clone(), Daemon::program)
    }
}

impl ClientSpec {
    /// A daemon that signs in with the id and the key of this config, as a minion does.
    pub fn of(site: Site, config: &Config) -> Self {
        let id = config.word("id").unwrap_or_default();
        Self {
            start_event: format!("salt/minion/{id}/start"),
            id,
            pki_dir: config.pki_dir(),
            key_is_pending: site.node.key == Key::Pending,
            masters: site.masters_at(&config.words("master")),
            uses_one_master: config.word("master_type").is_some_and(|kind| kind != "str"),
            relays: false,
        }
    }
}

impl Sockets {
    pub fn on_port(port: impl Display) -> Self {
        Self {
            own: vec![format!(":{port} ")],
            foreign: Vec::new(),
        }
    }

    /// Whether the daemon's socket is in this output of `ss`.
    pub fn are_in(&self, listing: &str) -> bool {
        let has_any = |line: &str, texts: &[String]| texts.iter().any(|text| line.contains(text));
        listing
            .lines()
            .any(|line| has_any(line, &self.own) && !has_any(line, &self.foreign))
    }
}
