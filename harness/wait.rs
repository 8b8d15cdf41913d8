//! Waiting for a condition, with a deadline. Nothing in the harness sleeps for a fixed time.

use std::time::{Duration, Instant};

use crate::error::Result;

const SHORTEST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// Calls `look` until it returns something or the time is up. It is called at least once.
pub fn poll<T>(within: Duration, mut look: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    let deadline = Instant::now() + within;
    loop {
        let started = Instant::now();
        let seen = look()?;
        if seen.is_some() || Instant::now() >= deadline {
            return Ok(seen);
        }
        // The pause grows with the cost of a look, which leaves the CPU to what is waited for.
        std::thread::sleep((started.elapsed() * 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    }
}
