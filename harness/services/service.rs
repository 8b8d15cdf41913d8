//! What a daemon's file has to say.

use super::{Configs, ServiceSpec, Site};
use crate::model::Topology;

/// What one of Salt's daemons needs from a lab.
pub trait Service {
    /// What editors show for the daemon's key in a scenario file, whose value is its config.
    /// `None` is for a daemon whose key takes something else, as `syndic` takes its upper masters.
    /// Such a key has to be added by hand, in `scenario/file/node_keys.rs`.
    fn config_key_help(&self) -> Option<&'static str>;

    /// Refuses a node that asks for this daemon in a way that cannot work.
    fn check(&self, _site: Site) -> Result<(), String> {
        Ok(())
    }

    /// Opens the configs that this daemon reads, on every node that has it, and adds defaults.
    fn configure(&self, topology: &Topology, configs: &mut Configs);

    /// How the daemon is run on one node, given the finished configs. Start from
    /// [`ServiceSpec::standard`], and set `master`, `client` or `sockets`: with none of them, the
    /// lab would not wait for the daemon.
    fn spec(&self, site: Site, configs: &Configs) -> ServiceSpec;
}
