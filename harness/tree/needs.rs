//! What a tree's states need of a node: packages, and systemd.

use std::collections::BTreeSet;

use serde_json::Value;

use super::files::{Role, TreeFile};
use super::outline::Outline;
use super::states::declarations;
use crate::model::check_debian_name;

/// The state modules that need a package which a node lacks, and most real hosts have.
const TOOLS: [(&str, &str); 9] = [
    ("acl", "acl"),
    ("cron", "cron"),
    ("debconf", "debconf-utils"),
    ("git", "git"),
    ("gpg", "gnupg"),
    ("locale", "locales"),
    ("logrotate", "logrotate"),
    ("pkgrepo", "gnupg"),
    ("virtualenv", "virtualenv"),
];

#[derive(Default)]
pub struct Needs {
    pub installable: BTreeSet<String>,
    tools: BTreeSet<String>,
    pub has_systemd: bool,
    /// The SLS that the rendered states came from.
    pub applied: BTreeSet<String>,
}

impl Needs {
    /// Adds what `state.show_lowstate` gave for one minion. Anything but states is the error.
    pub fn add_rendered(&mut self, answer: &Value) -> Result<(), String> {
        let Some(states) = answer
            .as_array()
            .filter(|it| it.iter().all(Value::is_object))
        else {
            let first = answer.get(0).unwrap_or(answer);
            return Err(first.as_str().map_or(first.to_string(), str::to_owned));
        };
        for state in states.iter().filter(|state| state.get("sources").is_none()) {
            let mut names = Vec::new();
            for package in state["pkgs"]
                .as_array()
                .map_or(std::slice::from_ref(&state["name"]), Vec::as_slice)
            {
                let with_version = package.as_object().into_iter().flat_map(|it| it.keys());
                names.extend(
                    package
                        .as_str()
                        .into_iter()
                        .chain(with_version.map(String::as_str)),
                );
            }
            let word = |key: &str| state[key].as_str().unwrap_or_default();
            self.add(&format!("{}.{}", word("state"), word("fun")), names);
            self.applied
                .insert(word("__sls__").trim_end_matches(".init").to_owned());
            self.has_systemd |= uses_systemd(&state.to_string());
        }
        Ok(())
    }

    /// Adds what can be read without rendering, which misses each name that Jinja makes.
    pub fn add_written(&mut self, files: &[TreeFile]) {
        for file in files.iter().filter(|file| file.role == Role::States) {
            let outline = Outline::of(&file.text);
            for state in declarations(&outline) {
                let has_list = outline.values(state.entry, "pkgs").next().is_some();
                let names = if has_list {
                    outline.values(state.entry, "pkgs").collect()
                } else {
                    state.names(&outline)
                };
                if !outline.children(state.entry).any(|it| it.text == "sources") {
                    self.add(
                        &state.function,
                        names.iter().map(|it| it.text.as_str()).collect(),
                    );
                }
            }
            self.has_systemd |= uses_systemd(&file.text);
        }
    }

    /// The packages to have from the start. One that the states install is left to them.
    pub fn packages(&self) -> BTreeSet<String> {
        &self.tools - &self.installable
    }

    fn add(&mut self, function: &str, names: Vec<&str>) {
        let module = function.split('.').next().unwrap_or_default();
        self.tools.extend(
            TOOLS
                .iter()
                .filter(|it| it.0 == module)
                .map(|it| it.1.to_owned()),
        );
        self.has_systemd |= ["service", "timezone", "locale"].contains(&module);
        if ["pkg.installed", "pkg.latest", "pkg.downloaded"].contains(&function) {
            let names = names
                .into_iter()
                .filter_map(|name| name.split([':', '=']).next());
            self.installable.extend(
                names
                    .filter(|it| check_debian_name(it).is_ok())
                    .map(str::to_owned),
            );
        }
    }
}

fn uses_systemd(text: &str) -> bool {
    [
        "systemctl",
        "service.restart",
        "service.reload",
        "service.start",
    ]
    .iter()
    .any(|it| text.contains(it))
}
