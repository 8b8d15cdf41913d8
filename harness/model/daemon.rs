//! The list of Salt's daemons.
//!
//! A daemon is only a name here. What it needs and does is in its own file in [`crate::services`].

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::Deserialize;

/// Hands the list of daemons to the macro `$then`, so that the list stands in one place.
///
/// A line has the variant of [`Daemon`], and then its name: that of its file in `services/`, of its
/// key in a scenario file, and of its program after `salt-`. A node's daemons start in this order,
/// and the master has to stay first, since a node's first daemon is the one whose bus is watched.
macro_rules! with_every_daemon {
    ($then:ident) => {
        $then! {
            Master => master,
            Minion => minion,
            Proxy => proxy,
            Syndic => syndic,
            Api => api,
        }
    };
}
pub(crate) use with_every_daemon;

macro_rules! declare_enum {
    ($($variant:ident => $name:ident,)*) => {
        /// One of Salt's daemons.
        ///
        /// ```
        /// use salt_assay::Daemon;
        ///
        /// assert_eq!(Daemon::Minion.to_string(), "minion");
        /// assert_eq!(Daemon::Minion.program(), "salt-minion");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
        #[serde(rename_all = "lowercase")]
        #[schemars(description = "One of Salt's daemons.")]
        #[non_exhaustive]
        pub enum Daemon {
            $(#[doc = concat!("salt-", stringify!($name))] $variant,)*
        }

        impl Daemon {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($name),)*
                }
            }
        }
    };
}
with_every_daemon!(declare_enum);

impl Daemon {
    /// The name of its program, such as `salt-minion`.
    pub fn program(self) -> String {
        format!("salt-{self}")
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|daemon| daemon.name() == name)
    }

    pub(crate) fn config_file(self) -> String {
        format!("/etc/salt/{self}")
    }

    /// Whether Salt loads this file by default, beside the main one.
    pub(crate) fn is_drop_in(self, path: &str) -> bool {
        let Some(rest) = path.strip_prefix(&self.config_file()) else {
            return false;
        };
        let Some(name) = rest.strip_prefix(".d/") else {
            return false;
        };
        name.ends_with(".conf") && !name.contains('/') && !name.starts_with('.')
    }
}

impl AsRef<str> for Daemon {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl Display for Daemon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
