//! A shell command on a node, with its user and its deadline.

use std::time::{Duration, Instant};

use super::{Machine, Output};
use crate::engine::{Process, Request};
use crate::error::{Error, Result};
use crate::text::last_lines;
use crate::wait::poll;

/// A bash command that has not run yet. See [`Machine::sh`].
#[must_use = "a command does nothing until it is run"]
pub struct Command<'a> {
    machine: &'a Machine,
    request: Request,
}

impl<'a> Command<'a> {
    pub(super) fn new(machine: &'a Machine, script: String) -> Self {
        Self {
            machine,
            request: Request::new(script),
        }
    }

    /// Runs as this account, with the groups that it has at that moment.
    pub fn user(mut self, user: &str) -> Self {
        self.request.user = user.to_owned();
        self
    }

    /// Kills the command when this time is up.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.request.timeout = Some(timeout);
        self
    }

    /// Sets an environment variable, which is the way to pass text that the shell must not read.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.request.env.insert(name.to_owned(), value.to_owned());
        self
    }

    /// Runs the command and reports what happened, whatever its exit status.
    pub fn output(&self) -> Result<Output> {
        let started = Instant::now();
        let Machine {
            name,
            agent,
            transcript,
        } = self.machine;
        transcript.add(&format!(
            "{}@{name}$ {}",
            self.request.user,
            self.request.script.trim_end()
        ));
        let output = Output::new(&self.request.script, agent.run(&self.request, b"")?);
        transcript.add(&format!(
            "{}, after {:.1} s\n",
            output.describe(20_000),
            started.elapsed().as_secs_f64()
        ));
        Ok(output)
    }

    /// Runs the command as a control: if it does not exit 0, the scenario cannot tell.
    pub fn run(&self) -> Result<Output> {
        let output = self.output()?;
        if output.exit == Some(0) {
            Ok(output)
        } else {
            Err(output.as_failed_control("did not succeed"))
        }
    }

    /// Repeats the command until `holds`, or the time is up, and gives the last output either way.
    pub fn output_until(
        &self,
        within: Duration,
        holds: impl Fn(&Output) -> bool,
    ) -> Result<Output> {
        let mut last = None;
        poll(within, || {
            Ok(holds(last.insert(self.output()?)).then_some(()))
        })?;
        last.ok_or_else(|| Error::machine("the command was not run"))
    }

    /// A control: repeats the command until its JSON equals `expected`, for up to a minute.
    pub fn awaits(&self, expected: &serde_json::Value) -> Result<()> {
        let holds = |output: &Output| output.json().is_ok_and(|json| json == *expected);
        let output = self.output_until(Duration::from_secs(60), holds)?;
        if holds(&output) {
            Ok(())
        } else {
            Err(output.as_failed_control(&format!("never gave {expected}")))
        }
    }

    /// Starts a program that answers each line of input with a line, and lives as long as its lab.
    pub fn converse(self) -> Result<Conversation> {
        let patience = self.request.timeout.unwrap_or_default();
        let process = self.machine.agent.spawn(&Request {
            timeout: None,
            limit: u64::MAX,
            ..self.request
        })?;
        Ok(Conversation {
            process: Some(process),
            patience,
        })
    }
}

/// A long-lived program on a node. See [`Command::converse`].
pub struct Conversation {
    process: Option<Process>,
    patience: Duration,
}

impl Conversation {
    /// Sends a line and waits for the answer, for as long as the command's timeout.
    pub fn ask(&mut self, line: &str) -> Result<String> {
        let mut process = self
            .process
            .take()
            .ok_or_else(|| Error::control("the program failed earlier"))?;
        process.write(format!("{line}\n").as_bytes())?;
        if let Some(answer) = process.read_line(self.patience)? {
            self.process = Some(process);
            return Ok(answer);
        }
        if process.ended_within(Duration::ZERO)?.is_none() {
            return Err(Error::control(format!(
                "the program did not answer within {} s",
                self.patience.as_secs()
            )));
        }
        let last_words = last_lines(&String::from_utf8_lossy(&process.finish()?.stderr), 12);
        Err(Error::control(format!(
            "the program ended without an answer:\n{last_words}"
        )))
    }
}
