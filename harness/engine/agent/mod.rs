//! Runs commands in a container, through the agent in `containers/agent.py`.
//!
//! Docker's own exec takes several calls for each command, and cannot end one that runs too long.
//! So it is used once for each container, to start the agent, which runs every later command and
//! applies its deadline and its output limit from inside.
//!
//! `protocol` has the messages, `channel` carries them, and `process` is one running command.

mod protocol;

mod channel;

mod process;

pub use process::{Finished, Process};
#[cfg(test)]
pub use protocol::Ending;
pub use protocol::{OUTPUT_LIMIT, Request};

use self::channel::Channel;
use super::container::Container;
use crate::error::Result;

const PROGRAM: &str = include_str!("../../../containers/agent.py");

/// The agent runs from a file, and under another name than Python's, so that neither
/// `pkill python3` nor a search of command lines in a step finds it.
const LAUNCH: &str = r#"printf %s "$AGENT" >/run/lab-agent; unset AGENT
    ln -sf /usr/bin/python3 /run/lab-runtime; exec /run/lab-runtime -IS /run/lab-agent"#;

/// The agent of one container.
///
/// It keeps its container alive, and ends once every clone and every [`Process`] is dropped.
#[derive(Clone)]
pub struct Agent {
    channel: Channel,
}

impl Agent {
    pub fn start(container: &Container) -> Result<Self> {
        tracing::debug!(container = container.short_id(), "starting the agent");
        let command = vec!["/bin/sh".into(), "-c".into(), LAUNCH.into()];
        let env = vec![format!("AGENT={PROGRAM}"), "LANG=C.UTF-8".into()];
        let attachment = container.attach(command, env, false)?;
        Ok(Self {
            channel: Channel::open(container.engine, attachment),
        })
    }

    /// Starts a command, and returns once it has a process id.
    pub fn spawn(&self, request: &Request) -> Result<Process> {
        Process::start(self.channel.clone(), request)
    }

    /// Runs a command to its end.
    pub fn run(&self, request: &Request, stdin: &[u8]) -> Result<Finished> {
        let process = self.spawn(request)?;
        process.write(stdin)?;
        process.finish()
    }
}
