//! Docker: containers, networks, volumes, images, and cleaning up after them.

mod agent;
mod archive;
mod attach;
mod certificates;
mod connection;
mod container;
mod context;
mod endpoint;
mod host_lock;
mod images;
mod network;
mod node_settings;
mod owner;
mod pulse;
mod scratch;
mod sweep;
mod transfer;
mod volumes;

#[cfg(test)]
pub use agent::Ending;
pub use agent::{Agent, Finished, OUTPUT_LIMIT, Process, Request};
pub use archive::{archive, write_archive};
pub use attach::Attachment;
pub use connection::Engine;
pub use container::{Container, ContainerSpec, MEMORY_LIMIT, Mount, PROCESS_LIMIT};
pub use host_lock::HostLock;
pub use network::Network;
pub use owner::{Labels, Lifetime, label, random_name};
pub use scratch::{Scratch, run_on_host};
pub use sweep::{clean_up_on_exit, clean_up_on_signal};
