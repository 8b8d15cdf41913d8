//! The keys of a node in a scenario file. The doc comments here are what editors show.
//!
//! Each daemon that has a config is a key too, such as `master`. Those keys come from the list of
//! daemons, so a new daemon needs no change here.

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};
use serde_json::Map;

use crate::model::Daemon;
use crate::scenario::steps::common::KeySet;
use crate::services::service;
use crate::yaml::values::{Config, Entries, OneOrMany, Text, TextOr};
use crate::yaml::{Located, Problem, Value, Yaml};

static OTHER_KEYS: LazyLock<Vec<String>> =
    LazyLock::new(|| KeySet::of::<OtherKeys>().of_step.keys().cloned().collect());

pub struct Node {
    pub configs: Vec<(Daemon, Config)>,
    pub other: OtherKeys,
}

impl Node {
    pub fn has_master(&self) -> bool {
        self.configs
            .iter()
            .any(|(daemon, _)| *daemon == Daemon::Master)
    }

    fn read(yaml: &Yaml) -> Result<Self, Problem> {
        let (mut configs, mut others) = (Vec::new(), Vec::new());
        let read_others = |entries: &[(Yaml, Yaml)]| {
            let mapping = Yaml {
                at: yaml.at,
                value: Value::Map(entries.into()),
            };
            mapping.read::<OtherKeys>()
        };
        for (key, value) in yaml.entries()? {
            let name: String = key.read()?;
            let outcome = match config_keys().find(|(daemon, _)| daemon.name() == name) {
                Some((daemon, _)) => value.read().map(|config| configs.push((daemon, config))),
                None if OTHER_KEYS.contains(&name) => {
                    others.push((key.clone(), value.clone()));
                    Ok(())
                }
                None => Err(unknown_key(&name).or_at(key.at)),
            };
            if let Err(problem) = outcome {
                // Of several mistakes, the first in the file is the one to report.
                read_others(&others)?;
                return Err(problem);
            }
        }
        Ok(Self {
            configs,
            other: read_others(&others)?,
        })
    }
}

/// The daemons whose key takes a config, each with what editors show for it.
fn config_keys() -> impl Iterator<Item = (Daemon, &'static str)> {
    Daemon::ALL
        .iter()
        .filter_map(|&daemon| Some((daemon, service(daemon).config_key_help()?)))
}

fn unknown_key(name: &str) -> Problem {
    let mut known: Vec<_> = config_keys().map(|(daemon, _)| daemon.name()).collect();
    known.extend(OTHER_KEYS.iter().map(String::as_str));
    Problem::unknown_key(name, known)
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Yaml::convert(deserializer, Self::read)
    }
}

impl JsonSchema for Node {
    fn schema_name() -> Cow<'static, str> {
        "Node".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = Map::new();
        for (daemon, help) in config_keys() {
            let mut config = generator.subschema_for::<Config>();
            config.insert("description".into(), help.into());
            properties.insert(daemon.name().into(), config.into());
        }
        let mut schema = OtherKeys::json_schema(generator);
        if let Some(others) = schema
            .get("properties")
            .and_then(|others| others.as_object())
        {
            properties.extend(others.clone());
        }
        schema.insert("properties".into(), properties.into());
        schema
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OtherKeys {
    /// Runs salt-syndic beside this node's master, below the masters of these nodes.
    #[serde(default)]
    pub syndic: OneOrMany<Located<Text>>,
    /// Runs salt-api beside this node's master, whose config has its settings.
    pub api: Option<Located<bool>>,
    /// Runs sshd and enters every roster. With no daemon, the node has no Salt.
    #[serde(default)]
    pub ssh: bool,
    /// Sets the node up to run salt-ssh, with this master config and no master.
    pub salt_ssh: Option<Located<Config>>,
    /// Makes this many equal nodes, named NAME-1, NAME-2 and so on.
    pub count: Option<Located<u32>>,
    /// Pins this node's release.
    pub salt: Option<Located<Text>>,
    /// Debian packages that the node has from the start.
    #[serde(default)]
    pub packages: OneOrMany<Located<Text>>,
    /// Debian packages that the node lacks, and that `apt` and `pkg.installed` can install.
    #[serde(default)]
    pub installable: OneOrMany<Located<Text>>,
    /// Packages for Salt's own Python: names, with or without a version, or paths beside this file.
    #[serde(default)]
    pub pip: OneOrMany<Located<Text>>,
    /// With `systemd`, the node boots that, and Salt's daemons run as its units.
    pub init: Option<Init>,
    /// Other servers, by name. They start before Salt, and are `NODE/NAME` in steps.
    #[serde(default)]
    pub services: Entries<Server>,
    /// Absolute paths. Nodes that name the same one share that folder.
    #[serde(default)]
    pub shared: OneOrMany<Located<Text>>,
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
    pub prepare: OneOrMany<Located<Text>>,
    /// Daemons and services that are configured but not started.
    #[serde(default)]
    pub manual: OneOrMany<Located<Text>>,
    /// Command-line arguments, by daemon.
    #[serde(default)]
    pub args: Entries<OneOrMany<Text>>,
    /// The key of this node's minion: `accepted`, `pending`, or a private key in PEM form.
    pub key: Option<Located<Text>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Init {
    Systemd,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Service")]
pub struct Server {
    /// A bash command that stays in the foreground.
    pub run: Text,
    /// The TCP port on which it is awaited. With none, it is not waited for.
    pub port: Option<Located<u32>>,
    /// Who runs it. Default root.
    pub user: Option<Text>,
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
