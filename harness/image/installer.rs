//! The image in which releases are installed.
//!
//! It is the node image, or that image's base, with pip, uv and a compiler added. What is compiled
//! in it therefore runs on a node, and a node has none of those tools.

use super::build::{build_on, build_once};
use crate::engine::Engine;
use crate::error::Result;
use crate::fingerprint::fingerprint;
use crate::shell::Script;

pub const PROVISION_INSTALLER: &str = include_str!("../../containers/provision-installer.sh");

/// The tag of the installer image for this node image, which is built if need be.
pub fn installer_image(engine: &'static Engine, node_image: &str) -> Result<String> {
    installer_image_on(engine, node_image, node_image)
}

/// The same, but built on `base`, so that it need not wait for the node image.
pub(super) fn installer_image_on(
    engine: &'static Engine,
    base: &str,
    node_image: &str,
) -> Result<String> {
    let inputs = fingerprint([node_image, PROVISION_INSTALLER]);
    let tag = format!("salt-assay/installer:{inputs}");
    build_once(engine, "installer", &tag, |task| {
        task.stage("adding pip, uv, rattler and a compiler");
        build_on(engine, base, Script::new(PROVISION_INSTALLER), &tag)
    })?;
    Ok(tag)
}
