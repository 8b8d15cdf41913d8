//! Running a command by Docker's own exec.
//!
//! Most commands go through the agent instead. This is for starting the agent, for containers that
//! have none, such as an image that has no Python yet, and for people at a terminal.

use std::io::{self, Read, Write};
use std::pin::Pin;
use std::time::Duration;

use futures_util::{Stream, StreamExt, TryStreamExt};
use testcontainers::bollard::container::LogOutput;
use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::exec::{StartExecOptions, StartExecResults};
use testcontainers::bollard::models::ExecConfig;
use testcontainers::bollard::query_parameters::ResizeExecOptions;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::signal::unix::{SignalKind, signal};

use super::connection::Engine;
use super::container::{Container, KEEP_ALIVE_LOCK};
use crate::error::{Doing, Error, Result};

pub(super) type OutputStream = Pin<Box<dyn Stream<Item = Result<LogOutput, DockerError>> + Send>>;
pub(super) type InputStream = Pin<Box<dyn AsyncWrite + Send>>;

/// A running command, with its stdin and its output. Dropping this closes both.
pub struct Attachment {
    engine: &'static Engine,
    exec_id: String,
    pub(super) output: OutputStream,
    pub(super) input: InputStream,
}

impl Container {
    /// Starts a program as root. Each entry of `env` has the form `NAME=VALUE`.
    pub fn attach(
        &self,
        command: Vec<String>,
        env: Vec<String>,
        terminal: bool,
    ) -> Result<Attachment> {
        let engine = self.engine;
        let operation = "run a command in a container";
        let config = ExecConfig {
            cmd: Some(command),
            env: Some(env),
            tty: Some(terminal),
            attach_stdin: Some(true),
            attach_stdout: Some(true),
            attach_stderr: Some(true),
            ..Default::default()
        };
        let exec = engine.call(operation, engine.docker.create_exec(self.id(), config))?;
        let options = StartExecOptions {
            tty: terminal,
            ..Default::default()
        };
        match engine.call(operation, engine.docker.start_exec(&exec.id, Some(options)))? {
            StartExecResults::Attached { output, input } => Ok(Attachment {
                engine,
                exec_id: exec.id,
                output,
                input,
            }),
            StartExecResults::Detached => Err("Docker did not attach to it").doing(operation),
        }
    }

    /// Keeps a container that has no agent from ending by itself, until the result is dropped.
    pub fn keep_alive(&self) -> Result<Attachment> {
        // `cat` ends, and so releases the lock, when its stdin is closed.
        let command = vec!["flock".into(), KEEP_ALIVE_LOCK.into(), "cat".into()];
        self.attach(command, Vec::new(), false)
    }

    /// Runs bash code as root, with no input. Returns its status and all that it printed.
    pub fn run_script(
        &self,
        script: &str,
        env: Vec<String>,
        deadline: Duration,
    ) -> Result<(i64, String)> {
        let script = ["exec </dev/null", script].join("\n");
        let command = vec!["/bin/bash".into(), "-c".into(), script];
        let Attachment {
            engine,
            exec_id,
            output,
            input: _kept_open,
        } = self.attach(command, env, false)?;
        let chunks: Vec<_> = engine.call_within(
            deadline,
            "finish a script in a container",
            output.try_collect(),
        )?;
        let printed = chunks.iter().map(ToString::to_string).collect();
        Ok((exit_status(engine, &exec_id)?, printed))
    }
}

impl Attachment {
    /// Joins the command to this process's stdin, stdout and stderr, and returns its exit status.
    pub fn pass_through(self, terminal: bool) -> Result<i64> {
        let Self {
            engine,
            exec_id,
            mut output,
            input,
        } = self;
        std::thread::spawn(move || forward_stdin(engine, input));
        if terminal {
            engine
                .runtime
                .spawn(follow_window_size(engine, exec_id.clone()));
        }
        while let Some(chunk) = engine.runtime.block_on(output.next()) {
            let chunk = chunk.doing("read the command's output")?;
            if print_chunk(&chunk).is_err() {
                // The reader has gone, as `head` does, so this ends like any program in a pipe.
                return Ok(128 + i64::from(libc::SIGPIPE));
            }
        }
        exit_status(engine, &exec_id)
    }
}

fn forward_stdin(engine: &Engine, mut input: InputStream) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
        let written = engine.runtime.block_on(input.write_all(&buffer[..count]));
        if written.is_err() {
            return;
        }
    }
    let _ = engine.runtime.block_on(input.shutdown());
}

fn print_chunk(chunk: &LogOutput) -> io::Result<()> {
    if let LogOutput::StdErr { message } = chunk {
        return io::stderr().write_all(message);
    }
    io::stdout().write_all(chunk.as_ref())?;
    io::stdout().flush()
}

/// Gives the command's terminal the size of ours, now and whenever that changes.
async fn follow_window_size(engine: &'static Engine, exec_id: String) {
    let Ok(mut changes) = signal(SignalKind::window_change()) else {
        return;
    };
    loop {
        if let Some((width, height)) = terminal_size::terminal_size() {
            let size = ResizeExecOptions {
                w: width.0.into(),
                h: height.0.into(),
            };
            let _ = engine.docker.resize_exec(&exec_id, size).await;
        }
        changes.recv().await;
    }
}

/// Docker may close a command's output before it has recorded the end, so this waits for that.
fn exit_status(engine: &Engine, exec_id: &str) -> Result<i64> {
    let status = engine.call("get a command's exit status", async {
        loop {
            let state = engine.docker.inspect_exec(exec_id).await?;
            if state.running != Some(true) {
                return Ok::<_, DockerError>(state.exit_code);
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })?;
    status.ok_or_else(|| Error::machine("Docker has no exit status for the command"))
}
