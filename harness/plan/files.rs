//! The files that the lab adds to a node, beside its configs and the scenario's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::fingerprint::fingerprint;

/// By absolute path. All of them belong to root until a daemon's folders are handed to its account.
pub type LabFiles = BTreeMap<String, LabFile>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabFile {
    pub mode: u32,
    pub content: Content,
}

/// A plan only names its keys. Making one takes a running node, and gives other bytes each time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Text(String),
    PrivateKey(KeyId),
    PublicKey(KeyId),
    /// A `known_hosts` file that trusts this key on every host.
    KnownHosts(KeyId),
}

/// Files that name the same key get the same key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum KeyId {
    /// An RSA key for a daemon. The numbers count from 0 in each lab.
    Numbered(usize),
    /// A private key that the scenario gave.
    Supplied(Arc<str>),
    SshClient,
    SshHost,
}

impl LabFile {
    pub fn readable(content: Content) -> Self {
        Self {
            mode: 0o644,
            content,
        }
    }
}

impl Content {
    pub fn key(&self) -> Option<&KeyId> {
        match self {
            Self::Text(_) => None,
            Self::PrivateKey(key) | Self::PublicKey(key) | Self::KnownHosts(key) => Some(key),
        }
    }
}

pub fn add_key_pair(files: &mut LabFiles, private_path: &str, public_path: &str, key: &KeyId) {
    let private = LabFile {
        mode: 0o400,
        content: Content::PrivateKey(key.clone()),
    };
    files.insert(private_path.to_owned(), private);
    files.insert(
        public_path.to_owned(),
        LabFile::readable(Content::PublicKey(key.clone())),
    );
}

/// A booted host has a machine id, and the grain `machine_id` reads it. This one follows from the
/// node's name, so that two runs can be compared.
pub fn add_machine_id(files: &mut LabFiles, node: &str) {
    let id = format!("{}{}\n", fingerprint([node]), fingerprint([node, "id"]));
    files.insert(
        "/etc/machine-id".into(),
        LabFile {
            mode: 0o444,
            content: Content::Text(id),
        },
    );
}
