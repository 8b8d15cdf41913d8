//! The defaults and the checks of `timeout` and `within`, which many kinds of step take.

use std::time::Duration;

use crate::yaml::values::Seconds;
use crate::yaml::{Located, Problem};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// The `timeout` of a step that always has something to wait for, and so could not hold in 0 s.
pub fn timeout(written: Option<Located<Seconds>>) -> Result<Duration, Problem> {
    match written {
        Some(seconds) if seconds.0.is_zero() => Err(seconds
            .at
            .problem("no step can hold in 0 s; give the seconds that it may take")),
        written => Ok(timeout_or_zero(written)),
    }
}

/// The `timeout` of a step that may have nothing to wait for.
pub fn timeout_or_zero(written: Option<Located<Seconds>>) -> Duration {
    written.map_or(DEFAULT_TIMEOUT, |seconds| seconds.0)
}

/// The `within` of a step that looks just once unless it is told otherwise.
pub fn within(written: Option<Seconds>) -> Duration {
    written.map_or(Duration::ZERO, |seconds| seconds.0)
}
