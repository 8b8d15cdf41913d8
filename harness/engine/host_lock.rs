//! Locks between this user's processes.
//!
//! Runs that start together use them to build an image or install a release only once, and to share
//! a limit on the number of labs. They are file locks, which the kernel releases however a process
//! ends.

use std::fs::{DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::Once;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::fcntl::{Flock, FlockArg};

use crate::error::{Doing, Result};
use crate::progress::note;

/// The time between two attempts to find a free slot.
const PAUSE: Duration = Duration::from_millis(20);
const SILENT_WAIT: Duration = Duration::from_secs(1);

/// The folder through which this user's processes work together.
pub(super) fn folder() -> PathBuf {
    std::env::temp_dir().join(format!("salt-assay-{}", nix::unistd::geteuid()))
}

/// A lock that is held until this is dropped.
pub struct HostLock {
    _held: Flock<File>,
}

impl HostLock {
    /// Waits for the lock, calling `on_wait` first if another process has it.
    pub fn acquire(name: &str, on_wait: impl FnOnce()) -> Result<Self> {
        if let Some(lock) = Self::if_free(name)? {
            return Ok(lock);
        }
        tracing::info!(lock = name, "waiting for a lock");
        on_wait();
        Self::lock(name, FlockArg::LockExclusive)?
            .ok_or("it is busy")
            .doing(format!("take the lock {name}"))
    }

    /// Waits for any one of `count` slots, and says so the first time that this takes long.
    pub fn one_of(name: &str, count: usize) -> Result<Self> {
        let mut first_in_line = None;
        let mut is_first_attempt = true;
        let (began, mut has_said) = (Instant::now(), false);
        loop {
            if first_in_line.is_none() {
                first_in_line = Self::if_free(&format!("{name}-line"))?;
            }
            // Whoever is first in line gets a head start, or a long run would take back each slot
            // that it frees. The others still try, since the first may have been suspended.
            if first_in_line.is_none() {
                std::thread::sleep(5 * PAUSE);
            }
            for number in 0..count.max(1) {
                if let Some(slot) = Self::if_free(&format!("{name}-{number}"))? {
                    if has_said {
                        note(&format!("got a slot after {} s", began.elapsed().as_secs()));
                    }
                    return Ok(slot);
                }
            }
            if is_first_attempt {
                tracing::info!(slots = count, "waiting for a free {name} slot");
                is_first_attempt = false;
            }
            if began.elapsed() > SILENT_WAIT {
                static SAID: Once = Once::new();
                SAID.call_once(|| {
                    has_said = true;
                    note(&format!(
                        "waiting for a free slot: all {count} are taken by runs on this host; \
                         --jobs sets how many there are"
                    ));
                });
            }
            std::thread::sleep(PAUSE);
        }
    }

    fn if_free(name: &str) -> Result<Option<Self>> {
        Self::lock(name, FlockArg::LockExclusiveNonblock)
    }

    fn lock(name: &str, how: FlockArg) -> Result<Option<Self>> {
        let folder = folder();
        let path = folder.join(format!("{name}.lock"));
        let operation = format!("lock {}", path.display());
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&folder)
            .doing(&operation)?;
        let file = File::options().create(true).append(true).open(&path);
        match Flock::lock(file.doing(&operation)?, how) {
            Ok(held) => Ok(Some(Self { _held: held })),
            Err((_, Errno::EWOULDBLOCK)) => Ok(None),
            Err((_, cause)) => Err(cause).doing(operation),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_holders_than_slots() {
        let name = format!("test-{}", crate::engine::random_name());
        let (first, _second) = (
            HostLock::one_of(&name, 2).unwrap(),
            HostLock::one_of(&name, 2).unwrap(),
        );
        let (sender, admitted) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(HostLock::one_of(&name, 2).is_ok()));
        assert!(admitted.recv_timeout(Duration::from_millis(200)).is_err());
        drop(first);
        assert_eq!(admitted.recv_timeout(Duration::from_secs(30)), Ok(true));
    }

    #[test]
    fn a_holder_that_comes_straight_back_does_not_starve_a_waiter() {
        let name = format!("test-{}", crate::engine::random_name());
        let mut held = Some(HostLock::one_of(&name, 1).unwrap());
        let (sender, admitted) = std::sync::mpsc::channel();
        let same_name = name.clone();
        std::thread::spawn(move || sender.send(HostLock::one_of(&same_name, 1).is_ok()));
        assert!((0..20).any(|_| {
            drop(held.take());
            held = Some(HostLock::one_of(&name, 1).unwrap());
            admitted.recv_timeout(5 * PAUSE).is_ok()
        }));
    }
}
