//! Fills a volume with a Salt, in a container, and checks that it runs.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;

use super::cache::About;
use super::checkout::Checkout;
use super::host_settings::HostSettings;
use super::images::{self, DOWNLOAD_ADVICE, failed};
use super::{Release, Store, Version};
use crate::engine::{Agent, Container, ContainerSpec, Engine, Finished, Labels, Mount, Request};
use crate::error::{Doing, Error, Result};
use crate::progress::Task;
use crate::shell::quote;

pub const INSTALL: &str = include_str!("../../containers/install.py");
pub const OVERLAY: &str = include_str!("../../containers/overlay.py");
const DOWNLOADS_VOLUME: &str = "salt-assay-downloads";
const INSTALL_DEADLINE: Duration = Duration::from_secs(1800);

/// A container in which the harness prepares a release.
pub struct Workshop {
    pub agent: Agent,
    container: Container,
    env: BTreeMap<String, String>,
}

impl Workshop {
    /// With the installer's tools, the host's download settings and earlier downloads.
    pub fn online(store: &Store, mut mounts: Vec<Mount>) -> Result<Self> {
        let image = images::installer(store.engine, &store.node_image)?;
        let settings = HostSettings::read();
        store
            .engine
            .create_volume(DOWNLOADS_VOLUME, Labels::new())?;
        mounts.push(Mount {
            volume: DOWNLOADS_VOLUME.into(),
            at: "/root/.cache".into(),
            writable: true,
        });
        let container = Container::start(
            store.engine,
            ContainerSpec::helper(&image, settings.network(), mounts),
        )?;
        settings.copy_into(&container)?;
        Ok(Self {
            agent: Agent::start(&container)?,
            container,
            env: settings.env,
        })
    }

    /// With no network, as Salt itself must always run.
    pub fn offline(engine: &'static Engine, image: &str, mounts: Vec<Mount>) -> Result<Self> {
        let container = Container::start(engine, ContainerSpec::helper(image, "none", mounts))?;
        Ok(Self {
            agent: Agent::start(&container)?,
            container,
            env: BTreeMap::new(),
        })
    }

    pub fn request(&self, script: &str) -> Request {
        Request {
            env: self.env.clone(),
            timeout: Some(INSTALL_DEADLINE),
            ..Request::new(script)
        }
    }
}

/// Installs a published release, or else the checkout, at `target`.
pub fn install(
    store: &Store,
    task: &Task,
    target: Mount,
    version: Version,
    checkout: Option<&Checkout>,
) -> Result<About> {
    let workshop = Workshop::online(
        store,
        vec![Mount {
            writable: true,
            ..target.clone()
        }],
    )?;
    let python = version.python();
    let mut source = version.to_string();
    if let Some(checkout) = checkout {
        workshop
            .container
            .unpack(checkout.whole_archive()?, &target.at)?;
        source = format!("{}/.build/checkout", target.at);
    }
    let command = format!(
        "/opt/tools/bin/python -c {} {} {python} {source}",
        quote(INSTALL),
        target.at
    );
    let mut installer = workshop.agent.spawn(&workshop.request(&command))?;
    let mut relaxed_pins = None;
    while let Some(line) = installer.read_line(INSTALL_DEADLINE)? {
        match serde_json::from_str(&line) {
            Ok(pins) => relaxed_pins = Some(pins),
            Err(_) => task.stage(&line),
        }
    }
    succeeded(
        installer.finish()?,
        &format!("install Salt {version}"),
        DOWNLOAD_ADVICE,
    )?;
    let relaxed_pins = relaxed_pins
        .ok_or("it gave no account of the pins")
        .doing("finish the install")?;
    drop(workshop);

    task.stage("checking `salt --version`");
    let command = format!("{}/bin/salt --version", target.at);
    let reported = reported_version(
        &Workshop::offline(store.engine, &store.node_image, vec![target])?,
        &command,
    )?;
    if checkout.is_none() && reported != version.release() {
        return Err(Error::machine(format!(
            "installed Salt {version}, but `salt --version` says {reported}"
        )));
    }
    Ok(About {
        version,
        python: python.to_owned(),
        relaxed_pins,
        made: Timestamp::now(),
    })
}

/// Fills `volume` with the checkout's `salt` package, to be mounted over that of `base`.
pub fn overlay(
    store: &Store,
    base: &Release,
    package: &str,
    volume: &str,
    checkout: &Checkout,
) -> Result<()> {
    let mut mounts = base.mounts.clone();
    mounts.push(Mount {
        volume: volume.into(),
        at: "/overlay".into(),
        writable: true,
    });
    let workshop = Workshop::offline(store.engine, &store.node_image, mounts)?;
    workshop
        .container
        .unpack(checkout.package_archive()?, "/overlay")?;
    let command = format!(
        "{}/bin/python -c {} {package} /overlay",
        base.prefix().unwrap_or_default(),
        quote(OVERLAY)
    );
    succeeded(
        workshop.agent.run(&workshop.request(&command), b"")?,
        "take in the checkout's code",
        "",
    )
    .map(drop)
}

/// The version and the Python of the Salt on an image's PATH.
pub fn inspect(engine: &'static Engine, image: &str) -> Result<(Version, String)> {
    let workshop = Workshop::offline(engine, image, Vec::new())?;
    let version = reported_version(&workshop, "salt-call --version")?;
    let report = workshop
        .agent
        .run(&Request::new("salt-call --versions-report"), b"")?;
    let report = String::from_utf8_lossy(&report.stdout);
    let python = report
        .lines()
        .find_map(|line| line.trim().strip_prefix("Python: "))
        .unwrap_or_default();
    Ok((
        version,
        python.split('.').take(2).collect::<Vec<_>>().join("."),
    ))
}

fn reported_version(workshop: &Workshop, command: &str) -> Result<Version> {
    let advice = "This Salt is missing or does not start, so it cannot be tested.";
    let printed = succeeded(
        workshop.agent.run(&Request::new(command), b"")?,
        &format!("run `{command}`"),
        advice,
    )?;
    printed
        .split_whitespace()
        .find_map(Version::leading)
        .ok_or(printed.trim())
        .doing("find a version in Salt's answer")
}

pub fn succeeded(finished: Finished, operation: &str, advice: &str) -> Result<String> {
    if finished.ending.status != 0 {
        let late = if finished.ending.timed_out {
            "\nIt ran out of time."
        } else {
            ""
        };
        return Err(failed(
            operation,
            &format!("{}{late}", String::from_utf8_lossy(&finished.stderr)),
            advice,
        ));
    }
    Ok(String::from_utf8_lossy(&finished.stdout).into_owned())
}
