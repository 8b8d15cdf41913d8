//! Builds an image by running a script in a container and saving the result.
//!
//! The script needs the host's proxy and mirror settings, which may hold passwords. They are given
//! to it in such a way that the saved image has none of them.

use std::time::Duration;

use super::apt_mirror::AptMirror;
use super::failure::{DOWNLOAD_ADVICE, script_failure};
use super::host_settings::{HostSettings, SETTINGS_FOLDER};
use crate::engine::{Container, ContainerSpec, Engine, HostLock};
use crate::error::{Error, Result};
use crate::progress::Task;
use crate::shell::Script;
use crate::text::last_lines;

/// Defines the function `apt_install` for the script that follows it.
pub const APT_INSTALL: &str = include_str!("../../containers/apt-install.sh");
pub const BUILD_DEADLINE: Duration = Duration::from_secs(1800);
/// The status with which a script refuses its base image. Its last line then gives the reason.
const REFUSED: i64 = 65;
/// The status with which a script refuses what the user asked for. Its last line says why.
const NOT_AVAILABLE: i64 = 66;

/// Calls `build` unless the engine has the image, or another process builds it meanwhile.
///
/// The tag must depend on all that goes into the image, and `build` must set it only at the end.
pub fn build_once(
    engine: &Engine,
    kind: &str,
    tag: &str,
    build: impl FnOnce(&Task) -> Result<()>,
) -> Result<()> {
    if engine.image_id(tag)?.is_some() {
        return Ok(());
    }
    let task = Task::start(format!("{kind} image"));
    let _lock = lock_builds(kind, &task)?;
    if engine.image_id(tag)?.is_none() {
        tracing::info!(tag, "making the {kind} image");
        build(&task)?;
        task.done();
    }
    Ok(())
}

/// Waits until no other process on this host makes an image of this kind.
pub fn lock_builds(kind: &str, task: &Task) -> Result<HostLock> {
    HostLock::acquire(&format!("image-{kind}"), || {
        task.stage("waiting for another build");
    })
}

/// Runs a script in a container of `base`, and saves that container as `tag`.
pub fn build_on(engine: &'static Engine, base: &str, code: Script, tag: &str) -> Result<()> {
    let settings = HostSettings::read();
    let mirror = AptMirror::read();
    let network = if mirror.as_ref().is_some_and(AptMirror::is_on_loopback) {
        "host"
    } else {
        settings.network()
    };
    let container = Container::start(engine, ContainerSpec::helper(base, network, Vec::new()))?;
    settings.copy_into(&container)?;
    if let Some(mirror) = mirror {
        mirror.copy_into(&container)?;
    }
    let _alive = container.keep_alive()?;

    // The settings' files are removed at the end. Their variables belong to this one command, and
    // not to the container, so they are not saved either.
    let mut script = Script::new(APT_INSTALL);
    script.push(code);
    script.push(Script::command(["rm", "-rf", SETTINGS_FOLDER]));
    let mut env = Vec::new();
    for (name, value) in &settings.env {
        env.push(format!("{name}={value}"));
    }
    tracing::trace!(base, "running the script that builds an image");
    let (status, output) = container.run_script(&script.to_string(), env, BUILD_DEADLINE)?;
    match status {
        0 => container.commit(tag),
        REFUSED => {
            let reason = last_lines(&output, 1);
            Err(Error::machine(format!("cannot use {base}: {reason}")))
        }
        NOT_AVAILABLE => Err(Error::caller(last_lines(&output, 1))),
        _ => {
            let operation = format!("build an image on {base}");
            Err(script_failure(&operation, &output, DOWNLOAD_ADVICE))
        }
    }
}
