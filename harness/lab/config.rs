//! A daemon's config: what the scenario wrote, and the defaults for what it left out.

use serde_json::{Map, Value, json};

use super::{Daemon, Node};
use crate::yaml;

pub struct Config {
    daemon: Daemon,
    written: String,
    /// What the scenario set, in the main file and in its `.d` folder.
    given: Map<String, Value>,
    /// False if some of that is YAML which only Salt may be able to read.
    is_understood: bool,
    defaults: Map<String, Value>,
}

impl Config {
    pub fn of(node: &Node, daemon: Daemon) -> Self {
        let main_file = daemon.config_file();
        let as_file = node
            .files
            .get(&main_file)
            .map(|file| String::from_utf8_lossy(&file.content).into_owned());
        let for_ssh = node.ssh_client.clone().filter(|_| daemon == Daemon::Master);
        let inline = node
            .configs
            .get(&daemon)
            .cloned()
            .or(for_ssh)
            .map(|text| text.to_string());
        let inline = inline
            .filter(|text| as_file.is_none() || settings(text).is_none_or(|it| !it.is_empty()));
        let written = inline
            .into_iter()
            .chain(as_file)
            .collect::<Vec<_>>()
            .join("\n");

        let drop_ins = node
            .files
            .iter()
            .filter(|(path, _)| daemon.is_drop_in(path));
        let drop_ins = drop_ins.map(|(_, file)| settings(&String::from_utf8_lossy(&file.content)));
        let layers: Vec<_> = std::iter::once(settings(&written))
            .chain(drop_ins)
            .collect();
        let is_understood = layers.iter().all(Option::is_some);
        let given = layers.into_iter().flatten().flatten().collect();
        Self {
            daemon,
            written,
            given,
            is_understood,
            defaults: Map::new(),
        }
    }

    /// The names of all the settings, if they are known.
    pub fn keys(&self) -> Option<impl Iterator<Item = &str>> {
        self.is_understood.then(|| {
            self.given
                .keys()
                .chain(self.defaults.keys())
                .map(String::as_str)
        })
    }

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

    pub fn id(&self) -> String {
        self.word("id").unwrap_or_default()
    }

    pub fn pki_dir(&self) -> String {
        self.path("pki_dir", &format!("/etc/salt/pki/{}", self.daemon))
    }

    pub fn log_file(&self) -> String {
        self.path("log_file", &format!("/var/log/salt/{}", self.daemon))
    }

    pub fn cachedir(&self) -> String {
        self.path("cachedir", &format!("/var/cache/salt/{}", self.daemon))
    }

    pub fn extension_modules(&self) -> String {
        self.path(
            "extension_modules",
            &format!("/var/cache/salt/{}/extmods", self.daemon),
        )
    }

    pub fn sock_dir(&self) -> String {
        self.path("sock_dir", &format!("/var/run/salt/{}", self.daemon))
    }

    /// The folders that a package hands to the daemon's account.
    pub fn folders(&self) -> [String; 4] {
        [
            self.pki_dir(),
            self.cachedir(),
            self.sock_dir(),
            format!("{}.d", self.daemon.config_file()),
        ]
    }

    /// As `containers/tap.py` takes it.
    pub fn bus_address(&self) -> String {
        match (self.word("ipc_mode").as_deref(), self.daemon) {
            (Some("tcp"), Daemon::Master) => self
                .word("tcp_master_pub_port")
                .unwrap_or_else(|| "4512".into()),
            (Some("tcp"), _) => self.word("tcp_pub_port").unwrap_or_else(|| "4510".into()),
            (_, Daemon::Master) => format!("{}/master_event_pub.ipc", self.sock_dir()),
            _ => format!("{}/minion_event_*_pub.ipc", self.sock_dir()),
        }
    }

    fn path(&self, key: &str, standard: &str) -> String {
        let root = self.word("root_dir").unwrap_or_default();
        let path = self.word(key).unwrap_or_else(|| standard.to_owned());
        let (root, path) = (root.trim_end_matches('/'), path.trim_matches('/'));
        if format!("/{path}").starts_with(root) {
            format!("/{path}")
        } else {
            format!("{root}/{path}")
        }
    }

    /// Defaults go in as a YAML merge, so that a step may append the same key without a conflict.
    pub fn text(&self) -> String {
        let defaults = Value::Object(self.defaults.clone());
        let defaults =
            format!("\n# The lab's defaults. Any other line wins over them.\n<<: {defaults}\n");
        let as_written = format!("{}\n{defaults}", self.written.trim_end_matches('\n'));
        match (yaml::parse(&as_written), yaml::parse(&self.written)) {
            // Indented, or in braces: nothing can be appended to it as it stands.
            (Err(_), Ok(tree)) if tree.to_json() == json!({}) => defaults,
            (Err(_), Ok(tree)) => tree.to_yaml() + &defaults,
            _ => as_written,
        }
    }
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

    #[rstest]
    #[case::block("# mine\nid: own\n")]
    #[case::document_start("---\nid: own")]
    #[case::indented("  id: own\n")]
    #[case::braces("{id: own}")]
    fn defaults_fill_only_what_is_left_out(#[case] written: &str) {
        let mut config = Config::of(&Node::named("web").minion(written), Daemon::Minion);
        config.default_to("id", "web");
        config.default_to("master", "boss");
        assert_eq!(
            Value::Object(settings(&config.text()).unwrap()),
            json!({"id": "own", "master": "boss"})
        );
    }
}
