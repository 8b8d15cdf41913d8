//! The error for a build or an install that failed.
//!
//! apt and pip print hundreds of lines. The user needs only the last few, and what to do next.

use crate::error::{Error, is_full_disk};
use crate::text::last_lines;

const LINES_TO_SHOW: usize = 12;

pub const DOWNLOAD_ADVICE: &str = "If a download failed, check the network and your proxy, CA and \
    index settings (https_proxy, SSL_CERT_FILE, PIP_INDEX_URL), then run again.";

/// `operation` completes the words "could not", and `output` is what the script printed.
pub fn script_failure(operation: &str, output: &str, advice: &str) -> Error {
    // A full disk explains whatever else went wrong, and has advice of its own.
    if let Some(line) = output.lines().find(|line| is_full_disk(line)) {
        return Error::machine(format!("could not {operation}: {}", line.trim()));
    }
    let ending = last_lines(output, LINES_TO_SHOW);
    Error::machine(format!("could not {operation}:\n{ending}\n{advice}"))
}
