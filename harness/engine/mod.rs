//! Docker: containers, networks, volumes, images, and cleaning up after them.

mod agent;
mod archive;
mod attach;
mod connection;
mod container;
mod host_lock;
mod images;
mod network;
mod owner;
mod sweep;
mod transfer;
mod volumes;

pub use agent::{Agent, Finished, Process, Request};
pub use archive::archive;
pub use attach::Attachment;
pub use connection::Engine;
pub use container::{Container, ContainerSpec, Mount};
pub use host_lock::HostLock;
pub use network::Network;
pub use owner::{Labels, Lifetime, label};
pub use sweep::{clean_up_on_exit, clean_up_on_signal, park_if_interrupted};
