//! How one state function is described to the explorer: its arguments, and what it promises.
//!
//! A case picks one option of each [`Choice`]. The first option is the simplest, which for an
//! optional argument is to leave it out, and shrinking moves towards it.

use serde_json::{Map, Value, json};

use super::fact::{Fact, has_match};
use super::start::{PATH, Shape, Start};
use crate::explore::world::{Kind, World};

pub type Arguments = Map<String, Value>;

pub struct Function {
    pub name: &'static str,
    pub role: Role,
    /// What is at the path in the simplest case.
    pub usual_shape: Shape,
    /// What a file there holds.
    pub text: &'static str,
    /// The argument that takes the path, unless it comes from the minion's config.
    pub path_argument: Option<&'static str>,
    pub choices: Vec<Choice>,
    /// The files that it needs outside the world, and the commands that make any further ones.
    pub files: &'static [(&'static str, &'static str)],
    pub prepare: &'static [&'static str],
    /// The files outside `/w` that it may change.
    pub watched: &'static [&'static str],
    /// What is true after it has succeeded.
    pub promises: fn(&Case) -> Vec<Fact>,
    /// The paths apart from its own that it may change, each with all below it.
    pub may_change: fn(&Case) -> Vec<String>,
    /// Whether its page says that it acts on every run.
    pub acts_again: fn(&Case) -> bool,
}

/// What a function is allowed to do to what is at its path.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It changes only the lines that match this pattern.
    Edits(&'static str),
    /// It keeps a link, and the mode and the owner, unless it is asked for others.
    Writes,
    /// It may put anything there.
    Replaces,
    /// It has nothing to do with the path, so the world has nothing there.
    Elsewhere,
}

pub struct Choice {
    pub options: Vec<Choosable>,
    /// The first release line that has it.
    pub since: Option<u32>,
}

#[derive(Default)]
pub struct Choosable {
    /// Its word in the names of findings.
    pub label: String,
    pub arguments: Arguments,
    /// A command that completes the world.
    pub command: Option<&'static str>,
}

/// One state, and the world that it starts from.
pub struct Case {
    pub path: String,
    pub arguments: Arguments,
    pub commands: Vec<String>,
    pub world: World,
}

impl Function {
    pub fn new(name: &'static str, role: Role, fixed: Value) -> Self {
        let function = Self {
            name,
            role,
            usual_shape: if matches!(role, Role::Edits(_)) {
                Shape::File
            } else {
                Shape::Nothing
            },
            text: "a=1\nb=2\n#c=3\n",
            path_argument: (role != Role::Elsewhere).then_some("name"),
            choices: Vec::new(),
            files: &[],
            prepare: &[],
            watched: &[],
            promises: |_| Vec::new(),
            may_change: |_| Vec::new(),
            acts_again: |_| false,
        };
        function.one_of([("", fixed)])
    }

    /// Adds a choice among sets of arguments, which override those that were added before.
    pub fn one_of<const N: usize>(self, sets: [(&str, Value); N]) -> Self {
        self.choice(sets.map(|(label, arguments)| Choosable {
            label: label.to_owned(),
            arguments: arguments.as_object().cloned().unwrap_or_default(),
            command: None,
        }))
    }

    /// Adds an optional argument for each key. A list has several values for it.
    pub fn maybe(mut self, arguments: Value) -> Self {
        for (name, values) in arguments.as_object().into_iter().flatten() {
            let values = values
                .as_array()
                .cloned()
                .unwrap_or_else(|| vec![values.clone()]);
            let mut options = vec![Choosable::default()];
            for value in &values {
                let text = value.to_string();
                let words = text.split(|it: char| !it.is_ascii_alphanumeric());
                let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
                let label = match value {
                    Value::Bool(false) => format!("no-{name}"),
                    _ if values.len() == 1 || *value == json!(true) => name.clone(),
                    _ => format!("{name}-{}", words.join("-")),
                };
                let arguments = Arguments::from_iter([(name.clone(), value.clone())]);
                options.push(Choosable {
                    label,
                    arguments,
                    command: None,
                });
            }
            self = self.choice(options);
        }
        self
    }

    /// As [`Self::maybe`], for arguments that came with a release line.
    pub fn maybe_since(mut self, line: u32, arguments: Value) -> Self {
        let earlier = self.choices.len();
        self = self.maybe(arguments);
        self.choices[earlier..]
            .iter_mut()
            .for_each(|it| it.since = Some(line));
        self
    }

    /// Adds a choice among commands that complete the world.
    pub fn after_one_of<const N: usize>(self, commands: [(&str, &'static str); N]) -> Self {
        self.choice(commands.map(|(label, command)| Choosable {
            label: label.to_owned(),
            command: Some(command).filter(|it| !it.is_empty()),
            ..Choosable::default()
        }))
    }

    fn choice(mut self, options: impl Into<Vec<Choosable>>) -> Self {
        self.choices.push(Choice {
            options: options.into(),
            since: None,
        });
        self
    }

    /// `picks` has the place of an option for each choice.
    pub fn case(&self, start: &Start, picks: &[usize]) -> Case {
        let (path, world) = start.build(self);
        let (mut arguments, mut commands) = (Arguments::new(), Vec::new());
        if let Some(key) = self.path_argument {
            arguments.insert(key.into(), path.clone().into());
        }
        for (choice, &pick) in self.choices.iter().zip(picks) {
            arguments.extend(choice.options[pick].arguments.clone());
            commands.extend(choice.options[pick].command.map(str::to_owned));
        }
        Case {
            path,
            arguments,
            commands,
            world,
        }
    }

    pub fn page(&self) -> String {
        let module = self.name.split('.').next().unwrap_or_default();
        let file = if module == "ini" {
            "ini_manage"
        } else {
            module
        };
        format!("ref/states/all/salt.states.{file}.rst")
    }
}

impl Case {
    pub fn has(&self, argument: &str) -> bool {
        self.arguments.contains_key(argument)
    }

    pub fn is(&self, argument: &str, value: impl Into<Value>) -> bool {
        self.arguments.get(argument) == Some(&value.into())
    }

    pub fn text(&self, argument: &str) -> Option<&str> {
        self.arguments.get(argument)?.as_str()
    }

    /// What the path led to at the start.
    pub fn kind(&self) -> Option<Kind> {
        self.world.follow(&self.path).map(|entry| entry.kind)
    }

    pub fn was_link(&self) -> bool {
        self.world
            .at(&self.path)
            .is_some_and(|it| it.kind == Kind::Link)
    }

    /// Whether the file had a line that matches.
    pub fn had(&self, pattern: &str) -> bool {
        self.world
            .follow(&self.path)
            .is_some_and(|it| has_match(it, pattern))
    }

    pub fn below(&self, name: &str) -> String {
        format!("{}/{name}", self.path)
    }

    pub fn has_line(&self, text: &str) -> Fact {
        Fact::Matches(self.path.clone(), super::fact::line(text))
    }

    pub fn lacks(&self, pattern: &str) -> Fact {
        Fact::Lacks(self.path.clone(), pattern.into())
    }

    /// The owner, the group and the mode that the arguments ask for.
    pub fn asked_of(&self, path: &str, mode_argument: &str) -> Vec<Fact> {
        let mode = self
            .text(mode_argument)
            .and_then(|it| u32::from_str_radix(it, 8).ok());
        let facts = [
            self.text("user")
                .map(|user| Fact::Owner(path.into(), user.into())),
            self.text("group")
                .map(|group| Fact::Group(path.into(), group.into())),
            mode.map(|mode| Fact::Mode(path.into(), mode)),
        ];
        facts.into_iter().flatten().collect()
    }

    /// For [`Function::may_change`]: the path with all below it, if one of these arguments is given.
    pub fn all_below_with(&self, arguments: &[&str]) -> Vec<String> {
        match arguments.iter().any(|it| self.has(it)) {
            true => vec![self.path.clone(), self.world.resolve(&self.path)],
            false => Vec::new(),
        }
    }
}

/// The minion's config, for the functions that take their path from there.
pub fn minion_config() -> String {
    format!("hosts.file: {PATH}\n")
}
