//! Finds the first error that each daemon has logged, which is often why something failed.
//!
//! This is only for people to read. No verdict and no signature depends on it.

use std::collections::HashSet;
use std::time::Instant;

use super::logs::end_of;
use super::running::Lab;
use crate::error::{Error, ErrorKind};
use crate::plan::ServiceId;
use crate::salt::{LoggedError, collapse_repeats, first_error};
use crate::shell::Script;
use crate::text::{abridge, indent};

const MOST_ERRORS: usize = 3;
const LONGEST_ERROR: usize = 3000;

impl Lab {
    /// The errors of daemons that have died, and then those of the others since the first of the
    /// `periods` that has any. A period is its start, or `None` for the lab's whole life. An error
    /// of a daemon that runs is left out if `known` has it.
    pub(crate) fn first_errors(&self, periods: &[Option<Instant>], known: &str) -> Vec<String> {
        let is_dead = |id: &ServiceId| matches!(self.0.daemons.exit_report(*id), Ok(Some(_)));
        let (dead, running): (Vec<_>, Vec<_>) =
            self.0.daemons.launched().into_iter().partition(is_dead);
        let mut errors = Vec::new();
        for id in dead {
            // The console also has what went wrong before logging began.
            let log = &self.plan().spec(id).log;
            let error = [&log.console, &log.file]
                .into_iter()
                .find_map(|file| self.error_in(id, file, None));
            errors.extend(error.map(|error| (id, error)));
        }
        for &since in periods {
            let of = |&id: &ServiceId| {
                Some((
                    id,
                    self.error_in(id, &self.plan().spec(id).log.file, since)?,
                ))
            };
            let mut found = Vec::from_iter(running.iter().filter_map(of));
            if !found.is_empty() {
                found.retain(|(_, error)| !known.contains(&error.summary));
                errors.extend(found);
                break;
            }
        }

        let mut seen = HashSet::new();
        errors.retain(|(_, error)| seen.insert(error.summary.clone()));
        let describe = |(id, error): (ServiceId, LoggedError)| {
            let summary = format!(
                "{}: {}",
                self.plan().describe(id),
                abridge(&error.summary, 500)
            );
            match error.text == error.summary {
                true => summary,
                false => format!(
                    "{summary}\n{}",
                    indent(&abridge(&error.text, LONGEST_ERROR), 4)
                ),
            }
        };
        errors.into_iter().take(MOST_ERRORS).map(describe).collect()
    }

    /// Adds to an error of the lab's start what the daemons have logged, and where they are stuck.
    pub(super) fn explain_failed_start(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::Salt {
            return error;
        }
        let mut parts = Vec::new();
        for logged in self.first_errors(&[None], "") {
            parts.push(format!("first error of {logged}"));
        }
        let hang = error
            .stuck_node()
            .map(|node| self.describe_hang(node, None));
        error.reworded(|message| {
            parts.push(collapse_repeats(message));
            parts.extend(hang);
            parts.join("\n")
        })
    }

    fn error_in(&self, id: ServiceId, file: &str, since: Option<Instant>) -> Option<LoggedError> {
        let machine = &self.0.nodes.machines[id.node];
        let mut time = None;
        if let Some(since) = since {
            // The node tells the time, since its clock and its time zone need not be this host's.
            let ago = format!("{:.3} seconds ago", since.elapsed().as_secs_f64());
            let script = Script::command(["date", "--date", &ago, "+%F %T"]);
            time = Some(machine.ask("tell the time", &script).ok()?);
        }
        first_error(&end_of(machine, file).ok()?, time.as_deref().map(str::trim))
    }
}
