//! The image that every node starts from: a base with sshd, sudo and other tools added.
//!
//! Its tag is `salt-assay/node:SCRIPTS-BASE`, with one fingerprint of the scripts that build it and
//! one of its base's content. The two are kept apart so that an engine that lacks Debian, and may
//! have no network to get it, can still find an image that the same scripts built earlier.

use super::build::{APT_INSTALL, build_on, build_once, lock_builds};
use super::cache_folder::CacheFolder;
use super::debian::{BOOTSTRAP_CONFIGURE, BOOTSTRAP_FETCH, OFFICIAL_BASE, debian_image};
use super::installer::installer_image_on;
use crate::engine::Engine;
use crate::error::{Doing, Error, Result};
use crate::fingerprint::fingerprint;
use crate::progress::Task;
use crate::shell::Script;

const REPOSITORY: &str = "salt-assay/node:";
const PROVISION_NODE: &str = include_str!("../../containers/provision-node.sh");

/// The tag of the node image on an image of the user's that has Salt. It is built if need be.
pub fn node_image_with_salt(engine: &'static Engine, image: &str) -> Result<String> {
    let tag = tag_on(engine, image, &fingerprint([APT_INSTALL, PROVISION_NODE]))?;
    build_once(engine, "node", &tag, |task| {
        provision(engine, image, &tag, task)
    })?;
    Ok(tag)
}

/// The tag of the node image on the user's base, or else on Debian. It is built if need be.
///
/// With a cache folder, the image is taken from there in preference to a build, and saved there.
pub fn node_image(
    engine: &'static Engine,
    base: Option<&str>,
    copies: Option<&CacheFolder>,
) -> Result<String> {
    let image = match base {
        Some(base) => {
            let scripts = fingerprint([APT_INSTALL, PROVISION_NODE]);
            on_base(engine, base, &scripts, copies)?
        }
        None => on_debian(engine, copies)?,
    };
    if let Some(copies) = copies {
        copies.keep(&copy_name(&image), &(), |file| {
            engine.save_image(&image, file)
        });
    }
    Ok(image)
}

fn on_debian(engine: &'static Engine, copies: Option<&CacheFolder>) -> Result<String> {
    let scripts = fingerprint([
        APT_INSTALL,
        PROVISION_NODE,
        OFFICIAL_BASE,
        BOOTSTRAP_FETCH,
        BOOTSTRAP_CONFIGURE,
    ]);
    let lacks_debian = engine.image_id(OFFICIAL_BASE)?.is_none();
    if lacks_debian && let Some(image) = built_earlier(engine, &scripts, copies)? {
        return Ok(image);
    }
    on_base(engine, &debian_image(engine)?, &scripts, copies)
}

fn on_base(
    engine: &'static Engine,
    base: &str,
    scripts: &str,
    copies: Option<&CacheFolder>,
) -> Result<String> {
    let tag = tag_on(engine, base, scripts)?;
    build_once(engine, "node", &tag, |task| {
        if let Some(copies) = copies
            && restore(engine, copies, &copy_name(&tag), task)?
        {
            return Ok(());
        }
        std::thread::scope(|scope| {
            // A new node image has no releases yet. If this fails, the first install says why.
            scope.spawn(|| installer_image_on(engine, base, &tag));
            provision(engine, base, &tag, task)
        })
    })?;
    Ok(tag)
}

fn tag_on(engine: &Engine, base: &str, scripts: &str) -> Result<String> {
    // The base's id is used, and not its name, so that a new image is built when its tag moves.
    let content = fingerprint([id_after_pulling(engine, base)?]);
    Ok(format!("{REPOSITORY}{scripts}-{content}"))
}

fn provision(engine: &'static Engine, base: &str, tag: &str, task: &Task) -> Result<()> {
    task.stage(&format!("adding sshd, sudo and other tools to {base}"));
    build_on(engine, base, Script::new(PROVISION_NODE), tag)
}

/// A node image that these scripts built on any Debian, from the engine or else the cache folder.
fn built_earlier(
    engine: &Engine,
    scripts: &str,
    copies: Option<&CacheFolder>,
) -> Result<Option<String>> {
    let prefix = format!("{REPOSITORY}{scripts}-");
    if let Some(tag) = find_in_engine(engine, &prefix, copies)? {
        return Ok(Some(tag));
    }
    let Some(folder) = copies else {
        return Ok(None);
    };
    let Some(copy) = folder.newest(&copy_name(&prefix)) else {
        return Ok(None);
    };
    let task = Task::start("node image");
    let _lock = lock_builds("node", &task)?;
    let is_still_missing = find_in_engine(engine, &prefix, copies)?.is_none();
    if is_still_missing && restore(engine, folder, &copy, &task)? {
        task.done();
    }
    find_in_engine(engine, &prefix, copies)
}

/// Of several images, this prefers one that is also in the cache folder, since the installs in that
/// folder fit only the image that was saved with them.
fn find_in_engine(
    engine: &Engine,
    prefix: &str,
    copies: Option<&CacheFolder>,
) -> Result<Option<String>> {
    let mut tags = engine.images()?;
    tags.retain(|tag| tag.starts_with(prefix));
    let has_copy = |tag: &str| copies.is_some_and(|copies| copies.has(&copy_name(tag)));
    tags.sort_by_cached_key(|tag| (has_copy(tag), tag.clone()));
    Ok(tags.pop())
}

/// Loads an image from the cache folder, and says whether there was a sound copy to load.
pub(super) fn restore(
    engine: &Engine,
    copies: &CacheFolder,
    name: &str,
    task: &Task,
) -> Result<bool> {
    let restored = copies.restore::<()>(name, task, |file| engine.load_image(file))?;
    Ok(restored.is_some())
}

/// The name of a node image in the cache folder.
fn copy_name(node_image: &str) -> String {
    node_image.replace(REPOSITORY, "node-")
}

/// The id of an image, which is pulled only if the engine lacks it.
fn id_after_pulling(engine: &Engine, image: &str) -> Result<String> {
    if engine.image_id(image)?.is_none() {
        engine.pull(image).map_err(|cause| {
            let message = format!(
                "{cause}\nThe engine has no image `{image}`. \
                 Check its name, or pull or build it first."
            );
            Error::machine(message).caused_by(cause)
        })?;
    }
    engine
        .image_id(image)?
        .ok_or("it is gone")
        .doing(format!("use the image {image}"))
}
