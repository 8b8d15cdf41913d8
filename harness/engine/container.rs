//! Starting and removing containers.
//!
//! A container starts idle, and commands are run in it later. It is owned by testcontainers'
//! handle, which [`Container`] holds and uses to remove it. The handle is given up only for a lab
//! that is kept.
//!
//! A harness that is killed removes nothing, so a container also ends by itself. Its first process
//! sleeps for a while and then waits for [`KEEP_ALIVE_LOCK`], which the agent holds for as long as
//! the harness is connected. Docker removes the container when that process exits.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use testcontainers::bollard::body_full;
use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::models::HostConfig;
use testcontainers::bollard::query_parameters::{
    ListContainersOptions, RemoveContainerOptions, UploadToContainerOptions,
};
use testcontainers::core::{AccessMode, Mount as VolumeMount};
use testcontainers::runners::AsyncRunner;
use testcontainers::{ContainerAsync, ContainerRequest, GenericImage, ImageExt};

use super::administrator::Rights;
use super::connection::{Engine, if_found};
use super::images::name_and_tag;
use super::node_settings::NodeSettings;
use super::owner::{Labels, Lifetime, label, with_label};
use super::systemd;
use crate::error::Result;
use crate::progress::note;
use crate::threads::lock;

/// A container lives while someone holds a lock on this file. `containers/agent.py` names it too.
pub(super) const KEEP_ALIVE_LOCK: &str = "/run/lab.lock";
const TIME_TO_TAKE_THE_LOCK: Duration = Duration::from_secs(30);
/// How long to wait for a removal that someone else has begun.
const TIME_FOR_ANOTHER_REMOVAL: Duration = Duration::from_secs(20);

type Handle = ContainerAsync<GenericImage>;

/// A volume, and where a container sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mount {
    pub volume: String,
    pub at: String,
    pub writable: bool,
}

impl Mount {
    /// An anonymous volume. It starts with what the image has there, and goes with its container.
    pub fn own_volume(at: &str) -> Self {
        Self {
            volume: String::new(),
            at: at.to_owned(),
            writable: true,
        }
    }
}

/// What to start a container from.
pub struct ContainerSpec<'a> {
    pub image: &'a str,
    pub hostname: &'a str,
    /// A lab's network, or one of Docker's own: `bridge`, `host` or `none`.
    pub network: &'a str,
    pub mounts: Vec<Mount>,
    /// Folders that are kept in memory, where files are quick to make and to remove.
    pub in_memory: &'a [&'a str],
    pub lifetime: Lifetime,
    /// With [`label::LAB`] among them, the container is a node, and gets a node's limits.
    pub labels: Labels,
    /// Whether its first process is to become systemd; see [`super::systemd`].
    pub boots_systemd: bool,
}

impl<'a> ContainerSpec<'a> {
    /// A container for one piece of the harness's own work, such as building an image.
    pub fn helper(image: &'a str, network: &'a str, mounts: Vec<Mount>) -> Self {
        let lifetime = Lifetime::ThisProcess;
        Self {
            image,
            hostname: "localhost",
            network,
            mounts,
            in_memory: &[],
            lifetime,
            labels: lifetime.labels(),
            boots_systemd: false,
        }
    }
}

/// What a container is for, which decides its limits and privileges.
enum Purpose {
    Helper,
    Node(NodeSettings),
    /// It changes something about the node with this id.
    Administrator(String, Rights),
}

/// A running container, which is removed when this is dropped, unless it is kept.
pub struct Container {
    pub(super) engine: &'static Engine,
    id: String,
    /// A kept container has no handle.
    handle: Option<Handle>,
}

impl Container {
    /// Starts an idle container. Unless it is to be kept, start its agent or call
    /// [`Container::keep_alive`] soon, or it ends by itself.
    pub fn start(engine: &'static Engine, spec: ContainerSpec) -> Result<Self> {
        if spec.labels.contains_key(label::LAB) {
            Self::start_node(engine, &spec)
        } else {
            Self::start_for(Purpose::Helper, engine, &spec)
        }
    }

    /// Starts a node with as many of its settings as the engine can grant.
    fn start_node(engine: &'static Engine, spec: &ContainerSpec) -> Result<Self> {
        loop {
            let asked = *lock(&engine.node_settings);
            let error = match Self::start_for(Purpose::Node(asked), engine, spec) {
                Ok(node) => return Ok(node),
                Err(error) => error,
            };
            let Some(reduced) = asked.after_refusal(&error.to_string()) else {
                return Err(error);
            };
            tracing::debug!(?reduced, "the engine refused a node's settings");
            let mut settings = lock(&engine.node_settings);
            // Nodes start together, so another may have met this refusal already.
            if *settings == asked {
                *settings = reduced;
                engine.remember_refusal(reduced);
                if let Some(warning) = reduced.warning(asked) {
                    note(&format!("warning: {warning}"));
                }
            }
        }
    }

    /// Starts a helper that has rights over this container which the container itself lacks.
    pub(super) fn administrator(&self, image: &str, rights: Rights) -> Result<Self> {
        let spec = ContainerSpec::helper(image, "none", Vec::new());
        let purpose = Purpose::Administrator(self.id.clone(), rights);
        Self::start_for(purpose, self.engine, &spec)
    }

    fn start_for(purpose: Purpose, engine: &'static Engine, spec: &ContainerSpec) -> Result<Self> {
        let _creating = engine.begin_creating();
        let operation = format!("start a container of {}", spec.image);
        let handle = engine.call(operation, request(spec, purpose).start())?;
        let container = Self {
            engine,
            id: handle.id().to_owned(),
            handle: Some(handle),
        };
        tracing::debug!(
            container = container.short_id(),
            hostname = spec.hostname,
            network = spec.network,
            "a container started"
        );
        Ok(container)
    }

    /// A container that another process started and kept.
    pub fn kept(engine: &'static Engine, id: String) -> Self {
        Self {
            engine,
            id,
            handle: None,
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id as `docker ps` shows it.
    pub(super) fn short_id(&self) -> &str {
        self.id.get(..12).unwrap_or(&self.id)
    }

    /// Lets the container outlive this value and this process.
    pub fn keep(&mut self) {
        tracing::debug!(container = self.short_id(), "keeping a container");
        // A handle has no way to release its container, so its destructor must never run.
        std::mem::forget(self.handle.take());
    }

    /// Unpacks a tar archive into a folder of the container.
    pub fn unpack(&self, tar: Vec<u8>, into: &str) -> Result<()> {
        let options = UploadToContainerOptions {
            path: into.to_owned(),
            ..Default::default()
        };
        let docker = &self.engine.docker;
        let upload = docker.upload_to_container(&self.id, Some(options), body_full(tar.into()));
        self.engine.call("copy files into a container", upload)
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        let Some(handle) = self.handle.take() else {
            return;
        };
        tracing::debug!(container = self.short_id(), "removing a container");
        // The handle is not simply dropped, since its destructor has no deadline, and does nothing
        // under TESTCONTAINERS_COMMAND=keep. That destructor also runs when `rm` fails or is
        // cancelled, so `rm` gets a task of its own, which this thread can stop waiting for.
        let removal = self.engine.runtime.spawn(handle.rm());
        // If this fails, the container still ends by itself once its lock is released.
        let _ = self.engine.call("remove a container", async {
            match removal.await {
                Ok(Ok(())) => Ok(()),
                // `rm` fails if Docker is removing the container already, and does not wait.
                _ => self.engine.ensure_removed(&self.id).await,
            }
        });
    }
}

fn request(spec: &ContainerSpec, purpose: Purpose) -> ContainerRequest<GenericImage> {
    let has_own_network = spec.network != "host" && !matches!(purpose, Purpose::Administrator(..));
    let boots_systemd = spec.boots_systemd;
    let in_memory = spec.in_memory.iter();
    let tmpfs = HashMap::from_iter(in_memory.map(|&it| (it.into(), "exec,mode=755".into())));
    let (name, tag) = name_and_tag(spec.image);
    let mut request = GenericImage::new(name, tag)
        .with_entrypoint("/bin/sh")
        .with_cmd(idle_arguments(spec))
        .with_user("0:0")
        .with_network(spec.network)
        .with_labels(spec.labels.clone())
        .with_host_config_modifier(move |host| {
            confine(host, &purpose);
            host.tmpfs = Some(tmpfs.clone());
            if boots_systemd {
                systemd::configure(host);
            }
        });
    // Docker refuses a host name for a container that shares another's network.
    if has_own_network {
        request = request.with_hostname(spec.hostname);
    }
    for mount in &spec.mounts {
        let access = if mount.writable {
            AccessMode::ReadWrite
        } else {
            AccessMode::ReadOnly
        };
        let volume = VolumeMount::volume_mount(&mount.volume, &mount.at);
        request = request.with_mount(volume.with_access_mode(access));
    }
    request
}

/// The arguments for the shell whose exit ends the container.
fn idle_arguments(spec: &ContainerSpec) -> Vec<String> {
    let (wait, time) = match spec.lifetime {
        Lifetime::ThisProcess => (r#"sleep "$1"; flock "$2" true"#, TIME_TO_TAKE_THE_LOCK),
        Lifetime::KeptFor(time) => (r#"sleep "$1""#, time),
    };
    let code = match spec.boots_systemd {
        true => systemd::first_process(wait),
        false => wait.to_owned(),
    };
    let seconds = time.as_secs().to_string();
    let arguments = ["-c", &code, "sh", &seconds, KEEP_ALIVE_LOCK];
    arguments.map(String::from).into()
}

/// Sets the container's limits and privileges.
fn confine(host: &mut HostConfig, purpose: &Purpose) {
    // Daemons leave orphans, which need an init process to reap them.
    host.init = Some(true);
    host.auto_remove = Some(true);
    // testcontainers would publish every port that the image exposes.
    host.publish_all_ports = Some(false);
    match purpose {
        Purpose::Helper => {}
        Purpose::Node(settings) => {
            settings.apply(host);
            // Docker's resolver answers for the lab's nodes. It passes other names on to this
            // address, which is the node itself, so that no query leaves the lab.
            host.dns = Some(vec!["127.0.0.1".into()]);
            host.dns_search = Some(vec![".".into()]);
        }
        Purpose::Administrator(node, rights) => rights.grant(host, node),
    }
}

impl Engine {
    /// The id and the labels of each of the project's containers, whichever process made it.
    pub fn containers(&self) -> Result<Vec<(String, Labels)>> {
        let options = ListContainersOptions {
            all: true,
            filters: Some(with_label(label::PROJECT)),
            ..Default::default()
        };
        let listing = self.docker.list_containers(Some(options));
        let mut containers = Vec::new();
        for container in self.call("list containers", listing)? {
            containers.extend(container.id.zip(container.labels));
        }
        Ok(containers)
    }

    /// Removes a container that was found by its labels, and whose handle is out of reach.
    pub(super) fn remove_container(&self, id: &str) -> Result<()> {
        tracing::debug!(container = id, "removing a container by its id");
        self.call("remove a container", self.ensure_removed(id))
    }

    /// Returns when the container and its anonymous volumes are gone, whoever removed them.
    async fn ensure_removed(&self, id: &str) -> Result<(), DockerError> {
        let started = Instant::now();
        loop {
            let options = RemoveContainerOptions {
                force: true,
                v: true,
                ..Default::default()
            };
            match if_found(self.docker.remove_container(id, Some(options)).await) {
                // Someone else is removing it, and its network is free only when they are done.
                Err(DockerError::DockerResponseServerError {
                    status_code: 409, ..
                }) if started.elapsed() < TIME_FOR_ANOTHER_REMOVAL => {
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
                other => return other.map(drop),
            }
        }
    }
}
