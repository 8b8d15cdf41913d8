//! Makes the keys that a plan names. A node of the lab does the work, so the host needs no tools.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::error::{Error, Result};
use crate::plan::{Content, KeyId, LabPlan};
use crate::salt::Machine;
use crate::shell::Script;
use crate::threads::{in_parallel, lock};

/// The image comes with some keys, since making one takes a good part of a second.
const READ_OR_MAKE_RSA_KEY: &str = r#"cat "/opt/lab/keys/$1" || openssl genrsa 2048"#;
/// Prints the public key on the first line, and then the private one.
const MAKE_SSH_KEY: &str = r#"
    set -e; key=/run/lab/$1
    ssh-keygen -qt ed25519 -N '' -C lab -f "$key"
    cat "$key.pub" "$key"; rm "$key" "$key.pub""#;

#[derive(Clone)]
struct KeyPair {
    private: String,
    public: String,
}

/// The numbered keys that earlier labs have used. Labs cannot reach each other, so all the labs of
/// a run can have the same ones.
#[derive(Default)]
pub struct KeyStock(Mutex<BTreeMap<usize, KeyPair>>);

impl KeyStock {
    fn pair(&self, machine: &Machine, number: usize) -> Result<KeyPair> {
        if let Some(pair) = lock(&self.0).get(&number) {
            return Ok(pair.clone());
        }
        let script = Script::with_args(READ_OR_MAKE_RSA_KEY, [number.to_string()]);
        let pair = with_public_key(machine, machine.ask("make a key", &script)?)?;
        lock(&self.0).insert(number, pair.clone());
        Ok(pair)
    }
}

/// The keys of one lab.
pub struct Keys(BTreeMap<KeyId, KeyPair>);

impl Keys {
    pub fn make(plan: &LabPlan, machine: &Machine, stock: &KeyStock) -> Result<Self> {
        let pairs = in_parallel(plan.keys(), |key| {
            let pair = match key {
                KeyId::Numbered(number) => stock.pair(machine, *number),
                KeyId::Supplied(private) => with_public_key(machine, private.to_string()),
                KeyId::SshClient => ssh_key(machine, "client"),
                KeyId::SshHost => ssh_key(machine, "host"),
            };
            Ok((key.clone(), pair?))
        });
        pairs.into_iter().collect::<Result<_>>().map(Self)
    }

    /// The text of one of the plan's files.
    pub fn fill_in(&self, content: &Content) -> String {
        match content {
            Content::Text(text) => text.clone(),
            Content::PrivateKey(key) => self.0[key].private.clone(),
            Content::PublicKey(key) => self.0[key].public.clone(),
            Content::KnownHosts(key) => format!("* {}", self.0[key].public),
        }
    }
}

fn with_public_key(machine: &Machine, private: String) -> Result<KeyPair> {
    let script = Script::new("openssl pkey -pubout");
    let public = machine.feed("read a private key", &script, private.as_bytes())?;
    let public = String::from_utf8_lossy(&public).trim().to_owned();
    Ok(KeyPair { private, public })
}

fn ssh_key(machine: &Machine, name: &str) -> Result<KeyPair> {
    let printed = machine.ask("make an ssh key", &Script::with_args(MAKE_SSH_KEY, [name]))?;
    let Some((public, private)) = printed.split_once('\n') else {
        return Err(Error::machine("ssh-keygen made no key"));
    };
    Ok(KeyPair {
        private: private.to_owned(),
        public: format!("{public}\n"),
    })
}
