//! Finds the values that have come from a pillar folder of the user's, so that they can be masked.

use std::path::Path;
use std::time::Duration;

use super::running::Lab;
use crate::engine::Request;
use crate::model::{File, Node};
use crate::salt::{Json, Secrets, json_values, pillar_lines};
use crate::shell::Script;
use crate::threads::in_parallel;
use crate::yaml;

const RENDER_DEADLINE: Duration = Duration::from_secs(30);

impl Lab {
    /// Adds the values in the files, and those that Salt renders or decrypts from them. It says
    /// whether there is such a folder.
    pub(super) fn add_secrets(&self, secrets: &mut Secrets) -> bool {
        let mut has_any = false;
        for node in self.topology().distinct_nodes() {
            for (path, file) in user_pillar_files(node) {
                has_any = true;
                let text = String::from_utf8_lossy(&file.content);
                if !is_data(path) {
                    secrets.add(path.rsplit('/').next().unwrap_or_default(), &text);
                    continue;
                }
                for line in pillar_lines(&text) {
                    line.values()
                        .iter()
                        .for_each(|value| secrets.add(line.key, value));
                }
            }
        }
        if has_any {
            for printed in in_parallel(0..self.plan().nodes.len(), |node| {
                self.rendered_pillar(node)
            }) {
                for answer in json_values(&printed).unwrap_or_default() {
                    // An answer that is no mapping is an error message.
                    if let Json::Object(by_minion) = &answer
                        && let [(_, pillar @ Json::Object(keys))] = by_minion.as_slice()
                        && keys.iter().all(|(key, _)| key != "_errors")
                    {
                        secrets.add_json("pillar", pillar);
                    }
                }
            }
        }
        has_any
    }

    /// This is empty if the node does not answer. The values in the files are known all the same.
    fn rendered_pillar(&self, node: usize) -> String {
        let plan = &self.plan().nodes[node];
        let is_only_a_master = plan.master().is_some() && plan.services.len() == 1;
        let Ok((caller, mut words)) = self.salt_command(&plan.name, RENDER_DEADLINE) else {
            return String::new();
        };
        if is_only_a_master && self.plan().nodes.len() > 1 {
            return String::new();
        }
        words.extend(["--out=json", "pillar.items"].map(String::from));
        if plan
            .releases
            .at_start
            .as_ref()
            .is_some_and(|it| it.version.line >= 3008)
        {
            words.push("unmask=True".to_owned());
        }
        let request = Request {
            timeout: Some(RENDER_DEADLINE),
            ..Request::new(Script::command(words))
        };
        let finished = self.node(caller).and_then(|it| it.agent.run(&request, b""));
        finished.map_or(String::new(), |it| {
            String::from_utf8_lossy(&it.stdout).into_owned()
        })
    }
}

/// The files that the node's `folders` bring into a pillar, apart from top files.
pub fn user_pillar_files(node: &Node) -> impl Iterator<Item = (&str, &File)> {
    let mut roots = Vec::new();
    let config_files = node
        .files
        .iter()
        .filter(|(path, _)| path.starts_with("/etc/salt/"));
    let config_files = config_files.map(|(_, file)| String::from_utf8_lossy(&file.content));
    for config in node
        .configs
        .values()
        .chain(&node.ssh_client)
        .map(|it| (&**it).into())
        .chain(config_files)
    {
        let settings = yaml::parse(&config)
            .map(|it| it.to_json())
            .unwrap_or_default();
        add_paths(&settings["pillar_roots"], &mut roots);
        add_paths(&settings["ext_pillar"], &mut roots);
    }
    let is_pillar = move |path: &str| {
        let path = Path::new(path);
        let is_so_named = path
            .iter()
            .any(|part| part.to_string_lossy().starts_with("pillar"));
        is_so_named || roots.iter().any(|root| path.starts_with(root))
    };
    let files = node.files.iter().map(|(path, file)| (path.as_str(), file));
    files.filter(move |(path, _)| {
        node.is_imported(path) && is_pillar(path) && !path.ends_with("/top.sls")
    })
}

/// Whether a pillar's file has keys and values. Any other, such as a certificate, is all one value.
pub fn is_data(path: &str) -> bool {
    [".sls", ".yaml", ".yml", ".json", ".jinja", ".example"]
        .iter()
        .any(|it| path.ends_with(it))
}

/// Collects the absolute paths in a setting, each up to its first wildcard.
fn add_paths(setting: &serde_json::Value, paths: &mut Vec<String>) {
    use serde_json::Value;
    match setting {
        Value::String(path) if path.starts_with('/') => {
            paths.extend(
                path.split("__env__")
                    .flat_map(|it| it.split('*'))
                    .next()
                    .map(str::to_owned),
            );
        }
        Value::Array(items) => items.iter().for_each(|it| add_paths(it, paths)),
        Value::Object(members) => members.values().for_each(|it| add_paths(it, paths)),
        _ => {}
    }
}
