//! Labs that outlive the command that started them, found again by their labels.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::engine::{Attachment, Container, Engine, label};
use crate::error::{Error, Result};
use crate::text::suggestion;

/// Becomes the account in `$1`, with its present groups and its home, and runs the rest.
const AS_USER: &str = r#"
    IFS=: read -r name _ uid gid _ home _ < <(getent passwd -- "$1") ||
        { echo "salt-assay: this node has no account named '$1'" >&2; exit 125; }
    shift; umask 022; cd "$home" 2>/dev/null || cd /
    HOME=$home USER=$name LOGNAME=$name exec setpriv --reuid "$uid" --regid "$gid" --init-groups -- "$@""#;

const LOGS: &str = r#"
    for file in /var/log/salt/* /var/log/lab/*; do
        if [ -f "$file" ] && [ -s "$file" ]; then echo "==> $HOSTNAME:$file <=="; tail -c 8M "$file"; fi
    done"#;

pub struct KeptLab {
    pub name: String,
    pub about: String,
    pub expires: String,
    /// The container of each node.
    pub nodes: BTreeMap<String, String>,
}

impl KeptLab {
    pub fn all(engine: &Engine) -> Result<Vec<Self>> {
        let mut labs = BTreeMap::new();
        for (container, labels) in engine.containers()? {
            let [Some(name), Some(node), Some(about), Some(expires)] =
                [label::LAB, label::NODE, label::ABOUT, label::EXPIRES]
                    .map(|key| labels.get(key).cloned())
            else {
                continue;
            };
            let lab = labs.entry(name.clone()).or_insert(Self {
                name,
                about,
                expires,
                nodes: BTreeMap::new(),
            });
            lab.nodes.insert(node, container);
        }
        Ok(labs.into_values().collect())
    }

    pub fn find(engine: &Engine, name: &str) -> Result<Self> {
        Self::all(engine)?.into_iter().find(|lab| lab.name == name).ok_or_else(|| {
            Error::caller(format!(
                "there is no lab `{name}`; it may have expired. `salt-assay labs` lists those that run"
            ))
        })
    }

    pub fn exec(
        &self,
        node: &str,
        user: &str,
        command: &[String],
        terminal: bool,
    ) -> Result<Attachment> {
        let words = ["/bin/bash", "-c", AS_USER, "exec", user]
            .map(String::from)
            .into_iter()
            .chain(command.iter().cloned());
        let term = std::env::var("TERM")
            .ok()
            .filter(|_| terminal)
            .map(|term| format!("TERM={term}"));
        self.container(node)?.attach(
            words.collect(),
            term.into_iter().chain(["LANG=C.UTF-8".into()]).collect(),
            terminal,
        )
    }

    pub fn logs(&self, node: &str) -> Result<String> {
        Ok(self
            .container(node)?
            .run_script(LOGS, Vec::new(), Duration::from_secs(60))?
            .1)
    }

    pub fn remove(&self, engine: &Engine) -> Result<()> {
        engine
            .remove_labs(|labels| labels.get(label::LAB) == Some(&self.name))
            .map(drop)
    }

    fn container(&self, node: &str) -> Result<Container> {
        let unknown = || {
            Error::caller(format!(
                "{} has no node `{node}`; {}",
                self.name,
                suggestion(node, self.nodes.keys().map(String::as_str))
            ))
        };
        Ok(Container::kept(
            Engine::get()?,
            self.nodes.get(node).ok_or_else(unknown)?.clone(),
        ))
    }
}
