//! Reads what daemons have logged, and knows when that is not all of it.

use super::plan::Service;
use super::{Daemon, Lab};
use crate::engine::Request;
use crate::error::{Error, Result};
use crate::shell::quote;
use crate::text::{indent, last_lines};

const LOG_LIMIT: usize = 32 << 20;

/// Prints the suffixes of the rotated parts on one line, then the end of all the parts, oldest first.
const READ: &str = r#"
    shopt -s nullglob extglob
    rotated=("$FILE"[.-]@([0-9]*|gz|bz2|xz|zst)); echo "${rotated[@]#"$FILE"}"
    for part in "$FILE".+([0-9]); do printf '%s\0' "$part"; done | sort -zrV |
        { xargs -0r cat --; [ ! -f "$FILE" ] || cat -- "$FILE"; } | tail -c "$BYTES""#;

/// Prints a word if the processes in `$PIDS` have open files that can be seen, and `$FILE` is not among them.
/// Those of another account's process cannot be seen in a container.
const IS_WRITTEN_ELSEWHERE: &str = r#"
    for pid in $PIDS; do
        [ -e "/proc/$pid/fd/1" ] || exit 0
        for open in "/proc/$pid"/fd/*; do [ ! "$open" -ef "$FILE" ] || exit 0; done
    done
    [ -z "$PIDS" ] || [ ! -f "$FILE" ] || echo elsewhere"#;

pub struct Log {
    pub text: String,
    /// Why some of what was logged may be missing from the text.
    pub gap: Option<String>,
}

impl Lab {
    /// The daemon's log, with its rotated parts; empty if there is none yet. Fails if it is over 32 MiB.
    pub fn log(&self, node: &str, daemon: Daemon) -> Result<String> {
        let service = self.service(node, daemon)?;
        self.whole(service.0, &self.0.plan.log_file(service))
    }

    /// What the daemon wrote to stdout and stderr. Fails if that is over 32 MiB.
    pub fn console(&self, node: &str, daemon: Daemon) -> Result<String> {
        self.whole(self.service(node, daemon)?.0, &daemon.console_file())
    }

    /// The daemon's log, and whether it can show that something was not logged.
    pub(crate) fn log_as_evidence(&self, node: &str, daemon: Daemon) -> Result<Log> {
        let service = self.service(node, daemon)?;
        let (who, file) = (self.0.plan.describe(service), self.0.plan.log_file(service));
        let config = self.0.plan.identity(if daemon == Daemon::Syndic {
            (service.0, Daemon::Master)
        } else {
            service
        });
        let (rotated, text) = self.read(service.0, &file, LOG_LIMIT + 1)?;

        // Salt drops the oldest part only once it has as many as it may keep.
        let parts_kept = config
            .word("log_rotate_backup_count")
            .and_then(|count| count.parse().ok())
            .unwrap_or(0);
        let is_whole = |suffix: &str| {
            suffix
                .strip_prefix('.')
                .and_then(|it| it.parse::<u32>().ok())
                < Some(parts_kept)
        };
        let is_plain = |suffix: &str| {
            suffix
                .strip_prefix('.')
                .is_some_and(|it| it.parse::<u32>().is_ok())
        };
        let gap = if text.len() > LOG_LIMIT {
            Some(too_long(&file))
        } else if !rotated
            .split_whitespace()
            .all(|suffix| is_plain(suffix) && is_whole(suffix))
        {
            Some(format!(
                "{file} has been rotated, and older parts may be gone"
            ))
        } else if config
            .word("log_level_logfile")
            .or(config.word("log_level"))
            .as_deref()
            == Some("quiet")
        {
            Some(format!("{who} has the log level `quiet`"))
        } else if self.is_written_elsewhere(service, &file)? {
            Some(format!(
                "{who} does not have {file} open; give its `log_file` in its config in this file"
            ))
        } else {
            None
        };
        Ok(Log {
            text: String::from_utf8_lossy(&text).into_owned(),
            gap,
        })
    }

    /// A step may have moved the file, or given the daemon another.
    fn is_written_elsewhere(&self, (node, daemon): Service, file: &str) -> Result<bool> {
        let machine = &self.0.machines[node];
        let pids: Vec<_> = machine
            .process_tree(&daemon.program())?
            .iter()
            .map(|it| it.pid.to_string())
            .collect();
        let env = [
            ("FILE".to_owned(), file.to_owned()),
            ("PIDS".to_owned(), pids.join(" ")),
        ]
        .into();
        let request = Request {
            env,
            ..Request::new(IS_WRITTEN_ELSEWHERE)
        };
        Ok(!machine
            .run_own("list a daemon's open files", &request, |_| Ok(()))?
            .is_empty())
    }

    pub(crate) fn check_has_log(&self, node: &str, daemon: Daemon) -> Result<()> {
        let service = self.service(node, daemon)?;
        let (who, file) = (self.0.plan.describe(service), self.0.plan.log_file(service));
        if self
            .node(node)?
            .ask(
                "look for a log",
                &format!("[ ! -f {} ] || echo there", quote(&file)),
            )?
            .is_empty()
        {
            return Err(Error::control(format!(
                "{who} has written no log at {file}, so the log cannot be judged"
            )));
        }
        Ok(())
    }

    pub(super) fn last_words(&self, service @ (node, daemon): Service) -> String {
        // The console has the log's warnings too, and also what was said before logging began.
        let files = [daemon.console_file(), self.0.plan.log_file(service)];
        match files
            .iter()
            .filter_map(|file| self.end_of(node, file).ok())
            .find(|text| !text.trim().is_empty())
        {
            Some(text) => format!("; its last lines:\n{}", indent(&last_lines(&text, 15), 4)),
            None => "; it logged nothing".to_owned(),
        }
    }

    /// The last megabyte of a log.
    pub(super) fn end_of(&self, node: usize, file: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read(node, file, 1 << 20)?.1).into_owned())
    }

    fn whole(&self, node: usize, file: &str) -> Result<String> {
        let (_, text) = self.read(node, file, LOG_LIMIT + 1)?;
        if text.len() > LOG_LIMIT {
            return Err(Error::machine(too_long(file)));
        }
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// The suffixes of a log's rotated parts, and up to `bytes` of its end.
    fn read(&self, node: usize, file: &str, bytes: usize) -> Result<(String, Vec<u8>)> {
        let env = [
            ("FILE".to_owned(), file.to_owned()),
            ("BYTES".to_owned(), bytes.to_string()),
        ]
        .into();
        let request = Request {
            env,
            limit: u64::MAX,
            ..Request::new(READ)
        };
        let mut text = self.0.machines[node].run_own("read a log", &request, |_| Ok(()))?;
        let first_line = text
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let rotated = String::from_utf8_lossy(text.drain(..first_line).as_slice()).into_owned();
        Ok((rotated, text))
    }
}

fn too_long(file: &str) -> String {
    format!(
        "{file} is over {} MiB, and only its end is read; log less, or search it with a command",
        LOG_LIMIT >> 20
    )
}
