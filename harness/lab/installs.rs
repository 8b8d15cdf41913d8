//! Gets a node its releases and its packages, and installs those that are not cached.

use crate::error::Result;
use crate::image::DebianPackages;
use crate::model::Node;
use crate::plan::NodeReleases;
use crate::release::{Lineup, PipPackages, Release, Store};

/// The releases under test are installed already. One that the scenario pins may not be, and nor
/// may the node's packages.
pub fn install_for(node: &Node, lineup: &Lineup<Release>, store: &Store) -> Result<NodeReleases> {
    let software = &node.software;
    let sources = software.python_sources.iter();
    let pip = PipPackages {
        requirements: &software.requirements,
        sources: sources
            .map(|(path, file)| (path.as_str(), (file.mode, file.content.as_slice())))
            .collect(),
    };
    let mut releases = NodeReleases::of(node, |spec| {
        let release = match spec {
            Some(pinned) => store.get(pinned)?,
            None => lineup.of(node.role()).clone(),
        };
        match software.has_pip() {
            true => store.with_pip(&release, &pip),
            false => Ok(release),
        }
    })?;
    let packages = DebianPackages {
        installed: &software.packages,
        installable: &software.installable,
        has_systemd: software.has_systemd,
    };
    let base = releases.base_image(&store.node_image);
    releases.image_with_packages = store.image_with(&packages, base)?;
    Ok(releases)
}
