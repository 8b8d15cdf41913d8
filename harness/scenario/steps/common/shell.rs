//! A step as the commands that a person would type, for the report that `issue` prints.

use crate::model::Daemon;

#[derive(Clone, Debug)]
pub struct Shell {
    pub node: String,
    pub user: String,
    pub commands: String,
    /// What has to be started on the node before the first step.
    pub ahead: Option<String>,
}

impl Shell {
    pub fn on(node: &str, commands: impl Into<String>) -> Self {
        Self {
            node: node.to_owned(),
            user: "root".to_owned(),
            commands: commands.into(),
            ahead: None,
        }
    }

    /// `systemctl` with these words, on the unit of one of Salt's daemons or of another server.
    pub fn systemctl(node: &str, words: &str, daemon: &str) -> Self {
        Self::on(node, format!("systemctl {words} {}", Self::program(daemon)))
    }

    pub fn program(daemon: &str) -> String {
        Daemon::named(daemon).map_or(daemon.to_owned(), Daemon::program)
    }
}
