//! The base image, and the node and installer images that are built on it.
//!
//! A node image's tag has two parts: a fingerprint of the scripts that build it, and one of its base's content.
//! The first lets an engine that lacks Debian find an image that was built earlier, without a network.

use std::process::Command;
use std::time::Duration;

use super::apt_mirror::AptMirror;
use super::cache_folder::CacheFolder;
use super::host_settings::{self, HostSettings};
use crate::engine::{Container, ContainerSpec, Engine, HostLock, Scratch, run_on_host};
use crate::error::{Doing, Error, Result, is_full_disk};
use crate::fingerprint::fingerprint;
use crate::progress::{Task, note};
use crate::text::last_lines;

const OFFICIAL_BASE: &str = "debian:12-slim";
const OFFICIAL_CODENAME: &str = "bookworm";
const NODE: &str = "salt-assay/node:";
const APT_INSTALL: &str = include_str!("../../containers/apt-install.sh");
const BOOTSTRAP_FETCH: &str = include_str!("../../containers/bootstrap-fetch.sh");
const BOOTSTRAP_CONFIGURE: &str = include_str!("../../containers/bootstrap-configure.sh");
const PROVISION_NODE: &str = include_str!("../../containers/provision-node.sh");
pub const PROVISION_INSTALLER: &str = include_str!("../../containers/provision-installer.sh");
/// The status with which a provision script turns an image down. Its last line is the reason.
const REFUSED: i64 = 65;
const BUILD_DEADLINE: Duration = Duration::from_secs(1800);

pub const DOWNLOAD_ADVICE: &str = "If a download failed, check the network and your proxy, CA and index settings \
    (https_proxy, SSL_CERT_FILE, PIP_INDEX_URL), then run again.";

/// A node's image, on the user's image or else on Debian.
pub fn node(
    engine: &'static Engine,
    base: Option<&str>,
    copies: Option<&CacheFolder>,
) -> Result<String> {
    let scripts = match base {
        Some(_) => fingerprint([APT_INSTALL, PROVISION_NODE]),
        None => fingerprint([
            APT_INSTALL,
            PROVISION_NODE,
            OFFICIAL_BASE,
            BOOTSTRAP_FETCH,
            BOOTSTRAP_CONFIGURE,
        ]),
    };
    let lacks_debian = base.is_none() && engine.image_id(OFFICIAL_BASE)?.is_none();
    let earlier = if lacks_debian {
        earlier_node(engine, &scripts, copies)?
    } else {
        None
    };
    let image = match (earlier, base) {
        (Some(image), _) => image,
        (None, Some(base)) => node_on(engine, base, &scripts, copies)?,
        (None, None) => node_on(engine, &debian(engine)?, &scripts, copies)?,
    };
    if let Some(copies) = copies {
        copies.keep(&copy_name(&image), &(), |file| {
            engine.save_image(&image, file)
        });
    }
    Ok(image)
}

fn node_on(
    engine: &'static Engine,
    base: &str,
    scripts: &str,
    copies: Option<&CacheFolder>,
) -> Result<String> {
    let tag = format!(
        "{NODE}{scripts}-{}",
        fingerprint([content_of(engine, base)?])
    );
    build_once(engine, "node", &tag, |task| {
        if let Some(copies) = copies
            && let Some(()) =
                copies.restore(&copy_name(&tag), task, |file| engine.load_image(file))?
        {
            return Ok(());
        }
        task.stage(&format!("adding sshd, sudo and other tools to {base}"));
        derive(engine, base, PROVISION_NODE, &tag)
    })?;
    Ok(tag)
}

/// A node image that these scripts built on whichever Debian there was, from the engine or else from the copies.
fn earlier_node(
    engine: &Engine,
    scripts: &str,
    copies: Option<&CacheFolder>,
) -> Result<Option<String>> {
    let start = format!("{NODE}{scripts}-");
    let in_engine = || -> Result<Option<String>> {
        let tags = engine
            .images()?
            .into_iter()
            .filter(|tag| tag.starts_with(&start));
        // The copies of installs fit only the image that was copied with them.
        Ok(tags.max_by_key(|tag| {
            (
                copies.is_some_and(|copies| copies.has(&copy_name(tag))),
                tag.clone(),
            )
        }))
    };
    if let Some(tag) = in_engine()? {
        return Ok(Some(tag));
    }
    let Some(copies) = copies else {
        return Ok(None);
    };
    let Some(copy) = copies.newest(&copy_name(&start)) else {
        return Ok(None);
    };
    let task = Task::start("node image");
    let _lock = HostLock::acquire("image-node", || task.stage("waiting for another build"))?;
    if in_engine()?.is_none()
        && copies
            .restore::<()>(&copy, &task, |file| engine.load_image(file))?
            .is_some()
    {
        task.done();
    }
    in_engine()
}

fn copy_name(node_image: &str) -> String {
    node_image.replace(NODE, "node-")
}

pub fn installer(engine: &'static Engine, node_image: &str) -> Result<String> {
    let tag = format!(
        "salt-assay/installer:{}",
        fingerprint([node_image, PROVISION_INSTALLER])
    );
    build_once(engine, "installer", &tag, |task| {
        task.stage("adding pip, uv, rattler and a compiler");
        derive(engine, node_image, PROVISION_INSTALLER, &tag)
    })?;
    Ok(tag)
}

/// The image's id, so that what is built on it follows when its tag moves.
fn content_of(engine: &Engine, image: &str) -> Result<String> {
    if engine.image_id(image)?.is_none() {
        engine.pull(image).map_err(|error| {
            Error::machine(format!(
                "{error}\nThe engine has no image `{image}`. Check its name, or pull or build it first."
            ))
        })?;
    }
    engine
        .image_id(image)?
        .ok_or("it is gone")
        .doing(format!("use the image {image}"))
}

fn debian(engine: &'static Engine) -> Result<String> {
    if engine.image_id(OFFICIAL_BASE)?.is_some() {
        return Ok(OFFICIAL_BASE.to_owned());
    }
    let Err(pull_failure) = engine.pull(OFFICIAL_BASE) else {
        return Ok(OFFICIAL_BASE.to_owned());
    };
    note(&format!("warning: {pull_failure}"));
    let tag = format!(
        "salt-assay/debian:{}",
        fingerprint([BOOTSTRAP_FETCH, BOOTSTRAP_CONFIGURE])
    );
    build_once(engine, "debian", &tag, |task| {
        task.stage(&format!(
            "{OFFICIAL_BASE} cannot be pulled, so bootstrapping from Debian's packages"
        ));
        let unpacked = format!("{tag}-unpacked");
        if engine.image_id(&unpacked)?.is_none() {
            engine.import(&unpacked, unpacked_debian()?)?;
        }
        let built = derive(engine, &unpacked, BOOTSTRAP_CONFIGURE, &tag);
        built.and(engine.remove_image(&unpacked))
    })
    .map_err(|error| error.below(&pull_failure.to_string()))?;
    Ok(tag)
}

fn unpacked_debian() -> Result<Vec<u8>> {
    let advice = "Let the engine reach a registry, or give a Debian or Ubuntu image that it has with --base IMAGE.";
    let operation = "bootstrap Debian 12 from this host's apt mirror";
    let sources = AptMirror::read().and_then(|mirror| mirror.sources("debian", OFFICIAL_CODENAME));
    let sources =
        sources.ok_or_else(|| failed(operation, "this host has no mirror of Debian", advice))?;
    let work = Scratch::new()?;
    // `timeout` also hands a signal on to all of the script's children.
    let words = [
        &BUILD_DEADLINE.as_secs().to_string(),
        "bash",
        "-c",
        BOOTSTRAP_FETCH,
        "bootstrap",
    ];
    let mut fetch = Command::new("timeout");
    let fetched = run_on_host(fetch.args(words).arg(work.path()).env("SOURCES", sources))
        .doing("run bash")?;
    if !fetched.status.success() {
        return Err(failed(
            operation,
            &String::from_utf8_lossy(&fetched.stderr),
            advice,
        ));
    }
    std::fs::read(work.path().join("rootfs.tar")).doing("read the bootstrapped system")
}

/// The tag must name all that goes into the image. It exists only once the image is whole.
fn build_once(
    engine: &Engine,
    kind: &str,
    tag: &str,
    build: impl FnOnce(&Task) -> Result<()>,
) -> Result<()> {
    if engine.image_id(tag)?.is_none() {
        let task = Task::start(format!("{kind} image"));
        let _lock = HostLock::acquire(&format!("image-{kind}"), || {
            task.stage("waiting for another build")
        })?;
        if engine.image_id(tag)?.is_none() {
            build(&task)?;
            task.done();
        }
    }
    Ok(())
}

fn derive(engine: &'static Engine, from: &str, script: &str, tag: &str) -> Result<()> {
    let (settings, mirror) = (HostSettings::read(), AptMirror::read());
    let network = if mirror.as_ref().is_some_and(AptMirror::is_on_loopback) {
        "host"
    } else {
        settings.network()
    };
    let container = Container::start(engine, ContainerSpec::helper(from, network, Vec::new()))?;
    settings.copy_into(&container)?;
    if let Some(mirror) = mirror {
        mirror.copy_into(&container)?;
    }
    // The settings may hold passwords. As the environment of one command, they are not saved with the image.
    let env = settings
        .env
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let _lifeline = container.keep_alive()?;
    let script = format!("{APT_INSTALL}\n{script}\nrm -rf {}", host_settings::FOLDER);
    match container.run_script(&script, env, BUILD_DEADLINE)? {
        (0, _) => container.commit(tag),
        (REFUSED, output) => Err(Error::machine(format!(
            "cannot use {from}: {}",
            last_lines(&output, 1)
        ))),
        (_, output) => Err(failed(
            &format!("build an image on {from}"),
            &output,
            DOWNLOAD_ADVICE,
        )),
    }
}

pub fn failed(operation: &str, output: &str, advice: &str) -> Error {
    let message = match output.lines().find(|line| is_full_disk(line)) {
        Some(line) => format!("could not {operation}: {}", line.trim()),
        None => format!(
            "could not {operation}:\n{}\n{advice}",
            last_lines(output, 12)
        ),
    };
    Error::machine(message)
}
