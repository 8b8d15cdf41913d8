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

impl Machine {
    /// Every process of a program such as `salt-minion`, and all that descend from them.
    pub fn processes(&self, program: &str) -> Result<Vec<ProcessInfo>> {
        let tree = self.process_tree(program)?;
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

    /// As [`Self::processes`], with no entry in the transcript.
    pub(crate) fn process_tree(&self, program: &str) -> Result<Vec<ProcessInfo>> {
        // The program is not the first word when Python, perhaps with an option, runs it.
        let is_program = |process: &ProcessInfo| {
            process
                .command
                .split_whitespace()
                .take(3)
                .any(|word| word.rsplit('/').next() == Some(program))
        };
        self.process_tree_of(is_program)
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
