//! Keys in PEM form. One that was made during the run varies; one that the scenario brought must arrive unchanged.
//!
//! No line of a private key may be stored, so where a key counts, its fingerprint stands for it.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::fingerprint::fingerprint;
use crate::salt::replace_private_keys;

/// A whole key: one word of Base64 on each line, after any headers. Its lines may be quoted, indented or in a diff.
static WHOLE_KEY: LazyLock<Regex> = LazyLock::new(|| {
    let (kind, gap) = (
        "[A-Z ]*(?:PRIVATE|PUBLIC) KEY(?: BLOCK)?",
        r#"[ ']*(?:\r?\n|\\+[nr])(?:[\s']|\\+[nr])*[-+]?"#,
    );
    let lines =
        format!(r"(?:{gap}(?:Proc-Type|DEK-Info|Version): [^\n\\]*)*(?:{gap}[A-Za-z0-9+/=]+)+");
    Regex::new(&format!(
        "-----BEGIN ({kind})-----{lines}{gap}-----END {kind}-----"
    ))
    .expect("the pattern is valid")
});
static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("[A-Za-z0-9+/=]{8,}").expect("the pattern is valid"));

/// The lines of the keys that a scenario has written.
pub struct OwnKeys(HashSet<String>);

impl OwnKeys {
    pub fn in_texts<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut lines = HashSet::new();
        for text in texts
            .into_iter()
            .map(String::from_utf8_lossy)
            .filter(|text| text.contains(" KEY"))
        {
            lines.extend(lines_of(&text));
        }
        Self(lines)
    }

    pub fn redact(&self, text: &str) -> String {
        let whole_key = |key: &Captures| match lines_of(&key[0]).any(|line| self.0.contains(&line))
        {
            true => format!("[{} {}]", &key[1], fingerprint([&key[0]])),
            false => format!("[{}]", &key[1]),
        };
        // What is left only looks like part of a key, and may be anything. Its markers are changed
        // too, or a later pass over the results would blank all of it.
        let rest = |part: &str| {
            let part = WORD.replace_all(part, |word: &Captures| {
                format!("[KEY DATA {}]", fingerprint([&word[0]]))
            });
            part.replace("-----BEGIN ", "-----(BEGIN) ")
                .replace("-----END ", "-----(END) ")
        };
        replace_private_keys(&WHOLE_KEY.replace_all(text, whole_key), rest).into_owned()
    }
}

fn lines_of(text: &str) -> impl Iterator<Item = String> {
    let text = text.replace("\\n", " ");
    let words: Vec<_> = WORD
        .find_iter(&text)
        .map(|word| word.as_str().trim_start_matches('+').to_owned())
        .collect();
    words.into_iter()
}
