//! One running node.

use std::io::{self, BufWriter, Write};

use super::{Command, Transcript};
use crate::engine::{Agent, Request};
use crate::error::{Doing, Error, Result};

/// A node of a running lab.
pub struct Machine {
    pub(crate) name: String,
    pub(crate) agent: Agent,
    pub(crate) transcript: Transcript,
}

impl Machine {
    /// Prepares a bash command, to run as root within 60 s unless told otherwise.
    pub fn sh(&self, script: impl Into<String>) -> Command<'_> {
        Command::new(self, script.into())
    }

    /// Runs the harness's own work, which must succeed and is left out of the transcript.
    pub(crate) fn chore(&self, purpose: &str, script: &str, stdin: &[u8]) -> Result<Vec<u8>> {
        self.run_own(purpose, &Request::new(script), |input| {
            input.write_all(stdin)
        })
    }

    /// As [`Self::chore`], with a function that writes its stdin.
    pub(crate) fn run_own(
        &self,
        purpose: &str,
        request: &Request,
        write_stdin: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Vec<u8>> {
        let process = self.agent.spawn(request)?;
        let mut stdin = BufWriter::with_capacity(1 << 16, &process);
        let written = write_stdin(&mut stdin).and_then(|()| stdin.flush());
        drop(stdin);
        let finished = process.finish()?;
        written.doing(format!("{purpose} on {}", self.name))?;
        if finished.ending.cut {
            return Err("there is more of it than is kept")
                .doing(format!("{purpose} on {}", self.name));
        }
        if finished.ending.status != 0 {
            let complaint = String::from_utf8_lossy(&finished.stderr);
            return Err(Error::machine(format!(
                "could not {purpose} on {}: {}",
                self.name,
                complaint.trim()
            )));
        }
        Ok(finished.stdout)
    }

    pub(crate) fn ask(&self, purpose: &str, script: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.chore(purpose, script, b"")?).into_owned())
    }
}
