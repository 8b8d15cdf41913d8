//! The one volume that holds every published release, each in a folder named after its key.
//!
//! Neighbouring releases have most of their files in common, and a hard link cannot leave its
//! volume. So a release is put together in a helper's memory, and `containers/share_install.py`
//! then writes only what is new. Nodes mount the volume read-only.

use std::fs::File;

use jiff::Timestamp;

use super::cache::{self, About, Entry};
use super::helper::Helper;
use crate::engine::{Engine, Mount};
use crate::error::Result;
use crate::shell::Script;

pub const SHARE_INSTALL: &str = include_str!("../../containers/share_install.py");
pub const VOLUME: &str = "salt-assay-releases";
const FOLDER: &str = "/opt/salt/releases";
/// Where a helper that adds to the volume has it.
const WRITABLE_FOLDER: &str = "/releases";

/// Where a node sees the release with this key.
pub fn prefix(key: &str) -> String {
    format!("{FOLDER}/{key}")
}

pub fn mount() -> Mount {
    Mount {
        volume: VOLUME.to_owned(),
        at: FOLDER.to_owned(),
        writable: false,
    }
}

pub fn writable_mount() -> Mount {
    Mount {
        volume: VOLUME.to_owned(),
        at: WRITABLE_FOLDER.to_owned(),
        writable: true,
    }
}

/// Stores the install that a helper with [`writable_mount`] has in its own folder `prefix`.
pub fn add(helper: &Helper, prefix: &str) -> Result<()> {
    run_script(
        helper,
        "store the install",
        &["add", WRITABLE_FOLDER, prefix],
    )
    .map(drop)
}

/// Stores the install that is in a tar file of `--cache`.
pub fn restore(engine: &'static Engine, node_image: &str, key: &str, tar: File) -> Result<()> {
    let prefix = prefix(key);
    let helper = Helper::offline_in_memory(engine, node_image, vec![writable_mount()], &[&prefix])?;
    helper.unpack(tar, &prefix)?;
    add(&helper, &prefix)
}

/// The first of a release's files in `volume` that is missing, or is not as it was installed.
pub fn first_damaged_file(
    engine: &'static Engine,
    node_image: &str,
    key: &str,
    volume: Mount,
) -> Result<Option<String>> {
    let helper = Helper::offline(engine, node_image, vec![volume])?;
    let printed = run_script(&helper, "check the install", &["check", &prefix(key)])?;
    Ok(printed.lines().next().map(str::to_owned))
}

/// A volume with a copy of just this release, for a node that is to share nothing.
pub fn own_copy(engine: &'static Engine, node_image: &str, release: &Entry) -> Result<Mount> {
    let (prefix, version) = (prefix(&release.key), release.about.version);
    let key = copy_key(release);
    let subject = format!("Salt {version}, in a volume of its own");
    let copy = cache::get_or_fill(engine, &key, &subject, |_, volume| {
        let target = Mount {
            volume: volume.to_owned(),
            at: "/copy".to_owned(),
            writable: true,
        };
        let script = Script::command(["cp", "-a", &format!("{prefix}/."), &target.at]);
        let helper = Helper::offline(engine, node_image, vec![mount(), target])?;
        helper.run("copy the install", &helper.long_request(script), "")?;
        Ok(About {
            made: Timestamp::now(),
            ..release.about.clone()
        })
    })?;
    Ok(copy_mount(release, copy))
}

/// With the time in its key, a release that was installed again gets a new copy.
pub fn copy_key(release: &Entry) -> String {
    format!("copy-{}-{}", release.key, release.about.made.as_second())
}

pub fn copy_mount(release: &Entry, copy: Entry) -> Mount {
    Mount {
        volume: copy.volume,
        at: prefix(&release.key),
        writable: false,
    }
}

fn run_script(helper: &Helper, operation: &str, arguments: &[&str]) -> Result<String> {
    let python = ["/usr/bin/python3", "-I", "-c", SHARE_INSTALL];
    let script = Script::command(python.iter().chain(arguments));
    helper.run(operation, &helper.long_request(script), "")
}
