//! The connection to the engine, and the deadline on every call to it.
//!
//! testcontainers and bollard, its Docker client, are asynchronous, and the harness is not.
//! [`Engine::call`] is the bridge: it blocks until a call ends, its deadline passes or the engine
//! stops answering. The files on images, volumes, containers and networks add their calls to
//! [`Engine`], and `global` hands out the one instance.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;

use testcontainers::bollard::Docker;
use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::models::SystemVersion;
use testcontainers::core::client::docker_client_instance;
use tokio::runtime::Runtime;

use super::endpoint::Endpoint;
use super::liveness::{ENGINE_STOPPED, Liveness};
use super::node_settings::NodeSettings;
use crate::error::{Doing, Error, Result};
use crate::interrupt::park_if_interrupted;

const CONNECT_DEADLINE: Duration = Duration::from_secs(10);
const CALL_DEADLINE: Duration = Duration::from_secs(60);
/// The deadline of a call that moves a whole image or install.
pub(super) const TRANSFER_DEADLINE: Duration = Duration::from_secs(900);

type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// A Docker engine that has answered.
pub struct Engine {
    pub(super) docker: Docker,
    pub(super) runtime: Runtime,
    pub(super) liveness: Liveness,
    /// The settings for nodes that this engine has not refused so far.
    pub(super) node_settings: Mutex<NodeSettings>,
    /// Shared by those who are making an object, and taken for good by an interrupt's clean-up.
    creation_lock: RwLock<()>,
    is_podman: bool,
    pub endpoint: Endpoint,
    pub version: String,
    pub architecture: String,
}

impl Engine {
    pub(super) fn connect() -> Result<Self> {
        tracing::info!("connecting to the Docker engine");
        let endpoint = Endpoint::find()?;
        endpoint.export();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .doing("start the I/O threads")?;
        let in_time = async { tokio::time::timeout(CONNECT_DEADLINE, first_call(&endpoint)).await };
        let Ok(answer) = runtime.block_on(in_time) else {
            return Err(endpoint.unreachable("it did not answer"));
        };
        let (docker, about) = answer?;

        let components = about.components.unwrap_or_default();
        let is_podman = components.iter().any(|it| it.name.starts_with("Podman"));
        let version = about.version.unwrap_or_default();
        let architecture = about.arch.unwrap_or_default();
        tracing::debug!(version, architecture, "the engine answered");
        Ok(Self {
            liveness: Liveness::watch(docker.clone(), &runtime),
            docker,
            runtime,
            node_settings: Mutex::new(NodeSettings::FULL),
            creation_lock: RwLock::new(()),
            is_podman,
            endpoint,
            version,
            architecture,
        })
    }

    /// Refuses an engine that speaks Docker's API, but on which labs do not work.
    pub(super) fn check_supported(&self) -> Result<()> {
        if self.is_podman {
            return Err(Error::machine(format!(
                "the engine at {} is Podman {}, which salt-assay does not support: \
                 installs fail on it, and it does not isolate a lab from the host\n\
                 Install Docker Engine, and select it with DOCKER_HOST or `docker context use`.",
                self.endpoint, self.version
            )));
        }
        Ok(())
    }

    /// Waits for a call to the engine. `operation` completes the words "could not", and is logged.
    pub(super) fn call<T, E: Into<AnyError>>(
        &self,
        operation: impl Display,
        call: impl Future<Output = Result<T, E>>,
    ) -> Result<T> {
        self.call_within(CALL_DEADLINE, operation, call)
    }

    /// Like [`Engine::call`], for a call that needs another deadline.
    pub(super) fn call_within<T, E: Into<AnyError>>(
        &self,
        deadline: Duration,
        operation: impl Display,
        call: impl Future<Output = Result<T, E>>,
    ) -> Result<T> {
        tracing::debug!("asking the engine to {operation}");
        // A timer can be made only inside the runtime, hence the `async` block.
        let in_time = async { tokio::time::timeout(deadline, call).await };
        match self.runtime.block_on(self.liveness.unless_stopped(in_time)) {
            Some(Ok(result)) => result.doing(operation),
            Some(Err(_elapsed)) => {
                let seconds = deadline.as_secs();
                Err(format!("Docker did not answer within {seconds} s")).doing(operation)
            }
            None => Err(ENGINE_STOPPED).doing(operation),
        }
    }

    /// A client for transfers. The usual one gives up on any request after two minutes.
    pub(super) fn transfer_client(&self) -> Docker {
        self.docker.clone().with_timeout(TRANSFER_DEADLINE)
    }

    /// Hold the result while making an object, so that an interrupt's clean-up cannot miss it.
    pub(super) fn begin_creating(&self) -> RwLockReadGuard<'_, ()> {
        park_if_interrupted();
        self.creation_lock
            .read()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the objects that are being made, and lets no other be begun, ever.
    pub(super) fn stop_creating(&self) {
        std::mem::forget(self.creation_lock.write());
    }
}

/// Makes the client, and asks the engine what it is.
async fn first_call(endpoint: &Endpoint) -> Result<(Docker, SystemVersion)> {
    let docker = docker_client_instance()
        .await
        .map_err(|cause| endpoint.unreachable(&cause.to_string()).caused_by(cause))?;
    let about = docker
        .version()
        .await
        .map_err(|cause| endpoint.unreachable(&root_cause(&cause)).caused_by(cause))?;
    Ok((docker, about))
}

/// The innermost message, such as "Connection refused". The outer ones say only that a call failed.
fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}

/// Turns "no such object" into `None`.
pub(super) fn if_found<T>(result: Result<T, DockerError>) -> Result<Option<T>, DockerError> {
    match result {
        Err(DockerError::DockerResponseServerError {
            status_code: 404, ..
        }) => Ok(None),
        other => other.map(Some),
    }
}
