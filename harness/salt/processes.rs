//! The process table, read from /proc.

use std::collections::HashMap;

use super::Machine;
use crate::error::Result;
use crate::shell::Script;

/// The accounts, the groups, then each process's status and command line, all ended by NULs.
const DUMP: &str = r#"
    printf '%s\0%s\0' "$(</etc/passwd)" "$(</etc/group)"
    for process in /proc/[0-9]*; do
        { mapfile status <"$process/status" && mapfile -d '' words <"$process/cmdline"; } 2>/dev/null || continue
        printf %s "${status[@]}"
        printf 'Command:%s\0' "${words[*]}"
    done"#;
/// A line for each thread of the process in `$1`, and none if there is no such process.
const THREADS: &str = r#"cat /proc/"$1"/task/*/stat 2>/dev/null || :"#;
/// The kernel's flags `PF_EXITING` and `PF_SIGNALED`, of a thread that is on its way out.
const EXIT_FLAGS: u64 = 0x4 | 0x400;
/// In a set of pending signals. The kernel sends it to every thread of a process that must end.
const SIGKILL_BIT: u64 = 1 << (libc::SIGKILL - 1);

/// A live process. Accounts and groups are given by name.
///
/// ```
/// use salt_assay::{Machine, ProcessInfo, Result};
///
/// fn still_root(web: &Machine) -> Result<Vec<ProcessInfo>> {
///     let mut processes = web.processes("salt-minion")?;
///     processes.retain(|process| process.users.iter().any(|user| user == "root"));
///     Ok(processes)
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProcessInfo {
    /// Its id on its node.
    pub pid: u32,
    /// The id of its parent.
    pub parent: u32,
    /// The real, effective and saved user.
    pub users: Vec<String>,
    /// The real, effective and saved group.
    pub groups: Vec<String>,
    /// The supplementary groups.
    pub extra_groups: Vec<String>,
    /// The command line.
    pub command: String,
    pub(crate) session: u32,
    pub(crate) threads: u64,
    /// In KiB, what it has in memory or in swap that no file backs.
    pub(crate) memory: u64,
}

impl ProcessInfo {
    /// Whether its command line is that of a program such as `salt-minion`.
    pub(crate) fn runs(&self, program: &str) -> bool {
        // The program is not the first word when Python, perhaps with an option, runs it.
        let mut first_words = self.command.split_whitespace().take(3);
        first_words.any(|word| word.rsplit('/').next() == Some(program))
    }
}

impl Machine {
    /// Every process of a program such as `salt-minion`, and all that descend from them.
    pub fn processes(&self, program: &str) -> Result<Vec<ProcessInfo>> {
        let tree = self.process_tree_of(|process| process.runs(program))?;
        self.note_processes(program, &tree);
        Ok(tree)
    }

    /// Lists a program's processes in the transcript.
    pub(crate) fn note_processes(&self, program: &str, tree: &[ProcessInfo]) {
        let lines = tree.iter().map(|process| {
            format!(
                "    {} {} {}\n",
                process.pid,
                process.users.join("/"),
                process.command
            )
        });
        self.transcript.add(&format!(
            "{}: processes of {program}\n{}",
            self.name,
            lines.collect::<String>()
        ));
    }

    /// Whether a process will run no more of its own code, although its parent may not know yet.
    pub(crate) fn is_exiting_or_gone(&self, pid: u32) -> Result<bool> {
        let script = Script::with_args(THREADS, [pid.to_string()]);
        let threads = self.ask("read the state of a process", &script)?;
        Ok(threads.lines().all(thread_is_exiting))
    }

    /// The processes that pass the test, and all that descend from them.
    pub(crate) fn process_tree_of(
        &self,
        is_root: impl Fn(&ProcessInfo) -> bool,
    ) -> Result<Vec<ProcessInfo>> {
        let table = parse(&self.ask("read the process table", &Script::new(DUMP))?);
        let (mut tree, others): (Vec<_>, Vec<_>) = table.into_iter().partition(is_root);
        let mut children: HashMap<u32, Vec<ProcessInfo>> = HashMap::new();
        others
            .into_iter()
            .for_each(|other| children.entry(other.parent).or_default().push(other));
        let mut next = 0;
        while let Some(member) = tree.get(next) {
            tree.extend(children.remove(&member.pid).unwrap_or_default());
            next += 1;
        }
        tree.sort_by_key(|process| process.pid);
        Ok(tree)
    }
}

/// `stat` has the fields that proc_pid_stat(5) numbers.
fn thread_is_exiting(stat: &str) -> bool {
    // The second field is a name in brackets, which may have spaces and brackets of its own.
    let from_third = stat.rsplit_once(") ").map_or("", |(_, rest)| rest);
    let field = |number: usize| {
        let text = from_third.split(' ').nth(number - 3);
        text.and_then(|it| it.parse::<u64>().ok()).unwrap_or(0)
    };
    let (flags, pending_signals) = (field(9), field(31));
    flags & EXIT_FLAGS != 0 || pending_signals & SIGKILL_BIT != 0
}

fn parse(dump: &str) -> Vec<ProcessInfo> {
    let mut records = dump.split('\0');
    let users = names_by_id(records.next().unwrap_or_default());
    let groups = names_by_id(records.next().unwrap_or_default());
    let process = |record: &str| {
        let (status, command) = record.split_once("\nCommand:")?;
        let fields: HashMap<_, _> = status
            .lines()
            .filter_map(|line| line.split_once(':'))
            .collect();
        let named = |field: &str, names: &HashMap<&str, &str>, count: usize| {
            let ids = fields.get(field)?.split_whitespace().take(count);
            Some(
                ids.map(|id| names.get(id).copied().unwrap_or(id).to_owned())
                    .collect(),
            )
        };
        let number = |field: &str| {
            let first = fields
                .get(field)
                .and_then(|it| it.split_whitespace().next());
            first.and_then(|it| it.parse::<u32>().ok()).unwrap_or(0)
        };
        (!fields.get("State")?.trim().starts_with(['Z', 'X'])).then_some(ProcessInfo {
            pid: fields.get("Pid")?.trim().parse().ok()?,
            parent: fields.get("PPid")?.trim().parse().ok()?,
            users: named("Uid", &users, 3)?,
            groups: named("Gid", &groups, 3)?,
            extra_groups: named("Groups", &groups, usize::MAX)?,
            command: command.trim().to_owned(),
            session: number("NSsid"),
            threads: number("Threads").into(),
            memory: u64::from(number("RssAnon")) + u64::from(number("VmSwap")),
        })
    };
    records.filter_map(process).collect()
}

fn names_by_id(database: &str) -> HashMap<&str, &str> {
    let entries = database.lines().rev().map(|line| line.split(':'));
    entries
        .filter_map(|mut fields| fields.next().and_then(|name| Some((fields.nth(1)?, name))))
        .collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::sleeping("(salt-minion) S", 0x40_0100, 0, false)]
    #[case::told_to_terminate("(salt-minion) T", 0x40_0100, 1 << 14, false)]
    #[case::about_to_be_killed("(salt-minion) R", 0x40_0100, 1 << 8, true)]
    #[case::freeing_its_memory("(salt-minion) R", 0x40_0104, 0, true)]
    #[case::zombie("(salt-minion) Z", 0x40_810c, 0, true)]
    #[case::brackets_in_its_name("((a) b) R", 0x40_0104, 0, true)]
    fn a_thread_is_exiting_once_nothing_can_save_it(
        #[case] name_and_state: &str,
        #[case] flags: u64,
        #[case] pending_signals: u64,
        #[case] is_exiting: bool,
    ) {
        let between = "0 ".repeat(21);
        let stat = format!("7 {name_and_state} 4 7 7 0 -1 {flags} {between}{pending_signals} 0 0");
        assert_eq!(thread_is_exiting(&stat), is_exiting);
    }
}
