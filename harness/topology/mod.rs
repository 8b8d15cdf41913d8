//! From a description of nodes to a running lab.

mod config;
mod control;
mod daemon;
mod evidence;
mod faults;
mod furnish;
mod health;
pub(crate) mod kept;
mod keys;
mod lab;
mod logs;
mod node;
mod pairing;
mod particulars;
mod plan;
mod readiness;
mod session;
mod shortcut;
mod sketch;
mod upgrade;
mod watch;

pub use daemon::Daemon;
pub use lab::Lab;
pub use node::{Node, Topology};
pub use session::Salt;

pub(crate) use logs::Log;
pub(crate) use node::{Account, File, Key};
pub(crate) use plan::{MAX_NODES, check_account_name, check_files, check_host_name, check_path};
pub(crate) use session::{LabOptions, SharedLabs};
pub(crate) use sketch::NodeSketch;
