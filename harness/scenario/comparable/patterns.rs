//! Helpers for the regular expressions with which this folder finds what to redact.

use regex::Regex;

/// Compiles a pattern that is written in the source, and so is known to be valid.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// A list of patterns, each with the text that replaces its matches. That text may refer to the
/// pattern's groups, as in `$1`.
pub struct Replacements(Vec<(Regex, &'static str)>);

impl Replacements {
    pub fn new(rules: &[(&str, &'static str)]) -> Self {
        let mut compiled = Vec::new();
        for &(pattern, replacement) in rules {
            compiled.push((regex(pattern), replacement));
        }
        Self(compiled)
    }

    /// Applies the rules in order, each to the result of the one before.
    pub fn apply(&self, mut text: String) -> String {
        for (pattern, replacement) in &self.0 {
            text = pattern.replace_all(&text, *replacement).into_owned();
        }
        text
    }
}
