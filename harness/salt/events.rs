//! The tags that pass on a daemon's event bus, read straight from its socket.

use std::time::{Duration, Instant};

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use regex::Regex;

use super::Machine;
use crate::engine::{Process, Request};
use crate::error::{Error, Result};
use crate::util::quote;

const TAP: &str = include_str!("../../containers/tap.py");
const TRAFFIC_LIMIT: u64 = 256 << 20;

pub struct Bus {
    tap: Process,
    unread: Vec<u8>,
    attached: bool,
    /// How often the connection was lost, and events could pass unseen.
    pub gaps: usize,
    pub tags: Vec<String>,
}

impl Bus {
    /// Starts before the daemon does, and attaches as soon as the bus exists.
    pub fn listen(machine: &Machine, address: &str) -> Result<Self> {
        let script = format!("exec /run/lab-runtime -IS - {} <<'END'\n{TAP}\nEND", quote(address));
        let tap = machine.agent.spawn(&Request { timeout: None, limit: TRAFFIC_LIMIT, ..Request::new(script) })?;
        Ok(Self { tap, unread: Vec::new(), attached: false, gaps: 0, tags: Vec::new() })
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
                "*detached" => (self.attached, self.gaps, self.unread) = (false, self.gaps + 1, Vec::new()),
                data => self.unread.extend(BASE64.decode(data).unwrap_or_default()),
            }
            // An event storm must not hold up the caller's deadline.
            if started.elapsed() > Duration::from_secs(1) {
                break;
            }
        }
        if self.tap.ended_within(Duration::ZERO)?.is_some() || self.tap.received() >= TRAFFIC_LIMIT {
            return Err(Error::machine("the listener on the event bus was killed or flooded, so events may be lost"));
        }
        let mut rest = self.unread.as_slice();
        while let Some((tag, after)) = next_frame(rest) {
            self.tags.extend(tag);
            rest = after;
        }
        self.unread = rest.to_vec();
        Ok(self.attached)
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

/// Compiles a glob as Salt reads one: `*` also crosses `/`, and `[...]` is a set of characters.
pub fn glob(pattern: &str) -> Result<Regex> {
    let (mut regex, mut rest) = (String::from("(?s)^"), pattern);
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        let negated = rest.starts_with('!');
        let set_end = rest.char_indices().skip(1 + usize::from(negated)).find(|&(_, c)| c == ']');
        match (next, set_end) {
            ('*', _) => regex += ".*",
            ('?', _) => regex += ".",
            ('[', Some((end, _))) => {
                let members = regex::escape(&rest[usize::from(negated)..end]).replace(r"\-", "-");
                regex += &format!("[{}{members}]", if negated { "^" } else { "" });
                rest = &rest[end + 1..];
            }
            _ => regex += &regex::escape(next.encode_utf8(&mut [0; 4])),
        }
    }
    Regex::new(&(regex + "$")).map_err(|_| Error::caller(format!("`{pattern}` is not a valid glob; check its [...]")))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("salt/job/*/ret/web", "salt/job/2026/ret/web", true)]
    #[case("salt/job/*/ret/web", "salt/job/2026/ret/web2", false)]
    #[case("salt/*", "salt/job/2026/new", true)]
    #[case("web[1-3].?", "web2.a", true)]
    #[case("web[!1-3]", "web2", false)]
    #[case("a[*]b[", "a*b[", true)]
    #[case("a.b", "axb", false)]
    fn globs_match_as_in_salt(#[case] pattern: &str, #[case] tag: &str, #[case] matches: bool) {
        assert_eq!(glob(pattern).unwrap().is_match(tag), matches);
    }

    #[rstest]
    fn reads_a_frame_whose_data_is_not_text(#[values(&b""[..], b"\0\0\0\x14")] length: &[u8]) {
        let bytes = [length, b"\x82\xa4head\x80\xa4body\xc4\x06a/b\n\n\xff", b"next"].concat();
        assert_eq!(next_frame(&bytes), Some((Some("a/b".to_owned()), &b"next"[..])));
        assert_eq!(next_frame(&bytes[..bytes.len() - 5]), None);
    }
}
