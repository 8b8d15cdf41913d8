//! Shell commands that are built from arguments, so that no value is ever read as code.
//!
//! Node names, paths and account names come from scenario files, and may hold any character. The
//! harness's own work on a node is therefore a [`Script`], whose code is fixed at compile time and
//! whose values are all quoted.

use std::fmt::{self, Display};

/// Quotes text as one shell word.
pub fn quote(word: &str) -> String {
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word);
    quoted.map_or_else(|_| String::new(), Into::into)
}

/// Quotes each word, and joins them into a command line.
pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted: Vec<_> = words.into_iter().map(|word| quote(word.as_ref())).collect();
    quoted.join(" ")
}

/// Bash code for the harness's own work on a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(String);

impl Script {
    /// Code that needs no values.
    pub fn new(code: &'static str) -> Self {
        Self(code.to_owned())
    }

    /// Code that reads these values as `$1`, `$2` and so on, or as `$@`.
    pub fn with_args(code: &'static str, args: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(format!("set -- {}\n{code}", join(args)))
    }

    /// One program and its arguments.
    pub fn command(words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(join(words))
    }

    /// Appends code that runs after this.
    pub fn push(&mut self, next: Self) {
        self.0.push('\n');
        self.0.push_str(&next.0);
    }
}

impl Display for Script {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl From<Script> for String {
    fn from(script: Script) -> Self {
        script.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_arrive_unchanged_and_are_never_run() {
        let values = ["$(echo no)", "two words", "", "it's\n`echo no`", "-n", "*"];
        let mut script = Script::with_args(r#"printf '%s|' "$@""#, values);
        script.push(Script::command(["printf", "%s", "; echo no"]));
        let mut bash = std::process::Command::new("bash");
        let printed = bash.args(["-c", &script.0]).output().unwrap().stdout;
        assert_eq!(printed, (values.join("|") + "|; echo no").as_bytes());
    }
}
