//! The values that steps save, and how later steps name them.
//!
//! A command gets each value as an environment variable. Everywhere else the harness puts the
//! value in the place of its name, escaped so that it stays plain text in a glob or a pattern.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, Result};
use crate::model::address::PREFIX;
use crate::salt::escape_glob;

/// `${{ NAME }}`. Unlike `$NAME`, this seldom turns up in text that a step means literally.
pub static IN_EXPECT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{\{ *(\w+|address\.[\w.-]+) *\}\}").expect("the pattern is valid")
});
/// `$NAME` and `${NAME}`, as in a command.
pub static IN_SHELL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(?:\{(\w+)\}|(\w+))").expect("the pattern is valid"));
/// Any of those, as in an event's tag.
pub static IN_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$(?:\{\{ *(\w+|address\.[\w.-]+) *\}\}|\{(\w+)\}|(\w+))")
        .expect("the pattern is valid")
});

/// Each name that is written in this form, with the place that it takes in the text.
pub fn names_in<'t>(form: &Regex, text: &'t str) -> Vec<(&'t str, Range<usize>)> {
    let mut names = Vec::new();
    // Most texts have no name, and this is much faster than the pattern at saying so.
    if !text.contains('$') {
        return names;
    }
    for found in form.captures_iter(text) {
        // A form has a group for each way to write a name, and just one of them has matched.
        if let Some(name) = found.iter().skip(1).flatten().next() {
            names.push((name.as_str(), found.get_match().range()));
        }
    }
    names
}

/// The saved values by name, and each node's address as `address.NODE`. Each `in_` method puts them
/// into one kind of text.
#[derive(Default)]
pub struct Saved(pub BTreeMap<String, String>);

impl Saved {
    /// The names that steps have saved.
    pub fn names_of_steps(&self) -> impl Iterator<Item = &str> {
        let names = self.0.keys().map(String::as_str);
        names.filter(|name| !name.starts_with(PREFIX))
    }

    /// The text with `$NAME` in the place of each saved value that is long enough to be known by.
    pub fn by_name(&self, text: &str) -> String {
        let long = self
            .names_of_steps()
            .filter(|&name| self.0[name].len() >= 12 && !self.0[name].contains('\n'));
        long.fold(text.to_owned(), |text, name| {
            text.replace(&self.0[name], &format!("${name}"))
        })
    }

    pub fn in_text(&self, text: &str) -> String {
        self.fill(&IN_EXPECT, text, str::to_owned)
    }

    pub fn in_regex(&self, pattern: &str) -> String {
        self.fill(&IN_EXPECT, pattern, regex::escape)
    }

    pub fn in_glob(&self, pattern: &str) -> String {
        self.fill(&IN_EXPECT, pattern, escape_glob)
    }

    pub fn in_tag(&self, tag: &str) -> String {
        self.fill(&IN_TAG, tag, escape_glob)
    }

    /// Fails if one of these names has an empty value, since a search for that would say nothing
    /// about Salt.
    pub fn check_not_empty(&self, names: &[(&str, Range<usize>)]) -> Result<()> {
        for (name, _) in names {
            if self.0.get(*name).is_some_and(String::is_empty) {
                return Err(Error::control(format!(
                    "the saved value {name} is empty, so a search for it proves nothing; \
                     give the step that saves it an `expect`"
                )));
            }
        }
        Ok(())
    }

    /// Replaces each name that has a value. Any other is left as the text that it is.
    fn fill(&self, form: &Regex, text: &str, escape: fn(&str) -> String) -> String {
        let mut filled = String::new();
        let mut done = 0;
        for (name, place) in names_in(form, text) {
            if let Some(value) = self.0.get(name) {
                filled += &text[done..place.start];
                filled += &escape(value);
                done = place.end;
            }
        }
        filled + &text[done..]
    }
}
