//! Salt's daemons, and where a package puts their things.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::Deserialize;

/// One of Salt's daemons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Daemon {
    /// salt-master
    Master,
    /// salt-minion
    Minion,
    /// salt-proxy
    Proxy,
    /// salt-syndic
    Syndic,
}

impl Daemon {
    /// The name of its program, such as `salt-minion`.
    pub fn program(self) -> String {
        format!("salt-{self}")
    }

    pub(crate) fn config_file(self) -> String {
        format!("/etc/salt/{self}")
    }

    /// Whether Salt loads this file by default, beside the main one.
    pub(crate) fn is_drop_in(self, path: &str) -> bool {
        let name = path
            .strip_prefix(&self.config_file())
            .and_then(|rest| rest.strip_prefix(".d/"));
        name.is_some_and(|name| {
            name.ends_with(".conf") && !name.contains('/') && !name.starts_with('.')
        })
    }

    /// Where its stdout and stderr go, as the journal would have them.
    pub(crate) fn console_file(self) -> String {
        format!("/var/log/lab/{self}.console")
    }
}

impl Display for Daemon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Master => "master",
            Self::Minion => "minion",
            Self::Proxy => "proxy",
            Self::Syndic => "syndic",
        })
    }
}
