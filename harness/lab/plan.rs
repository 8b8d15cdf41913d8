//! A topology with its defaults filled in: every config, and who belongs to which master.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::config::Config;
use super::shortcut::one_worker_is_enough;
use super::{Daemon, Node, Topology};
use crate::error::{Error, Result};
use crate::text::suggestion;

pub const MAX_NODES: usize = 64;

/// A daemon on a node, which is given by its place in the topology.
pub type Service = (usize, Daemon);

pub struct Plan {
    pub topology: Topology,
    pub configs: BTreeMap<Service, Config>,
    /// The nodes whose masters were given one worker to save time.
    pub has_one_worker: BTreeSet<usize>,
}

impl Plan {
    pub fn new(topology: Topology, stock: bool) -> Result<Self> {
        check(&topology).map_err(Error::caller)?;
        let (mut configs, mut has_one_worker) = (BTreeMap::new(), BTreeSet::new());
        // In the config, the type would win over one that the scenario gives in pillar.
        let proxies_are_dummies = !sls_mentions(&topology, "proxytype");
        for (index, node) in topology.nodes.iter().enumerate() {
            let syndics_identity = node.has(Daemon::Syndic).then_some(Daemon::Minion);
            let for_ssh = node.ssh_client.as_ref().map(|_| Daemon::Master);
            for daemon in node
                .daemons()
                .filter(|&daemon| daemon != Daemon::Syndic)
                .chain(syndics_identity)
                .chain(for_ssh)
            {
                let mut config = configure(&topology, node, daemon);
                if daemon == Daemon::Proxy && proxies_are_dummies {
                    config.default_to("proxy", json!({"proxytype": "dummy"}));
                }
                if daemon == Daemon::Master
                    && node.has(daemon)
                    && !stock
                    && one_worker_is_enough(node, &config)
                {
                    config.default_to("worker_threads", 1);
                    has_one_worker.insert(index);
                }
                configs.insert((index, daemon), config);
            }
        }
        Ok(Self {
            topology,
            configs,
            has_one_worker,
        })
    }

    pub fn nodes(&self) -> &[Node] {
        &self.topology.nodes
    }

    pub fn services(&self) -> impl Iterator<Item = Service> {
        self.nodes()
            .iter()
            .enumerate()
            .flat_map(|(index, node)| node.daemons().map(move |daemon| (index, daemon)))
    }

    /// Every minion, proxy and syndic.
    pub fn clients(&self) -> impl Iterator<Item = Service> {
        self.services()
            .filter(|&(_, daemon)| daemon != Daemon::Master)
    }

    pub fn describe(&self, (node, daemon): Service) -> String {
        format!("{} on {}", daemon.program(), self.nodes()[node].name)
    }

    /// A syndic has the id and the key of its node's minion.
    pub fn identity(&self, (node, daemon): Service) -> &Config {
        &self.configs[&(
            node,
            if daemon == Daemon::Syndic {
                Daemon::Minion
            } else {
                daemon
            },
        )]
    }

    /// The account that the daemon's config or arguments ask for.
    pub fn user(&self, service @ (node, _): Service) -> Option<String> {
        let flagged = self
            .argument(service, "--user")
            .or_else(|| self.argument(service, "-u"));
        flagged.or_else(|| match self.configs.get(&service) {
            Some(config) => config.word("user"),
            None => ["syndic_user", "user"]
                .iter()
                .find_map(|key| self.configs[&(node, Daemon::Master)].word(key)),
        })
    }

    /// The nodes whose masters this daemon connects to. A name that is no node's counts as the default.
    pub fn masters_of(&self, (node, daemon): Service) -> Vec<usize> {
        let names = match daemon {
            Daemon::Master => Vec::new(),
            Daemon::Syndic => self.configs[&(node, Daemon::Master)].words("syndic_master"),
            _ => self.configs[&(node, daemon)].words("master"),
        };
        let master_named = |name: &str| {
            self.nodes()
                .iter()
                .position(|node| node.name.eq_ignore_ascii_case(name) && node.has(Daemon::Master))
        };
        let default = default_master(&self.topology, &self.nodes()[node]).and_then(master_named);
        names
            .iter()
            .filter_map(|name| master_named(name.split(':').next().unwrap_or(name)).or(default))
            .collect()
    }

    /// The value of an option on the daemon's command line.
    fn argument(&self, (node, daemon): Service, option: &str) -> Option<String> {
        let args = self.nodes()[node].args.get(&daemon)?;
        args.iter()
            .enumerate()
            .find_map(|(at, arg)| match arg.strip_prefix(option)? {
                "" => args.get(at + 1).cloned(),
                rest => rest.strip_prefix('=').map(Into::into),
            })
    }

    pub fn log_file(&self, service @ (node, _): Service) -> String {
        if let Some(file) = self.argument(service, "--log-file") {
            return file;
        }
        self.configs.get(&service).map_or_else(
            || {
                self.configs[&(node, Daemon::Master)]
                    .word("syndic_log_file")
                    .unwrap_or("/var/log/salt/syndic".into())
            },
            Config::log_file,
        )
    }
}

fn configure(topology: &Topology, node: &Node, daemon: Daemon) -> Config {
    let mut config = Config::of(node, daemon);
    if daemon == Daemon::Master {
        match node.upper_masters.as_slice() {
            [] => {}
            [only] => config.default_to("syndic_master", only.as_str()),
            several => config.default_to("syndic_master", several),
        }
        if topology
            .nodes
            .iter()
            .any(|other| other.upper_masters.contains(&node.name))
        {
            config.default_to("order_masters", true);
        }
    } else {
        let id_file = node
            .files
            .get("/etc/salt/minion_id")
            .filter(|_| daemon == Daemon::Minion);
        config.default_to(
            "id",
            id_file
                .map_or(node.name.as_str().into(), |it| {
                    String::from_utf8_lossy(&it.content)
                })
                .trim(),
        );
        if let Some(master) = default_master(topology, node) {
            config.default_to("master", master);
        }
    }
    config
}

fn default_master<'a>(topology: &'a Topology, node: &'a Node) -> Option<&'a str> {
    std::iter::once(node)
        .chain(&topology.nodes)
        .find(|node| node.has(Daemon::Master))
        .map(|node| node.name.as_str())
}

fn sls_mentions(topology: &Topology, word: &str) -> bool {
    topology.distinct_nodes().any(|node| {
        let files = node
            .files
            .iter()
            .filter(|(path, _)| path.contains("pillar") || path.ends_with(".sls"));
        let mut texts = files.map(|(_, file)| String::from_utf8_lossy(&file.content));
        texts.any(|text| text.contains(word))
            || node.prepare.iter().any(|command| command.contains(word))
    })
}

/// Scenario files are checked earlier, with positions; this catches the same mistakes in Rust.
fn check(topology: &Topology) -> Result<(), String> {
    if !(1..=MAX_NODES).contains(&topology.nodes.len()) {
        return Err(format!("a topology has from 1 to {MAX_NODES} nodes"));
    }
    let masters = || {
        topology
            .nodes
            .iter()
            .filter(|node| node.has(Daemon::Master))
            .map(|node| node.name.as_str())
    };
    for (index, node) in topology.nodes.iter().enumerate() {
        check_host_name(&node.name)?;
        check_files(node)?;
        if let Some(config) = node.configs.get(&Daemon::Syndic)
            && (node.upper_masters.is_empty() || !config.trim().is_empty())
        {
            return Err(format!(
                "`{}` cannot get a syndic from `daemon`; use `syndic_of`, and put its settings in the master's config",
                node.name
            ));
        }
        node.accounts
            .iter()
            .try_for_each(|account| check_account_name(&account.name))?;
        if topology.nodes[..index]
            .iter()
            .any(|earlier| earlier.name.eq_ignore_ascii_case(&node.name))
        {
            return Err(format!("two nodes are named `{}`; rename one", node.name));
        }
        if node.has(Daemon::Syndic) && !node.has(Daemon::Master) {
            return Err(format!(
                "the syndic on `{}` needs a master beside it",
                node.name
            ));
        }
        if let Some(upper) = node
            .upper_masters
            .iter()
            .find(|upper| !masters().any(|master| master == *upper))
        {
            return Err(format!(
                "no node `{upper}` has a master; {}",
                suggestion(upper, masters())
            ));
        }
    }
    Ok(())
}

pub fn check_host_name(name: &str) -> Result<(), String> {
    let is_label = |label: &str| {
        let inner_hyphens = !label.starts_with('-') && !label.ends_with('-');
        !label.is_empty()
            && inner_hyphens
            && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    if name.len() > 63 || !name.split('.').all(is_label) {
        return Err(format!(
            "`{name}` is not a host name; use up to 63 letters, digits, inner hyphens and dots"
        ));
    }
    if name.eq_ignore_ascii_case("localhost")
        || name.chars().all(|c| c.is_ascii_digit() || c == '.')
    {
        return Err(format!(
            "`{name}` already means an address, so no node could reach it by that name; pick another"
        ));
    }
    Ok(())
}

pub fn check_files(node: &Node) -> Result<(), String> {
    for path in node.files.keys().chain(node.empty_folders.iter()) {
        check_path(path)?;
        let mut above = path.match_indices('/').map(|(at, _)| &path[..at]);
        if let Some(file) = above.find(|folder| node.files.contains_key(*folder)) {
            return Err(format!(
                "`{file}` is a file, so `{path}` cannot be below it; move one of them"
            ));
        }
    }
    // The lab adds its defaults to these, which it can do only to text.
    for path in [Daemon::Master, Daemon::Minion, Daemon::Proxy]
        .into_iter()
        .filter(|&it| node.has(it))
        .map(Daemon::config_file)
    {
        if node
            .files
            .get(&path)
            .is_some_and(|file| str::from_utf8(&file.content).is_err())
        {
            return Err(format!(
                "`{path}` is not UTF-8; save it so, or have `prepare` put it there"
            ));
        }
    }
    Ok(())
}

pub fn check_path(path: &str) -> Result<(), String> {
    if !path.starts_with('/')
        || path.ends_with('/')
        || path.contains('\0')
        || path.split('/').any(|part| part == "..")
    {
        return Err(format!(
            "`{path}` should be a file's absolute path, with no `..` in it"
        ));
    }
    Ok(())
}

pub fn check_account_name(name: &str) -> Result<(), String> {
    let unusable = |c: char| c.is_whitespace() || c.is_control() || ":,/".contains(c);
    if name.is_empty()
        || name.len() > 32
        || name.starts_with(['-', '+', '~'])
        || name.contains(unusable)
    {
        return Err(format!(
            "`{name}` cannot name an account or group; use up to 32 characters, without spaces, `:`, `,` or `/`"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::with_no_upper_master("", &[], false)]
    #[case::with_a_config_of_its_own("syndic_wait: 1", &["top"], false)]
    #[case::with_nothing_to_lose("", &["top"], true)]
    fn a_syndic_from_daemon_is_never_ignored(
        #[case] config: &str,
        #[case] above: &[&str],
        #[case] is_accepted: bool,
    ) {
        let mid = Node::named("mid")
            .master("")
            .daemon(Daemon::Syndic, config)
            .syndic_of(above);
        let refusal = Plan::new(Topology::of([Node::named("top").master(""), mid]), false).err();
        assert_eq!(
            refusal.map(|error| error.to_string().contains("use `syndic_of`")),
            (!is_accepted).then_some(true)
        );
    }
}
