//! One running node, and the two kinds of command that run on it.
//!
//! A scenario's commands go through [`Machine::sh`], and into the transcript. The harness's own
//! work is a [`Script`] that must succeed, and is left out of the transcript.

use std::io::{self, BufWriter, Write};

use super::Transcript;
use crate::engine::{Agent, Request};
use crate::error::{Doing, Error, Result};
use crate::shell::Script;

/// A node of a running lab.
///
/// ```
/// use salt_assay::{Machine, Result};
///
/// fn applies_a_state(web: &Machine) -> Result<bool> {
///     web.write("/srv/salt/motd.sls", "/etc/motd: {file.managed: [contents: Hello]}")?;
///     web.sh("salt-call --local state.apply motd").run()?;
///     Ok(web.stat("/etc/motd")?.is_some())
/// }
/// ```
pub struct Machine {
    pub(crate) name: String,
    pub(crate) agent: Agent,
    pub(crate) transcript: Transcript,
}

impl Machine {
    /// Runs a script of the harness, and returns its stdout. `purpose` completes the words
    /// "could not", for the error if it fails.
    pub(crate) fn ask(&self, purpose: &str, script: &Script) -> Result<String> {
        let stdout = self.feed(purpose, script, b"")?;
        Ok(String::from_utf8_lossy(&stdout).into_owned())
    }

    /// As [`Self::ask`], with bytes for the script's stdin.
    pub(crate) fn feed(&self, purpose: &str, script: &Script, stdin: &[u8]) -> Result<Vec<u8>> {
        let request = Request::new(script.clone());
        self.run_own(purpose, &request, |input| input.write_all(stdin))
    }

    /// As [`Self::ask`], with the request's own limits and a function that writes its stdin.
    pub(crate) fn run_own(
        &self,
        purpose: &str,
        request: &Request,
        write_stdin: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Vec<u8>> {
        let operation = format!("{purpose} on {}", self.name);
        tracing::debug!("{operation}");
        let process = self.agent.spawn(request)?;
        let mut stdin = BufWriter::with_capacity(1 << 16, &process);
        let written = write_stdin(&mut stdin).and_then(|()| stdin.flush());
        drop(stdin);
        let finished = process.finish()?;
        written.doing(&operation)?;
        if finished.ending.cut {
            return Err("there is more of it than is kept").doing(&operation);
        }
        if finished.ending.status != 0 {
            let stderr = String::from_utf8_lossy(&finished.stderr);
            return Err(Error::machine(format!(
                "could not {operation}: {}",
                stderr.trim()
            )));
        }
        Ok(finished.stdout)
    }
}
