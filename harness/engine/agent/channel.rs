//! The connection to one agent, which all the commands in its container share.
//!
//! Two tasks on the engine's runtime serve it. One writes messages to the agent's stdin. The other
//! reads its stdout, and hands each reply to whoever waits for that command.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use futures_util::StreamExt;
use testcontainers::bollard::container::LogOutput;
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc as queue;

use super::protocol::{Event, Reply};
use crate::engine::attach::{Attachment, InputStream, OutputStream};
use crate::engine::connection::Engine;
use crate::engine::liveness::ENGINE_STOPPED;
use crate::error::{Error, Result};
use crate::threads::lock;

/// How long the agent may take over something that it should do at once.
pub(super) const RESPONSE_TIMEOUT: Duration = Duration::from_secs(30);
/// The queue is short, so that a large stdin is produced no faster than the container takes it.
const QUEUE_LENGTH: usize = 4;

#[derive(Clone)]
pub(super) struct Channel {
    engine: &'static Engine,
    outgoing: queue::Sender<Vec<u8>>,
    commands: Arc<Mutex<Commands>>,
}

/// The commands that someone waits for.
#[derive(Default)]
struct Commands {
    last_id: u64,
    listeners: HashMap<u64, mpsc::Sender<Event>>,
    /// Once the agent is gone, whatever is known about the reason. It may be empty.
    closed_because: Option<String>,
}

impl Channel {
    /// Takes over the stdin and stdout of an agent that has just been started.
    pub fn open(engine: &'static Engine, attachment: Attachment) -> Self {
        let Attachment { output, input, .. } = attachment;
        let (outgoing, queued) = queue::channel(QUEUE_LENGTH);
        let commands = Arc::<Mutex<Commands>>::default();
        engine.runtime.spawn(write_messages(queued, input));
        engine
            .runtime
            .spawn(read_until_closed(engine, output, commands.clone()));
        Self {
            engine,
            outgoing,
            commands,
        }
    }

    /// Gives a new command its id, and a receiver for what happens to it.
    pub fn register(&self) -> Result<(u64, mpsc::Receiver<Event>)> {
        let mut commands = lock(&self.commands);
        if let Some(reason) = &commands.closed_because {
            return Err(closed(reason));
        }
        commands.last_id += 1;
        let id = commands.last_id;
        let (listener, events) = mpsc::channel();
        commands.listeners.insert(id, listener);
        Ok((id, events))
    }

    /// From now on, replies about this command are dropped.
    pub fn unregister(&self, id: u64) {
        lock(&self.commands).listeners.remove(&id);
    }

    pub fn send(&self, message: String) -> Result<()> {
        let mut line = message.into_bytes();
        line.push(b'\n');
        let sending = async {
            let queued = self.outgoing.send(line);
            tokio::time::timeout(RESPONSE_TIMEOUT, queued).await
        };
        match self.engine.runtime.block_on(sending) {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_closed)) => Err(self.closed_error()),
            Err(_elapsed) => Err(no_answer()),
        }
    }

    /// The error for a connection that has ended.
    pub fn closed_error(&self) -> Error {
        let commands = lock(&self.commands);
        closed(commands.closed_because.as_deref().unwrap_or_default())
    }
}

fn closed(reason: &str) -> Error {
    let message = format!("the container ended, or the connection to it broke\n{reason}");
    Error::machine(message.trim_end())
}

/// The error for a connection that is open, but on which nothing comes.
pub(super) fn no_answer() -> Error {
    Error::machine("the container stopped answering; is the Docker engine still running?")
}

/// Once every sender is dropped, this closes the agent's stdin, which makes the agent exit.
async fn write_messages(mut queued: queue::Receiver<Vec<u8>>, mut input: InputStream) {
    while let Some(line) = queued.recv().await {
        if input.write_all(&line).await.is_err() {
            break;
        }
    }
    let _ = input.shutdown().await;
}

async fn read_until_closed(engine: &Engine, output: OutputStream, commands: Arc<Mutex<Commands>>) {
    let reading = read_replies(output, &commands);
    let stderr = engine.liveness.unless_stopped(reading).await;
    let mut commands = lock(&commands);
    commands.closed_because = Some(stderr.unwrap_or_else(|| ENGINE_STOPPED.to_owned()));
    // Dropping the senders wakes everyone who waits for a reply.
    commands.listeners.clear();
}

/// Delivers replies until the agent ends, and returns what it wrote to stderr.
async fn read_replies(mut output: OutputStream, commands: &Mutex<Commands>) -> String {
    let mut line = Vec::new();
    let mut stderr = String::new();
    while let Some(Ok(chunk)) = output.next().await {
        let LogOutput::StdOut { message } = chunk else {
            stderr.push_str(&chunk.to_string());
            continue;
        };
        for piece in message.split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                deliver(&std::mem::take(&mut line), commands);
            }
        }
    }
    stderr
}

fn deliver(line: &[u8], commands: &Mutex<Commands>) {
    let Ok(Reply { id, event }) = serde_json::from_slice(line) else {
        return;
    };
    if let Some(listener) = lock(commands).listeners.get(&id) {
        let _ = listener.send(event);
    }
}
