//! A server other than Salt's, such as a database, which a node runs for Salt to use.

use super::{Daemon, Node};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server {
    pub name: String,
    /// A bash command that stays in the foreground.
    pub command: String,
    /// The TCP port that it is awaited on.
    pub port: Option<u16>,
    /// `None` is root.
    pub account: Option<String>,
}

impl Node {
    /// Runs a server of your own, which starts before Salt and is awaited on its TCP port.
    /// `command` is for bash, and must stay in the foreground. A [`Lab`](crate::Lab) takes `name`
    /// wherever it takes a [`Daemon`].
    ///
    /// ```
    /// use salt_assay::Node;
    ///
    /// let db = Node::named("db")
    ///     .packages(&["redis-server"])
    ///     .service("redis", "redis-server --protected-mode no", Some(6379), Some("redis"));
    /// ```
    pub fn service(
        mut self,
        name: &str,
        command: &str,
        port: Option<u16>,
        user: Option<&str>,
    ) -> Self {
        self.servers.retain(|earlier| earlier.name != name);
        self.servers.push(Server {
            name: name.to_owned(),
            command: command.to_owned(),
            port,
            account: user.map(str::to_owned),
        });
        self
    }
}

/// The name becomes that of a log file, and the second half of `NODE/NAME`.
pub fn check_server_name(name: &str) -> Result<(), String> {
    if Daemon::named(name).is_some() {
        return Err(format!(
            "`{name}` is one of Salt's daemons; give this service another name"
        ));
    }
    let is_usable = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    if name.is_empty() || name.len() > 63 || !name.chars().all(is_usable) {
        return Err(format!(
            "`{name}` cannot name a service; use up to 63 letters, digits, `_` and `-`"
        ));
    }
    Ok(())
}
