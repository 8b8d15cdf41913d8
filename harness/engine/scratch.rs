//! Temporary folders and helper programs on this host, which must no more outlive a run than its containers.

use std::io;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::owner::this_process;
use crate::error::{Doing, Result};
use crate::interrupt::{on_interrupt, park_if_interrupted};
use crate::wait::poll;

const PREFIX: &str = "salt-assay-scratch.";

/// Removed when dropped, on an interrupt, or after a kill by the next run.
pub struct Scratch {
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        park_if_interrupted();
        let prefix = format!("{PREFIX}{}.", this_process().replace('/', "-"));
        Ok(Self {
            folder: TempDir::with_prefix(prefix).doing("make a temporary folder")?,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(super) fn remove_where(is_unwanted: impl Fn(&str) -> bool) {
    for entry in std::env::temp_dir()
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        let owner = name
            .strip_prefix(PREFIX)
            .and_then(|rest| rest.split_once('.'));
        if owner.is_some_and(|(owner, _)| is_unwanted(&owner.replace('-', "/"))) {
            // Another user's is theirs to remove.
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}

/// Like [`Command::output`], but the program ends with this process.
pub fn run_on_host(command: &mut Command) -> io::Result<Output> {
    park_if_interrupted();
    #[cfg(target_os = "linux")]
    // SAFETY: the hook makes one system call, and allocates nothing.
    unsafe {
        use std::os::unix::process::CommandExt;
        command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGTERM)?));
    }
    let child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let pid = Pid::from_raw(child.id().cast_signed());
    let _end = on_interrupt(move || {
        let _ = kill(pid, Signal::SIGTERM);
        // Until then it may still write to a folder that is about to be removed.
        let _ = poll(Duration::from_secs(2), || Ok(kill(pid, None).err()));
    });
    child.wait_with_output()
}
