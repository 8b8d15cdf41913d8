//! Runs a daemon as a child of its node's agent, as it would be of an init system.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Init, State};
use crate::engine::{Process, Request};
use crate::error::Result;
use crate::lab::nodes::Nodes;
use crate::plan::ServiceId;
use crate::shell::Script;
use crate::threads::lock;

/// Runs a command with its output appended to the file in `$1`.
const LAUNCH: &str = r#"cd /; exec "${@:2}" </dev/null >>"$1" 2>&1"#;
/// The same as the account in `$2`, which may open the file again as `/dev/stdout`.
const LAUNCH_AS: &str = r#"
    cd /; exec </dev/null >>"$1" 2>&1
    group=$(id -g -- "$2") && chown -- "$2" "$1" &&
        exec setpriv --reuid "$2" --regid "$group" --init-groups --reset-env -- "${@:3}""#;

pub struct Direct {
    nodes: Arc<Nodes>,
    /// The latest process of each daemon. It may have ended since.
    processes: Mutex<BTreeMap<ServiceId, Process>>,
}

impl Direct {
    pub fn new(nodes: Arc<Nodes>) -> Self {
        Self {
            nodes,
            processes: Mutex::default(),
        }
    }

    /// The session of the daemon's latest start, which its processes keep when their parent ends.
    pub fn session(&self, id: ServiceId) -> Option<u32> {
        lock(&self.processes).get(&id).map(|process| process.pid)
    }
}

impl Init for Direct {
    fn start(&self, id: ServiceId) -> Result<()> {
        let spec = self.nodes.plan.spec(id);
        // Salt's daemons start as root, and change their account themselves.
        let account = spec.account.as_ref().filter(|_| spec.daemon.is_none());
        let code = if account.is_some() { LAUNCH_AS } else { LAUNCH };
        let args = [&spec.log.console].into_iter().chain(account);
        let request = Request {
            timeout: None,
            ..Request::new(Script::with_args(code, args.chain(&spec.command)))
        };
        let process = self.nodes.machines[id.node].agent.spawn(&request)?;
        lock(&self.processes).insert(id, process);
        Ok(())
    }

    fn terminate(&self, id: ServiceId, pid: u32) -> Result<()> {
        // A server's top process may be a shell, which would pass no signal on.
        let code = match self.nodes.plan.spec(id).daemon {
            Some(_) => r#"kill -TERM "$1" || :"#,
            None => r#"kill -TERM -- "-$1" || kill -TERM "$1" || :"#,
        };
        let script = Script::with_args(code, [pid.to_string()]);
        self.nodes.machines[id.node].ask("signal a daemon", &script)?;
        Ok(())
    }

    fn state(&self, id: ServiceId) -> Result<State> {
        let mut processes = lock(&self.processes);
        let Some(process) = processes.get_mut(&id) else {
            return Ok(State::NotStarted);
        };
        Ok(match process.ended_within(Duration::ZERO)? {
            Some(ending) => State::Ended(ending.shell_status()),
            None => State::Running(process.pid),
        })
    }
}
