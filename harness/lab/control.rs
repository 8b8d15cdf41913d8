//! What a scenario can do to one daemon of a [`Lab`], and ask about it.

use std::time::Duration;

use super::logs::{self, Log};
use super::running::Lab;
use super::usage::Usage;
use crate::error::{Error, ErrorKind, Result};
use crate::model::Daemon;
use crate::plan::ServiceId;
use crate::salt::ProcessInfo;
use crate::wait::poll;

/// Daemons. Each of these takes a [`Daemon`], or the name of a
/// [service](crate::Node::service).
impl Lab {
    /// Starts a daemon and waits until it answers. Fails at once if it dies first.
    pub fn start(&self, node: &str, daemon: impl AsRef<str>, timeout: Duration) -> Result<()> {
        self.act_on(node, daemon, |id| {
            self.0.readiness.start(&[id], Some(timeout))
        })
    }

    /// Starts a daemon and does not wait for it.
    pub fn launch(&self, node: &str, daemon: impl AsRef<str>) -> Result<()> {
        self.act_on(node, daemon, |id| self.0.daemons.launch(id))
    }

    /// Sends SIGTERM to the daemon's top process, if it runs, and waits for that process to end.
    pub fn stop(&self, node: &str, daemon: impl AsRef<str>, timeout: Duration) -> Result<()> {
        self.act_on(node, daemon, |id| self.0.daemons.stop(id, timeout))
    }

    /// Sends a signal, such as `INT`, to the daemon's top process alone.
    pub fn signal(&self, node: &str, daemon: impl AsRef<str>, signal: &str) -> Result<()> {
        self.act_on(node, daemon, |id| self.0.daemons.signal(id, signal))
    }

    /// Sends SIGKILL to every process of a daemon, so that it cleans nothing up.
    pub fn kill(&self, node: &str, daemon: impl AsRef<str>) -> Result<()> {
        self.act_on(node, daemon, |id| self.0.daemons.kill(id))
    }

    /// The exit status of a daemon that the lab started, or `None` if it still runs after
    /// `timeout`.
    pub fn exit_status(
        &self,
        node: &str,
        daemon: impl AsRef<str>,
        timeout: Duration,
    ) -> Result<Option<i32>> {
        let id = self.0.nodes.service(node, daemon)?;
        poll(timeout, || self.0.daemons.exit_status(id))
    }

    /// The daemon's log, with its rotated parts; empty if there is none yet. Fails if it is over
    /// 32 MiB.
    pub fn log(&self, node: &str, daemon: impl AsRef<str>) -> Result<String> {
        let id = self.0.nodes.service(node, daemon)?;
        logs::whole(self.node(node)?, &self.plan().spec(id).log.file)
    }

    /// What the daemon wrote to stdout and stderr. Fails if that is over 32 MiB.
    pub fn console(&self, node: &str, daemon: impl AsRef<str>) -> Result<String> {
        let id = self.0.nodes.service(node, daemon)?;
        logs::whole(self.node(node)?, &self.plan().spec(id).log.console)
    }

    /// The daemon's log, and whether it can show that something was not logged.
    pub(crate) fn log_with_gap(&self, node: &str, daemon: &str) -> Result<Log> {
        let id = self.0.nodes.service(node, daemon)?;
        logs::read_with_gap(&self.0.nodes, id, self.0.daemons.pids(id)?)
    }

    pub(crate) fn check_has_log(&self, node: &str, daemon: &str) -> Result<()> {
        let (Self(lab), id) = (self, self.0.nodes.service(node, daemon)?);
        let has_run = lab.daemons.launched().contains(&id) || !lab.daemons.pids(id)?.is_empty();
        logs::check_exists(&lab.nodes, id, has_run)
    }

    /// Fails if the daemon does not run, for a step that would otherwise have nothing to do.
    /// `action` is what cannot be done to it, such as `stopped`.
    pub(crate) fn check_runs(
        &self,
        node: &str,
        daemon: impl AsRef<str>,
        action: &str,
    ) -> Result<()> {
        self.act_on(node, daemon, |id| match self.0.daemons.top_process(id)? {
            Some(_) => Ok(()),
            None => Err(self.0.daemons.not_running(id, action)),
        })
    }

    pub(crate) fn processes(&self, node: &str, daemon: &str) -> Result<Vec<ProcessInfo>> {
        let id = self.0.nodes.service(node, daemon)?;
        let (program, processes) = (
            self.plan().spec(id).program(),
            self.0.daemons.processes(id)?,
        );
        self.node(node)?.note_processes(&program, &processes);
        Ok(processes)
    }

    /// `None` if the daemon does not run.
    pub(crate) fn usage(&self, node: &str, daemon: &str) -> Result<Option<Usage>> {
        let id = self.0.nodes.service(node, daemon)?;
        let spec = self.plan().spec(id);
        let is_supervised = matches!(spec.daemon, Some(Daemon::Minion | Daemon::Proxy))
            && !spec.command.iter().any(|arg| arg == "--disable-keepalive");
        let processes = self.0.daemons.processes(id)?;
        Usage::of(self.node(node)?, &processes, is_supervised)
    }

    /// The node's daemons that have ended neither cleanly nor by SIGINT, SIGKILL or SIGTERM.
    pub(crate) fn crashed_on(&self, node: &str) -> Result<Vec<String>> {
        let mut crashed = Vec::new();
        for id in self.plan().services_on(self.0.nodes.index(node)?) {
            if self.0.daemons.has_crashed(id)? {
                crashed.push(self.plan().spec(id).name.clone());
            }
        }
        Ok(crashed)
    }

    /// The exit status and the last lines of each daemon that was started and is gone.
    pub(crate) fn dead_daemons(&self) -> Vec<String> {
        let launched = self.0.daemons.launched().into_iter();
        launched
            .filter_map(|id| self.0.daemons.exit_report(id).ok()?)
            .collect()
    }

    /// Fails if a server has died, since a step that fails then says nothing of Salt. `is_meant`
    /// gets a server's node and name, and says whether the scenario has ended it.
    pub(crate) fn check_servers(&self, is_meant: impl Fn(&str, &str) -> bool) -> Result<()> {
        for id in self.0.daemons.launched() {
            let (node, spec) = (&self.plan().nodes[id.node].name, self.plan().spec(id));
            if spec.daemon.is_none()
                && !is_meant(node, &spec.name)
                && let Some(report) = self.0.daemons.exit_report(id)?
            {
                return Err(Error::machine(report));
            }
        }
        Ok(())
    }

    /// Starts these daemons and waits for them. The servers come first, since Salt may need them.
    pub(super) fn start_all(&self, ids: &[ServiceId], timeout: Option<Duration>) -> Result<()> {
        let is_server = |id: &ServiceId| self.plan().spec(*id).daemon.is_none();
        let (servers, of_salt): (Vec<_>, Vec<_>) = ids.iter().copied().partition(is_server);
        if !servers.is_empty() {
            let started = self.0.readiness.start(&servers, timeout);
            started.map_err(not_against_salt)?;
        }
        self.0.readiness.start(&of_salt, timeout)
    }

    fn act_on(
        &self,
        node: &str,
        daemon: impl AsRef<str>,
        act: impl FnOnce(ServiceId) -> Result<()>,
    ) -> Result<()> {
        let id = self.0.nodes.service(node, daemon)?;
        match self.plan().spec(id).daemon {
            Some(_) => act(id),
            None => act(id).map_err(not_against_salt),
        }
    }
}

/// What goes wrong with another server is no evidence about Salt.
fn not_against_salt(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Salt => Error::machine(error),
        _ => error,
    }
}
