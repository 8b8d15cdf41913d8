//! A short-lived container in which the harness lists, installs or checks releases.
//!
//! There are two kinds. An online one has the installer's tools and can download. An offline one
//! has no network, and is the only kind in which Salt's commands, or a scenario's code, are run.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Read};
use std::time::Duration;

use crate::engine::{Agent, Container, ContainerSpec, Engine, Finished, Labels, Mount, Request};
use crate::error::{Doing, Result};
use crate::image::{HostSettings, installer_image, script_failure};
use crate::shell::Script;

/// What pip and uv have downloaded, which all installs share.
const DOWNLOADS_VOLUME: &str = "salt-assay-downloads";
pub const INSTALL_DEADLINE: Duration = Duration::from_secs(1800);

/// The container is removed when this is dropped.
pub struct Helper {
    pub agent: Agent,
    pub container: Container,
    env: BTreeMap<String, String>,
}

impl Helper {
    /// Starts one with the installer's tools, the host's download settings and earlier downloads.
    /// It keeps the folders of `in_memory` in memory.
    pub fn online(
        engine: &'static Engine,
        node_image: &str,
        mut mounts: Vec<Mount>,
        in_memory: &[&str],
    ) -> Result<Self> {
        let image = installer_image(engine, node_image)?;
        let settings = HostSettings::read();
        engine.create_volume(DOWNLOADS_VOLUME, Labels::new())?;
        mounts.push(Mount {
            volume: DOWNLOADS_VOLUME.into(),
            at: "/root/.cache".into(),
            writable: true,
        });
        let spec = ContainerSpec {
            in_memory,
            ..ContainerSpec::helper(&image, settings.network(), mounts)
        };
        let container = Container::start(engine, spec)?;
        settings.copy_into(&container)?;
        Ok(Self {
            agent: Agent::start(&container)?,
            container,
            env: settings.env,
        })
    }

    /// Starts one with no network.
    pub fn offline(engine: &'static Engine, image: &str, mounts: Vec<Mount>) -> Result<Self> {
        Self::offline_in_memory(engine, image, mounts, &[])
    }

    /// The same, with these folders kept in memory.
    pub fn offline_in_memory(
        engine: &'static Engine,
        image: &str,
        mounts: Vec<Mount>,
        in_memory: &[&str],
    ) -> Result<Self> {
        let spec = ContainerSpec {
            in_memory,
            ..ContainerSpec::helper(image, "none", mounts)
        };
        let container = Container::start(engine, spec)?;
        Ok(Self {
            agent: Agent::start(&container)?,
            container,
            env: BTreeMap::new(),
        })
    }

    /// A request that has this container's download settings, and as long as an install may take.
    pub fn long_request(&self, script: Script) -> Request {
        Request {
            env: self.env.clone(),
            timeout: Some(INSTALL_DEADLINE),
            ..Request::new(script)
        }
    }

    /// Unpacks a tar archive. Docker's own copy cannot write to a folder that is in memory.
    pub fn unpack(&self, mut tar: impl Read, into: &str) -> Result<()> {
        let operation = "copy files into a container";
        let script = Script::command(["tar", "-xpf", "-", "-C", into]);
        let process = self.agent.spawn(&self.long_request(script))?;
        let written = io::copy(&mut tar, &mut BufWriter::with_capacity(1 << 16, &process));
        stdout_if_successful(&process.finish()?, operation, "")?;
        written.map(drop).doing(operation)
    }

    /// Runs a command that must succeed, and returns its stdout.
    pub fn run(&self, operation: &str, request: &Request, advice: &str) -> Result<String> {
        tracing::trace!("running a command to {operation}");
        stdout_if_successful(&self.agent.run(request, b"")?, operation, advice)
    }
}

/// What a command printed, or else an error with the end of its stderr and the advice.
pub fn stdout_if_successful(finished: &Finished, operation: &str, advice: &str) -> Result<String> {
    if finished.ending.status == 0 {
        return Ok(String::from_utf8_lossy(&finished.stdout).into_owned());
    }
    let mut output = String::from_utf8_lossy(&finished.stderr).into_owned();
    if finished.ending.timed_out {
        output.push_str("\nIt ran out of time.");
    }
    Err(script_failure(operation, &output, advice))
}
