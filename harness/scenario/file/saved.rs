//! The values that steps save, and how later steps name them. Wherever one is put, it stays plain text.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, Result};
use crate::salt::escape_glob;

/// `${{ NAME }}`. Unlike `$NAME`, this seldom turns up in text that a step means literally.
pub static IN_EXPECT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{\{ *(\w+) *\}\}").expect("the pattern is valid"));
/// `$NAME` and `${NAME}`, as in a command.
pub static IN_SHELL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(?:\{(\w+)\}|(\w+))").expect("the pattern is valid"));
pub static IN_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$(?:\{\{ *(\w+) *\}\}|\{(\w+)\}|(\w+))").expect("the pattern is valid")
});

/// Each name that is written in this form, with the place that it takes in the text.
pub fn names_in<'t>(form: &Regex, text: &'t str) -> Vec<(&'t str, Range<usize>)> {
    let name = |found: regex::Captures<'t>| {
        Some((
            found.iter().skip(1).flatten().next()?.as_str(),
            found.get(0)?.range(),
        ))
    };
    if text.contains('$') {
        form.captures_iter(text).filter_map(name).collect()
    } else {
        Vec::new()
    }
}

#[derive(Default)]
pub struct Saved(pub BTreeMap<String, String>);

impl Saved {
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

    /// Fails if one of these names has an empty value. A search for it would say nothing about Salt.
    pub fn check_not_empty<'t>(
        &self,
        names: impl IntoIterator<Item = (&'t str, Range<usize>)>,
    ) -> Result<()> {
        match names
            .into_iter()
            .find(|(name, _)| self.0.get(*name).is_some_and(String::is_empty))
        {
            Some((name, _)) => Err(Error::control(format!(
                "the saved value {name} is empty, so a search for it proves nothing; \
                 give the step that saves it an `expect`"
            ))),
            None => Ok(()),
        }
    }

    fn fill(&self, form: &Regex, text: &str, escape: fn(&str) -> String) -> String {
        let (mut filled, mut done) = (String::new(), 0);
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
