//! The tags that pass on a daemon's event bus, read straight from its socket.

use std::time::{Duration, Instant};

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};

use super::Machine;
use crate::engine::{Process, Request};
use crate::error::{Error, Result};
use crate::shell::Script;
use crate::wait::poll;

/// Runs the listener on the bus at `$1`. Its code is on descriptor 3, which leaves stdin free.
const TAP: &str = concat!(
    "exec /run/lab-runtime -IS /dev/fd/3 \"$1\" 3<<'END'\n",
    include_str!("../../containers/tap.py"),
    "\nEND",
);
const TRAFFIC_LIMIT: u64 = 256 << 20;
const FLUSH_DEADLINE: Duration = Duration::from_secs(60);

pub struct Bus {
    tap: Process,
    unread: Vec<u8>,
    attached: bool,
    is_flushing: bool,
    /// How often the connection was lost, and events could pass unseen.
    pub gaps: usize,
    pub tags: Vec<String>,
}

impl Bus {
    /// Starts before the daemon does, and attaches as soon as the bus exists.
    pub fn listen(machine: &Machine, address: &str) -> Result<Self> {
        let script = Script::with_args(TAP, [address]);
        let tap = machine.agent.spawn(&Request {
            timeout: None,
            limit: TRAFFIC_LIMIT,
            ..Request::new(script)
        })?;
        Ok(Self {
            tap,
            unread: Vec::new(),
            attached: false,
            is_flushing: false,
            gaps: 0,
            tags: Vec::new(),
        })
    }

    pub fn listener_pid(&self) -> u32 {
        self.tap.pid
    }

    /// Takes in what has arrived, and says whether the listener is attached.
    pub fn catch_up(&mut self) -> Result<bool> {
        let started = Instant::now();
        while let Some(line) = self.tap.read_line(Duration::ZERO)? {
            match line.as_str() {
                "*attached" => self.attached = true,
                "*flushed" => self.is_flushing = false,
                "*detached" => {
                    self.read_frames()?;
                    (self.attached, self.gaps, self.unread) = (false, self.gaps + 1, Vec::new());
                }
                data => self.unread.extend(BASE64.decode(data).unwrap_or_default()),
            }
            // An event storm must not hold up the caller's deadline.
            if started.elapsed() > Duration::from_secs(1) {
                break;
            }
        }
        if self.tap.ended_within(Duration::ZERO)?.is_some() || self.tap.received() >= TRAFFIC_LIMIT
        {
            return Err(Error::machine(
                "the listener on the event bus was killed or flooded, so events may be lost",
            ));
        }
        self.read_frames().map(|()| self.attached)
    }

    /// Takes in every event that the bus has sent until now, so that one which is not among them
    /// was not sent.
    pub fn flush(&mut self) -> Result<()> {
        let has_flushed = poll(FLUSH_DEADLINE, || {
            if !self.is_flushing {
                self.is_flushing = true;
                self.tap.write(b"\n")?;
            }
            poll(Duration::from_secs(1), || {
                Ok(self.catch_up().map(|_| !self.is_flushing)?.then_some(()))
            })?;
            // The daemon may have been halfway through a frame.
            Ok((!self.is_flushing && self.unread.is_empty()).then_some(()))
        })?;
        has_flushed.ok_or_else(|| {
            Error::machine("the event bus could not be read to its end, so events may be lost")
        })
    }

    fn read_frames(&mut self) -> Result<()> {
        let mut rest = self.unread.as_slice();
        while let Some((tag, after)) = next_frame(rest) {
            self.tags.push(
                tag.ok_or_else(|| {
                    Error::machine("the event bus sent an event in an unknown form")
                })?,
            );
            rest = after;
        }
        self.unread = rest.to_vec();
        Ok(())
    }
}

/// A frame is a msgpack map whose `body` is `TAG\n\nDATA`. Some releases put its length before it.
fn next_frame(bytes: &[u8]) -> Option<(Option<String>, &[u8])> {
    let is_map = bytes.first()? & 0xF0 == 0x80;
    let mut rest = if is_map { bytes } else { bytes.get(4..)? };
    let frame = rmpv::decode::read_value(&mut rest).ok()?;
    let tag = frame["body"].as_slice().and_then(|body| {
        let end = body.windows(2).position(|pair| pair == b"\n\n")?;
        Some(String::from_utf8_lossy(&body[..end]).into_owned())
    });
    Some((tag, rest))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn reads_a_frame_whose_data_is_not_text(#[values(&b""[..], b"\0\0\0\x14")] length: &[u8]) {
        let bytes = [
            length,
            b"\x82\xa4head\x80\xa4body\xc4\x06a/b\n\n\xff",
            b"next",
        ]
        .concat();
        assert_eq!(
            next_frame(&bytes),
            Some((Some("a/b".to_owned()), &b"next"[..]))
        );
        assert_eq!(next_frame(&bytes[..bytes.len() - 5]), None);
    }
}
