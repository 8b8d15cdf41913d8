//! A daemon's config: what the scenario wrote, and the lab's defaults for what it left out.
//!
//! The lab reads a config only to learn where Salt will put things and whom it will talk to. What
//! the scenario wrote reaches Salt as it was spelled, even if it does not parse here.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::Site;
use crate::model::{Daemon, Node};
use crate::release::ImageConfigs;
use crate::yaml::{self, Yaml};

/// These tie a daemon to its place in the lab, so an image's main config has no say in them.
const SET_BY_THE_LAB: [&str; 3] = ["id", "master", "syndic_master"];

const LOG_LEVEL: &str = "log_level_logfile";

/// The path and the text of a file that sets a log level over what the scenario says. Salt reads a
/// `.d` folder in the order of the names, and the last setting wins.
pub fn log_level_file(daemon: Daemon, level: &str) -> (String, String) {
    let path = format!("{}.d/~log-level.conf", daemon.config_file());
    (path, format!("{LOG_LEVEL}: {level}\n"))
}

/// Every config file of a lab, by its node's place and the daemon that it is named after.
pub struct Configs {
    opened: BTreeMap<(usize, Daemon), Config>,
    /// By each node's place, the config files that its image has.
    of_images: Vec<ImageConfigs>,
}

impl Configs {
    pub fn new(of_images: Vec<ImageConfigs>) -> Self {
        Self {
            opened: BTreeMap::new(),
            of_images,
        }
    }

    /// The config, which the node gets from now on even if it does not run that daemon.
    pub fn open(&mut self, site: Site, daemon: Daemon) -> &mut Config {
        self.opened.entry((site.index, daemon)).or_insert_with(|| {
            let mut config = Config::of(site.node, daemon, &self.of_images[site.index]);
            if let Some(level) = site.topology.log_level {
                config.given.insert(LOG_LEVEL.to_owned(), level.into());
            }
            config
        })
    }

    /// A config that a daemon's `configure` has opened. Asking for any other is a bug, and panics.
    pub fn get(&self, site: Site, daemon: Daemon) -> &Config {
        &self.opened[&(site.index, daemon)]
    }

    /// All the configs of one node.
    pub fn on(&self, site: Site) -> impl Iterator<Item = (Daemon, &Config)> {
        let own = self
            .opened
            .iter()
            .filter(move |((node, _), _)| *node == site.index);
        own.map(|(&(_, daemon), config)| (daemon, config))
    }
}

pub struct Config {
    daemon: Daemon,
    /// The main file, without the defaults.
    written: String,
    /// What the scenario or the image set, in the main file and in its `.d` folder.
    given: Map<String, Value>,
    /// False if some of that is YAML which only Salt may be able to read.
    is_understood: bool,
    defaults: Map<String, Value>,
    /// The settings of the image's main file, which the lab's file replaces.
    of_image: Option<Yaml>,
}

impl Config {
    fn of(node: &Node, daemon: Daemon, image: &ImageConfigs) -> Self {
        let written = main_file(node, daemon);
        let of_image = image
            .get(&daemon.config_file())
            .and_then(|it| inherited(it));
        let mut drop_ins = BTreeMap::new();
        for (path, text) in image.iter().filter(|(path, _)| daemon.is_drop_in(path)) {
            drop_ins.insert(path, settings(text));
        }
        for (path, file) in node.files.iter().filter(|(it, _)| daemon.is_drop_in(it)) {
            drop_ins.insert(path, settings(&String::from_utf8_lossy(&file.content)));
        }
        let mut layers = Vec::from_iter(of_image.iter().map(|it| settings(&it.to_yaml())));
        layers.push(settings(&written));
        layers.extend(drop_ins.into_values());
        let is_understood = layers.iter().all(Option::is_some);
        // As in Salt, a later file's setting replaces an earlier one's.
        let given = layers.into_iter().flatten().flatten().collect();
        Self {
            daemon,
            written,
            given,
            is_understood,
            defaults: Map::new(),
            of_image,
        }
    }

    /// The names of all the settings, if they are known.
    pub fn keys(&self) -> Option<impl Iterator<Item = &str>> {
        let keys = self.given.keys().chain(self.defaults.keys());
        self.is_understood.then(|| keys.map(String::as_str))
    }

    /// Sets a key, unless it is set already.
    pub fn default_to(&mut self, key: &str, value: impl Into<Value>) {
        if self.get(key).is_none() {
            self.defaults.insert(key.to_owned(), value.into());
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.given.get(key).or(self.defaults.get(key))
    }

    /// A setting that is one word or a list of them.
    pub fn words(&self, key: &str) -> Vec<String> {
        let word = |value: &Value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        match self.get(key) {
            Some(Value::Array(items)) => items.iter().filter_map(word).collect(),
            other => other.and_then(word).into_iter().collect(),
        }
    }

    pub fn word(&self, key: &str) -> Option<String> {
        self.words(key).into_iter().next()
    }

    /// The account of a daemon that reads this config, which is `user`. A syndic reads the master's
    /// config, and takes `syndic_user` from it before `user`.
    pub fn account_of(&self, daemon: Daemon) -> Option<String> {
        if daemon == self.daemon {
            return self.word("user");
        }
        self.word(&format!("{daemon}_user"))
            .or_else(|| self.word("user"))
    }

    /// The log of a daemon that reads this config: `log_file`, or a key with the daemon's name.
    pub fn log_file_of(&self, daemon: Daemon) -> String {
        let standard = format!("/var/log/salt/{daemon}");
        if daemon == self.daemon {
            return self.path("log_file", &standard);
        }
        let own_file = match daemon {
            Daemon::Api => self.word("api_logfile"),
            _ => self.word(&format!("{daemon}_log_file")),
        };
        own_file.unwrap_or(standard)
    }

    pub fn pki_dir(&self) -> String {
        self.path("pki_dir", &format!("/etc/salt/pki/{}", self.daemon))
    }

    pub fn extension_modules(&self) -> String {
        self.path(
            "extension_modules",
            &format!("/var/cache/salt/{}/extmods", self.daemon),
        )
    }

    pub fn cachedir(&self) -> String {
        self.path("cachedir", &format!("/var/cache/salt/{}", self.daemon))
    }

    pub fn sock_dir(&self) -> String {
        self.path("sock_dir", &format!("/var/run/salt/{}", self.daemon))
    }

    /// The folders that a package makes for the daemon.
    pub fn folders(&self) -> Vec<String> {
        let drop_ins = format!("{}.d", self.daemon.config_file());
        vec![self.pki_dir(), self.cachedir(), self.sock_dir(), drop_ins]
    }

    /// Whether the event bus is on a TCP port, and not on a Unix socket.
    pub fn has_tcp_bus(&self) -> bool {
        self.word("ipc_mode").as_deref() == Some("tcp")
    }

    /// Salt puts `root_dir` before a path, unless the path already begins with it.
    fn path(&self, key: &str, standard: &str) -> String {
        let root = self.word("root_dir").unwrap_or_default();
        let root = root.trim_end_matches('/');
        let path = self.word(key).unwrap_or_else(|| standard.to_owned());
        let path = format!("/{}", path.trim_matches('/'));
        if path.starts_with(root) {
            path
        } else {
            format!("{root}{path}")
        }
    }

    /// The main file as Salt gets it.
    ///
    /// The defaults go in as a YAML merge. Salt refuses a file that has a key twice, and this way a
    /// step can still append a key that has a default.
    pub fn text(&self) -> String {
        let mut defaults = Value::Object(self.defaults.clone()).to_string();
        if let Some(of_image) = &self.of_image {
            defaults = format!("[{defaults}, {}]", of_image.to_flow_yaml(&str::to_owned));
        }
        let defaults =
            format!("# The lab's defaults. Any other line wins over them.\n<<: {defaults}\n");
        // No blank line may be added or dropped here, since it would be part of a last `|+` block.
        let mut appended = self.written.clone();
        if !appended.is_empty() && !appended.ends_with('\n') {
            appended.push('\n');
        }
        appended += &defaults;
        // No line can be appended to YAML that is indented or in braces, so that is written anew.
        if yaml::parse(&appended).is_err()
            && let Ok(tree) = yaml::parse(&self.written)
        {
            if tree.to_json() == json!({}) {
                return defaults;
            }
            return tree.to_yaml() + &defaults;
        }
        appended
    }
}

/// A scenario can give a config with the daemon, as a file at its path, or in both ways.
fn main_file(node: &Node, daemon: Daemon) -> String {
    let for_salt_ssh = node
        .ssh_client
        .as_deref()
        .filter(|_| daemon == Daemon::Master);
    let inline = node
        .configs
        .get(&daemon)
        .map(|text| &**text)
        .or(for_salt_ssh);
    let Some(file) = node.files.get(&daemon.config_file()) else {
        return inline.unwrap_or_default().to_owned();
    };
    let as_file = String::from_utf8_lossy(&file.content);
    let sets_nothing = |text: &str| settings(text).is_some_and(|settings| settings.is_empty());
    match inline {
        // `{}` only asks for the daemon, and would be a syntax error above the file's lines.
        Some(text) if !sets_nothing(text) => format!("{text}\n{as_file}"),
        _ => as_file.into_owned(),
    }
}

/// The settings of an image's main config that carry over, if there are any.
fn inherited(text: &str) -> Option<Yaml> {
    let mut tree = yaml::parse(text).ok()?;
    let mut entries = tree.entries().ok()?.to_vec();
    entries.retain(|(key, _)| !SET_BY_THE_LAB.contains(&key.text().unwrap_or_default()));
    let has_any = !entries.is_empty();
    tree.value = yaml::Value::Map(entries.into());
    has_any.then_some(tree)
}

/// `None` for a config that does not parse. It is still written out, for Salt to judge.
fn settings(text: &str) -> Option<Map<String, Value>> {
    match yaml::parse(text.trim_start_matches('\u{feff}'))
        .ok()?
        .to_json()
    {
        Value::Object(settings) => Some(settings),
        Value::Null => Some(Map::new()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn minion_config(written: &str, image: &[(&str, &str)]) -> Config {
        let files = image.iter().map(|&(path, text)| (path.into(), text.into()));
        let node = Node::named("web").minion(written);
        Config::of(&node, Daemon::Minion, &files.collect())
    }

    #[test]
    fn an_image_keeps_its_settings_unless_the_scenario_or_the_lab_has_others() {
        let image = [
            ("/etc/salt/minion", "master: salt\nuser: salt\na: 1\nb: 1"),
            ("/etc/salt/minion.d/site.conf", "cachedir: /cache"),
        ];
        let mut config = minion_config("b: 2", &image);
        config.default_to("master", "boss");
        config.default_to("user", "root");
        assert_eq!(
            Value::Object(settings(&config.text()).unwrap()),
            json!({"master": "boss", "user": "salt", "a": 1, "b": 2})
        );
        assert_eq!(config.cachedir(), "/cache");
    }

    #[rstest]
    fn a_last_block_keeps_its_newlines(
        #[values("a: |+\n  x\n", "a: |+\n  x\n\n\n")] written: &str,
    ) {
        let config = minion_config(written, &[]);
        assert_eq!(settings(&config.text()), settings(written));
    }

    #[rstest]
    #[case::block("# mine\nid: own\n")]
    #[case::document_start("---\nid: own")]
    #[case::indented("  id: own\n")]
    #[case::braces("{id: own}")]
    fn defaults_fill_only_what_is_left_out(#[case] written: &str) {
        let mut config = minion_config(written, &[]);
        config.default_to("id", "web");
        config.default_to("master", "boss");
        assert_eq!(
            Value::Object(settings(&config.text()).unwrap()),
            json!({"id": "own", "master": "boss"})
        );
    }
}
