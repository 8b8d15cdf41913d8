//! Runs a program on this host, such as git or apt, so that it cannot outlive the harness.
//!
//! Salt itself never runs this way: it runs only in containers.

use std::io;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::interrupt::{on_interrupt, park_if_interrupted};
use crate::wait::poll;

const TIME_TO_EXIT: Duration = Duration::from_secs(2);

/// Like [`Command::output`], but the program ends when this process is interrupted or killed.
pub fn run_on_host(command: &mut Command) -> io::Result<Output> {
    park_if_interrupted();
    // The arguments may hold a URL with a password, so they are not logged.
    tracing::trace!(program = ?command.get_program(), "running a program on the host");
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
    let _terminate = on_interrupt(move || {
        let _ = kill(pid, Signal::SIGTERM);
        // Until it has exited, it may still write to a folder that is about to be removed.
        let _ = poll(TIME_TO_EXIT, || Ok(kill(pid, None).err()));
    });
    child.wait_with_output()
}
