//! Keys made ahead, so that no daemon spends its start on making and exchanging them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::plan::{Plan, Service};
use super::{Daemon, Key};
use crate::error::{Error, Result};
use crate::salt::Machine;
use crate::threads::{in_parallel, lock};

#[derive(Clone, Default)]
pub struct KeyPair {
    pub private: String,
    pub public: String,
}

pub struct Keys {
    pub of: BTreeMap<Service, KeyPair>,
    pub ssh_client: KeyPair,
    pub ssh_host: KeyPair,
}

impl Keys {
    /// `machine` is any node of the lab; it does the arithmetic.
    pub fn for_lab(plan: &Plan, machine: &Machine) -> Result<Self> {
        let mut holders = indexmap::IndexSet::new();
        let key_sharers = masters_that_share_keys(plan);
        let source = |service @ (node, daemon): Service| match (daemon, &plan.nodes()[node].key) {
            (Daemon::Master, _) => Source::Stock(holders.insert_full((key_sharers[node], None)).0),
            (_, Key::Supplied(private)) => Source::Supplied(private.to_string()),
            _ => Source::Stock(
                holders
                    .insert_full((node, Some(plan.identity(service).id())))
                    .0,
            ),
        };
        let of_services: Vec<_> = plan.services().map(source).collect();
        let has_ssh = plan.nodes().iter().any(|node| node.ssh_target);
        let of_ssh = [Source::Ssh("client"), Source::Ssh("host")];
        let sources: BTreeSet<_> = of_services
            .iter()
            .chain(of_ssh.iter().filter(|_| has_ssh))
            .collect();
        let pairs = in_parallel(sources, |source| Ok((source, source.pair(machine)?)));
        let pairs = pairs.into_iter().collect::<Result<BTreeMap<_, _>>>()?;
        let pair = |source: &Source| pairs.get(source).cloned().unwrap_or_default();
        let [ssh_client, ssh_host] = of_ssh.each_ref().map(pair);
        Ok(Self {
            of: plan.services().zip(of_services.iter().map(pair)).collect(),
            ssh_client,
            ssh_host,
        })
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Stock(usize),
    Supplied(String),
    Ssh(&'static str),
}

impl Source {
    fn pair(&self, machine: &Machine) -> Result<KeyPair> {
        match self {
            Self::Stock(number) => from_stock(machine, *number),
            Self::Supplied(private) => with_public_half(machine, private.clone()),
            Self::Ssh(name) => ssh_key(machine, name),
        }
    }
}

/// For each node, the first node that must have the same master key: a minion trusts only one.
fn masters_that_share_keys(plan: &Plan) -> Vec<usize> {
    let mut sharers: Vec<_> = (0..plan.nodes().len()).collect();
    for client in plan.clients() {
        let groups: Vec<_> = plan
            .masters_of(client)
            .iter()
            .map(|&master| sharers[master])
            .collect();
        for sharer in sharers.iter_mut().filter(|sharer| groups.contains(sharer)) {
            *sharer = groups[0];
        }
    }
    sharers
}

/// Labs cannot reach each other, so all of them can use the same keys.
fn from_stock(machine: &Machine, number: usize) -> Result<KeyPair> {
    static STOCK: Mutex<BTreeMap<usize, KeyPair>> = Mutex::new(BTreeMap::new());
    if let Some(pair) = lock(&STOCK).get(&number) {
        return Ok(pair.clone());
    }
    let private = machine.ask(
        "make a key",
        &format!("cat /opt/lab/keys/{number} || openssl genrsa 2048"),
    )?;
    let pair = with_public_half(machine, private)?;
    lock(&STOCK).insert(number, pair.clone());
    Ok(pair)
}

fn with_public_half(machine: &Machine, private: String) -> Result<KeyPair> {
    let public = machine.chore(
        "read a private key",
        "openssl pkey -pubout",
        private.as_bytes(),
    )?;
    Ok(KeyPair {
        private,
        public: String::from_utf8_lossy(&public).trim().to_owned(),
    })
}

fn ssh_key(machine: &Machine, name: &str) -> Result<KeyPair> {
    let script = format!(
        "set -e; k=/run/lab/{name}; ssh-keygen -qt ed25519 -N '' -C lab -f $k; cat $k.pub $k; rm $k $k.pub"
    );
    let both = machine.ask("make an ssh key", &script)?;
    let (public, private) = both
        .split_once('\n')
        .ok_or_else(|| Error::machine("ssh-keygen made no key"))?;
    Ok(KeyPair {
        private: private.to_owned(),
        public: format!("{public}\n"),
    })
}
