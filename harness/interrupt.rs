//! What is still to be done on this host when a signal ends the process, since no destructor will run.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::threads::lock;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DUTIES: Mutex<BTreeMap<u64, Box<dyn FnOnce() + Send>>> = Mutex::new(BTreeMap::new());

/// Dropping it calls the duty off.
#[must_use]
pub struct OnInterrupt(u64);

pub fn on_interrupt(duty: impl FnOnce() + Send + 'static) -> OnInterrupt {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let number = NEXT.fetch_add(1, Ordering::Relaxed);
    lock(&DUTIES).insert(number, Box::new(duty));
    OnInterrupt(number)
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        lock(&DUTIES).remove(&self.0);
    }
}

/// Stops further work, and does each duty, the newest first.
pub fn wind_down() {
    INTERRUPTED.store(true, Ordering::SeqCst);
    let newest = || lock(&DUTIES).pop_last();
    while let Some((_, duty)) = newest() {
        duty();
    }
}

/// Failures caused by an interrupt's clean-up are not results: this waits for the exit instead.
pub fn park_if_interrupted() {
    while INTERRUPTED.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// Stops whoever reads from it, and so from filling a folder that is being removed.
pub struct UntilInterrupted<R>(pub R);

impl<R: Read> Read for UntilInterrupted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        park_if_interrupted();
        self.0.read(buffer)
    }
}
