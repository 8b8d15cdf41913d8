//! Ends the process cleanly on SIGINT, SIGTERM or SIGHUP.
//!
//! The threads that own the containers may be in the middle of a long wait, so their destructors
//! cannot be relied on. The handler instead finds this process's objects by their labels.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};

use super::connection::Engine;
use super::owner::this_process;
use super::scratch;
use super::sweep::{CLEAN_ADVICE, KeptLabs};
use crate::error::{Doing, Result};
use crate::interrupt::stop_work_and_run_actions;
use crate::progress::note;

/// The process exits after this time even if the engine has not removed everything.
const CLEAN_UP_DEADLINE: Duration = Duration::from_secs(15);

/// From now on, a signal removes everything that this process has made, and exits.
pub fn clean_up_on_signal(engine: &'static Engine) -> Result<()> {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if IS_LISTENING.swap(true, Ordering::SeqCst) {
        return Ok(());
    }
    let mut kinds = vec![SignalKind::interrupt(), SignalKind::terminate()];
    // Listening for a hangup that is ignored would undo `nohup`.
    if !is_ignored(SignalKind::hangup()) {
        kinds.push(SignalKind::hangup());
    }
    let _in_runtime = engine.runtime.enter();
    for kind in kinds {
        let mut arrivals = signal(kind).doing("listen for signals")?;
        std::thread::spawn(move || {
            engine.runtime.block_on(arrivals.recv());
            clean_up(engine);
            std::process::exit(128 + kind.as_raw_value());
        });
    }
    Ok(())
}

fn clean_up(engine: &'static Engine) {
    stop_work_and_run_actions();
    let (done, removal) = mpsc::channel();
    std::thread::spawn(move || {
        tracing::info!("interrupted; removing what this run has made");
        engine.stop_creating();
        engine.remove_own(KeptLabs::Remove);
        done.send(())
    });
    if removal.recv_timeout(CLEAN_UP_DEADLINE).is_err() {
        note(&format!(
            "warning: the engine is slow to answer\n{CLEAN_ADVICE}"
        ));
    }
    // Other threads may have begun a file meanwhile, and registered its removal.
    stop_work_and_run_actions();
    scratch::remove_where(|owner| owner == this_process());
}

fn is_ignored(kind: SignalKind) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(kind.as_raw_value(), std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
