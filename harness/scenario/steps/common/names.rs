//! Finds mistakes in the use of saved names while steps are read, before they can pass for Salt's.
//!
//! A misspelt name would stay in an expectation as plain text. The step would then fail on every
//! release or, if it asks for an absence, pass on every release. So a name must have been saved by
//! an earlier step, unless the scenario has that very text somewhere that Salt could print it from.

use std::cell::OnceCell;
use std::collections::HashSet;

use regex::Regex;

use super::saved::{IN_EXPECT, IN_SHELL, Saved, names_in};
use crate::model::Topology;
use crate::model::address::PREFIX;
use crate::text::suggestion;
use crate::yaml::values::Text;
use crate::yaml::{Located, Position, Problem};

/// bash gives these variables a value of its own, whatever its environment says. It does the same
/// for most of those that start with `BASH`.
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

/// What is known about names at some point in a list of steps.
pub struct Names {
    /// The names that earlier steps save, with stand-in values.
    pub saved: Saved,
    /// What the steps allow, but their author is unlikely to mean.
    pub warnings: Vec<Problem>,
    /// The patterns that need no second check. Aliases can repeat one in thousands of steps.
    pub checked_patterns: HashSet<String>,
    topology: Topology,
    /// Each `${{ NAME }}` that the nodes hold as text. Their files can be large, so they are
    /// searched only when a name turns up that is not saved.
    literal_on_nodes: OnceCell<HashSet<String>>,
    /// Each name, as it is written, that an earlier command holds as text.
    literal_in_commands: HashSet<String>,
}

impl Names {
    pub fn new(topology: &Topology) -> Self {
        let addresses = topology
            .nodes
            .iter()
            .map(|it| format!("{PREFIX}{}", it.name));
        Self {
            saved: Saved(addresses.map(|name| (name, "x".to_owned())).collect()),
            warnings: Vec::new(),
            checked_patterns: HashSet::new(),
            topology: topology.clone(),
            literal_on_nodes: OnceCell::new(),
            literal_in_commands: HashSet::new(),
        }
    }

    /// Makes a name known to later steps.
    pub fn save(&mut self, name: &Located<Text>) -> Result<(), Problem> {
        let starts_well = name.0.starts_with(|c: char| !c.is_ascii_digit());
        let is_one_word = name
            .0
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !starts_well || !is_one_word {
            return Err(name.at.problem(
                "expected a variable's name, such as JID: letters, digits and `_`, with no `$`",
            ));
        }
        if name.0 == "PATH" {
            let message = "later commands will look for their programs in this; pick another name";
            self.warnings.push(name.at.problem(message));
        }
        self.saved.0.insert(name.0.clone(), "x".to_owned());
        Ok(())
    }

    /// Checks text that must be absent, in which a misspelt name would pass for ever.
    pub fn check_all_saved(&self, form: &Regex, text: &str, at: Position) -> Result<(), Problem> {
        for (name, _) in names_in(form, text) {
            if !self.is_saved(name) {
                return Err(self.not_saved(name, at));
            }
        }
        Ok(())
    }

    /// Checks text that must be there. A name that is not saved is a mistake, unless the scenario
    /// itself has it as text.
    pub fn check_saved_or_literal(
        &self,
        form: &Regex,
        text: &str,
        at: Position,
    ) -> Result<(), Problem> {
        for (name, place) in names_in(form, text) {
            if !self.is_saved(name) && !self.is_literal(&text[place]) {
                return Err(self.not_saved(name, at));
            }
        }
        Ok(())
    }

    /// Warns of `$NAME`, or of a slip such as `${{ NAME }`, inside `expect`. Both are plain text
    /// there, which is seldom what their author thinks.
    pub fn warn_of_other_forms(&mut self, text: &str, at: Position) {
        let has_broken_name = text.matches("${{").count() > names_in(&IN_EXPECT, text).len();
        if has_broken_name && self.saved.names_of_steps().next().is_some() {
            let message = "this is plain text; a saved value is written `${{ NAME }}`";
            self.warnings.push(at.problem(message));
        }
        for (name, _) in names_in(&IN_SHELL, text) {
            if self.is_saved(name) {
                self.warnings.push(at.problem(format!(
                    "`${name}` is plain text here; for the saved value, write `${{{{ {name} }}}}`"
                )));
                break;
            }
        }
    }

    /// Checks that a bash command would get the saved values that it names, and remembers the
    /// names that it holds as text.
    pub fn check_command(&mut self, command: &Located<Text>) -> Result<(), Problem> {
        let text = &command.0;
        let mut lines = text.lines().map(str::trim);
        if lines.all(|line| line.is_empty() || line.starts_with('#')) {
            let message = "this is only a comment, so it cannot fail; give a command";
            return Err(command.at.problem(message));
        }
        for (name, _) in names_in(&IN_SHELL, text) {
            let is_set_by_bash = SET_BY_BASH.contains(&name) || name.starts_with("BASH");
            if is_set_by_bash && self.is_saved(name) {
                return Err(command.at.problem(format!(
                    "bash sets `{name}` itself, so this would not get the saved value; \
                     pick another name"
                )));
            }
        }
        // Up to the first quote, escape, comment or here-document, bash is sure to read `${{`
        // itself, and to fail on it. After that, the braces may be meant as text.
        let end_of_unquoted = text.find(['\'', '\\', '#', '<']).unwrap_or(text.len());
        for (name, place) in names_in(&IN_EXPECT, text) {
            if name.starts_with(PREFIX) {
                self.check_all_saved(&IN_EXPECT, &text[place], command.at)?;
                continue;
            }
            let problem = command.at.problem(format!(
                "a command has a saved value as `${name}`, with no braces"
            ));
            if place.start < end_of_unquoted {
                return Err(problem);
            }
            if self.is_saved(name) {
                self.warnings.push(problem);
            }
            self.literal_in_commands.insert(text[place].to_owned());
        }
        // An event's tag can have a `$` in it only if a command has kept that from bash.
        for (_, place) in names_in(&IN_SHELL, text) {
            if place.start > end_of_unquoted {
                self.literal_in_commands.insert(text[place].to_owned());
            }
        }
        Ok(())
    }

    fn is_saved(&self, name: &str) -> bool {
        self.saved.0.contains_key(name)
    }

    fn is_literal(&self, written: &str) -> bool {
        if self.literal_in_commands.contains(written) {
            return true;
        }
        let on_nodes = self
            .literal_on_nodes
            .get_or_init(|| names_on_nodes(&self.topology));
        on_nodes.contains(written)
    }

    fn not_saved(&self, name: &str, at: Position) -> Problem {
        if let Some(node) = name.strip_prefix(PREFIX) {
            let hint = suggestion(node, self.topology.nodes.iter().map(|it| it.name.as_str()));
            return at.problem(format!("there is no node `{node}`; {hint}"));
        }
        let hint = suggestion(name, self.saved.names_of_steps());
        at.problem(format!("no earlier step saves `{name}`; {hint}"))
    }
}

/// Each `${{ NAME }}`, as it is written, in the nodes' files, configs and `prepare` commands.
fn names_on_nodes(topology: &Topology) -> HashSet<String> {
    let mut found = HashSet::new();
    let mut search = |text: &str| {
        for (_, place) in names_in(&IN_EXPECT, text) {
            found.insert(text[place].to_owned());
        }
    };
    for node in topology.distinct_nodes() {
        for file in node.files.values() {
            search(&String::from_utf8_lossy(&file.content));
        }
        for config in node.configs.values() {
            search(config);
        }
        for preparation in node.prepare.iter() {
            search(&preparation.command);
        }
    }
    found
}
