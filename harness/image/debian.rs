//! The default base image.
//!
//! It is Debian's official image if the engine has it or can pull it. Many build machines reach a
//! package mirror but no registry, so there a minimal Debian is put together from packages instead.

use std::process::Command;

use super::apt_mirror::AptMirror;
use super::build::{BUILD_DEADLINE, build_on, build_once};
use super::failure::script_failure;
use crate::engine::{Engine, Scratch, run_on_host};
use crate::error::{Doing, Result};
use crate::fingerprint::fingerprint;
use crate::progress::note;
use crate::shell::Script;

pub const OFFICIAL_BASE: &str = "debian:12-slim";
const OFFICIAL_CODENAME: &str = "bookworm";
/// Runs on this host, and unpacks Debian's packages into a tar file.
pub const BOOTSTRAP_FETCH: &str = include_str!("../../containers/bootstrap-fetch.sh");
/// Runs in a container of those files, and configures the packages.
pub const BOOTSTRAP_CONFIGURE: &str = include_str!("../../containers/bootstrap-configure.sh");

/// The tag of a Debian image that the engine has.
pub fn debian_image(engine: &'static Engine) -> Result<String> {
    if engine.image_id(OFFICIAL_BASE)?.is_some() {
        return Ok(OFFICIAL_BASE.to_owned());
    }
    let Err(pull_failure) = engine.pull(OFFICIAL_BASE) else {
        return Ok(OFFICIAL_BASE.to_owned());
    };
    note(&format!("warning: {pull_failure}"));
    bootstrap(engine).map_err(|error| error.below(&pull_failure.to_string()))
}

fn bootstrap(engine: &'static Engine) -> Result<String> {
    let scripts = fingerprint([BOOTSTRAP_FETCH, BOOTSTRAP_CONFIGURE]);
    let tag = format!("salt-assay/debian:{scripts}");
    build_once(engine, "debian", &tag, |task| {
        task.stage(&format!(
            "{OFFICIAL_BASE} cannot be pulled, so bootstrapping from Debian's packages"
        ));
        let unpacked = format!("{tag}-unpacked");
        if engine.image_id(&unpacked)?.is_none() {
            engine.import(&unpacked, fetch_root_file_system()?)?;
        }
        let built = build_on(engine, &unpacked, Script::new(BOOTSTRAP_CONFIGURE), &tag);
        let removed = engine.remove_image(&unpacked);
        built.and(removed)
    })?;
    Ok(tag)
}

/// A tar archive of Debian's basic packages from this host's mirror, unpacked but not configured.
fn fetch_root_file_system() -> Result<Vec<u8>> {
    let failure = |output: &str| {
        script_failure(
            "bootstrap Debian 12 from this host's apt mirror",
            output,
            "Let the engine reach a registry, \
             or give a Debian or Ubuntu image that it has with --base IMAGE.",
        )
    };
    let sources = AptMirror::read().and_then(|mirror| mirror.sources("debian", OFFICIAL_CODENAME));
    let Some(sources) = sources else {
        return Err(failure("this host has no mirror of Debian"));
    };
    let work = Scratch::new()?;
    // Besides its deadline, `timeout` passes a signal on to all of the script's children.
    let mut fetch = Command::new("timeout");
    fetch
        .arg(BUILD_DEADLINE.as_secs().to_string())
        .args(["bash", "-c", BOOTSTRAP_FETCH, "bootstrap"])
        .arg(work.path())
        .env("SOURCES", sources);
    let fetched = run_on_host(&mut fetch).doing("run bash")?;
    if !fetched.status.success() {
        return Err(failure(&String::from_utf8_lossy(&fetched.stderr)));
    }
    std::fs::read(work.path().join("rootfs.tar")).doing("read the bootstrapped system")
}
