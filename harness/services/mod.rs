//! What each of Salt's daemons needs from a lab, in a file per daemon.
//!
//! A daemon's file implements [`Service`]: which topologies it refuses, which defaults it adds to
//! the configs, and the [`ServiceSpec`] that says how it is run and how to see that it answers. All
//! of that is decided from the topology alone. [`crate::plan`] collects the specs, and
//! [`crate::lab`] carries them out without asking which daemon a spec is for.
//!
//! To add a daemon, write its file here and add its line to the list in `model/daemon.rs`.

mod config;
mod server;
mod service;
mod site;
mod spec;

pub use config::{Config, Configs, log_level_file};
pub use server::server_spec;
pub use service::Service;
pub use site::Site;
#[cfg(test)]
pub use spec::LogSpec;
pub use spec::{ClientSpec, MasterSpec, ServiceSpec, Sockets};

use crate::model::{Daemon, with_every_daemon};

macro_rules! declare_services {
    ($($variant:ident => $name:ident,)*) => {
        $(mod $name;)*

        pub fn service(daemon: Daemon) -> &'static dyn Service {
            match daemon {
                $(Daemon::$variant => &$name::$variant,)*
            }
        }
    };
}
with_every_daemon!(declare_services);
