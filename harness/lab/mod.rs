//! From a description of nodes to a running lab.

mod config;
mod control;
mod evidence;
mod faults;
mod furnish;
mod health;
pub(crate) mod kept;
mod keys;
#[allow(clippy::module_inception)]
mod lab;
mod logs;
mod pairing;
mod particulars;
pub(crate) mod plan;
mod readiness;
mod session;
mod shortcut;
mod sketch;
mod upgrade;
mod watch;

pub use lab::Lab;
pub use session::Salt;

use crate::model::{Account, Daemon, File, Key, Node, Topology};
pub(crate) use logs::Log;
pub(crate) use session::{LabOptions, SharedLabs};
pub(crate) use sketch::NodeSketch;
