//! Starting, stopping and signalling a lab's daemons.

use std::time::Duration;

use super::plan::Service;
use super::{Daemon, Lab};
use crate::engine::Request;
use crate::error::{Error, Result};
use crate::shell::quote;
use crate::threads::lock;
use crate::wait::poll;

impl Lab {
    /// Starts a daemon and waits until it answers. Fails at once if it dies first.
    pub fn start(&self, node: &str, daemon: Daemon, timeout: Duration) -> Result<()> {
        self.launch_and_await(&[self.service(node, daemon)?], Some(timeout))
    }

    /// Starts a daemon and does not wait for it.
    pub fn launch(&self, node: &str, daemon: Daemon) -> Result<()> {
        self.spawn(self.service(node, daemon)?)
    }

    /// Sends SIGTERM to the daemon's top process, if it runs, and waits for that process to end.
    pub fn stop(&self, node: &str, daemon: Daemon, timeout: Duration) -> Result<()> {
        let service = self.service(node, daemon)?;
        let Some(pid) = self.top_process(service)? else {
            return Ok(());
        };
        self.note(&format!("{node}: stop {}\n", daemon.program()));
        self.node(node)?
            .ask("signal a daemon", &format!("kill -TERM {pid} || :"))?;
        poll(timeout, || {
            Ok((self.top_process(service)? != Some(pid)).then_some(()))
        })?
        .ok_or_else(|| {
            let (who, seconds) = (self.0.plan.describe(service), timeout.as_secs_f64());
            Error::salt(format!(
                "{who} still runs {seconds} s after SIGTERM{}",
                self.last_words(service)
            ))
        })
    }

    /// Sends a signal, such as `INT`, to the daemon's top process alone.
    pub fn signal(&self, node: &str, daemon: Daemon, signal: &str) -> Result<()> {
        let service = self.service(node, daemon)?;
        let not_running = || {
            Error::salt(format!(
                "{} does not run, so it cannot be signalled",
                self.0.plan.describe(service)
            ))
        };
        let pid = self.top_process(service)?.ok_or_else(not_running)?;
        self.node(node)?
            .sh(format!("kill -s {} {pid}", quote(signal)))
            .run()
            .map(drop)
    }

    /// The exit status of a daemon that the lab started, or `None` if it still runs after `timeout`.
    pub fn exit_status(
        &self,
        node: &str,
        daemon: Daemon,
        timeout: Duration,
    ) -> Result<Option<i32>> {
        let service = self.service(node, daemon)?;
        poll(timeout, || self.ended(service))
    }

    /// Fails if the daemon does not run, for a step that would otherwise have nothing to do.
    pub(crate) fn check_runs(&self, node: &str, daemon: Daemon) -> Result<()> {
        let service = self.service(node, daemon)?;
        let not_running = || {
            Error::salt(format!(
                "{} does not run, so it cannot be stopped",
                self.0.plan.describe(service)
            ))
        };
        self.top_process(service)?.map(drop).ok_or_else(not_running)
    }

    /// The node's daemons that the lab started, and that have ended neither cleanly nor by SIGINT, SIGKILL or SIGTERM.
    pub(crate) fn crashed_on(&self, node: &str) -> Result<Vec<Daemon>> {
        let (index, mut crashed) = (self.index(node)?, Vec::new());
        for daemon in self.0.plan.nodes()[index].daemons() {
            if !matches!(
                self.ended((index, daemon))?,
                None | Some(0 | 130 | 137 | 143)
            ) {
                crashed.push(daemon);
            }
        }
        Ok(crashed)
    }

    /// An account of each started daemon that is no longer there, with its last lines.
    pub(crate) fn dead_daemons(&self) -> Vec<String> {
        let launched: Vec<_> = lock(&self.0.launched).keys().copied().collect();
        launched
            .into_iter()
            .filter_map(|service| self.obituary(service).ok().flatten())
            .collect()
    }

    pub(super) fn running_on(&self, node: usize) -> Result<Vec<Service>> {
        let services = self.0.plan.nodes()[node]
            .daemons()
            .map(|daemon| (node, daemon));
        services
            .filter_map(|service| {
                self.top_process(service)
                    .map(|top| top.map(|_| service))
                    .transpose()
            })
            .collect()
    }

    pub(super) fn spawn(&self, service @ (node, daemon): Service) -> Result<()> {
        let machine = &self.0.machines[node];
        let launched_before = lock(&self.0.launched).contains_key(&service);
        if launched_before && self.ended(service)?.is_none() {
            return Ok(());
        }
        let mut words = vec![daemon.program()];
        if daemon == Daemon::Proxy {
            words.push(format!("--proxyid={}", self.0.plan.identity(service).id()));
        }
        words.extend(self.args(service).iter().cloned());
        let command = words
            .iter()
            .map(|word| quote(word))
            .collect::<Vec<_>>()
            .join(" ");
        self.note(&format!("{}: start {command}\n", machine.name));
        let script = format!(
            "cd /; exec {command} </dev/null >>{} 2>&1",
            daemon.console_file()
        );
        let process = machine.agent.spawn(&Request {
            timeout: None,
            ..Request::new(script)
        })?;
        lock(&self.0.launched).insert(service, process);
        Ok(())
    }

    pub(super) fn obituary(&self, service: Service) -> Result<Option<String>> {
        let Some(status) = self.ended(service)? else {
            return Ok(None);
        };
        let detaches = self
            .args(service)
            .iter()
            .any(|arg| arg == "-d" || arg == "--daemon");
        if detaches && self.top_process(service)?.is_some() {
            return Ok(None);
        }
        Ok(Some(format!(
            "{} has exited with status {status}{}",
            self.0.plan.describe(service),
            self.last_words(service)
        )))
    }

    fn args(&self, (node, daemon): Service) -> &[String] {
        self.0.plan.nodes()[node]
            .args
            .get(&daemon)
            .map_or(&[], |args| args)
    }

    fn ended(&self, service: Service) -> Result<Option<i32>> {
        match lock(&self.0.launched).get_mut(&service) {
            Some(process) => Ok(process
                .ended_within(Duration::ZERO)?
                .map(|ending| ending.shell_status())),
            None => Ok(None),
        }
    }

    /// The process that the lab started or, for a daemon that detached or was started by hand, its oldest.
    pub(super) fn top_process(&self, service @ (node, daemon): Service) -> Result<Option<u32>> {
        if let Some(process) = lock(&self.0.launched).get_mut(&service)
            && process.ended_within(Duration::ZERO)?.is_none()
        {
            return Ok(Some(process.pid));
        }
        Ok(self.0.machines[node]
            .process_tree(&daemon.program())?
            .first()
            .map(|process| process.pid))
    }
}
