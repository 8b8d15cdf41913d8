//! The base image, and the node and installer images that are built on it.

use std::process::Command;
use std::time::Duration;

use super::cache_folder::CacheFolder;
use super::host_settings::{self, HostSettings};
use crate::engine::{Container, ContainerSpec, Engine, HostLock, Scratch, run_on_host};
use crate::error::{Doing, Error, Result, is_full_disk};
use crate::progress::Task;
use crate::util::{fingerprint, last_lines};

const OFFICIAL_BASE: &str = "debian:12-slim";
const BOOTSTRAP_FETCH: &str = include_str!("../../containers/bootstrap-fetch.sh");
const BOOTSTRAP_CONFIGURE: &str = include_str!("../../containers/bootstrap-configure.sh");
const PROVISION_NODE: &str = include_str!("../../containers/provision-node.sh");
const PROVISION_INSTALLER: &str = include_str!("../../containers/provision-installer.sh");
const BUILD_DEADLINE: Duration = Duration::from_secs(1800);

pub const DOWNLOAD_ADVICE: &str = "If a download failed, check the network and your proxy, CA and index settings \
    (https_proxy, SSL_CERT_FILE, PIP_INDEX_URL), then run again.";

/// A node's image, on the user's image or else on Debian.
pub fn node(engine: &'static Engine, base: Option<&str>, copies: Option<&CacheFolder>) -> Result<String> {
    let origin = match base {
        Some(image) => users_image(engine, image)?,
        None => fingerprint([OFFICIAL_BASE, BOOTSTRAP_FETCH, BOOTSTRAP_CONFIGURE]),
    };
    let inputs = [origin.as_str(), PROVISION_NODE];
    let copy = format!("node-{}", fingerprint(inputs));
    let image = build_once(engine, "node", &inputs, |task, tag| {
        if let Some(copies) = copies
            && let Some(()) = copies.restore(&copy, task, |file| engine.load_image(file))?
        {
            return Ok(());
        }
        let base = base.map_or_else(|| debian(engine), |image| Ok(image.to_owned()))?;
        task.stage(&format!("adding sshd, sudo and other tools to {base}"));
        derive(engine, &base, PROVISION_NODE, tag)
    })?;
    if let Some(copies) = copies {
        copies.keep(&copy, &(), |file| engine.save_image(&image, file));
    }
    Ok(image)
}

pub fn installer(engine: &'static Engine, node_image: &str) -> Result<String> {
    build_once(engine, "installer", &[node_image, PROVISION_INSTALLER], |task, tag| {
        task.stage("adding pip, uv, rattler and a compiler");
        derive(engine, node_image, PROVISION_INSTALLER, tag)
    })
}

/// The image's id, so that what is built on it follows when its tag moves.
fn users_image(engine: &Engine, image: &str) -> Result<String> {
    if engine.image_id(image)?.is_none() {
        engine.pull(image).map_err(|error| {
            Error::machine(format!(
                "{error}\nThe engine has no image `{image}`. Check its name, or pull or build it first."
            ))
        })?;
    }
    engine.image_id(image)?.ok_or("it is gone").doing(format!("use the image {image}"))
}

fn debian(engine: &'static Engine) -> Result<String> {
    if engine.image_id(OFFICIAL_BASE)?.is_some() || engine.pull(OFFICIAL_BASE).is_ok() {
        return Ok(OFFICIAL_BASE.to_owned());
    }
    build_once(engine, "debian", &[BOOTSTRAP_FETCH, BOOTSTRAP_CONFIGURE], |task, tag| {
        task.stage(&format!("{OFFICIAL_BASE} cannot be pulled, so bootstrapping from Debian's packages"));
        let unpacked = format!("{tag}-unpacked");
        if engine.image_id(&unpacked)?.is_none() {
            engine.import(&unpacked, unpacked_debian()?)?;
        }
        let built = derive(engine, &unpacked, BOOTSTRAP_CONFIGURE, tag);
        built.and(engine.remove_image(&unpacked))
    })
}

fn unpacked_debian() -> Result<Vec<u8>> {
    let work = Scratch::new()?;
    // `timeout` also hands a signal on to all of the script's children.
    let words = [&BUILD_DEADLINE.as_secs().to_string(), "bash", "-c", BOOTSTRAP_FETCH, "bootstrap"];
    let fetch = run_on_host(Command::new("timeout").args(words).arg(work.path())).doing("run bash")?;
    if !fetch.status.success() {
        let advice = "Let the engine reach a registry, or give a Debian or Ubuntu image that it has with --base IMAGE.";
        let complaint = String::from_utf8_lossy(&fetch.stderr);
        return Err(failed(&format!("pull {OFFICIAL_BASE} or bootstrap Debian"), &complaint, advice));
    }
    std::fs::read(work.path().join("rootfs.tar")).doing("read the bootstrapped system")
}

/// The tag names all that goes into the image, and exists only once the image is whole.
fn build_once(
    engine: &Engine,
    kind: &str,
    inputs: &[&str],
    build: impl FnOnce(&Task, &str) -> Result<()>,
) -> Result<String> {
    let tag = format!("salt-assay/{kind}:{}", fingerprint(inputs));
    if engine.image_id(&tag)?.is_none() {
        let task = Task::start(format!("{kind} image"));
        let _lock = HostLock::acquire(&format!("image-{kind}"), || task.stage("waiting for another build"))?;
        if engine.image_id(&tag)?.is_none() {
            build(&task, &tag)?;
            task.done();
        }
    }
    Ok(tag)
}

fn derive(engine: &'static Engine, from: &str, script: &str, tag: &str) -> Result<()> {
    let settings = HostSettings::read();
    let container = Container::start(engine, ContainerSpec::chore(from, settings.network(), Vec::new()))?;
    settings.copy_into(&container)?;
    let env = settings.env.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let _lifeline = container.hold_lifeline()?;
    let script = format!("{script}\nrm -rf {}", host_settings::FOLDER);
    match container.run_script(&script, env, BUILD_DEADLINE)? {
        (0, _) => engine.commit(&container, tag),
        (_, output) => Err(failed(&format!("build an image on {from}"), &output, DOWNLOAD_ADVICE)),
    }
}

pub fn failed(operation: &str, output: &str, advice: &str) -> Error {
    let message = match output.lines().find(|line| is_full_disk(line)) {
        Some(line) => format!("could not {operation}: {}", line.trim()),
        None => format!("could not {operation}:\n{}\n{advice}", last_lines(output, 12)),
    };
    Error::machine(message)
}
