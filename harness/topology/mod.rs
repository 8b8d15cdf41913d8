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
mod node;
mod pairing;
mod plan;
mod readiness;
mod session;
mod sketch;
mod thin;
mod upgrade;
mod watch;

pub use daemon::Daemon;
pub use lab::Lab;
pub use node::{Node, Topology};
pub use session::Salt;

pub(crate) use node::{Account, File, Key};
pub(crate) use plan::{MAX_NODES, check_account_name, check_host_name, check_path};
pub(crate) use session::{LabOptions, SharedLabs};
pub(crate) use sketch::NodeSketch;
pub(crate) use thin::bears_on_thin;
