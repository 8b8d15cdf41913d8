//! The error for a build or an install that failed.
//!
//! apt and pip print hundreds of lines. The user needs only the last few, and what to do next.

use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, is_full_disk};
use crate::text::last_lines;

const LINES_TO_SHOW: usize = 12;
/// The user name and the password in the address of a mirror or an index.
static CREDENTIALS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"://[^/\s]*@").expect("the pattern is valid"));

pub const DOWNLOAD_ADVICE: &str = "If a download failed, check the network and your proxy, CA and \
    index settings (https_proxy, SSL_CERT_FILE, PIP_INDEX_URL), then run again.";

/// `operation` completes the words "could not", and `output` is what the script printed.
pub fn script_failure(operation: &str, output: &str, advice: &str) -> Error {
    let output = &*CREDENTIALS.replace_all(output, "://");
    // A full disk explains whatever else went wrong, and has advice of its own.
    if let Some(line) = output.lines().find(|line| is_full_disk(line)) {
        return Error::machine(format!("could not {operation}: {}", line.trim()));
    }
    let ending = last_lines(output, LINES_TO_SHOW);
    Error::machine(format!("could not {operation}:\n{ending}\n{advice}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_shows_no_credentials() {
        let error = script_failure("fetch", "404 for https://ann:p@ss@a.test/simple/a@1", "");
        assert!(
            error
                .to_string()
                .contains("404 for https://a.test/simple/a@1")
        );
    }
}
