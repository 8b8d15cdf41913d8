//! Pairings of releases that Salt turns down on purpose, or does not support.

use std::sync::LazyLock;

use regex::Regex;

use super::{Daemon, Lab};
use crate::error::Result;

static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Rejected authentication attempt .*using protocol version (\d+) \(minimum required")
        .expect("the pattern is valid")
});

impl Lab {
    /// If a master has turned down an older protocol by its own default, the setting that lets it in.
    pub(super) fn deliberate_refusal(&self) -> Result<Option<String>> {
        let plan = &self.0.plan;
        let names = || self.0.installed.iter().flat_map(|it| it.at_start.iter().chain(&it.upgrades)).map(|it| &it.name);
        if names().min() == names().max() {
            return Ok(None);
        }
        for master @ (node, _) in plan.services().filter(|&(_, daemon)| daemon == Daemon::Master) {
            let name = &plan.nodes()[node].name;
            if plan.identity(master).get("minimum_auth_version").is_none()
                && let Some(found) = REFUSAL.captures(&self.console(name, Daemon::Master)?)
            {
                return Ok(Some(format!(
                    "{} refuses protocol version {1} on purpose; set `minimum_auth_version: {1}` there to admit it",
                    plan.describe(master),
                    &found[1]
                )));
            }
        }
        Ok(None)
    }

    /// Salt's manual asks that masters are upgraded first, and promises nothing otherwise.
    pub(super) fn newer_than_its_master(&self) -> Option<String> {
        // A pin is the scenario's own choice, and is never excused.
        let unpinned = |node: usize| self.0.plan.nodes()[node].release.is_none();
        let version =
            |node: usize| self.0.installed[node].at_start.as_ref().filter(|_| unpinned(node)).map(|it| it.version);
        self.0.plan.clients().find_map(|client| {
            let own = version(client.0)?;
            let masters = self.0.plan.masters_of(client).into_iter().filter_map(version).min()?;
            (masters < own).then(|| {
                format!(
                    "Salt does not support a {} ({own}) newer than its master ({masters}); upgrade the master first",
                    client.1
                )
            })
        })
    }
}
