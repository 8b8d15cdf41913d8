//! One running node.

use super::{Command, Transcript};
use crate::engine::{Agent, Request};
use crate::error::{Error, Result};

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
        let finished = self.agent.run(&Request::new(script), stdin)?;
        if finished.ending.status != 0 {
            let complaint = String::from_utf8_lossy(&finished.stderr);
            return Err(Error::machine(format!("could not {purpose} on {}: {}", self.name, complaint.trim())));
        }
        Ok(finished.stdout)
    }

    pub(crate) fn ask(&self, purpose: &str, script: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.chore(purpose, script, b"")?).into_owned())
    }
}
