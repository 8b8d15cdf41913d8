//! The image from which the stacks of a node that hangs are read.
//!
//! It is the node image with py-spy added. Most runs have no hang, so it is built at the first one.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::build::{build_on, build_once};
use crate::engine::Engine;
use crate::error::Result;
use crate::fingerprint::fingerprint;
use crate::shell::Script;
use crate::threads::lock;

const PROVISION_INSPECTOR: &str = include_str!("../../containers/provision-inspector.sh");
pub const PY_SPY: &str = "/opt/py-spy/bin/py-spy";

/// The tag of the image for this node image, which is built if need be.
pub fn inspector_image(engine: &'static Engine, node_image: &str) -> Result<String> {
    // On a host that cannot download, each further hang would wait for the same failure.
    static BUILDS: Mutex<BTreeMap<String, Result<()>>> = Mutex::new(BTreeMap::new());

    let inputs = fingerprint([node_image, PROVISION_INSPECTOR]);
    let tag = format!("salt-assay/inspector:{inputs}");
    let build = || {
        build_once(engine, "inspector", &tag, |task| {
            task.stage("adding py-spy, to show where Salt hangs");
            build_on(engine, node_image, Script::new(PROVISION_INSPECTOR), &tag)
        })
    };
    let built = lock(&BUILDS)
        .entry(tag.clone())
        .or_insert_with(build)
        .clone();
    built.map(|()| tag)
}
