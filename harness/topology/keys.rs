//! Keys made ahead, so that no daemon spends its start on making and exchanging them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::plan::{Plan, Service};
use super::{Daemon, Key};
use crate::error::{Error, Result};
use crate::salt::Machine;
use crate::util::lock;

#[derive(Clone, Default)]
pub struct KeyPair {
    pub private: String,
    pub public: String,
}

#[derive(Default)]
pub struct Keys {
    pub of: BTreeMap<Service, KeyPair>,
    pub ssh_client: KeyPair,
    pub ssh_host: KeyPair,
}

impl Keys {
    /// `machine` is any node of the lab; it does the arithmetic.
    pub fn for_lab(plan: &Plan, machine: &Machine) -> Result<Self> {
        let mut keys = Self::default();
        let mut holders = indexmap::IndexSet::new();
        let key_sharers = masters_that_share_keys(plan);
        for service @ (node, daemon) in plan.services() {
            let pair = match (daemon, &plan.nodes()[node].key) {
                (Daemon::Master, _) => from_stock(machine, holders.insert_full((key_sharers[node], None)).0)?,
                (_, Key::Supplied(private)) => with_public_half(machine, private.clone())?,
                _ => from_stock(machine, holders.insert_full((node, Some(plan.identity(service).id()))).0)?,
            };
            keys.of.insert(service, pair);
        }
        if plan.nodes().iter().any(|node| node.ssh_target) {
            (keys.ssh_client, keys.ssh_host) = (ssh_key(machine)?, ssh_key(machine)?);
        }
        Ok(keys)
    }
}

/// For each node, the first node that must have the same master key: a minion trusts only one.
fn masters_that_share_keys(plan: &Plan) -> Vec<usize> {
    let mut sharers: Vec<_> = (0..plan.nodes().len()).collect();
    for client in plan.clients() {
        let groups: Vec<_> = plan.masters_of(client).iter().map(|&master| sharers[master]).collect();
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
    let private = machine.ask("make a key", &format!("cat /opt/lab/keys/{number} || openssl genrsa 2048"))?;
    let pair = with_public_half(machine, private)?;
    lock(&STOCK).insert(number, pair.clone());
    Ok(pair)
}

fn with_public_half(machine: &Machine, private: String) -> Result<KeyPair> {
    let public = machine.chore("read a private key", "openssl pkey -pubout", private.as_bytes())?;
    Ok(KeyPair { private, public: String::from_utf8_lossy(&public).trim().to_owned() })
}

fn ssh_key(machine: &Machine) -> Result<KeyPair> {
    let script = "set -e; cd /run/lab; ssh-keygen -qt ed25519 -N '' -C lab -f key; cat key.pub key; rm key key.pub";
    let both = machine.ask("make an ssh key", script)?;
    let (public, private) = both.split_once('\n').ok_or_else(|| Error::machine("ssh-keygen made no key"))?;
    Ok(KeyPair { private: private.to_owned(), public: format!("{public}\n") })
}
