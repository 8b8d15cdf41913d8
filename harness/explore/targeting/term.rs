//! The smallest targets, and which minions each picks by the pages of `topics/targeting/`.
//!
//! Those pages do not say whether case matters in grains, or whether a regular expression must
//! match from the start. So every value is in lower case, and every expression is anchored.

use std::net::Ipv4Addr;
use std::sync::LazyLock;

use ipnet::Ipv4Net;
use regex::Regex;
use serde_json::Value;

use super::fleet::{Minion, Source};
use crate::salt::glob;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matcher {
    Glob,
    Regex,
    List,
    Subnet,
    DataGlob(Source),
    DataRegex(Source),
}

pub struct Term {
    /// This is a part of the names of findings, so it must not change.
    pub label: String,
    pub matcher: Matcher,
    /// For grains and pillar, it begins with the keys.
    pub pattern: &'static str,
    /// What the id or the value must match, where the pattern is a glob or a regular expression.
    regex: Option<Regex>,
}

/// The delimiter of the terms whose values have a colon.
pub const OTHER_DELIMITER: char = ';';

const OF_IDS: [(&str, Matcher, &str); 16] = [
    ("all", Matcher::Glob, "*"),
    ("none", Matcher::Glob, "nobody"),
    ("id", Matcher::Glob, "web1"),
    ("star", Matcher::Glob, "web*"),
    ("question_mark", Matcher::Glob, "web?"),
    ("range", Matcher::Glob, "web[2-5]"),
    ("domain", Matcher::Glob, "*.example.com"),
    ("pcre", Matcher::Regex, r"^web\d$"),
    ("pcre_choice", Matcher::Regex, "^(web|db)1$"),
    ("list", Matcher::List, "web1"),
    ("list_of_two", Matcher::List, "web1,db1"),
    ("list_with_unknown", Matcher::List, "nobody,web2"),
    ("list_of_prefix", Matcher::List, "web"),
    ("subnet", Matcher::Subnet, "127.0.0.0/8"),
    ("address", Matcher::Subnet, "127.0.0.1"),
    ("other_subnet", Matcher::Subnet, "192.0.2.0/24"),
];

const DATA_GLOBS: [(&str, &str); 10] = [
    ("text", "text:front"),
    ("prefix", "text:fr"),
    ("star", "text:fr*"),
    ("number", "number:4"),
    ("flag", "flag:True"),
    ("member", "list:cache"),
    ("no_member", "list:store"),
    ("nested", "nested:rack:r1"),
    ("nested_other", "nested:rack:r2"),
    ("delimiter", "address;host:80"),
];

const DATA_REGEXES: [(&str, &str); 7] = [
    ("choice", "text:^(back|front)$"),
    ("prefix", "text:^fr$"),
    ("class", r"number:^\d$"),
    ("negated_class", r"text:^\D+$"),
    ("member", "list:^ca.*$"),
    ("nested", "nested:rack:^r[0-9]$"),
    ("delimiter", "address;^host:.*$"),
];

/// The simplest come first, and those of grains before those of pillar.
pub static TERMS: LazyLock<Vec<Term>> = LazyLock::new(|| {
    let mut terms = Vec::from_iter(
        OF_IDS.map(|(label, matcher, pattern)| Term::new(label.into(), matcher, pattern)),
    );
    for source in [Source::Grains, Source::Pillar] {
        let kinds = [
            (Matcher::DataGlob(source), &DATA_GLOBS[..]),
            (Matcher::DataRegex(source), &DATA_REGEXES[..]),
        ];
        for (matcher, patterns) in kinds {
            for (label, pattern) in patterns {
                terms.push(Term::new(
                    format!("{}_{label}", matcher.name()),
                    matcher,
                    pattern,
                ));
            }
        }
    }
    terms
});

impl Matcher {
    /// Salt's name for it.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// This is its prefix in a compound target, and its flag on the command line.
    pub fn letter(self) -> Option<char> {
        self.names().1
    }

    fn names(self) -> (&'static str, Option<char>) {
        match self {
            Self::Glob => ("glob", None),
            Self::Regex => ("pcre", Some('E')),
            Self::List => ("list", Some('L')),
            Self::Subnet => ("ipcidr", Some('S')),
            Self::DataGlob(Source::Grains) => ("grain", Some('G')),
            Self::DataRegex(Source::Grains) => ("grain_pcre", Some('P')),
            Self::DataGlob(Source::Pillar) => ("pillar", Some('I')),
            Self::DataRegex(Source::Pillar) => ("pillar_pcre", Some('J')),
        }
    }
}

impl Term {
    fn new(label: String, matcher: Matcher, pattern: &'static str) -> Self {
        let mut term = Self {
            label,
            matcher,
            pattern,
            regex: None,
        };
        let (_, last) = term.keys_and_last();
        term.regex = match matcher {
            Matcher::Glob | Matcher::DataGlob(_) => glob(last).ok(),
            Matcher::Regex | Matcher::DataRegex(_) => Regex::new(last).ok(),
            Matcher::List | Matcher::Subnet => None,
        };
        term
    }

    pub fn delimiter(&self) -> char {
        if self.pattern.contains(OTHER_DELIMITER) {
            OTHER_DELIMITER
        } else {
            ':'
        }
    }

    /// As it is written in a compound target.
    pub fn word(&self) -> String {
        match (self.matcher.letter(), self.delimiter()) {
            (None, _) => self.pattern.into(),
            (Some(letter), ':') => format!("{letter}@{}", self.pattern),
            (Some(letter), delimiter) => format!("{letter}{delimiter}@{}", self.pattern),
        }
    }

    pub fn picks(&self, minion: &Minion) -> bool {
        let matches = |text: &str| self.regex.as_ref().is_some_and(|it| it.is_match(text));
        match self.matcher {
            Matcher::Glob | Matcher::Regex => matches(minion.id()),
            Matcher::List => self.pattern.split(',').any(|id| id == minion.id()),
            // A node's other address is not known in advance, and is never among those for documentation.
            Matcher::Subnet => match self.pattern.parse::<Ipv4Net>() {
                Ok(subnet) => subnet.contains(&Ipv4Addr::LOCALHOST),
                Err(_) => self.pattern.parse() == Ok(Ipv4Addr::LOCALHOST),
            },
            Matcher::DataGlob(source) | Matcher::DataRegex(source) => {
                let data = minion.data(source);
                let (keys, _) = self.keys_and_last();
                let value = keys.iter().fold(&data, |value, &key| &value[key]);
                texts(value).iter().any(|text| matches(text))
            }
        }
    }

    fn keys_and_last(&self) -> (Vec<&'static str>, &'static str) {
        let mut parts = Vec::from_iter(self.pattern.split(self.delimiter()));
        let last = parts.pop().unwrap_or_default();
        (parts, last)
    }
}

/// A value as Salt prints it, or each member of a list.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Bool(flag) => vec![if *flag { "True" } else { "False" }.into()],
        Value::Array(members) => members.iter().flat_map(texts).collect(),
        Value::Null | Value::Object(_) => Vec::new(),
    }
}
