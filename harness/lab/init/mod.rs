//! How a daemon is run: directly by the lab, or as a unit of systemd.
//!
//! `daemons.rs` asks only through [`Init`], so every step works the same with either.

mod direct;
pub mod systemd;

pub use direct::Direct;
pub use systemd::Systemd;

use crate::error::Result;
use crate::plan::ServiceId;

/// What has become of the latest start of a daemon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    NotStarted,
    /// It is about to have a process.
    Starting,
    /// With the id of its top process.
    Running(u32),
    /// With its exit status, as a shell would give it.
    Ended(i32),
}

pub trait Init {
    /// Starts a daemon that does not run, and does not wait for it.
    fn start(&self, id: ServiceId) -> Result<()>;

    /// Asks a daemon whose top process is `pid` to end, and does not wait for that.
    fn terminate(&self, id: ServiceId, pid: u32) -> Result<()>;

    fn state(&self, id: ServiceId) -> Result<State>;
}
