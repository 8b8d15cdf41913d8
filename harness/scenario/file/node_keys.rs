//! The keys of a node in a scenario file. The doc comments here are what editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::Daemon;
use crate::yaml::Located;
use crate::yaml::values::{Config, Entries, OneOrMany, Text, TextOr};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Runs salt-master with this config.
    pub master: Option<Config>,
    /// Runs salt-minion with this config.
    pub minion: Option<Config>,
    /// Runs salt-proxy with this config.
    pub proxy: Option<Config>,
    /// Runs salt-syndic beside this node's master, below the masters of these nodes.
    #[serde(default)]
    pub syndic: OneOrMany<Located<Text>>,
    /// Runs sshd and enters every roster. With no daemon, the node has no Salt.
    #[serde(default)]
    pub ssh: bool,
    /// Sets the node up to run salt-ssh, with this master config and no master.
    pub salt_ssh: Option<Located<Config>>,
    /// Makes this many equal nodes, named NAME-1, NAME-2 and so on.
    pub count: Option<Located<u32>>,
    /// Pins this node's release.
    pub salt: Option<Located<Text>>,
    /// Accounts to create.
    #[serde(default)]
    pub users: OneOrMany<Located<TextOr<User>>>,
    /// Absolute path to content.
    #[serde(default)]
    pub files: Entries<TextOr<File>>,
    /// Absolute path to a folder or file beside this scenario, which is copied there.
    #[serde(default)]
    pub folders: Entries<Located<Text>>,
    /// Shell commands, run as root before any daemon starts.
    #[serde(default)]
    pub prepare: OneOrMany<Text>,
    /// Daemons that are configured but not started.
    #[serde(default)]
    pub manual: OneOrMany<Located<Daemon>>,
    /// Command-line arguments, by daemon.
    #[serde(default)]
    pub args: Entries<OneOrMany<Text>>,
    /// The key of this node's minion: `accepted`, `pending`, or a private key in PEM form.
    pub key: Option<Located<Text>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct User {
    pub name: Text,
    /// Groups beside the account's own; created if need be.
    #[serde(default)]
    pub groups: OneOrMany<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub content: Text,
    /// In octal. Default 0644.
    pub mode: Option<Located<Text>>,
    /// `USER` or `USER:GROUP`. Default root.
    pub owner: Option<Text>,
}
