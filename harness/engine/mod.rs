//! Docker: containers, networks, volumes, images, and cleaning up after them.
//!
//! Nothing here knows about Salt. [`Engine::get`] gives the process's one connection. With it, a
//! caller makes a [`Network`] and starts idle [`Container`]s, and runs commands in them through an
//! [`Agent`]. Every call blocks, and has a deadline.
//!
//! Nothing may outlive its run, however the run ends. The exception is a lab that is kept on
//! request, and a signal removes even that.
//!
//! - Normally, a container or a network is removed when its value is dropped.
//! - On Ctrl-C or another signal, `signals` removes all that carries this process's label.
//! - After a kill, each container ends by itself (see `container`), and the next run removes the
//!   rest (see `sweep`).

// Each group uses only those above it. The first needs no engine.
mod archive;
mod host_command;
mod host_lock;
mod owner;
mod scratch;

// Where the engine is.
mod certificates;
mod context;
mod endpoint;

// What the connection keeps track of, and the connection.
mod liveness;
mod node_settings;

mod connection;

// What an engine holds.
mod images;
mod volumes;

mod administrator;
mod container;
mod systemd;

mod attach;

mod agent;
mod network;
mod transfer;

// Cleaning up.
mod sweep;

mod global;
mod signals;

pub use administrator::Rights;
#[cfg(test)]
pub use agent::Ending;
pub use agent::{Agent, Finished, OUTPUT_LIMIT, Process, Request};
pub use archive::{archive, root_header, write_archive};
pub use attach::Attachment;
pub use connection::Engine;
pub use container::{Container, ContainerSpec, Mount};
pub use global::clean_up_on_exit;
pub use host_command::run_on_host;
pub use host_lock::HostLock;
pub use network::Network;
pub use node_settings::{MEMORY_LIMIT, PROCESS_LIMIT};
pub use owner::{Labels, Lifetime, label, random_name};
pub use scratch::Scratch;
pub use signals::clean_up_on_signal;
pub use systemd::BOOT_PIPE;
