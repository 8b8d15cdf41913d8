//! A shell command on a node, with its user and its deadline.

use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe};
use std::time::{Duration, Instant};

use super::{Machine, Output};
use crate::engine::{Process, Request};
use crate::error::{Error, Result};
use crate::shell::quote;
use crate::text::last_lines;
use crate::wait::poll;

/// A bash command that has not run yet. See [`Machine::sh`].
///
/// ```
/// use std::time::Duration;
///
/// use salt_assay::{Machine, Output, Result};
///
/// fn look_up(master: &Machine, job: &str) -> Result<Output> {
///     master
///         .sh(r#"salt-run jobs.lookup_jid "$JOB" --out=json"#)
///         .env("JOB", job)
///         .user("alice")
///         .timeout(Duration::from_secs(20))
///         .output()
/// }
/// ```
#[must_use = "a command does nothing until it is run"]
pub struct Command<'a> {
    machine: &'a Machine,
    request: Request,
    examine_hang: Option<ExamineHang<'a>>,
}

/// Is given the process id of a command that is out of time, and may describe where it is stuck.
type ExamineHang<'a> =
    Box<dyn Fn(u32) -> Option<String> + Send + Sync + UnwindSafe + RefUnwindSafe + 'a>;

impl Machine {
    /// Prepares a bash command, to run as root within 60 s unless told otherwise.
    pub fn sh(&self, script: impl Into<String>) -> Command<'_> {
        Command {
            machine: self,
            request: Request::new(script),
            examine_hang: None,
        }
    }
}

impl<'a> Command<'a> {
    /// Has `examine` called at the deadline, before the command is killed.
    pub(crate) fn on_hang(
        mut self,
        examine: impl Fn(u32) -> Option<String> + Send + Sync + 'a,
    ) -> Self {
        // A `Command` has always been safe to unwind past, and users' code may rely on that.
        let examine = AssertUnwindSafe(examine);
        self.examine_hang = Some(Box::new(move |pid| (*examine)(pid)));
        self.request.hold = true;
        self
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
        let exports = self
            .request
            .env
            .iter()
            .map(|(name, value)| format!("export {name}={}\n", quote(value)));
        transcript.add_command(
            &self.request.user,
            name,
            &(String::from_iter(exports) + &self.request.script),
        );
        // Only the first line is logged, since the rest may be a whole file with a key in it.
        let first_line = self.request.script.lines().next().unwrap_or_default();
        tracing::debug!("{}@{name}$ {first_line}", self.request.user);
        let mut hang = None;
        let finished = agent.spawn(&self.request)?.finish_after(|pid| {
            hang = self.examine_hang.as_ref().and_then(|examine| examine(pid));
        })?;
        let mut output = Output::new(&self.request.script, finished);
        output.hang = hang;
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
        let answer_timeout = self.request.timeout.unwrap_or_default();
        let process = self.machine.agent.spawn(&Request {
            timeout: None,
            limit: u64::MAX,
            ..self.request
        })?;
        Ok(Conversation {
            process: Some(process),
            answer_timeout,
        })
    }
}

/// A long-lived program on a node. See [`Command::converse`].
///
/// ```
/// use salt_assay::{Machine, Result};
///
/// fn echoes(node: &Machine) -> Result<bool> {
///     let mut cat = node.sh("cat").converse()?;
///     Ok(cat.ask("one")? == "one" && cat.ask("two")? == "two")
/// }
/// ```
pub struct Conversation {
    process: Option<Process>,
    answer_timeout: Duration,
}

impl Conversation {
    /// Sends a line and waits for the answer, for as long as the command's timeout.
    pub fn ask(&mut self, line: &str) -> Result<String> {
        let mut process = self
            .process
            .take()
            .ok_or_else(|| Error::control("the program failed earlier"))?;
        process.write(format!("{line}\n").as_bytes())?;
        if let Some(answer) = process.read_line(self.answer_timeout)? {
            self.process = Some(process);
            return Ok(answer);
        }
        if process.ended_within(Duration::ZERO)?.is_none() {
            return Err(Error::control(format!(
                "the program did not answer within {} s",
                self.answer_timeout.as_secs()
            )));
        }
        let stderr = last_lines(&String::from_utf8_lossy(&process.finish()?.stderr), 12);
        Err(Error::control(format!(
            "the program ended without an answer:\n{stderr}"
        )))
    }
}
