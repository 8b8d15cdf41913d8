//! What a user describes: the nodes of a lab, and what is on each.
//!
//! A Rust scenario builds these values itself, and a scenario file is read into the same ones. They
//! hold only what was asked for, and do no I/O. [`crate::plan`] fills in everything else.

pub(crate) mod address;
mod daemon;
mod limits;
mod node;
mod server;
mod software;
mod topology;

pub use daemon::Daemon;
pub use node::Node;
pub use topology::Topology;

pub(crate) use daemon::with_every_daemon;
pub(crate) use limits::{MAX_NODES, check_account_name, check_files, check_host_name, check_path};
pub(crate) use node::{Account, File, Key, Preparation};
pub(crate) use server::{Server, check_server_name};
pub(crate) use software::{Software, check_debian_name, check_requirement, is_pip_path};
