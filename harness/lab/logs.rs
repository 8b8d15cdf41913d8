//! Reads what daemons have logged, and knows when that is not all of it.

use super::nodes::Nodes;
use crate::engine::Request;
use crate::error::{Error, Result};
use crate::plan::ServiceId;
use crate::salt::Machine;
use crate::shell::Script;
use crate::text::{indent, last_lines};

const LOG_LIMIT: usize = 32 << 20;

/// Prints the suffixes of the rotated parts of the log in `$1` on one line. Then it prints the last
/// `$2` bytes of all the parts, put together with the oldest first.
const READ: &str = r#"
    shopt -s nullglob extglob
    # Any suffix that Salt or logrotate gives: a number, a date, or that of a compressed file.
    rotated=("$1"[.-]@([0-9]*|gz|bz2|xz|zst)); echo "${rotated[@]#"$1"}"
    # Only the numbered parts are read. The highest number is the oldest.
    for part in "$1".+([0-9]); do printf '%s\0' "$part"; done | sort -zrV |
        { xargs -0r cat --; [ ! -f "$1" ] || cat -- "$1"; } | tail -c "$2""#;

/// Prints a word if the file in `$1` exists and none of the processes that follow has it open. It
/// prints nothing if it cannot tell: a container cannot see the files of another account's process.
const IS_WRITTEN_ELSEWHERE: &str = r#"
    file=$1; shift
    for pid; do
        if [ ! -e "/proc/$pid/fd/1" ]; then
            # A process that has ended since it was listed says nothing about the others.
            if [ -L "/proc/$pid/fd/1" ]; then exit 0; else continue; fi
        fi
        for open in "/proc/$pid"/fd/*; do
            if [ "$open" -ef "$file" ]; then exit 0; fi
        done
    done
    if [ $# -gt 0 ] && [ -f "$file" ]; then echo elsewhere; fi"#;

pub struct Log {
    pub text: String,
    /// Why some of what was logged may be missing from the text.
    pub gap: Option<String>,
}

impl Log {
    /// Keeps only what has been logged since the log's text was `earlier`.
    pub fn drop_earlier(&mut self, earlier: &str) {
        if self.text.starts_with(earlier) {
            self.text.drain(..earlier.len());
        } else if self.gap.is_some() {
            // The log has lost its start, so old lines cannot be told from new ones. With no gap,
            // a step has emptied it, and all of it is new.
            self.text.clear();
        }
    }
}

/// A daemon's log, and whether it can show that something was not logged. `pids` are the daemon's.
pub fn read_with_gap(nodes: &Nodes, id: ServiceId, pids: Vec<String>) -> Result<Log> {
    let (machine, log) = (&nodes.machines[id.node], &nodes.plan.spec(id).log);
    let (who, file) = (nodes.plan.describe(id), &log.file);
    let (suffixes, text) = read(machine, file, LOG_LIMIT + 1)?;

    let gap = if text.len() > LOG_LIMIT {
        Some(too_long(file))
    } else if may_have_lost_parts(&suffixes, log.parts_kept) {
        Some(format!(
            "{file} has been rotated, and older parts may be gone"
        ))
    } else if log.is_quiet {
        Some(format!("{who} has the log level `quiet`"))
    } else if is_written_elsewhere(machine, pids, file)? {
        Some(format!(
            "{who} does not have {file} open; set `log_file` in its config in the scenario"
        ))
    } else {
        None
    };
    let text = String::from_utf8_lossy(&text).into_owned();
    Ok(Log { text, gap })
}

/// Salt numbers the parts, and drops the oldest only once it has as many as it may keep. A part
/// with any other suffix was made by another tool, and is not read.
fn may_have_lost_parts(suffixes: &str, parts_kept: u32) -> bool {
    suffixes.split_whitespace().any(|suffix| {
        let number = suffix
            .strip_prefix('.')
            .and_then(|digits| digits.parse::<u32>().ok());
        number.is_none_or(|number| number >= parts_kept)
    })
}

/// A step may have moved the file, or given the daemon another.
fn is_written_elsewhere(machine: &Machine, pids: Vec<String>, file: &str) -> Result<bool> {
    let mut args = vec![file.to_owned()];
    args.extend(pids);
    let script = Script::with_args(IS_WRITTEN_ELSEWHERE, args);
    Ok(!machine
        .ask("list a daemon's open files", &script)?
        .is_empty())
}

/// A package makes an empty log, which says nothing of a daemon that has never run.
pub fn check_exists(nodes: &Nodes, id: ServiceId, has_run: bool) -> Result<()> {
    let (who, file) = (nodes.plan.describe(id), &nodes.plan.spec(id).log.file);
    let test = if has_run { "-f" } else { "-s" };
    let script = Script::with_args(r#"[ ! "$1" "$2" ] || echo there"#, [test, file]);
    if nodes.machines[id.node]
        .ask("look for a log", &script)?
        .is_empty()
    {
        return Err(Error::control(format!(
            "{who} has written no log at {file}, so the log cannot be judged"
        )));
    }
    Ok(())
}

/// The last lines that a daemon logged, worded to follow a message about it.
pub fn last_lines_of(nodes: &Nodes, id: ServiceId) -> String {
    let log = &nodes.plan.spec(id).log;
    // The console has the log's warnings too, and also what was said before logging began.
    for file in [&log.console, &log.file] {
        if let Ok(text) = end_of(&nodes.machines[id.node], file)
            && !text.trim().is_empty()
        {
            return format!("; its last lines:\n{}", indent(&last_lines(&text, 15), 4));
        }
    }
    "; it logged nothing".to_owned()
}

/// The last megabyte of a log.
pub fn end_of(machine: &Machine, file: &str) -> Result<String> {
    let (_, text) = read(machine, file, 1 << 20)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Fails rather than give only a part of the log.
pub fn whole(machine: &Machine, file: &str) -> Result<String> {
    let (_, text) = read(machine, file, LOG_LIMIT + 1)?;
    if text.len() > LOG_LIMIT {
        return Err(Error::machine(too_long(file)));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The suffixes of a log's rotated parts, and up to `bytes` of its end.
fn read(machine: &Machine, file: &str, bytes: usize) -> Result<(String, Vec<u8>)> {
    let script = Script::with_args(READ, [file, &bytes.to_string()]);
    let request = Request {
        limit: u64::MAX,
        ..Request::new(script)
    };
    let mut text = machine.run_own("read a log", &request, |_| Ok(()))?;
    let first_line = text
        .iter()
        .position(|&byte| byte == b'\n')
        .map_or(0, |end| end + 1);
    let suffixes = String::from_utf8_lossy(text.drain(..first_line).as_slice()).into_owned();
    Ok((suffixes, text))
}

fn too_long(file: &str) -> String {
    format!(
        "{file} is over {} MiB, and only its end is read; log less, or search it with a command",
        LOG_LIMIT >> 20
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::grown("old\nnew\n", false, "new\n")]
    #[case::emptied("new\n", false, "new\n")]
    #[case::start_is_lost("ld\nnew\n", true, "")]
    fn no_earlier_line_is_taken_for_a_new_one(
        #[case] text: &str,
        #[case] has_gap: bool,
        #[case] kept: &str,
    ) {
        let mut log = Log {
            text: text.to_owned(),
            gap: has_gap.then(String::new),
        };
        log.drop_earlier("old\n");
        assert_eq!(log.text, kept);
    }

    #[rstest]
    #[case::never_rotated("", 0, false)]
    #[case::room_for_more(".1 .2", 3, false)]
    #[case::as_many_as_are_kept(".1 .2 .3", 3, true)]
    #[case::rotated_by_another_tool(".1", 0, true)]
    #[case::compressed(".1.gz", 3, true)]
    #[case::dated("-20260101", 3, true)]
    fn a_rotated_log_is_whole_only_if_salt_has_dropped_no_part(
        #[case] suffixes: &str,
        #[case] parts_kept: u32,
        #[case] has_gap: bool,
    ) {
        assert_eq!(may_have_lost_parts(suffixes, parts_kept), has_gap);
    }
}
