//! Shows where a lab is stuck: a node's processes, and the Python stack of each of Salt's.
//!
//! py-spy reads the stacks from a helper container, so nothing has to be added to Salt for this.

use serde::Deserialize;

use super::running::Lab;
use crate::engine::Engine;
use crate::error::Result;
use crate::image::{PY_SPY, inspector_image};
use crate::salt::ProcessInfo;
use crate::shell::Script;
use crate::text::{abridge, indent};

/// A command on a master often waits for another node, so a few further nodes are shown too.
const MOST_NODES: usize = 3;
const MOST_PROCESSES: usize = 40;
/// How many of a thread's innermost frames a report shows. The transcript has them all.
const SHOWN_FRAMES: usize = 5;
/// The frames in these files are in nearly every stack.
const PLUMBING: [&str; 7] = [
    "__init__",
    "asyncio/",
    "multiprocessing/",
    "salt/loader/lazy.py",
    "salt/utils/process.py",
    "threading.py",
    "tornado/",
];
const LONGEST_COMMAND: usize = 300;

/// Prints a line for each process id after the path of py-spy: its threads as JSON, or why not. The
/// line is empty if the program is not Python, which its title need not show.
const READ_STACKS: &str = r#"
    for pid in "${@:2}"; do
        if [[ $(readlink "/proc/$pid/exe") = */python* ]]; then
            timeout 5 "$1" dump --json --nonblocking --pid "$pid" 2>&1 | tr -d '\n'
        fi
        echo
    done"#;

#[derive(Deserialize)]
struct Thread {
    thread_name: Option<String>,
    /// The innermost comes first.
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
struct Frame {
    name: String,
    filename: String,
    line: i64,
}

impl Lab {
    /// Describes the node, and then others. `command` is the node and the process id of the command that
    /// hangs, if one does. What cannot be read is left out with a remark, since the verdict does not
    /// depend on it.
    pub(crate) fn describe_hang(&self, node: &str, command: Option<(&str, u32)>) -> String {
        let pid_on = |name: &str| command.filter(|it| it.0 == name).map(|it| it.1);
        let mut nodes = Vec::from_iter(self.plan().nodes.iter().map(|it| it.name.as_str()));
        nodes.sort_by_key(|&name| (name != node, pid_on(name).is_none()));
        let mut accounts = Vec::new();
        for name in nodes.into_iter().take(MOST_NODES) {
            let account = self.describe_node(name, pid_on(name));
            let account = account.unwrap_or_else(|error| error.to_string());
            accounts.push(format!("processes on {name}:\n{}", indent(&account, 4)));
        }
        accounts.join("\n")
    }

    fn describe_node(&self, node: &str, command: Option<u32>) -> Result<String> {
        let mut processes = self.node(node)?.process_tree_of(|_| true)?;
        let is_of_command = |process: &ProcessInfo| Some(process.session) == command;
        processes.retain(|process| !is_of_the_lab(process));
        // The newest are the likeliest to be at work, such as a minion's job.
        processes.sort_by_key(|it| (!is_of_command(it), std::cmp::Reverse(it.pid)));
        let left_out = processes.len().saturating_sub(MOST_PROCESSES);
        processes.truncate(MOST_PROCESSES);

        let mut lines = Vec::new();
        let stacks = self.read_stacks(node, &processes).unwrap_or_else(|error| {
            lines.push(format!("(no stacks: {})", abridge(&error.to_string(), 400)));
            Vec::new()
        });
        let mut in_full = Vec::new();
        for (at, process) in processes.iter().enumerate() {
            let (pid, user) = (
                process.pid,
                process.users.first().map_or("", String::as_str),
            );
            let command = abridge(&process.command, LONGEST_COMMAND).replace('\n', " ");
            lines.push(format!("{pid} {user} {command}"));
            if let Some(dump) = stacks.get(at).filter(|dump| !dump.is_empty()) {
                lines.push(indent(&describe_threads(dump, false), 4));
                let threads = indent(&describe_threads(dump, true), 4);
                in_full.push(format!("{node}: stacks of {pid} {command}\n{threads}"));
            }
        }
        self.note(&in_full.join("\n"));
        if left_out > 0 {
            lines.push(format!("and {left_out} more"));
        }
        if lines.is_empty() {
            lines.push("none".to_owned());
        }
        Ok(lines.join("\n"))
    }

    /// A line for each process, as [`READ_STACKS`] prints it.
    fn read_stacks(&self, node: &str, processes: &[ProcessInfo]) -> Result<Vec<String>> {
        if !processes.iter().any(|it| it.command.contains("salt")) {
            return Ok(Vec::new());
        }
        let image = inspector_image(Engine::get()?, &self.plan().plain_image)?;
        let args =
            std::iter::once(PY_SPY.to_owned()).chain(processes.iter().map(|it| it.pid.to_string()));
        let script = Script::with_args(READ_STACKS, args);
        let printed = self
            .0
            .containers
            .inspect(self.0.nodes.index(node)?, &image, &script)?;
        Ok(printed.lines().map(str::to_owned).collect())
    }
}

/// The container's first processes, the agent and its like, and the shell that lists the others.
fn is_of_the_lab(process: &ProcessInfo) -> bool {
    let command = &process.command;
    process.session == 1
        || command.starts_with("/run/lab-runtime")
        || command.starts_with("/bin/bash /run/lab/step-")
}

/// Unless `is_whole`, this has only the threads and the frames that say what Salt is doing.
fn describe_threads(dump: &str, is_whole: bool) -> String {
    let Ok(mut threads) = serde_json::from_str::<Vec<Thread>>(dump) else {
        return format!("(no stack: {})", abridge(dump.trim(), 200));
    };
    let is_main = |thread: &Thread| thread.thread_name.as_deref() == Some("MainThread");
    let is_in_salt = |frame: &Frame| short_path(&frame.filename).contains("salt/");
    threads.retain(|it| is_whole || is_main(it) || it.frames.iter().any(is_in_salt));
    threads.sort_by_key(|thread| !is_main(thread));

    let mut lines = Vec::new();
    for thread in &threads {
        if threads.len() > 1 {
            lines.push(format!(
                "{}:",
                thread.thread_name.as_deref().unwrap_or("a thread")
            ));
        }
        let is_plumbing = |frame: &Frame| {
            PLUMBING
                .iter()
                .any(|it| short_path(&frame.filename).starts_with(it))
        };
        let frames = thread.frames.iter().enumerate();
        let shown = frames.filter(|(depth, frame)| is_whole || *depth == 0 || !is_plumbing(frame));
        for (_, frame) in shown.take(if is_whole { usize::MAX } else { SHOWN_FRAMES }) {
            let (file, line) = (short_path(&frame.filename), frame.line);
            lines.push(format!("  {} ({file}:{line})", frame.name));
        }
    }
    lines.join("\n")
}

/// Leaves out the folder of the install.
fn short_path(file: &str) -> &str {
    let Some((_, in_library)) = file.split_once("/lib/python3.") else {
        return file;
    };
    let below_version = in_library
        .split_once('/')
        .map_or(in_library, |(_, rest)| rest);
    below_version.trim_start_matches("site-packages/")
}
