//! The record of all that was done in a lab.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex};

use regex::Regex;

use crate::util::lock;

const SIZE_LIMIT: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<String>>);

impl Transcript {
    pub fn add(&self, entry: &str) {
        let mut text = lock(&self.0);
        if text.len() > SIZE_LIMIT {
            // The end is where a scenario went wrong.
            let half = text.ceil_char_boundary(SIZE_LIMIT / 2);
            text.replace_range(..half, "[... the start is left out ...]\n");
        }
        text.push_str(entry);
        text.push('\n');
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut lock(&self.0))
    }
}

/// Blanks the body of every private key, whole or cut off, on lines of its own or inside JSON.
pub fn without_private_keys(text: &str) -> Cow<'_, str> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let line = r"(?:\s|\\+[nr])*[A-Za-z0-9+/=]+";
        let kind = "[A-Z ]*PRIVATE KEY(?: BLOCK)?";
        let pattern = format!(r"-----BEGIN {kind}-----(?:{line})*|(?:{line})*(?:\s|\\+[nr])*-----END {kind}-----");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    if !text.contains("PRIVATE KEY") {
        return text.into();
    }
    KEY.replace_all(
        text,
        |found: &regex::Captures| if found[0].starts_with("-----BEGIN") { "[PRIVATE KEY]" } else { "" },
    )
}
