//! Keeps private keys out of transcripts, results and reports.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

const BEGIN: &str = "-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----";
const END: &str = "-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----";

/// Blanks the body of every private key, whole or cut off, on lines of its own, in a diff or inside
/// JSON.
pub fn without_private_keys(text: &str) -> Cow<'_, str> {
    replace_private_keys(text, |key| {
        if key.starts_with("-----BEGIN") {
            "[PRIVATE KEY]"
        } else {
            ""
        }
        .to_owned()
    })
}

/// Replaces all that may be part of a private key. In doubt it takes too much.
pub fn replace_private_keys(text: &str, replace: impl Fn(&str) -> String) -> Cow<'_, str> {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let gap = r"(?:\s|\\+[nr])*[-+]?";
        let (headers, body) = (
            format!(r"(?:{gap}[A-Za-z-]+: [^\n\\]*)*"),
            format!("(?:{gap}[A-Za-z0-9+/=]+)*"),
        );
        [
            END.to_owned(),
            format!("{BEGIN}(?s:.*?){END}|{body}{gap}{END}"),
            format!("{BEGIN}{headers}{body}"),
        ]
        .map(|pattern| Regex::new(&pattern).expect("the pattern is valid"))
    });
    if !text.contains("PRIVATE KEY") {
        return text.into();
    }
    // Past the last END, each BEGIN would search the rest of the text in vain, which takes
    // quadratic time.
    let [end, with_end, without_end] = &*PATTERNS;
    let (head, tail) = text.split_at(end.find_iter(text).last().map_or(0, |found| found.end()));
    let mut replaced = String::new();
    for (part, pattern) in [(head, with_end), (tail, without_end)] {
        let mut done = 0;
        for key in pattern.find_iter(part) {
            replaced += &part[done..key.start()];
            replaced += &replace(key.as_str());
            done = key.end();
        }
        replaced += &part[done..];
    }
    replaced.into()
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
        let key = key
            .replace("BEGIN", "-----BEGIN PRIVATE KEY-----")
            .replace("END", "-----END PRIVATE KEY-----");
        let blanked = without_private_keys(&format!("<before>\n{key}\n<after>")).into_owned();
        assert!(!blanked.contains("c2VjcmV0"), "{blanked}");
        assert!(
            blanked.starts_with("<before>") && blanked.ends_with("\n<after>"),
            "{blanked}"
        );
    }
}
