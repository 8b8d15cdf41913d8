//! The command with which an operator would call one of Salt's functions on a node.

use std::time::Duration;

use super::running::Lab;
use crate::error::{Error, Result};
use crate::model::Daemon;

impl Lab {
    /// The node on which the command runs, and the command's words before the function.
    pub(crate) fn salt_command(
        &self,
        node: &str,
        timeout: Duration,
    ) -> Result<(&str, Vec<String>)> {
        // A scenario may have stopped a minion's first master on purpose.
        let runs = |master: &str| self.check_runs(master, Daemon::Master, "used").is_ok();
        let command = self
            .plan()
            .salt_command(self.0.nodes.index(node)?, timeout, runs);
        command.ok_or_else(|| Error::caller(unreachable(node)))
    }
}

pub fn unreachable(node: &str) -> String {
    format!("`{node}` has only sshd, and no node runs salt-ssh; add one with `salt_ssh: {{}}`")
}
