//! Masks the values of a user's pillar in text that others may get to read.
//!
//! A value becomes a mark such as `[masked password 3fa9c1]`, with its key and a few digits. The digits
//! are the same for equal values within one run, so a diff still shows where two values differ. They
//! cannot be used to guess a value, since they depend on a random number that is never written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::AhoCorasick;
use base64::{Engine as _, engine::general_purpose::STANDARD as BASE64};
use regex::Regex;

use super::json::Json;
use crate::fingerprint::fingerprint;

/// What Salt 3008 prints in place of a pillar value.
pub const SALT_MASK: &str = "**********";
/// A shorter value would be found all over any text, and so give itself away.
const SHORTEST_VALUE: usize = 4;
/// A value that is shorter than this counts only as a word of its own.
const SHORTEST_WITHIN_A_WORD: usize = 8;

/// What `abridge` puts in the place of the middle of a text, perhaps in the middle of a value.
static CUT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\s*\[\.\.\. [0-9]+ bytes left out \.\.\.\]\s*").expect("the pattern is valid")
});

/// A fingerprint that can be compared only with others of this process.
pub fn private_fingerprint<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    static KEY: LazyLock<String> = LazyLock::new(|| format!("{:x}", fastrand::u128(..)));
    fingerprint([&*KEY, &fingerprint(parts)])
}

#[derive(Default)]
pub struct Secrets {
    /// The key of each value.
    keys: BTreeMap<String, String>,
    /// This is made at the first search, with the values in the order of their numbers in it.
    finder: OnceLock<(AhoCorasick, Vec<String>)>,
}

impl Secrets {
    /// Each line counts by itself, since a template may indent it.
    pub fn add(&mut self, key: &str, value: &str) {
        self.finder.take();
        for line in value.lines().map(str::trim) {
            let is_constant =
                ["true", "false", "null", "none", SALT_MASK].contains(&&*line.to_lowercase());
            if line.chars().count() < SHORTEST_VALUE || is_constant {
                continue;
            }
            for spelling in spellings(line).into_iter().chain(in_base64(line)) {
                self.keys.entry(spelling).or_insert_with(|| key.to_owned());
            }
        }
    }

    /// Adds every value of a rendered pillar.
    pub fn add_json(&mut self, key: &str, value: &Json) {
        match value {
            Json::Object(members) => members.iter().for_each(|(key, it)| self.add_json(key, it)),
            Json::Array(items) => items.iter().for_each(|item| self.add_json(key, item)),
            Json::Str(text) => self.add(key, text),
            other => self.add(key, &String::from_utf8_lossy(&other.to_json())),
        }
    }

    pub fn mask(&self, text: &str) -> String {
        let (finder, values) = self.finder.get_or_init(|| {
            let finder =
                AhoCorasick::new(self.keys.keys()).expect("a pillar is far below its limits");
            (finder, self.keys.keys().cloned().collect())
        });
        let is_word = |side: Option<char>| side.is_some_and(char::is_alphanumeric);
        let mut found = Vec::from_iter(finder.find_overlapping_iter(text));
        found.retain(|it| {
            let before = &text[..it.start()];
            // In JSON, a line ends in the letter of its escape.
            let is_joined = is_word(before.chars().next_back()) && !before.ends_with("\\n");
            it.len() >= SHORTEST_WITHIN_A_WORD
                || !(is_joined || is_word(text[it.end()..].chars().next()))
        });
        let mut found = Vec::from_iter(found.iter().map(|it| (it.range(), &values[it.pattern()])));
        for cut in CUT.find_iter(text) {
            found.extend(
                values.iter().flat_map(|value| {
                    parts_at(text, cut.range(), value).map(move |it| (it, value))
                }),
            );
        }
        found.sort_by_key(|(place, _)| (place.start, std::cmp::Reverse(place.end)));

        let (mut masked, mut done) = (String::new(), 0);
        for (place, value) in found {
            if place.end > done {
                let digits = &private_fingerprint([value])[..6];
                masked += &text[done.min(place.start)..place.start];
                masked += &format!("[masked {} {digits}]", self.keys[value]);
                done = place.end;
            }
        }
        masked + &text[done..]
    }
}

/// The start of a value that ends at a cut, and the end of one that begins there.
fn parts_at(text: &str, cut: Range<usize>, value: &str) -> impl Iterator<Item = Range<usize>> {
    let mut splits = value.char_indices().map(|(at, _)| value.split_at(at));
    let before = splits
        .clone()
        .rev()
        .find(|(start, _)| text[..cut.start].ends_with(start));
    let after = splits.find(|(_, end)| text[cut.end..].starts_with(end));
    let before = before.map(|(start, _)| cut.start - start.len()..cut.start);
    let after = after.map(|(_, end)| cut.end..cut.end + end.len());
    before
        .into_iter()
        .chain(after)
        .filter(|part| part.len() >= SHORTEST_VALUE)
}

/// The text itself, and as it stands in JSON and in Python's form of a string.
fn spellings(text: &str) -> [String; 3] {
    let mut in_json = String::new();
    let quoted = serde_json::Value::from(text).to_string();
    for unit in quoted[1..quoted.len() - 1].encode_utf16() {
        match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => in_json.push(byte.into()),
            None => in_json += &format!("\\u{unit:04x}"),
        }
    }
    [
        text.to_owned(),
        in_json,
        text.replace('\\', "\\\\").replace('\'', "\\'"),
    ]
}

/// What of the text is the same in any Base64 that has it, such as that of `user:password`. That
/// depends on where it begins among each three bytes.
fn in_base64(text: &str) -> impl Iterator<Item = String> {
    let encoded = (0..3).map(|before: usize| {
        let all = BASE64.encode([&[0; 2][..before], text.as_bytes()].concat());
        all[(before * 4).div_ceil(3)..(before + text.len()) * 4 / 3].to_owned()
    });
    encoded.filter(|it| it.len() >= SHORTEST_WITHIN_A_WORD)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::word(&["shop"], "shop workshop /etc/shop.conf", "# workshop /etc/#.conf")]
    #[case::long(&["hunter2hunter2"], "mysql -phunter2hunter2", "mysql -p#")]
    #[case::overlapping(&["abcdefgh", "efghijkl"], "abcdefghijkl", "##")]
    #[case::lines(&["first line\nsecond line\n"], "  first line\n  second line", "  #\n  #")]
    #[case::in_json(&["pä\"ss"], r#""a\np\u00e4\"ss""#, r##""a\n#""##)]
    #[case::in_base64(&["Wint3rGoose-9481"], "c2hvcDpXaW50M3JHb29zZS05NDgx", "c2hvcDp#")]
    #[case::cut(&["abcdefghijkl"], "a=abcde\n[... 3 bytes left out ...]\nijkl.", "a=#\n[... 3 bytes left out ...]\n#.")]
    #[case::short_or_constant(&["80", "True"], "80 True", "80 True")]
    fn values_are_masked(#[case] values: &[&str], #[case] text: &str, #[case] expected: &str) {
        let mut secrets = Secrets::default();
        values.iter().for_each(|value| secrets.add("key", value));
        let mark = Regex::new(r"\[masked key [0-9a-f]{6}\]").unwrap();
        assert_eq!(mark.replace_all(&secrets.mask(text), "#"), expected);
    }

    #[test]
    fn two_values_of_one_key_get_different_marks() {
        let mut secrets = Secrets::default();
        secrets.add("key", "first\nsecond");
        assert_ne!(secrets.mask("first"), secrets.mask("second"));
    }
}
