//! The client of `containers/agent.py`, through which every command in a container runs.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Display;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::json;
use testcontainers::bollard::container::LogOutput;
use tokio::io::AsyncWriteExt;
use tokio::runtime::Handle;
use tokio::sync::mpsc::{Sender, channel};

use super::attach::Chunks;
use super::pulse::STOPPED;
use super::{Attachment, Container};
use crate::error::{Error, Result};
use crate::threads::lock;

const PROGRAM: &str = include_str!("../../containers/agent.py");
/// How much of stdout, and of stderr, is kept.
pub const OUTPUT_LIMIT: u64 = 8 << 20;
/// How long past a command's own deadline the agent may stay silent.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Request {
    pub script: String,
    pub user: String,
    pub env: BTreeMap<String, String>,
    pub timeout: Option<Duration>,
    pub limit: u64,
}

impl Request {
    pub fn new(script: impl Into<String>) -> Self {
        let timeout = Some(Duration::from_secs(60));
        Self {
            script: script.into(),
            user: "root".into(),
            env: BTreeMap::new(),
            timeout,
            limit: OUTPUT_LIMIT,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Ending {
    /// Negative for death by that signal.
    pub status: i32,
    pub timed_out: bool,
    /// Output past the limit was dropped.
    pub cut: bool,
}

impl Ending {
    pub fn shell_status(self) -> i32 {
        if self.status < 0 {
            128 - self.status
        } else {
            self.status
        }
    }
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

#[derive(Deserialize)]
struct Envelope {
    id: u64,
    #[serde(flatten)]
    message: Message,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Pid(u32),
    Stdout(String),
    Stderr(String),
    End(Ending),
    Refused(String),
}

/// Who waits for which command. It becomes the agent's last words when the agent is gone.
type Listeners = Arc<Mutex<Result<HashMap<u64, mpsc::Sender<Message>>, String>>>;

#[derive(Clone)]
pub struct Agent {
    runtime: Handle,
    requests: Sender<Vec<u8>>,
    listeners: Listeners,
}

impl Agent {
    pub fn start(container: &Container) -> Result<Self> {
        // Neither `pkill python3` nor a search of command lines in a step may find the agent.
        let launch = r#"printf %s "$AGENT" >/run/lab-agent; unset AGENT
            ln -sf /usr/bin/python3 /run/lab-runtime; exec /run/lab-runtime -IS /run/lab-agent"#;
        let command = ["/bin/sh", "-c", launch].map(Into::into).into();
        let env = vec![format!("AGENT={PROGRAM}"), "LANG=C.UTF-8".into()];
        let Attachment {
            output, mut input, ..
        } = container.attach(command, env, false)?;

        // It is short, so that a large stdin is made no faster than the container takes it.
        let (requests, mut outbox) = channel::<Vec<u8>>(4);
        container.engine.runtime.spawn(async move {
            while let Some(line) = outbox.recv().await {
                if input.write_all(&line).await.is_err() {
                    break;
                }
            }
            let _ = input.shutdown().await;
        });

        let listeners: Listeners = Arc::new(Mutex::new(Ok(HashMap::new())));
        let agent = Self {
            runtime: container.engine.runtime.handle().clone(),
            requests,
            listeners: listeners.clone(),
        };
        let pulse = container.engine.pulse.clone();
        container.engine.runtime.spawn(async move {
            let complaints = pulse.while_it_beats(deliver_all(output, &listeners)).await;
            *lock(&listeners) = Err(complaints.unwrap_or_else(|| STOPPED.to_owned()));
        });
        Ok(agent)
    }

    pub fn spawn(&self, request: &Request) -> Result<Process> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let (listener, messages) = mpsc::channel();
        let registered = lock(&self.listeners)
            .as_mut()
            .map(|listeners| listeners.insert(id, listener))
            .is_ok();
        if !registered {
            return Err(self.gone());
        }
        let Request {
            script,
            user,
            env,
            timeout,
            limit,
        } = request;
        let seconds = timeout.map(|timeout| timeout.as_secs_f64());
        self.send(json!({"id": id, "script": script, "user": user, "env": env, "timeout": seconds, "limit": limit}))?;
        let mut process = Process {
            agent: self.clone(),
            id,
            messages,
            overdue: timeout.map(|timeout| Instant::now() + timeout + PATIENCE),
            pid: 0,
            stdout: VecDeque::new(),
            stderr: Vec::new(),
            bytes_read: 0,
            ending: None,
        };
        if !process.receive(PATIENCE)? {
            return Err(silent());
        }
        Ok(process)
    }

    pub fn run(&self, request: &Request, stdin: &[u8]) -> Result<Finished> {
        let process = self.spawn(request)?;
        process.write(stdin)?;
        process.finish()
    }

    fn send(&self, message: impl Display) -> Result<()> {
        let line = format!("{message}\n").into_bytes();
        match self
            .runtime
            .block_on(async { tokio::time::timeout(PATIENCE, self.requests.send(line)).await })
        {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) => Err(self.gone()),
            Err(_) => Err(silent()),
        }
    }

    fn gone(&self) -> Error {
        let last_words = lock(&self.listeners)
            .as_ref()
            .err()
            .cloned()
            .unwrap_or_default();
        Error::machine(
            format!("the container ended, or the connection to it broke\n{last_words}").trim_end(),
        )
    }
}

/// Returns what the agent wrote to stderr.
async fn deliver_all(mut output: Chunks, listeners: &Listeners) -> String {
    let (mut line, mut complaints) = (Vec::new(), String::new());
    while let Some(Ok(chunk)) = output.next().await {
        let LogOutput::StdOut { message } = chunk else {
            complaints.push_str(&chunk.to_string());
            continue;
        };
        for piece in message.split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                deliver(listeners, &std::mem::take(&mut line));
            }
        }
    }
    complaints
}

fn deliver(listeners: &Listeners, line: &[u8]) {
    let Ok(Envelope { id, message }) = serde_json::from_slice(line) else {
        return;
    };
    if let Some(listener) = lock(listeners)
        .as_ref()
        .ok()
        .and_then(|listeners| listeners.get(&id))
    {
        let _ = listener.send(message);
    }
}

fn silent() -> Error {
    Error::machine("the container stopped answering; is the Docker engine still running?")
}

/// A command that runs in a container. Dropping this leaves it running.
pub struct Process {
    agent: Agent,
    id: u64,
    messages: mpsc::Receiver<Message>,
    overdue: Option<Instant>,
    pub pid: u32,
    /// Lines are taken from its front, which must not move all that is behind them.
    stdout: VecDeque<u8>,
    stderr: Vec<u8>,
    bytes_read: u64,
    ending: Option<Ending>,
}

impl Process {
    /// How many bytes of stdout have come so far.
    pub fn received(&self) -> u64 {
        self.bytes_read + self.stdout.len() as u64
    }

    pub fn write(&self, input: &[u8]) -> Result<()> {
        input
            .chunks(1 << 16)
            .try_for_each(|chunk| self.send_stdin(chunk))
    }

    /// An empty chunk closes stdin. Base64 needs no escaping, which would be slow.
    fn send_stdin(&self, chunk: &[u8]) -> Result<()> {
        self.agent.send(format_args!(
            r#"{{"id": {}, "stdin": "{}"}}"#,
            self.id,
            BASE64.encode(chunk)
        ))
    }

    /// Closes stdin and waits for the end.
    pub fn finish(mut self) -> Result<Finished> {
        self.send_stdin(b"")?;
        loop {
            if let Some(ending) = self.ended_within(PATIENCE)? {
                let (stdout, stderr) = (
                    std::mem::take(&mut self.stdout).into(),
                    std::mem::take(&mut self.stderr),
                );
                return Ok(Finished {
                    ending,
                    stdout,
                    stderr,
                });
            }
        }
    }

    pub fn ended_within(&mut self, time: Duration) -> Result<Option<Ending>> {
        let deadline = Instant::now() + time;
        while self.ending.is_none()
            && self.receive(deadline.saturating_duration_since(Instant::now()))?
        {}
        Ok(self.ending)
    }

    /// The next line of stdout, or `None` if the command ends or the time runs out first.
    pub fn read_line(&mut self, time: Duration) -> Result<Option<String>> {
        let deadline = Instant::now() + time;
        loop {
            if let Some(end) = self.stdout.iter().position(|&byte| byte == b'\n') {
                let line: Vec<_> = self.stdout.drain(..=end).collect();
                self.bytes_read += line.len() as u64;
                return Ok(Some(String::from_utf8_lossy(&line[..end]).into_owned()));
            }
            if self.ending.is_some()
                || !self.receive(deadline.saturating_duration_since(Instant::now()))?
            {
                return Ok(None);
            }
        }
    }

    /// Takes in one message, and says whether one came in time.
    fn receive(&mut self, time: Duration) -> Result<bool> {
        let decode = |data: String| BASE64.decode(data).unwrap_or_default();
        match self.messages.recv_timeout(time) {
            Ok(Message::Pid(pid)) => self.pid = pid,
            Ok(Message::Stdout(data)) => self.stdout.extend(decode(data)),
            Ok(Message::Stderr(data)) => self.stderr.extend(decode(data)),
            Ok(Message::End(ending)) => self.ending = Some(ending),
            Ok(Message::Refused(why)) => {
                return Err(Error::machine(format!("could not start a command: {why}")));
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(self.agent.gone()),
            Err(_) if self.overdue.is_some_and(|overdue| Instant::now() > overdue) => {
                return Err(silent());
            }
            Err(mpsc::RecvTimeoutError::Timeout) => return Ok(false),
        }
        Ok(true)
    }
}

impl io::Write for &Process {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        Process::write(self, input)
            .map(|()| input.len())
            .map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(listeners) = lock(&self.agent.listeners).as_mut() {
            listeners.remove(&self.id);
        }
    }
}
