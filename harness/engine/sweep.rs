//! Removes what is ours and no longer wanted: after a kill, on a signal, at exit, or when asked.

use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard, mpsc};
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};

use super::owner::{Labels, has_ended, is_abandoned, label, this_process};
use super::{Engine, scratch};
use crate::error::{Doing, Result};
use crate::interrupt::{park_if_interrupted, wind_down};
use crate::progress::note;
use crate::threads::in_parallel;

const PATIENCE_AFTER_A_SIGNAL: Duration = Duration::from_secs(15);
const CLEAN_ADVICE: &str = "Run `salt-assay clean` to remove what is left.";

static CREATING: RwLock<()> = RwLock::new(());

impl Engine {
    pub fn sweep(&self) -> Result<()> {
        scratch::remove_where(has_ended);
        self.remove_labs(is_abandoned)?;
        self.remove_unfinished_volumes(is_abandoned)
    }

    /// Removes the containers and networks whose labels match, and counts the containers.
    pub fn remove_labs(&self, matches: impl Fn(&Labels) -> bool) -> Result<usize> {
        let containers: Vec<_> = self
            .containers()?
            .into_iter()
            .filter(|(_, labels)| matches(labels))
            .collect();
        let mut removals = in_parallel(&containers, |(id, _)| self.remove_container(id));
        let networks = self
            .networks()?
            .into_iter()
            .filter(|(_, labels)| matches(labels));
        removals.extend(in_parallel(networks, |(id, _)| self.remove_network(&id)));
        removals
            .into_iter()
            .collect::<Result<()>>()
            .map(|()| containers.len())
    }

    fn remove_unfinished_volumes(&self, matches: impl Fn(&Labels) -> bool) -> Result<()> {
        // Asked first: once an owner is known to be gone, the second listing has all that it finished.
        let mut suspects = self.volumes()?;
        suspects.retain(|(_, labels)| matches(labels));
        let volumes = self.volumes()?;
        for (name, _) in suspects {
            if !volumes
                .iter()
                .any(|(_, labels)| labels.get(label::CONTENT) == Some(&name))
            {
                // One that is still in use waits for the next sweep.
                let _ = self.remove_volume(&name);
            }
        }
        Ok(())
    }

    fn remove_own(&self, kept_too: bool) {
        let owner = this_process();
        let own = |labels: &Labels| {
            labels.get(label::OWNER) == Some(&owner)
                && (kept_too || !labels.contains_key(label::EXPIRES))
        };
        if let Err(error) = self
            .remove_labs(own)
            .and_then(|_| self.remove_unfinished_volumes(own))
        {
            note(&format!("warning: {error}\n{CLEAN_ADVICE}"));
        }
    }
}

/// Held while an object is made, so that an interrupt's clean-up cannot miss it.
pub(super) fn creating() -> RwLockReadGuard<'static, ()> {
    park_if_interrupted();
    CREATING.read().unwrap_or_else(PoisonError::into_inner)
}

fn is_ignored(kind: SignalKind) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(kind.as_raw_value(), std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// On SIGINT, SIGTERM or SIGHUP, removes everything that this process made, and exits.
pub fn clean_up_on_signal(engine: &'static Engine) -> Result<()> {
    let _context = engine.runtime.enter();
    // Listening for a hangup would undo `nohup`.
    let hangup = Some(SignalKind::hangup()).filter(|&kind| !is_ignored(kind));
    for kind in [SignalKind::interrupt(), SignalKind::terminate()]
        .into_iter()
        .chain(hangup)
    {
        let mut arrivals = signal(kind).doing("listen for signals")?;
        std::thread::spawn(move || {
            engine.runtime.block_on(arrivals.recv());
            wind_down();
            let (done, removal) = mpsc::channel();
            std::thread::spawn(move || {
                std::mem::forget(CREATING.write());
                engine.remove_own(true);
                done.send(())
            });
            if removal.recv_timeout(PATIENCE_AFTER_A_SIGNAL).is_err() {
                note(&format!(
                    "warning: the engine is slow to answer\n{CLEAN_ADVICE}"
                ));
            }
            // Other threads may have begun a file meanwhile.
            wind_down();
            scratch::remove_where(|owner| owner == this_process());
            std::process::exit(128 + kind.as_raw_value());
        });
    }
    Ok(())
}

/// For labs that tests share through a static, which Rust never drops.
pub fn clean_up_on_exit() {
    extern "C" fn clean_up() {
        // The exiting thread has lost its thread-locals, which the runtime needs.
        let _ = std::thread::spawn(|| Engine::get().map(|engine| engine.remove_own(false))).join();
    }
    static REGISTERED: Once = Once::new();
    // SAFETY: `clean_up` takes no arguments, does not unwind, and lives as long as the process.
    REGISTERED.call_once(|| unsafe {
        libc::atexit(clean_up);
    });
}
