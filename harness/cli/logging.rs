//! Shows the harness's `tracing` events, for `-v` and `RUST_LOG`, and prints errors.
//!
//! The other layers only emit events. This file decides which of them are shown, and sends those
//! to stderr by way of the progress display, so that a line never lands in the middle of a spinner.

use std::error::Error as _;
use std::io::{self, Write};

use tracing_subscriber::EnvFilter;

use crate::error::Error;
use crate::progress::note;
use crate::salt::without_private_keys;
use crate::text::printable;

/// Starts to show events, if `RUST_LOG` is set or `verbosity`, the count of `-v`, is above zero.
pub fn start(verbosity: u8) {
    let mut directives = Vec::new();
    let from_environment = std::env::var("RUST_LOG").unwrap_or_default();
    if !from_environment.is_empty() {
        match EnvFilter::builder().parse(&from_environment) {
            Ok(_) => directives.push(from_environment),
            Err(cause) => note(&printable(&format!(
                "warning: RUST_LOG is ignored: {cause}; try RUST_LOG=salt_assay=debug"
            ))),
        }
    }
    if verbosity > 0 {
        // Of two directives for one target the later counts, so the flag overrides the variable.
        let level = if verbosity == 1 { "info" } else { "debug" };
        directives.push(format!("{}={level}", env!("CARGO_CRATE_NAME")));
    }
    if directives.is_empty() {
        return;
    }
    let subscriber = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::builder().parse_lossy(directives.join(",")))
        .with_writer(LogEntry::default)
        .finish();
    // This fails only if the calling program has a subscriber of its own, which then gets the
    // events.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

/// Prints an error on stderr, and logs the causes that its message leaves out.
pub fn print_error(error: &Error) {
    note(&format!("error: {}", printable(&error.to_string())));
    log_causes(error);
}

/// Logs the causes that an error's message leaves out.
pub fn log_causes(error: &Error) {
    for cause in unmentioned_causes(error) {
        tracing::info!("caused by: {cause}");
    }
}

/// The messages in an error's chain of sources, without those that an earlier one has quoted.
fn unmentioned_causes(error: &Error) -> Vec<String> {
    let mut mentioned = error.to_string();
    let mut causes = Vec::new();
    let mut next = error.source();
    while let Some(source) = next {
        let message = source.to_string();
        if !mentioned.contains(&message) {
            mentioned.push_str(&message);
            causes.push(message);
        }
        next = source.source();
    }
    causes
}

/// Collects the text of one event, and prints it whole when it is dropped.
#[derive(Default)]
struct LogEntry(Vec<u8>);

impl LogEntry {
    /// An event may quote Salt or a user's file, so it gets the same care as a report. Its later
    /// lines are indented, so that none of them can pass for an event or a result.
    fn safe_text(&self) -> String {
        let text = String::from_utf8_lossy(&self.0);
        printable(&without_private_keys(text.trim_end())).replace('\n', "\n    ")
    }
}

impl Write for LogEntry {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for LogEntry {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            note(&self.safe_text());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_causes_that_add_something_are_shown() {
        let quoted = Error::machine("connect failed").caused_by(io::Error::other("refused"));
        let error = Error::machine("could not ask: connect failed").caused_by(quoted);
        assert_eq!(unmentioned_causes(&error), ["refused"]);
    }

    #[test]
    fn an_entry_cannot_steer_the_terminal_forge_a_line_or_show_a_key() {
        let key = "-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----";
        let mut entry = LogEntry(format!("got \x1b[2J\r\npass {key}\n").into_bytes());
        let text = entry.safe_text();
        entry.0.clear();
        assert_eq!(text, "got \u{fffd}[2J\u{fffd}\n    pass [PRIVATE KEY]");
    }
}
