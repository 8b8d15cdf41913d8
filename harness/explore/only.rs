//! The words of `--only`.

use crate::error::{Error, Result};
use crate::text::suggestion;

pub struct Only<'a>(&'a [String]);

impl<'a> Only<'a> {
    /// Refuses a word that is not `known`. `what` is the noun for those that are.
    pub fn new(words: &'a [String], known: &[&str], what: &str) -> Result<Self> {
        if let Some(word) = words.iter().find(|word| !known.contains(&word.as_str())) {
            let mut known = known.to_vec();
            known.sort_unstable();
            known.dedup();
            let hint = suggestion(word, known);
            return Err(Error::caller(format!("`{word}` is no {what}; {hint}")));
        }
        Ok(Self(words))
    }

    /// The items that the words name or, if they name none of them, all.
    pub fn among<T: Copy>(&self, items: &[T], name: impl Fn(T) -> &'static str) -> Vec<T> {
        let is_named = |&item: &T| self.0.iter().any(|word| word == name(item));
        let named = Vec::from_iter(items.iter().copied().filter(is_named));
        if named.is_empty() {
            items.to_vec()
        } else {
            named
        }
    }
}
