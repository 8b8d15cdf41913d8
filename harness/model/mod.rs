//! What a user describes: the nodes of a lab, and what is on each.

mod daemon;
mod node;

pub use daemon::Daemon;
pub use node::{Node, Topology};

pub(crate) use crate::lab::plan::{
    MAX_NODES, check_account_name, check_files, check_host_name, check_path,
};
pub(crate) use node::{Account, File, Key};
