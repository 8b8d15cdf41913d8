//! What is under test: version specs, images, and cached installs.

mod apt_mirror;
mod cache;
mod cache_folder;
mod checkout;
mod checkout_files;
mod checkout_version;
mod host_settings;
mod images;
mod index;
mod install;
mod lineup;
mod python_indexes;
mod spec;
mod store;
mod version;

pub use lineup::{Lineup, Role};
pub use spec::Spec;
pub use store::Store;
pub use version::{Range, Version};

use crate::engine::Mount;

/// What `cargo test` and `salt-assay run` test unless told otherwise.
pub const DEFAULT_RELEASE: &str = "3008.6";

/// A Salt that is ready to be put on a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    /// The spec that names exactly this, as results show it.
    pub name: String,
    /// For unreleased code, the release that it builds on.
    pub version: Version,
    pub published: bool,
    /// Changes with unreleased code, and is the same on every machine. The base is no part of it: see `image`.
    pub code: String,
    pub python: String,
    pub relaxed_pins: Vec<String>,
    /// The image of a node that has this Salt.
    pub image: String,
    pub mounts: Vec<Mount>,
}

impl Release {
    /// The folder that holds `bin/salt`. An image of the user's has Salt on its PATH instead.
    pub fn prefix(&self) -> Option<&str> {
        self.mounts.first().map(|mount| mount.at.as_str())
    }
}
