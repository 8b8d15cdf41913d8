//! The connection to the engine, and the deadline on every call to it.

use std::error::Error as _;
use std::fmt::Display;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use testcontainers::bollard::{Docker, errors::Error as DockerError};
use testcontainers::core::client::docker_client_instance;
use tokio::runtime::Runtime;

use super::endpoint::Endpoint;
use super::node_settings::NodeSettings;
use super::pulse::{Pulse, STOPPED};
use crate::error::{Doing, Error, Result};

const CALL_DEADLINE: Duration = Duration::from_secs(60);
const CONNECT_DEADLINE: Duration = Duration::from_secs(10);

pub struct Engine {
    pub(super) docker: Docker,
    pub(super) runtime: Runtime,
    pub(super) pulse: Pulse,
    /// What this engine is not yet known to refuse.
    pub(super) node_settings: Mutex<NodeSettings>,
    is_podman: bool,
    pub endpoint: Endpoint,
    pub version: String,
    pub architecture: String,
}

impl Engine {
    /// Connects on first use, and sweeps away what killed runs left.
    pub fn get() -> Result<&'static Self> {
        let engine = Self::get_for_clean_up()?;
        if engine.is_podman {
            return Err(Error::machine(format!(
                "the engine at {} is Podman {}, which salt-assay does not support: \
                 installs fail on it, and it does not isolate a lab from the host\n\
                 Install Docker Engine, and select it with DOCKER_HOST or `docker context use`.",
                engine.endpoint, engine.version
            )));
        }
        Ok(engine)
    }

    /// Like [`Engine::get`], but also accepts an engine that cannot run labs, since it may hold leftovers.
    pub fn get_for_clean_up() -> Result<&'static Self> {
        static ENGINE: OnceLock<Result<Engine>> = OnceLock::new();
        ENGINE
            .get_or_init(Self::connect)
            .as_ref()
            .map_err(Clone::clone)
    }

    fn connect() -> Result<Self> {
        let endpoint = Endpoint::find()?;
        endpoint.export();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .doing("start the I/O threads")?;
        let greeting = async {
            let docker = docker_client_instance()
                .await
                .map_err(|error| error.to_string())?;
            let version = docker
                .version()
                .await
                .map_err(|error| with_causes(&error))?;
            Ok((docker, version))
        };
        let (docker, version) = runtime
            .block_on(async { tokio::time::timeout(CONNECT_DEADLINE, greeting).await })
            .unwrap_or_else(|_| Err("it did not answer".to_owned()))
            .map_err(|cause| endpoint.unreachable(&cause))?;
        let engine = Self {
            pulse: Pulse::take(docker.clone(), &runtime),
            docker,
            runtime,
            node_settings: Mutex::new(NodeSettings::FULL),
            is_podman: version
                .components
                .iter()
                .flatten()
                .any(|component| component.name.starts_with("Podman")),
            endpoint,
            version: version.version.unwrap_or_default(),
            architecture: version.arch.unwrap_or_default(),
        };
        engine.sweep()?;
        Ok(engine)
    }

    pub(super) fn call<T, E: Into<Box<dyn std::error::Error + Send + Sync>>>(
        &self,
        operation: impl Display,
        call: impl Future<Output = Result<T, E>>,
    ) -> Result<T> {
        self.call_within(CALL_DEADLINE, operation, call)
    }

    pub(super) fn call_within<T, E: Into<Box<dyn std::error::Error + Send + Sync>>>(
        &self,
        deadline: Duration,
        operation: impl Display,
        call: impl Future<Output = Result<T, E>>,
    ) -> Result<T> {
        let in_time = async { tokio::time::timeout(deadline, call).await };
        match self
            .runtime
            .block_on(self.pulse.clone().while_it_beats(in_time))
        {
            Some(Ok(result)) => result.doing(operation),
            Some(Err(_)) => Err(format!(
                "Docker did not answer within {} s",
                deadline.as_secs()
            ))
            .doing(operation),
            None => Err(STOPPED).doing(operation),
        }
    }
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

fn with_causes(error: &DockerError) -> String {
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    causes
        .last()
        .map_or_else(|| error.to_string(), ToString::to_string)
}
