//! An installed release, as the rest of the harness sees it.
//!
//! This is plain data, so a plan can be made from it, and tested, without an engine.

use std::collections::BTreeMap;

use super::version::Version;
use crate::engine::Mount;

/// The text of each config file that an image of the user's has in `/etc/salt`, by its path.
pub type ImageConfigs = BTreeMap<String, String>;

/// A Salt that is ready to be put on a node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Release {
    /// The spec that names exactly this, as results show it.
    pub name: String,
    /// For unreleased code, this is the release that it builds on.
    pub version: Version,
    /// Whether it came from the package index, and so is exactly `version`.
    pub published: bool,
    /// A fingerprint of the code and of how it was installed. It is the same on every machine, and
    /// does not depend on the base image, for which see `image`.
    pub code: String,
    /// The Python that it runs on, such as `3.10`.
    pub python: String,
    /// The dependencies that could not be installed at the version that the release pins.
    pub relaxed_pins: Vec<String>,
    /// The image of a node that has this Salt.
    pub image: String,
    pub configs: ImageConfigs,
    /// The folder that holds `bin/salt`, unless Salt is in an image of the user's.
    pub prefix: Option<String>,
    /// The volumes of such a node: the install, and for unreleased code its `salt` package on top.
    pub mounts: Vec<Mount>,
}

impl Release {
    /// The folder that holds `bin/salt`. An image of the user's has Salt on its PATH instead.
    pub fn prefix(&self) -> Option<&str> {
        self.prefix.as_deref()
    }

    /// The folder that holds the `salt` package, unless this is an image of the user's.
    pub(super) fn site_packages(&self) -> Option<String> {
        let (prefix, python) = (self.prefix()?, &self.python);
        Some(format!("{prefix}/lib/python{python}/site-packages"))
    }

    /// The folder of the `salt` package. It means nothing for an image of the user's.
    pub(super) fn package(&self) -> String {
        format!("{}/salt", self.site_packages().unwrap_or_default())
    }

    /// The same release, with the `salt` package that is in this volume.
    pub(super) fn with_package_from(&self, volume: &str) -> Self {
        let mut release = self.clone();
        release.mounts.retain(|mount| mount.at != self.package());
        release.mounts.push(Mount {
            volume: volume.to_owned(),
            at: self.package(),
            writable: false,
        });
        release
    }
}
