//! Starts, stops and signals a lab's daemons, and knows which of them have ended.
//!
//! A daemon's *top process* is the one that an init system would signal; its other processes
//! descend from it. `init/` has the ways in which a daemon is run.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::init::{Direct, Init, State, Systemd};
use super::logs::last_lines_of;
use super::nodes::Nodes;
use crate::error::{Error, Result};
use crate::plan::ServiceId;
use crate::salt::{Machine, ProcessInfo};
use crate::shell::{self, Script};
use crate::threads::lock;
use crate::wait::poll;

const KILL_DEADLINE: Duration = Duration::from_secs(30);
/// How long a process that has begun to exit may take until its status is known.
const EXIT_DEADLINE: Duration = Duration::from_secs(30);
/// The statuses of a clean exit, and of an end by SIGINT, SIGKILL or SIGTERM.
const ORDERLY_STATUSES: [i32; 4] = [0, 130, 137, 143];

pub struct Daemons {
    nodes: Arc<Nodes>,
    direct: Direct,
    systemd: Systemd,
    launched: Mutex<BTreeSet<ServiceId>>,
}

impl Daemons {
    pub fn new(nodes: Arc<Nodes>) -> Self {
        Self {
            direct: Direct::new(nodes.clone()),
            systemd: Systemd(nodes.clone()),
            nodes,
            launched: Mutex::default(),
        }
    }

    /// Starts a daemon, unless the process that was started for it still runs.
    pub fn launch(&self, id: ServiceId) -> Result<()> {
        lock(&self.launched).insert(id);
        if let State::Running(_) = self.state(id)? {
            return Ok(());
        }
        self.check_ports_free(id)?;
        let command = shell::join(&self.nodes.plan.spec(id).command);
        self.nodes.note(id.node, &format!("start {command}"));
        self.init(id).start(id)
    }

    /// Sends SIGTERM to the top process, if there is one, and waits for that process to end.
    pub fn stop(&self, id: ServiceId, timeout: Duration) -> Result<()> {
        let Some(pid) = self.top_process(id)? else {
            return Ok(());
        };
        let spec = self.nodes.plan.spec(id);
        self.nodes
            .note(id.node, &format!("stop {}", spec.program()));
        self.init(id).terminate(id, pid)?;

        let has_ended = poll(timeout, || {
            // What one of Salt's daemons leaves behind is for a scenario to judge.
            let top = self.top_process(id)?;
            let is_gone = top.is_none() || (top != Some(pid) && spec.daemon.is_some());
            let is_settled = self.init(id).state(id)? != State::Starting;
            Ok((is_gone && is_settled).then_some(()))
        })?;
        has_ended.ok_or_else(|| {
            let (who, seconds) = (self.nodes.plan.describe(id), timeout.as_secs_f64());
            let last_lines = last_lines_of(&self.nodes, id);
            Error::salt(format!(
                "{who} still runs {seconds} s after SIGTERM{last_lines}"
            ))
            .stuck_on(&self.machine(id).name)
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
        let (machine, program) = (self.machine(id), self.nodes.plan.spec(id).program());
        if self.processes(id)?.is_empty() {
            return Err(self.not_running(id, "killed"));
        }
        self.nodes.note(id.node, &format!("kill {program}"));
        // This repeats, since a process may fork between the listing and the signal.
        let none_left = poll(KILL_DEADLINE, || {
            let pids = self.pids(id)?;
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
        lock(&self.launched).iter().copied().collect()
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
        Ok(match self.state(id)? {
            State::Ended(status) => Some(status),
            _ => None,
        })
    }

    /// Whether the end of the process that the lab started has been reported. This may lag behind
    /// [`Self::exit_status`], but is cheap enough for a caller that will ask again.
    pub fn is_reported_ended(&self, id: ServiceId) -> Result<bool> {
        Ok(matches!(self.init(id).state(id)?, State::Ended(_)))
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
        let is_server = self.nodes.plan.spec(id).daemon.is_none();
        let advice = match is_server && status == 0 {
            true => " (its `run` must stay in the foreground)",
            false => "",
        };
        Ok(Some(format!(
            "{who} has exited with status {status}{advice}{last_lines}"
        )))
    }

    /// The process that the lab started. Of a daemon that has detached, or that a command of the
    /// scenario started, it is the oldest.
    pub fn top_process(&self, id: ServiceId) -> Result<Option<u32>> {
        if let State::Running(pid) = self.state(id)? {
            return Ok(Some(pid));
        }
        Ok(self.processes(id)?.first().map(|process| process.pid))
    }

    /// All the processes of a daemon. Salt's are known by their program, and a server's by the
    /// session in which the lab started it.
    pub fn processes(&self, id: ServiceId) -> Result<Vec<ProcessInfo>> {
        match self.nodes.plan.spec(id).daemon {
            Some(daemon) => {
                // A process does not show its program just after its start, or while it exits.
                let (state, program) = (self.init(id).state(id)?, daemon.program());
                self.machine(id).process_tree_of(|process| {
                    state == State::Running(process.pid) || process.runs(&program)
                })
            }
            None => {
                let session = self.direct.session(id);
                self.machine(id)
                    .process_tree_of(|process| Some(process.session) == session)
            }
        }
    }

    /// The ids of [`Self::processes`], as arguments for a script.
    pub fn pids(&self, id: ServiceId) -> Result<Vec<String>> {
        let processes = self.processes(id)?;
        Ok(processes.iter().map(|it| it.pid.to_string()).collect())
    }

    /// A server counts as ready once its port is open, which would prove nothing if it is already.
    fn check_ports_free(&self, id: ServiceId) -> Result<()> {
        let spec = self.nodes.plan.spec(id);
        if spec.daemon.is_some() || spec.sockets.is_empty() {
            return Ok(());
        }
        let listing = self
            .machine(id)
            .ask("list sockets", &Script::new("ss -Hlnt"))?;
        if spec.sockets.iter().any(|port| port.are_in(&listing)) {
            return Err(Error::caller(format!(
                "the port of {} is in use before it starts; under systemd, a package starts its \
                 own service, which then needs no entry in `services`",
                self.nodes.plan.describe(id)
            )));
        }
        Ok(())
    }

    /// An init learns of an exit only after the process has closed its sockets and left `ps`. A step
    /// may have seen either, so this waits for the status and does not call such a process running.
    fn state(&self, id: ServiceId) -> Result<State> {
        let state = poll(EXIT_DEADLINE, || match self.init(id).state(id)? {
            State::Running(pid) if self.machine(id).is_exiting_or_gone(pid)? => Ok(None),
            state => Ok(Some(state)),
        })?;
        state.ok_or_else(|| {
            let (who, seconds) = (self.nodes.plan.describe(id), EXIT_DEADLINE.as_secs());
            Error::machine(format!(
                "{who} has begun to exit, and has no exit status after {seconds} s"
            ))
        })
    }

    fn init(&self, id: ServiceId) -> &dyn Init {
        match self.nodes.plan.spec(id).unit {
            Some(_) => &self.systemd,
            None => &self.direct,
        }
    }

    fn machine(&self, id: ServiceId) -> &Machine {
        &self.nodes.machines[id.node]
    }
}
