//! A node image with the Debian packages that a scenario asks for.
//!
//! Its tag is `salt-assay/packages:INPUTS`. The names are among the inputs and the versions are not,
//! so an image keeps the versions that it was first built with.

use std::collections::BTreeSet;

use super::build::{APT_INSTALL, build_on, build_once};
use super::cache_folder::CacheFolder;
use super::node::restore;
use crate::engine::Engine;
use crate::error::Result;
use crate::fingerprint::fingerprint;
use crate::shell::Script;

const PROVISION_PACKAGES: &str = include_str!("../../containers/provision-packages.sh");
const PROVISION_SYSTEMD: &str = include_str!("../../containers/provision-systemd.sh");

/// Each name must have been checked to be one, since apt also takes options and paths.
pub struct DebianPackages<'a> {
    pub installed: &'a BTreeSet<String>,
    pub installable: &'a BTreeSet<String>,
    pub has_systemd: bool,
}

impl DebianPackages<'_> {
    /// The tag of the image that adds these to `node_image`, which is built if need be. It is
    /// `None` if there is nothing to add.
    pub fn image(
        &self,
        engine: &'static Engine,
        node_image: &str,
        copies: Option<&CacheFolder>,
    ) -> Result<Option<String>> {
        let mut image = None;
        // systemd has a layer of its own, which many scenarios share.
        if self.has_systemd {
            let script = Script::new(PROVISION_SYSTEMD);
            image = Some(layer(engine, node_image, script, "systemd", copies)?);
        }
        if !self.installed.is_empty() || !self.installable.is_empty() {
            let lists = [self.installed, self.installable].map(|names| join(names.iter(), " "));
            let script = Script::with_args(PROVISION_PACKAGES, lists);
            let names = join(self.installed.union(self.installable), ", ");
            let base = image.as_deref().unwrap_or(node_image);
            image = Some(layer(engine, base, script, &names, copies)?);
        }
        Ok(image)
    }
}

fn layer(
    engine: &'static Engine,
    base: &str,
    script: Script,
    contents: &str,
    copies: Option<&CacheFolder>,
) -> Result<String> {
    let inputs = fingerprint([base, APT_INSTALL, &script.to_string()]);
    let tag = format!("salt-assay/packages:{inputs}");
    let copy = format!("packages-{inputs}");
    build_once(engine, "packages", &tag, |task| {
        if let Some(copies) = copies
            && restore(engine, copies, &copy, task)?
        {
            return Ok(());
        }
        task.stage(&format!("fetching {contents}"));
        build_on(engine, base, script, &tag)
    })?;
    if let Some(copies) = copies {
        copies.keep(&copy, &(), |file| engine.save_image(&tag, file));
    }
    Ok(tag)
}

fn join<'a>(names: impl Iterator<Item = &'a String>, separator: &str) -> String {
    Vec::from_iter(names.map(String::as_str)).join(separator)
}
