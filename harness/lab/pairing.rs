//! Pairings of releases that Salt turns down on purpose, or does not support.

use std::sync::LazyLock;

use regex::Regex;

use super::plan::Service;
use super::{Daemon, Lab};
use crate::error::{ErrorKind, Result};
use crate::threads::lock;

static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Rejected authentication attempt .*using protocol version (\d+) \(minimum required")
        .expect("the pattern is valid")
});

impl Lab {
    /// If a master has turned down an older protocol by its own default, the setting that lets it in.
    pub(super) fn deliberate_refusal(&self) -> Result<Option<String>> {
        let plan = &self.0.plan;
        let names = || {
            self.0
                .installed
                .iter()
                .flat_map(|it| it.at_start.iter().chain(&it.upgrades))
                .map(|it| &it.name)
        };
        if names().min() == names().max() {
            return Ok(None);
        }
        for master @ (node, _) in plan
            .services()
            .filter(|&(_, daemon)| daemon == Daemon::Master)
        {
            if plan.identity(master).get("minimum_auth_version").is_none()
                && let Some(found) =
                    REFUSAL.captures(&self.end_of(node, &Daemon::Master.console_file())?)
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
    /// These are the daemons that are newer than their masters, each with a sentence that says so.
    pub(super) fn newer_clients(&self) -> Vec<(Service, String)> {
        // A pin is the scenario's own choice, and is never excused.
        let unpinned = |node: usize| self.0.plan.nodes()[node].release.is_none();
        let version = |node: usize| {
            self.0.installed[node]
                .at_start
                .as_ref()
                .filter(|_| unpinned(node))
                .map(|it| it.version)
        };
        let if_newer = |client: Service| {
            let own = version(client.0)?;
            let masters = self
                .0
                .plan
                .masters_of(client)
                .into_iter()
                .filter_map(version)
                .min()?;
            let reason = format!(
                "Salt does not support a {} ({own}) newer than its master ({masters}); upgrade the master first",
                client.1
            );
            (masters < own).then_some((client, reason))
        };
        self.0.plan.clients().filter_map(if_newer).collect()
    }

    /// Whether a newer daemon has given up its sign-in, because an older master's reply has no session key.
    pub(super) fn has_failed_to_sign_in(&self, (node, daemon): Service) -> Result<bool> {
        Ok(self
            .end_of(node, &daemon.console_file())?
            .lines()
            .any(|line| line == "KeyError: 'session'"))
    }

    /// The sentence about a newer daemon that runs, and yet does not answer.
    pub(super) fn silent_newer_client(&self) -> Option<String> {
        let is_silent = |client: Service| {
            if self.top_process(client).ok().flatten().is_none() {
                return false;
            }
            // One that was never waited for may only have been slow.
            let was_waited_for = lock(&self.0.silent).contains(&client);
            was_waited_for
                || (self
                    .launch_and_await(&[client], None)
                    .is_err_and(|error| error.kind() == ErrorKind::Salt)
                    && lock(&self.0.silent).contains(&client))
        };
        self.newer_clients()
            .into_iter()
            .find(|&(client, _)| is_silent(client))
            .map(|(_, reason)| reason)
    }
}
