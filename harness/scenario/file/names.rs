//! Finds mistakes in the use of saved names while a file is read, before they can pass for Salt's.

use std::cell::OnceCell;
use std::collections::HashSet;

use regex::Regex;

use super::saved::{IN_EXPECT, IN_SHELL, Saved, names_in};
use super::values::Text;
use crate::model::Topology;
use crate::text::suggestion;
use crate::yaml::{Located, Position, Problem};

/// bash gives these a value of its own, whatever its environment says. So it does for most that start with `BASH`.
const SET_BY_BASH: &[&str] = &[
    "EPOCHREALTIME",
    "EPOCHSECONDS",
    "HISTCMD",
    "IFS",
    "LINENO",
    "OLDPWD",
    "OPTERR",
    "OPTIND",
    "PPID",
    "PS1",
    "PS2",
    "PS4",
    "PWD",
    "RANDOM",
    "SECONDS",
    "SHELLOPTS",
    "SHLVL",
    "SRANDOM",
    "_",
];

pub struct Names {
    /// The names that earlier steps save, with stand-in values.
    pub saved: Saved,
    pub warnings: Vec<Problem>,
    /// Aliases can repeat one pattern in many steps.
    pub checked_patterns: HashSet<String>,
    topology: Topology,
    /// Each `${{ NAME }}` that the nodes' files or earlier commands hold as text, and that Salt may so print.
    literal_on_nodes: OnceCell<HashSet<String>>,
    literal_in_commands: HashSet<String>,
}

impl Names {
    pub fn new(topology: &Topology) -> Self {
        Self {
            saved: Saved::default(),
            warnings: Vec::new(),
            checked_patterns: HashSet::new(),
            topology: topology.clone(),
            literal_on_nodes: OnceCell::new(),
            literal_in_commands: HashSet::new(),
        }
    }

    pub fn save(&mut self, name: &Located<Text>) -> Result<(), Problem> {
        let starts_well = name.0.starts_with(|c: char| !c.is_ascii_digit());
        if !starts_well
            || !name
                .0
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            return Err(name.at.problem(
                "expected a variable's name, such as JID: letters, digits and `_`, with no `$`",
            ));
        }
        if name.0 == "PATH" {
            self.warnings.push(
                name.at.problem(
                    "later commands will look for their programs in this; pick another name",
                ),
            );
        }
        self.saved.0.insert(name.0.clone(), "x".to_owned());
        Ok(())
    }

    /// For text that must be absent, where a misspelt name would pass for ever.
    pub fn check_all_saved(&self, form: &Regex, text: &str, at: Position) -> Result<(), Problem> {
        match names_in(form, text)
            .into_iter()
            .find(|(name, _)| !self.saved.0.contains_key(*name))
        {
            Some((name, _)) => Err(self.not_saved(name, at)),
            None => Ok(()),
        }
    }

    /// For text that must be there. A name that is not saved is a mistake, unless the scenario itself has it as text.
    pub fn check_saved_or_literal(
        &self,
        form: &Regex,
        text: &str,
        at: Position,
    ) -> Result<(), Problem> {
        for (name, place) in names_in(form, text) {
            if !self.saved.0.contains_key(name) && !self.is_literal(&text[place]) {
                return Err(self.not_saved(name, at));
            }
        }
        Ok(())
    }

    /// `$NAME`, or a slip such as `${{ NAME }`, is plain text inside `expect`, which is seldom what its author thinks.
    pub fn warn_of_other_forms(&mut self, text: &str, at: Position) {
        if text.matches("${{").count() > names_in(&IN_EXPECT, text).len()
            && !self.saved.0.is_empty()
        {
            self.warnings
                .push(at.problem("this is plain text; a saved value is written `${{ NAME }}`"));
        }
        if let Some((name, _)) = names_in(&IN_SHELL, text)
            .into_iter()
            .find(|it| self.saved.0.contains_key(it.0))
        {
            let message = format!(
                "`${name}` is plain text here; for the saved value, write `${{{{ {name} }}}}`"
            );
            self.warnings.push(at.problem(message));
        }
    }

    pub fn check_command(&mut self, command: &Located<Text>) -> Result<(), Problem> {
        let text = &command.0;
        for (name, _) in names_in(&IN_SHELL, text) {
            if self.saved.0.contains_key(name)
                && (SET_BY_BASH.contains(&name) || name.starts_with("BASH"))
            {
                let message = format!(
                    "bash sets `{name}` itself, so this would not get the saved value; pick another name"
                );
                return Err(command.at.problem(message));
            }
        }
        // Before any of these, bash is sure to read the braces itself, and to stop at them.
        let surely_unquoted = text.find(['\'', '\\', '#', '<']).unwrap_or(text.len());
        for (name, place) in names_in(&IN_EXPECT, text) {
            let problem = command.at.problem(format!(
                "a command has a saved value as `${name}`, with no braces"
            ));
            if place.start < surely_unquoted {
                return Err(problem);
            }
            self.warnings
                .extend(self.saved.0.contains_key(name).then_some(problem));
            self.literal_in_commands.insert(text[place].to_owned());
        }
        // A tag can have a `$` only if a command has kept it from bash.
        for (_, place) in names_in(&IN_SHELL, text)
            .into_iter()
            .filter(|(_, place)| place.start > surely_unquoted)
        {
            self.literal_in_commands.insert(text[place].to_owned());
        }
        Ok(())
    }

    fn is_literal(&self, written: &str) -> bool {
        let on_nodes = || {
            let mut found = HashSet::new();
            for node in self.topology.distinct_nodes() {
                let files = node
                    .files
                    .values()
                    .map(|file| String::from_utf8_lossy(&file.content));
                let others = node
                    .configs
                    .values()
                    .map(|it| &**it)
                    .chain(node.prepare.iter().map(String::as_str));
                for text in files.chain(others.map(Into::into)) {
                    found.extend(
                        names_in(&IN_EXPECT, &text)
                            .into_iter()
                            .map(|(_, place)| text[place].to_owned()),
                    );
                }
            }
            found
        };
        self.literal_in_commands.contains(written)
            || self
                .literal_on_nodes
                .get_or_init(on_nodes)
                .contains(written)
    }

    fn not_saved(&self, name: &str, at: Position) -> Problem {
        let hint = suggestion(name, self.saved.0.keys().map(String::as_str));
        at.problem(format!("no earlier step saves `{name}`; {hint}"))
    }
}
