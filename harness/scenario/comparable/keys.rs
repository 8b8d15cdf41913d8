//! Redacts cryptographic keys in PEM form.
//!
//! A key that was generated during the run differs every time, so it becomes a plain mark. A key
//! that the scenario itself put on a node must arrive unchanged, so it still has to be compared. No
//! line of a private key may be stored, though, so such a key is replaced by its fingerprint.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::patterns::regex;
use crate::fingerprint::fingerprint;
use crate::salt::replace_private_keys;

/// Matches a whole key, which has one word of Base64 on each line after any headers. The first
/// group is the kind of key.
static WHOLE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    let kind = "[A-Z ]*(?:PRIVATE|PUBLIC) KEY(?: BLOCK)?";
    // A key's lines may be quoted, escaped, indented or part of a diff.
    let line_break = r#"[ ']*(?:\r?\n|\\+[nr])(?:[\s']|\\+[nr])*[-+]?"#;
    let headers = format!(r"(?:{line_break}(?:Proc-Type|DEK-Info|Version): [^\n\\]*)*");
    let data = format!("(?:{line_break}[A-Za-z0-9+/=]+)+");
    regex(&format!(
        "-----BEGIN ({kind})-----{headers}{data}{line_break}-----END {kind}-----"
    ))
});

/// Matches a word that is long enough to be a line of a key.
static BASE64_WORD: LazyLock<Regex> = LazyLock::new(|| regex("[A-Za-z0-9+/=]{8,}"));

/// The lines of the keys that a scenario has put on its nodes.
pub struct OwnKeys(HashSet<String>);

impl OwnKeys {
    /// Collects the lines of any keys in the scenario's own texts.
    pub fn in_texts<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut lines = HashSet::new();
        for text in texts {
            let text = String::from_utf8_lossy(text);
            if text.contains(" KEY") {
                lines.extend(key_lines(&text));
            }
        }
        Self(lines)
    }

    /// Replaces every key in the text, whether it is whole or damaged.
    pub fn redact(&self, text: &str) -> String {
        let text = WHOLE_KEY.replace_all(text, |found: &Captures| {
            let (key, kind) = (&found[0], &found[1]);
            // One known line is enough, so that a key that was changed on its way still counts.
            if key_lines(key).iter().any(|line| self.0.contains(line)) {
                format!("[{kind} {}]", fingerprint([key]))
            } else {
                format!("[{kind}]")
            }
        });
        replace_private_keys(&text, redact_partial_key).into_owned()
    }
}

/// Redacts text that only looks like part of a private key. It may be anything, so every word that
/// is replaced keeps a fingerprint.
fn redact_partial_key(text: &str) -> String {
    let text = BASE64_WORD.replace_all(text, |word: &Captures| {
        format!("[KEY DATA {}]", fingerprint([&word[0]]))
    });
    // Reading results.json blanks all that follows such a marker, which would hide differences.
    text.replace("-----BEGIN ", "-----(BEGIN) ")
        .replace("-----END ", "-----(END) ")
}

/// Returns the words of the text that could be lines of a key, without the `+` of a diff.
fn key_lines(text: &str) -> Vec<String> {
    // The `n` of an escaped line break would otherwise become part of the next word.
    let text = text.replace("\\n", " ");
    BASE64_WORD
        .find_iter(&text)
        .map(|word| word.as_str().trim_start_matches('+').to_owned())
        .collect()
}
