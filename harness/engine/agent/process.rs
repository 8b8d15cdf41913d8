//! One command that the agent runs: its input, its output and its end.
//!
//! The agent's replies wait in a queue, and are taken in only while a caller waits for a line or
//! for the end.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::channel::{Channel, RESPONSE_TIMEOUT, no_answer};
use super::protocol::{
    Ending, Event, Request, decode_output, kill_message, start_message, stdin_message,
};
use crate::error::{Error, Result};

const STDIN_CHUNK_SIZE: usize = 1 << 16;

/// A command that has ended, with the output that had not been read yet.
pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// A command that runs in a container. Dropping this leaves it running.
pub struct Process {
    channel: Channel,
    id: u64,
    events: Receiver<Event>,
    /// The agent applies the command's timeout. If it has reported no end by this time, the fault
    /// is with the agent or the engine.
    give_up_at: Option<Instant>,
    pub pid: u32,
    /// This is a deque so that taking a line from its front does not move the rest.
    stdout: VecDeque<u8>,
    stderr: Vec<u8>,
    /// How many bytes have been taken from `stdout` as lines.
    bytes_read: u64,
    /// Whether the agent has stopped it at its deadline, and waits for the word to kill it.
    is_held: bool,
    ending: Option<Ending>,
}

impl Process {
    pub(super) fn start(channel: Channel, request: &Request) -> Result<Self> {
        let (id, events) = channel.register()?;
        channel.send(start_message(id, request))?;
        let give_up_at = request
            .timeout
            .map(|timeout| Instant::now() + timeout + RESPONSE_TIMEOUT);
        let mut process = Self {
            channel,
            id,
            events,
            give_up_at,
            pid: 0,
            stdout: VecDeque::new(),
            stderr: Vec::new(),
            bytes_read: 0,
            is_held: false,
            ending: None,
        };
        // The first reply is either the process id or a refusal.
        if !process.receive(Instant::now() + RESPONSE_TIMEOUT)? {
            return Err(no_answer());
        }
        // The script and its environment may hold keys and passwords, so they are not logged.
        tracing::trace!(pid = process.pid, user = request.user, "a command started");
        Ok(process)
    }

    /// How many bytes of stdout have come so far.
    pub fn received(&self) -> u64 {
        self.bytes_read + self.stdout.len() as u64
    }

    /// Passes input to the command's stdin.
    pub fn write(&self, input: &[u8]) -> Result<()> {
        for chunk in input.chunks(STDIN_CHUNK_SIZE) {
            self.channel.send(stdin_message(self.id, chunk))?;
        }
        Ok(())
    }

    /// Closes stdin and waits for the end.
    pub fn finish(self) -> Result<Finished> {
        self.finish_after(|_| ())
    }

    /// The same, but calls `look` with the process id of a command that is held at its deadline.
    pub fn finish_after(mut self, mut look: impl FnMut(u32)) -> Result<Finished> {
        self.channel.send(stdin_message(self.id, b""))?;
        loop {
            if std::mem::take(&mut self.is_held) {
                look(self.pid);
                self.channel.send(kill_message(self.id))?;
            }
            if let Some(ending) = self.ending {
                return Ok(Finished {
                    ending,
                    stdout: std::mem::take(&mut self.stdout).into(),
                    stderr: std::mem::take(&mut self.stderr),
                });
            }
            self.receive(Instant::now() + RESPONSE_TIMEOUT)?;
        }
    }

    /// How the command ended, or `None` if it still runs after this time.
    pub fn ended_within(&mut self, time: Duration) -> Result<Option<Ending>> {
        let deadline = Instant::now() + time;
        while self.ending.is_none() {
            if !self.receive(deadline)? {
                break;
            }
        }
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
            if self.ending.is_some() || !self.receive(deadline)? {
                return Ok(None);
            }
        }
    }

    /// Takes in one reply, and says whether one came before the deadline.
    fn receive(&mut self, deadline: Instant) -> Result<bool> {
        let time_left = deadline.saturating_duration_since(Instant::now());
        let event = match self.events.recv_timeout(time_left) {
            Ok(event) => event,
            Err(RecvTimeoutError::Disconnected) => return Err(self.channel.closed_error()),
            Err(RecvTimeoutError::Timeout) if self.is_overdue() => return Err(no_answer()),
            Err(RecvTimeoutError::Timeout) => return Ok(false),
        };
        match event {
            Event::Pid(pid) => self.pid = pid,
            Event::Stdout(data) => self.stdout.extend(decode_output(&data)),
            Event::Stderr(data) => self.stderr.extend(decode_output(&data)),
            Event::Held(leader) => {
                tracing::trace!(leader, "a command is out of time");
                self.is_held = true;
            }
            Event::End(ending) => {
                tracing::trace!(pid = self.pid, ?ending, "a command ended");
                self.ending = Some(ending);
            }
            Event::Refused(why) => {
                return Err(Error::machine(format!("could not start a command: {why}")));
            }
        }
        Ok(true)
    }

    fn is_overdue(&self) -> bool {
        self.give_up_at.is_some_and(|time| Instant::now() > time)
    }
}

/// Writes to the command's stdin.
impl io::Write for &Process {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        Process::write(self, input).map_err(io::Error::other)?;
        Ok(input.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.channel.unregister(self.id);
    }
}
