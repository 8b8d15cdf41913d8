//! `contains`, `lacks` and `matches`: searches in a command's streams or in a log.
//!
//! What is there and what is missing are found apart, because text with a gap in it can prove only
//! the first. The caller knows whether it has all of the text.

use std::collections::HashSet;

use schemars::{Schema, SchemaGenerator};

use super::pattern;
use crate::error::Result;
use crate::scenario::steps::common::saved::{IN_EXPECT, names_in};
use crate::scenario::steps::common::{Names, Saved, Unmet};
use crate::yaml::values::{FromYaml, OneOrMany, Text, serde_by_shape};
use crate::yaml::{Position, Problem, Style, Yaml};

/// How much of a line with unwanted text is kept as the part at fault.
const MAX_WRONG_PART_BYTES: usize = 1000;

/// Text, or a pattern, to search for.
pub struct Phrase {
    at: Position,
    text: String,
    /// Whether it was written after `|`, and so stands for whole lines.
    is_block: bool,
}

serde_by_shape!(Phrase);

impl FromYaml for Phrase {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        let mut text: String = yaml.read()?;
        // What stands after `>` is one long line, and YAML's final newline is no part of it.
        if yaml.style() == Some(Style::Folded) {
            text.truncate(text.trim_end_matches('\n').len());
        }
        Ok(Self {
            at: yaml.at,
            text,
            is_block: yaml.style() == Some(Style::Literal),
        })
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        Text::schema(generator)
    }
}

impl Phrase {
    /// The text without the newline that YAML puts at the end of a block.
    fn without_block_end(&self) -> &str {
        if self.is_block {
            self.text.trim_end_matches('\n')
        } else {
            &self.text
        }
    }
}

/// The value of one of the three keys. If the key is written, it must have at least one phrase.
#[derive(Default)]
pub struct Phrases(pub Vec<Phrase>);

serde_by_shape!(Phrases);

impl FromYaml for Phrases {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        let OneOrMany(phrases) = yaml.read()?;
        if phrases.is_empty() {
            return Err(yaml.at.problem(
                "this would check nothing; give a value, in quotes if it starts with `#`",
            ));
        }
        Ok(Self(phrases))
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        OneOrMany::<Phrase>::schema(generator)
    }
}

/// The three keys of one `expect`.
pub struct Searches<'a> {
    pub contains: &'a [Phrase],
    pub lacks: &'a [Phrase],
    pub matches: &'a [Phrase],
}

impl Searches<'_> {
    pub fn validate(&self, names: &mut Names) -> Result<(), Problem> {
        for phrase in self.contains.iter().chain(self.lacks) {
            if phrase.without_block_end().is_empty() {
                let message = "every output contains the empty text; give some text to look for";
                return Err(phrase.at.problem(message));
            }
            names.warn_of_other_forms(&phrase.text, phrase.at);
        }
        for phrase in self.contains.iter().chain(self.matches) {
            names.check_saved_or_literal(&IN_EXPECT, &phrase.text, phrase.at)?;
        }
        let wanted: HashSet<_> = self.contains.iter().map(|phrase| &phrase.text).collect();
        for phrase in self.lacks {
            names.check_all_saved(&IN_EXPECT, &phrase.text, phrase.at)?;
            if wanted.contains(&phrase.text) {
                let message = "this is in `contains` too, so the step cannot hold; keep one";
                return Err(phrase.at.problem(message));
            }
        }
        for phrase in self.matches {
            let is_new = names.checked_patterns.insert(phrase.text.clone());
            if is_new {
                pattern::check(&names.saved.in_regex(&phrase.text))
                    .map_err(|why| phrase.at.problem(why))?;
            }
        }
        Ok(())
    }

    /// The texts in `lacks` that are there.
    pub fn unwanted_in(&self, texts: &[&str], saved: &Saved) -> Result<Vec<Unmet>> {
        let mut unmet = Vec::new();
        for phrase in self.lacks {
            saved.check_not_empty(&names_in(&IN_EXPECT, &phrase.text))?;
            let unwanted = saved.in_text(phrase.without_block_end());
            if let Some(found) = texts.iter().find_map(|text| rest_of_line(text, &unwanted)) {
                unmet.push(Unmet {
                    expected: format!("text that lacks {unwanted:?}"),
                    wrong_part: Some(found.to_owned()),
                    difference: None,
                });
            }
        }
        Ok(unmet)
    }

    /// The texts in `contains`, and the patterns in `matches`, that are not there.
    pub fn missing_from(&self, texts: &[&str], saved: &Saved) -> Result<Vec<Unmet>> {
        let mut unmet = Vec::new();
        for phrase in self.contains {
            check_ends_not_empty(phrase, saved)?;
            let wanted = saved.in_text(&phrase.text);
            // A block asks for whole lines, and the last line of a stream may have no newline.
            let at_the_end = saved.in_text(phrase.without_block_end());
            let has_it = |text: &&str| text.contains(&wanted) || text.ends_with(&at_the_end);
            if !texts.iter().any(has_it) {
                unmet.push(Unmet::new(format!("text that contains {wanted:?}")));
            }
        }
        for phrase in self.matches {
            saved.check_not_empty(&names_in(&IN_EXPECT, &phrase.text))?;
            if !pattern::is_found(&saved.in_regex(&phrase.text), texts)? {
                unmet.push(Unmet::new(format!("text that matches {}", phrase.text)));
            }
        }
        Ok(unmet)
    }
}

/// The text from where `sought` first stands to the end of that line.
fn rest_of_line<'t>(text: &'t str, sought: &str) -> Option<&'t str> {
    let start = text.find(sought)?;
    let line = text[start..].lines().next().unwrap_or_default();
    Some(&line[..line.floor_char_boundary(MAX_WRONG_PART_BYTES)])
}

/// Fails if the phrase begins or ends with a saved value that is empty, since it then asks for less
/// than was meant. With text on both sides, an empty value still asks for something exact.
fn check_ends_not_empty(phrase: &Phrase, saved: &Saved) -> Result<()> {
    let text = phrase.text.trim();
    let mut names = names_in(&IN_EXPECT, text);
    names.retain(|(_, place)| place.start == 0 || place.end == text.len());
    saved.check_not_empty(&names)
}
