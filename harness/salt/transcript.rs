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

/// Blanks the body of every private key, whole or cut off, on lines of its own, in a diff or inside JSON.
pub fn without_private_keys(text: &str) -> Cow<'_, str> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} [A-Z ]*PRIVATE KEY(?: BLOCK)?-----"));
        let gap = r"(?:\s|\\+[nr])*[-+]?";
        let (headers, body) = (format!(r"(?:{gap}[A-Za-z-]+: [^\n\\]*)*"), format!("(?:{gap}[A-Za-z0-9+/=]+)*"));
        let pattern = format!("{begin}(?s:.*?){end}|{begin}{headers}{body}|{body}{gap}{end}");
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

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::whole("BEGIN\nc2VjcmV0\nEND")]
    #[case::replaced_in_a_diff(" BEGIN\n-c2VjcmV0\n-c2VjcmV0\n+c2VjcmV0\n+c2VjcmV0\n END")]
    #[case::encrypted("BEGIN\nProc-Type: 4,ENCRYPTED\n\nc2VjcmV0\nEND")]
    #[case::cut_off_after_a_header("BEGIN\nVersion: GnuPG v2\n\nc2VjcmV0\nc2VjcmV0")]
    #[case::cut_off_in_a_diff("-BEGIN\n-c2VjcmV0\n-c2VjcmV0")]
    #[case::only_its_end("-c2VjcmV0\n-c2VjcmV0\n-END")]
    #[case::in_json(r"BEGIN\nc2VjcmV0\n-c2VjcmV0")]
    fn no_line_of_a_key_is_left(#[case] key: &str) {
        let key = key.replace("BEGIN", "-----BEGIN PRIVATE KEY-----").replace("END", "-----END PRIVATE KEY-----");
        let blanked = without_private_keys(&format!("<before>\n{key}\n<after>")).into_owned();
        assert!(!blanked.contains("c2VjcmV0"), "{blanked}");
        assert!(blanked.starts_with("<before>") && blanked.ends_with("\n<after>"), "{blanked}");
    }
}
