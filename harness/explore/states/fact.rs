//! Statements about a world, each of which the harness can test and a scenario can check.

use std::cell::RefCell;
use std::collections::HashMap;

use serde_json::json;

use crate::explore::draft::Step;
use crate::explore::world::{Entry, Kind, World};
use crate::shell::quote;

/// Each begins with a path. `Is` and `Absent` are about a link itself, and the others about what it
/// leads to.
#[derive(Clone, Debug)]
pub enum Fact {
    Absent(String),
    Is(String, Kind),
    LeadsTo(String, Kind),
    LinkTo(String, String),
    SameFile(String, String),
    Mode(String, u32),
    Owner(String, String),
    Group(String, String),
    /// The whole text, as `cat -v` shows it.
    Text(String, String),
    /// A regular expression that some line matches, or that none does.
    Matches(String, String),
    Lacks(String, String),
}

impl Fact {
    /// All that can be said of one entry, or of its absence.
    pub fn all_about(path: &str, entry: Option<&Entry>) -> Vec<Self> {
        let path = || path.to_owned();
        let Some(entry) = entry else {
            return vec![Self::Absent(path())];
        };
        let mut facts = vec![Self::Is(path(), entry.kind)];
        match entry.kind {
            Kind::Link => return vec![Self::LinkTo(path(), entry.data.clone())],
            Kind::File => facts.push(Self::Text(path(), entry.visible_text())),
            Kind::Folder | Kind::Pipe => {}
        }
        facts.push(Self::Mode(path(), entry.mode));
        facts.push(Self::Owner(path(), entry.owner.clone()));
        facts.push(Self::Group(path(), entry.group.clone()));
        facts
    }

    pub fn holds(&self, world: &World) -> bool {
        let of = |path: &str, test: &dyn Fn(&Entry) -> bool| world.follow(path).is_some_and(test);
        let first_name = |path: &str| {
            let same_as = world.follow(path)?.same_as.clone();
            Some(same_as.unwrap_or_else(|| world.resolve(path)))
        };
        match self {
            Self::Absent(path) => world.at(path).is_none(),
            Self::Is(path, kind) => world.at(path).is_some_and(|it| it.kind == *kind),
            Self::LeadsTo(path, kind) => of(path, &|it| it.kind == *kind),
            Self::LinkTo(path, target) => {
                let link = world.at(path).filter(|it| it.kind == Kind::Link);
                link.is_some_and(|it| it.data == *target)
            }
            Self::SameFile(one, other) => {
                first_name(one).is_some_and(|it| first_name(other) == Some(it))
            }
            Self::Mode(path, mode) => of(path, &|it| it.mode == *mode),
            Self::Owner(path, owner) => of(path, &|it| it.owner == *owner),
            Self::Group(path, group) => of(path, &|it| it.group == *group),
            Self::Text(path, text) => of(path, &|it| {
                it.kind == Kind::File && it.visible_text() == *text
            }),
            Self::Matches(path, pattern) => of(path, &|it| has_match(it, pattern)),
            Self::Lacks(path, pattern) => !of(path, &|it| has_match(it, pattern)),
        }
    }

    pub fn step(&self) -> Step {
        let prints = |command: String, text: &str| Step::new(command, json!({"stdout": text}));
        let kind_of = |option: &str, path: &str, kind: Kind| {
            let name = match kind {
                Kind::File => "regular",
                Kind::Folder => "directory",
                Kind::Link => "symbolic link",
                Kind::Pipe => "fifo",
            };
            Step::new(
                format!("stat {option} %F {path}"),
                json!({"matches": format!("^{name}")}),
            )
        };
        match self {
            Self::Absent(path) => Step::new(format!("ls -d {path}"), json!({"exit": 2})),
            Self::Is(path, kind) => kind_of("-c", path, *kind),
            Self::LeadsTo(path, kind) => kind_of("-Lc", path, *kind),
            Self::LinkTo(path, target) => prints(
                format!("stat -c %N {path}"),
                &format!("'{path}' -> '{target}'"),
            ),
            Self::SameFile(one, other) => {
                prints(format!("stat -Lc %i {one} {other} | uniq | wc -l"), "1")
            }
            Self::Mode(path, mode) => prints(format!("stat -Lc %a {path}"), &format!("{mode:o}")),
            Self::Owner(path, owner) => prints(format!("stat -Lc %U {path}"), owner),
            Self::Group(path, group) => prints(format!("stat -Lc %G {path}"), group),
            Self::Text(path, text) => {
                // With the mark, a final newline counts too.
                prints(
                    format!("cat -v {path} && echo '<end>'"),
                    format!("{text}<end>").trim_start(),
                )
            }
            Self::Matches(path, pattern) => {
                Step::new(format!("cat -v {path}"), json!({"matches": pattern}))
            }
            Self::Lacks(path, pattern) => Step::new(
                format!("cat -v {path} | grep -E {}", quote(pattern)),
                json!({"exit": 1}),
            ),
        }
    }
}

/// The pattern for a whole line of this text. It allows either ending, and any run of blanks for a
/// blank.
pub fn line(text: &str) -> String {
    let words = text.split_whitespace().map(regex::escape);
    // grep would warn of these escapes, which nothing needs.
    let words = words.map(|word| word.replace(r"\#", "#").replace(r"\-", "-"));
    format!(r"^{}(\^M)?$", Vec::from_iter(words).join(r"\s+"))
}

pub fn has_match(entry: &Entry, pattern: &str) -> bool {
    entry.kind == Kind::File && entry.visible_text().lines().any(|it| is_match(pattern, it))
}

/// Compiling a pattern takes longer than applying a state, and there are only a few dozen.
pub fn is_match(pattern: &str, text: &str) -> bool {
    thread_local! {
        static COMPILED: RefCell<HashMap<String, Option<regex::Regex>>> = RefCell::default();
    }
    COMPILED.with_borrow_mut(|compiled| {
        let regex = compiled.entry(pattern.to_owned());
        let regex = regex.or_insert_with(|| regex::Regex::new(pattern).ok());
        regex.as_ref().is_some_and(|regex| regex.is_match(text))
    })
}
