//! Moving a node to another release in place, as a package upgrade does.

use std::time::Duration;

use super::Lab;
use crate::error::{Error, Result};
use crate::release::{Release, Spec};

/// The Salt on one node.
#[derive(Clone, Default)]
pub struct Installed {
    /// `None` on a node with no Salt.
    pub at_start: Option<Release>,
    /// Mounted from the start, since nothing can be mounted later. One for each of the node's `upgrades`.
    pub upgrades: Vec<Release>,
}

/// Puts the release at the path of Salt's packages, and its programs on the PATH.
pub fn link_release(prefix: &str) -> String {
    format!(
        "mkdir -p /opt/saltstack; ln -sfT {prefix} /opt/saltstack/salt; ln -sf /opt/saltstack/salt/bin/salt* /usr/bin\n"
    )
}

impl Lab {
    /// Stops the node's daemons and starts them on the other release. Keys, caches and configs stay.
    /// `to` is `None` for the release under test.
    pub(crate) fn upgrade(&self, node: &str, to: Option<&Spec>, timeout: Duration) -> Result<()> {
        let index = self.index(node)?;
        let planned = self.0.plan.nodes()[index]
            .upgrades
            .iter()
            .position(|planned| planned.as_ref() == to);
        let release = planned.map(|at| &self.0.installed[index].upgrades[at]);
        let prefix = release.and_then(Release::prefix).ok_or_else(|| {
            Error::caller(
                "a node cannot be upgraded to a Salt that is in an image; give a release, a checkout or an sdist",
            )
        })?;

        let running = self.running_on(index)?;
        running
            .iter()
            .rev()
            .try_for_each(|&(_, daemon)| self.stop(node, daemon, timeout))?;
        self.note(&format!(
            "{node}: now has Salt {}\n",
            release.map_or("", |release| &release.name)
        ));
        self.0.machines[index].ask(
            "change the release",
            &format!("set -e; {}", link_release(prefix)),
        )?;
        self.launch_and_await(&running, Some(timeout))
    }
}
