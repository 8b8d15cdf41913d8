//! What is still to be done on this host when a signal ends the process.
//!
//! No destructor runs after a signal, so whoever has a half-written file or a running child
//! registers an action with [`on_interrupt`]. The signal handler in `engine/signals.rs` calls
//! [`stop_work_and_run_actions`]. The other threads are not stopped by force: they stop
//! themselves at their next [`park_if_interrupted`].

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::threads::lock;

/// A signal ends the whole process, so this state cannot belong to any one run or lab.
static INTERRUPTS: Interrupts = Interrupts::new();

type Action = Box<dyn FnOnce() + Send>;

/// Whether a signal has come, and what to do when one does.
struct Interrupts {
    has_happened: AtomicBool,
    next_number: AtomicU64,
    /// The actions, numbered in the order in which they were registered.
    actions: Mutex<BTreeMap<u64, Action>>,
}

impl Interrupts {
    const fn new() -> Self {
        Self {
            has_happened: AtomicBool::new(false),
            next_number: AtomicU64::new(0),
            actions: Mutex::new(BTreeMap::new()),
        }
    }

    fn register(&self, action: Action) -> u64 {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        lock(&self.actions).insert(number, action);
        number
    }

    fn cancel(&self, number: u64) {
        lock(&self.actions).remove(&number);
    }

    fn trigger(&self) {
        self.has_happened.store(true, Ordering::SeqCst);
        loop {
            // The lock is released before the action runs, since an action may register another.
            let newest = lock(&self.actions).pop_last();
            match newest {
                Some((_, action)) => action(),
                None => return,
            }
        }
    }
}

/// An action that waits for an interrupt. Dropping this cancels it.
#[must_use]
pub struct OnInterrupt(u64);

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        INTERRUPTS.cancel(self.0);
    }
}

/// Runs `action` if a signal ends the process before the result is dropped.
pub fn on_interrupt(action: impl FnOnce() + Send + 'static) -> OnInterrupt {
    OnInterrupt(INTERRUPTS.register(Box::new(action)))
}

/// Tells the other threads to stop, and runs each registered action, the newest first.
pub fn stop_work_and_run_actions() {
    INTERRUPTS.trigger();
}

/// After an interrupt, blocks until the process exits.
///
/// Call this before making something that would have to be cleaned up, and before reporting a
/// failure, since the clean-up itself makes running work fail.
pub fn park_if_interrupted() {
    while INTERRUPTS.has_happened.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// A reader that blocks after an interrupt, so that nothing more is unpacked from it into a folder
/// that is being removed.
pub struct UntilInterrupted<R>(pub R);

impl<R: Read> Read for UntilInterrupted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        park_if_interrupted();
        self.0.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn actions_run_once_and_newest_first_unless_cancelled() {
        let interrupts = Interrupts::new();
        let (sender, ran) = mpsc::channel();
        let numbers = ["first", "cancelled", "last"].map(|name| {
            let sender = sender.clone();
            interrupts.register(Box::new(move || sender.send(name).unwrap()))
        });
        interrupts.cancel(numbers[1]);
        interrupts.trigger();
        interrupts.trigger();
        assert_eq!(ran.try_iter().collect::<Vec<_>>(), ["last", "first"]);
    }
}
