//! The events that pass on a daemon's event bus, read straight from its socket.

use std::time::{Duration, Instant};

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use serde_json::Value as Json;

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
    pub events: Vec<Event>,
}

#[derive(Debug, PartialEq)]
pub struct Event {
    pub tag: String,
    /// This stays msgpack until it is asked for, which few events ever are.
    data: Vec<u8>,
}

impl Event {
    pub fn data_as_json(&self) -> Result<String> {
        let data = rmpv::decode::read_value(&mut self.data.as_slice()).map_err(|cause| {
            let tag = &self.tag;
            Error::machine(format!("the data of the event {tag} cannot be read")).caused_by(cause)
        })?;
        Ok(to_json(&data).to_string())
    }
}

/// Older releases send text as bytes. Bytes that are not text become a list of numbers, and a value
/// of one of Salt's own types, such as a date, becomes null.
fn to_json(value: &rmpv::Value) -> Json {
    use rmpv::Value;
    match value {
        Value::Nil | Value::Ext(..) => Json::Null,
        Value::Boolean(truth) => Json::from(*truth),
        Value::Integer(number) => number
            .as_i64()
            .map_or_else(|| number.as_u64().into(), Json::from),
        Value::F32(_) | Value::F64(_) => value.as_f64().into(),
        Value::String(_) | Value::Binary(_) => {
            let bytes = value.as_slice().unwrap_or_default();
            str::from_utf8(bytes).map_or_else(|_| bytes.into(), Json::from)
        }
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::Map(entries) => {
            let name = |key| match to_json(key) {
                Json::String(text) => text,
                other => other.to_string(),
            };
            let entries = entries.iter();
            entries.map(|(key, it)| (name(key), to_json(it))).collect()
        }
    }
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
            events: Vec::new(),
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
        while let Some((event, after)) = next_frame(rest) {
            self.events.push(
                event.ok_or_else(|| {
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
fn next_frame(bytes: &[u8]) -> Option<(Option<Event>, &[u8])> {
    let is_map = bytes.first()? & 0xF0 == 0x80;
    let mut rest = if is_map { bytes } else { bytes.get(4..)? };
    let frame = rmpv::decode::read_value(&mut rest).ok()?;
    let event = frame["body"].as_slice().and_then(|body| {
        let end = body.windows(2).position(|pair| pair == b"\n\n")?;
        Some(Event {
            tag: String::from_utf8_lossy(&body[..end]).into_owned(),
            data: body[end + 2..].to_vec(),
        })
    });
    Some((event, rest))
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
        let event = Event {
            tag: "a/b".to_owned(),
            data: vec![0xff],
        };
        assert_eq!(next_frame(&bytes), Some((Some(event), &b"next"[..])));
        assert_eq!(next_frame(&bytes[..bytes.len() - 5]), None);
    }

    #[test]
    fn data_keeps_its_values_as_json() {
        let event = Event {
            tag: String::new(),
            data: [
                &b"\x84\xa1a\xc4\x02hi\xa1b\xc4\x01\xff"[..],
                b"\x07\x92\xc3\xc0\xa1n\xcf\xff\xff\xff\xff\xff\xff\xff\xff",
            ]
            .concat(),
        };
        assert_eq!(
            event.data_as_json().unwrap(),
            r#"{"a":"hi","b":[255],"7":[true,null],"n":18446744073709551615}"#
        );
    }
}
