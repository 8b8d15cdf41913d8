//! Whether what came is what a step expects, and if not, what was expected.
//!
//! `validate` refuses, as the file is read, an expectation that could not fail or could not hold.

mod json;
mod pattern;
#[cfg(test)]
mod tests;
mod text;
mod validate;

use std::collections::BTreeSet;

use super::format::Expect;
use super::saved::Saved;
use super::values::Exit;
use crate::error::{Error, Result};
use crate::lab::Log;
use crate::salt::{Output, ProcessInfo};

/// One expectation that did not hold.
pub struct Unmet {
    pub expected: String,
    /// The part of what came that is at fault, where one can be named.
    pub culprit: Option<String>,
}

impl Unmet {
    pub fn new(expected: impl Into<String>) -> Self {
        Self {
            expected: expected.into(),
            culprit: None,
        }
    }
}

/// A step that did not hold.
pub struct Miss {
    pub unmet: Vec<Unmet>,
    pub came: String,
}

impl Miss {
    pub fn unless_empty(unmet: Vec<Unmet>, came: impl FnOnce() -> String) -> Option<Self> {
        (!unmet.is_empty()).then(|| Self {
            unmet,
            came: came(),
        })
    }

    pub fn expected(&self) -> String {
        self.unmet
            .iter()
            .map(|unmet| unmet.expected.as_str())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Expect {
    /// What was expected of a command and did not hold. Fails if that cannot be told.
    pub fn unmet_by_output(&self, output: &Output, saved: &Saved) -> Result<Vec<Unmet>> {
        let streams = [output.stdout.as_str(), output.stderr.as_str()];
        let mut unmet = Vec::from_iter(match (self.exit.unwrap_or(Exit::Status(0)), output.exit) {
            (_, None) => Some(Unmet::new("an end before the timeout")),
            (Exit::Status(wanted), Some(status)) if i32::from(wanted) != status => {
                Some(Unmet::new(format!("exit {wanted}")))
            }
            (Exit::Nonzero, Some(0)) => Some(Unmet::new("an exit status other than 0")),
            _ => None,
        });
        unmet.extend(self.unwanted_in(&streams, saved)?);
        let missing = self.missing_from(&streams, saved)?;

        if output.cut {
            let needs_the_rest = !missing.is_empty()
                || self
                    .keys()
                    .any(|it| !["exit", "contains", "matches"].contains(&it));
            if unmet.is_empty() && needs_the_rest {
                return Err(Error::machine(CUT_OUTPUT));
            }
            return Ok(unmet);
        }
        unmet.extend(missing);
        for (name, wanted, came) in [
            ("stdout", &self.stdout, streams[0]),
            ("stderr", &self.stderr, streams[1]),
        ] {
            let wanted = wanted.as_ref().map(|wanted| saved.in_text(wanted.0.trim()));
            unmet.extend(
                wanted
                    .filter(|it| it.trim() != came.trim())
                    .map(|it| Unmet::new(format!("{name} {it:?}"))),
            );
        }
        // Once replaced, different bytes would look equal.
        if output.stdout_replaced.is_some() && (self.stdout.is_some() || self.reads_json()) {
            unmet.push(Unmet::new("stdout that is UTF-8"));
        }
        if output.stderr_replaced.is_some() && self.stderr.is_some() {
            unmet.push(Unmet::new("stderr that is UTF-8"));
        }
        match self.unmet_by_json(&output.stdout, saved) {
            Ok(more) => unmet.extend(more),
            Err(error) if unmet.is_empty() => return Err(error),
            // The step has failed whatever the JSON says.
            Err(_) => {}
        }
        Ok(unmet)
    }

    /// A log with a gap can show that some text is there, and never that it is not.
    pub fn unmet_by_log(&self, log: &Log, saved: &Saved) -> Result<Vec<Unmet>> {
        let mut unmet = self.unwanted_in(&[&log.text], saved)?;
        let missing = self.missing_from(&[&log.text], saved)?;
        match &log.gap {
            None => unmet.extend(missing),
            Some(gap) if unmet.is_empty() && !(missing.is_empty() && self.lacks.0.is_empty()) => {
                return Err(Error::machine(format!("the log cannot be judged: {gap}")));
            }
            Some(_) => {}
        }
        Ok(unmet)
    }

    pub fn unmet_by_processes(&self, processes: &[ProcessInfo]) -> Vec<Unmet> {
        let running = self.running.unwrap_or(true);
        let mut unmet = Vec::new();
        if running == processes.is_empty() {
            unmet.push(Unmet::new(if running {
                "a running daemon"
            } else {
                "no process"
            }));
        }
        let owners: BTreeSet<_> = processes
            .iter()
            .flat_map(|process| process.users.clone())
            .collect();
        if let Some(wanted) = self.owners.as_ref().map(|wanted| wanted.texts())
            && owners != wanted.iter().cloned().collect()
        {
            let stranger = processes
                .iter()
                .find(|process| process.users.iter().any(|user| !wanted.contains(user)));
            unmet.push(Unmet {
                expected: format!("processes owned by {}", wanted.join(" and ")),
                culprit: stranger.map(|process| format!(" {} ", process.users.join("/"))),
            });
        }
        unmet
    }

    fn reads_json(&self) -> bool {
        self.json.is_some() || self.json_at.is_some()
    }

    fn keys(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("exit", self.exit.is_some()),
            ("stdout", self.stdout.is_some()),
            ("stderr", self.stderr.is_some()),
            ("contains", !self.contains.0.is_empty()),
            ("lacks", !self.lacks.0.is_empty()),
            ("matches", !self.matches.0.is_empty()),
            ("json", self.json.is_some()),
            ("json_at", self.json_at.is_some()),
            ("exact", self.exact.is_some()),
            ("owners", self.owners.is_some()),
            ("running", self.running.is_some()),
        ];
        keys.into_iter()
            .filter_map(|(key, given)| given.then_some(key))
    }
}

pub const CUT_OUTPUT: &str =
    "the command printed more than is kept, so it cannot be judged; filter its output";
