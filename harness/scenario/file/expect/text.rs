//! `contains`, `lacks` and `matches`: searches in a command's streams or in a log.

use super::{Unmet, pattern};
use crate::error::Result;
use crate::scenario::file::format::Expect;
use crate::scenario::file::saved::{IN_EXPECT, Saved, names_in};
use crate::scenario::file::values::Phrase;

impl Expect {
    /// The texts in `lacks` that are there.
    pub(super) fn unwanted_in(&self, texts: &[&str], saved: &Saved) -> Result<Vec<Unmet>> {
        let mut unmet = Vec::new();
        for phrase in &self.lacks.0 {
            saved.check_not_empty(names_in(&IN_EXPECT, &phrase.text))?;
            let unwanted = saved.in_text(phrase.without_block_end());
            if let Some((text, at)) = texts
                .iter()
                .find_map(|text| Some((text, text.find(&unwanted)?)))
            {
                let rest_of_line = text[at..].lines().next().unwrap_or_default();
                let culprit = rest_of_line[..rest_of_line.floor_char_boundary(1000)].to_owned();
                unmet.push(Unmet {
                    expected: format!("text that lacks {unwanted:?}"),
                    culprit: Some(culprit),
                });
            }
        }
        Ok(unmet)
    }

    /// The texts in `contains`, and the patterns in `matches`, that are not there.
    pub(super) fn missing_from(&self, texts: &[&str], saved: &Saved) -> Result<Vec<Unmet>> {
        let mut unmet = Vec::new();
        for phrase in &self.contains.0 {
            check_ends_not_empty(phrase, saved)?;
            let wanted = saved.in_text(&phrase.text);
            // A block asks for whole lines, and the last line of a stream may have no newline.
            let at_the_end = saved.in_text(phrase.without_block_end());
            if !texts
                .iter()
                .any(|text| text.contains(&wanted) || text.ends_with(&at_the_end))
            {
                unmet.push(Unmet::new(format!("text that contains {wanted:?}")));
            }
        }
        for phrase in &self.matches.0 {
            saved.check_not_empty(names_in(&IN_EXPECT, &phrase.text))?;
            if !pattern::is_found(&saved.in_regex(&phrase.text), texts)? {
                unmet.push(Unmet::new(format!("text that matches {}", phrase.text)));
            }
        }
        Ok(unmet)
    }
}

/// An empty value with text on both sides still asks for something exact. At either end, it asks for less than was meant.
fn check_ends_not_empty(phrase: &Phrase, saved: &Saved) -> Result<()> {
    let text = phrase.text.trim();
    let names = names_in(&IN_EXPECT, text).into_iter();
    saved.check_not_empty(names.filter(|(_, place)| place.start == 0 || place.end == text.len()))
}
