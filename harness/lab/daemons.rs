//! Starts, stops and signals a lab's daemons, and knows which of them have ended.
//!
//! A daemon is a child of its node's agent, as it would be of an init system. Its *top process* is
//! the one that such a system would signal; Salt's other processes descend from it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::logs::last_lines_of;
use super::nodes::Nodes;
use crate::engine::{Process, Request};
use crate::error::{Error, Result};
use crate::plan::ServiceId;
use crate::salt::Machine;
use crate::shell::{self, Script};
use crate::threads::lock;
use crate::wait::poll;

/// Runs a command with its output appended to the file in `$1`.
const LAUNCH: &str = r#"cd /; exec "${@:2}" </dev/null >>"$1" 2>&1"#;
const KILL_DEADLINE: Duration = Duration::from_secs(30);
/// The statuses of a clean exit, and of an end by SIGINT, SIGKILL or SIGTERM.
const ORDERLY_STATUSES: [i32; 4] = [0, 130, 137, 143];

pub struct Daemons {
    nodes: Arc<Nodes>,
    /// The latest process of each daemon that the lab has started. It may have ended since.
    launched: Mutex<BTreeMap<ServiceId, Process>>,
}

impl Daemons {
    pub fn new(nodes: Arc<Nodes>) -> Self {
        Self {
            nodes,
            launched: Mutex::default(),
        }
    }

    /// Starts a daemon, unless the process that the lab started for it still runs.
    pub fn launch(&self, id: ServiceId) -> Result<()> {
        if self.live_pid(id)?.is_some() {
            return Ok(());
        }
        let spec = self.nodes.plan.spec(id);
        self.nodes
            .note(id.node, &format!("start {}", shell::join(&spec.command)));
        let args = std::iter::once(&spec.log.console).chain(&spec.command);
        let request = Request {
            timeout: None,
            ..Request::new(Script::with_args(LAUNCH, args))
        };
        let process = self.machine(id).agent.spawn(&request)?;
        lock(&self.launched).insert(id, process);
        Ok(())
    }

    /// Sends SIGTERM to the top process, if there is one, and waits for that process to end.
    pub fn stop(&self, id: ServiceId, timeout: Duration) -> Result<()> {
        let Some(pid) = self.top_process(id)? else {
            return Ok(());
        };
        self.nodes
            .note(id.node, &format!("stop {}", id.daemon.program()));
        let terminate = Script::with_args(r#"kill -TERM "$1" || :"#, [pid.to_string()]);
        self.machine(id).ask("signal a daemon", &terminate)?;

        let has_ended = poll(timeout, || {
            Ok((self.top_process(id)? != Some(pid)).then_some(()))
        })?;
        has_ended.ok_or_else(|| {
            let (who, seconds) = (self.nodes.plan.describe(id), timeout.as_secs_f64());
            let last_lines = last_lines_of(&self.nodes, id);
            Error::salt(format!(
                "{who} still runs {seconds} s after SIGTERM{last_lines}"
            ))
        })
    }

    pub fn signal(&self, id: ServiceId, signal: &str) -> Result<()> {
        let pid = self
            .top_process(id)?
            .ok_or_else(|| self.not_running(id, "signalled"))?;
        let command = Script::command(["kill", "-s", signal, &pid.to_string()]);
        self.machine(id).sh(command).run()?;
        Ok(())
    }

    /// Sends SIGKILL to every process of a daemon, and waits until none is left.
    pub fn kill(&self, id: ServiceId) -> Result<()> {
        let (machine, program) = (self.machine(id), id.daemon.program());
        if machine.pids(&program)?.is_empty() {
            return Err(self.not_running(id, "killed"));
        }
        self.nodes.note(id.node, &format!("kill {program}"));
        // This repeats, since a process may fork between the listing and the signal.
        let none_left = poll(KILL_DEADLINE, || {
            let pids = machine.pids(&program)?;
            machine.ask(
                "kill a daemon",
                &Script::with_args(r#"kill -KILL "$@" || :"#, &pids),
            )?;
            Ok((pids.is_empty() && self.top_process(id)?.is_none()).then_some(()))
        })?;
        none_left.ok_or_else(|| {
            Error::machine(format!("{} outlived SIGKILL", self.nodes.plan.describe(id)))
        })
    }

    /// `action` is what cannot be done to it, such as `stopped`.
    pub fn not_running(&self, id: ServiceId, action: &str) -> Error {
        let who = self.nodes.plan.describe(id);
        Error::salt(format!("{who} does not run, so it cannot be {action}"))
    }

    /// The daemons that the lab has started at some time.
    pub fn launched(&self) -> Vec<ServiceId> {
        lock(&self.launched).keys().copied().collect()
    }

    /// The daemons that run on a node, whoever started them.
    pub fn running_on(&self, node: usize) -> Result<Vec<ServiceId>> {
        let mut running = Vec::new();
        for id in self.nodes.plan.services_on(node) {
            if self.top_process(id)?.is_some() {
                running.push(id);
            }
        }
        Ok(running)
    }

    /// `None` if the process that the lab started still runs, or if the lab started none.
    pub fn exit_status(&self, id: ServiceId) -> Result<Option<i32>> {
        let mut launched = lock(&self.launched);
        let Some(process) = launched.get_mut(&id) else {
            return Ok(None);
        };
        let ending = process.ended_within(Duration::ZERO)?;
        Ok(ending.map(|ending| ending.shell_status()))
    }

    /// Whether the process that the lab started has ended in a way that nobody is likely to have
    /// asked for.
    pub fn has_crashed(&self, id: ServiceId) -> Result<bool> {
        let status = self.exit_status(id)?;
        Ok(status.is_some_and(|status| !ORDERLY_STATUSES.contains(&status)))
    }

    /// If the lab started this daemon and it is gone, its exit status and its last lines.
    pub fn exit_report(&self, id: ServiceId) -> Result<Option<String>> {
        let Some(status) = self.exit_status(id)? else {
            return Ok(None);
        };
        if self.nodes.plan.spec(id).detaches && self.top_process(id)?.is_some() {
            return Ok(None);
        }
        let (who, last_lines) = (self.nodes.plan.describe(id), last_lines_of(&self.nodes, id));
        Ok(Some(format!(
            "{who} has exited with status {status}{last_lines}"
        )))
    }

    /// The process that the lab started. Of a daemon that has detached, or that a command of the
    /// scenario started, it is the oldest.
    pub fn top_process(&self, id: ServiceId) -> Result<Option<u32>> {
        if let Some(pid) = self.live_pid(id)? {
            return Ok(Some(pid));
        }
        let processes = self.machine(id).process_tree(&id.daemon.program())?;
        Ok(processes.first().map(|process| process.pid))
    }

    fn live_pid(&self, id: ServiceId) -> Result<Option<u32>> {
        if let Some(process) = lock(&self.launched).get_mut(&id)
            && process.ended_within(Duration::ZERO)?.is_none()
        {
            return Ok(Some(process.pid));
        }
        Ok(None)
    }

    fn machine(&self, id: ServiceId) -> &Machine {
        &self.nodes.machines[id.node]
    }
}
