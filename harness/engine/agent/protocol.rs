//! The messages between the harness and the agent.
//!
//! Each is one line of JSON that has the id of the command that it is about, so that many commands
//! can share one connection. Input and output travel as Base64.

use std::collections::BTreeMap;
use std::time::Duration;

use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use serde::Deserialize;
use serde_json::json;

/// How many bytes of stdout, and of stderr, are kept unless a request says otherwise.
pub const OUTPUT_LIMIT: u64 = 8 << 20;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// A command for the agent to run.
pub struct Request {
    /// Bash code.
    pub script: String,
    pub user: String,
    /// Variables to add to the agent's own environment.
    pub env: BTreeMap<String, String>,
    /// After this time, the command's process group is killed.
    pub timeout: Option<Duration>,
    /// Whether the group is only stopped at that time, so that it can be looked at before it is
    /// killed. The command must then be waited for with `Process::finish_after`.
    pub hold: bool,
    /// How many bytes of stdout, and of stderr, are kept.
    pub limit: u64,
}

impl Request {
    /// A command that runs as root, for at most a minute.
    pub fn new(script: impl Into<String>) -> Self {
        Self {
            script: script.into(),
            user: "root".into(),
            env: BTreeMap::new(),
            timeout: Some(DEFAULT_TIMEOUT),
            hold: false,
            limit: OUTPUT_LIMIT,
        }
    }
}

/// The message that starts a command.
pub(super) fn start_message(id: u64, request: &Request) -> String {
    let message = json!({
        "id": id,
        "script": request.script,
        "user": request.user,
        "env": request.env,
        "timeout": request.timeout.map(|timeout| timeout.as_secs_f64()),
        "hold": request.hold,
        "limit": request.limit,
    });
    message.to_string()
}

/// The message that passes input to a command. An empty chunk closes its stdin.
pub(super) fn stdin_message(id: u64, chunk: &[u8]) -> String {
    // Base64 needs no escaping, and a JSON serializer would be slow to find that out.
    format!(r#"{{"id": {id}, "stdin": "{}"}}"#, BASE64.encode(chunk))
}

/// The message that answers an [`Event::Held`].
pub(super) fn kill_message(id: u64) -> String {
    json!({"id": id, "kill": true}).to_string()
}

/// The bytes in an [`Event::Stdout`] or an [`Event::Stderr`].
pub(super) fn decode_output(data: &str) -> Vec<u8> {
    BASE64.decode(data).unwrap_or_default()
}

/// A message from the agent.
#[derive(Deserialize)]
pub(super) struct Reply {
    pub id: u64,
    #[serde(flatten)]
    pub event: Event,
}

/// What happened to a command.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    /// It has started, with this process id.
    Pid(u32),
    Stdout(String),
    Stderr(String),
    /// It is out of time, and the group with this leader has been stopped.
    Held(u32),
    End(Ending),
    /// It could not be started, for this reason.
    Refused(String),
}

/// How a command ended.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Ending {
    /// The exit status, or the negated number of the signal that killed it.
    pub status: i32,
    pub timed_out: bool,
    /// Whether output past the limit was dropped.
    pub cut: bool,
}

impl Ending {
    /// The status as a shell shows it, which for a signal is 128 plus its number.
    pub fn shell_status(self) -> i32 {
        if self.status < 0 {
            128 - self.status
        } else {
            self.status
        }
    }
}
