//! Docker's own exec: for containers that have no agent yet, and for people at a terminal.

use std::io::{Read, Write};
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

use super::container::LIFELINE;
use super::{Container, Engine};
use crate::error::{Doing, Error, Result};

pub(super) type Chunks = Pin<Box<dyn Stream<Item = Result<LogOutput, DockerError>> + Send>>;

pub struct Attachment {
    engine: &'static Engine,
    id: String,
    pub(super) output: Chunks,
    pub(super) input: Pin<Box<dyn AsyncWrite + Send>>,
}

impl Container {
    pub fn attach(
        &self,
        command: Vec<String>,
        env: Vec<String>,
        terminal: bool,
    ) -> Result<Attachment> {
        let docker = &self.engine.docker;
        let config = ExecConfig {
            cmd: Some(command),
            env: Some(env),
            tty: Some(terminal),
            attach_stdin: Some(true),
            attach_stdout: Some(true),
            attach_stderr: Some(true),
            ..Default::default()
        };
        let operation = "run a command in a container";
        let id = self
            .engine
            .call(operation, docker.create_exec(self.id(), config))?
            .id;
        let options = StartExecOptions {
            tty: terminal,
            ..Default::default()
        };
        match self
            .engine
            .call(operation, docker.start_exec(&id, Some(options)))?
        {
            StartExecResults::Attached { output, input } => Ok(Attachment {
                engine: self.engine,
                id,
                output,
                input,
            }),
            StartExecResults::Detached => Err("Docker did not attach to it").doing(operation),
        }
    }

    /// Keeps a container that has no agent alive until the result is dropped.
    pub fn hold_lifeline(&self) -> Result<Attachment> {
        self.attach(
            ["flock", LIFELINE, "cat"].map(Into::into).into(),
            Vec::new(),
            false,
        )
    }

    /// Runs a script as root. Returns its status and all that it printed.
    pub fn run_script(
        &self,
        script: &str,
        env: Vec<String>,
        deadline: Duration,
    ) -> Result<(i64, String)> {
        let command = ["/bin/bash", "-c", &format!("exec </dev/null\n{script}")];
        let Attachment {
            engine,
            id,
            output,
            input: _open,
        } = self.attach(command.map(Into::into).into(), env, false)?;
        let chunks = engine.call_within(
            deadline,
            "finish a script in a container",
            output.try_collect::<Vec<_>>(),
        )?;
        Ok((
            exit_status(engine, &id)?,
            chunks.iter().map(ToString::to_string).collect(),
        ))
    }
}

impl Attachment {
    /// Joins the command to this process's stdin, stdout and stderr, and returns its exit status.
    pub fn pass_through(self, terminal: bool) -> Result<i64> {
        let Self {
            engine,
            id,
            mut output,
            mut input,
        } = self;
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = std::io::stdin().read(&mut buffer) {
                if engine
                    .runtime
                    .block_on(input.write_all(&buffer[..count]))
                    .is_err()
                {
                    return;
                }
            }
            let _ = engine.runtime.block_on(input.shutdown());
        });
        if terminal {
            engine.runtime.spawn(follow_window_size(engine, id.clone()));
        }
        while let Some(chunk) = engine.runtime.block_on(output.next()) {
            let written = match chunk.doing("read the command's output")? {
                LogOutput::StdErr { message } => std::io::stderr().write_all(&message),
                other => std::io::stdout()
                    .write_all(other.as_ref())
                    .and_then(|()| std::io::stdout().flush()),
            };
            if written.is_err() {
                return Ok(128 + i64::from(libc::SIGPIPE));
            }
        }
        exit_status(engine, &id)
    }
}

async fn follow_window_size(engine: &'static Engine, id: String) {
    let Ok(mut changes) = signal(SignalKind::window_change()) else {
        return;
    };
    loop {
        if let Some((width, height)) = terminal_size::terminal_size() {
            let size = ResizeExecOptions {
                w: width.0.into(),
                h: height.0.into(),
            };
            let _ = engine.docker.resize_exec(&id, size).await;
        }
        changes.recv().await;
    }
}

fn exit_status(engine: &Engine, id: &str) -> Result<i64> {
    let status = engine.call("get a command's exit status", async {
        loop {
            let state = engine.docker.inspect_exec(id).await?;
            if state.running != Some(true) {
                return Ok::<_, DockerError>(state.exit_code);
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })?;
    status.ok_or_else(|| Error::machine("Docker has no exit status for the command"))
}
