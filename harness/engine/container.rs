//! An idle container that ends by itself once nobody holds its lifeline.

use std::time::{Duration, Instant};

use testcontainers::bollard::errors::Error as DockerError;
use testcontainers::bollard::models::HostConfig;
use testcontainers::bollard::query_parameters::{
    ListContainersOptions, RemoveContainerOptions, UploadToContainerOptions,
};
use testcontainers::core::{AccessMode, Mount as VolumeMount};
use testcontainers::{GenericImage, ImageExt, bollard::body_full, runners::AsyncRunner};

use super::connection::if_found;
use super::images::name_and_tag;
use super::node_settings::NodeSettings;
use super::owner::{Labels, Lifetime, label, with_label};
use super::{Engine, sweep};
use crate::error::Result;
use crate::progress::note;
use crate::threads::lock;

/// Whoever works in a container holds a lock on this file; see `containers/agent.py`.
pub(super) const LIFELINE: &str = "/run/lab.lock";
const TIME_TO_TAKE_THE_LIFELINE: Duration = Duration::from_secs(30);
pub const MEMORY_LIMIT: i64 = 4 << 30;
pub const PROCESS_LIMIT: i64 = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mount {
    pub volume: String,
    pub at: String,
    pub writable: bool,
}

impl Mount {
    /// A nameless volume, which starts with what the image has there and goes with its container.
    pub fn own_volume(at: &str) -> Self {
        Self {
            volume: String::new(),
            at: at.to_owned(),
            writable: true,
        }
    }
}

pub struct ContainerSpec<'a> {
    pub image: &'a str,
    pub hostname: &'a str,
    /// A lab's network, or one of Docker's own: `bridge`, `host`, `none`.
    pub network: &'a str,
    pub mounts: Vec<Mount>,
    pub lifetime: Lifetime,
    pub labels: Labels,
}

impl<'a> ContainerSpec<'a> {
    /// A container for one piece of the harness's own work.
    pub fn chore(image: &'a str, network: &'a str, mounts: Vec<Mount>) -> Self {
        let lifetime = Lifetime::ThisProcess;
        Self {
            image,
            hostname: "localhost",
            network,
            mounts,
            lifetime,
            labels: lifetime.labels(),
        }
    }
}

/// What a container is for, which decides its limits and privileges.
enum Role {
    Chore,
    Node(NodeSettings),
    NetworkAdministrator { of: String },
}

/// Removed when dropped.
pub struct Container {
    pub(super) engine: &'static Engine,
    id: String,
    kept: bool,
}

impl Container {
    pub fn start(engine: &'static Engine, spec: ContainerSpec) -> Result<Self> {
        if spec.labels.contains_key(label::LAB) {
            Self::start_node(engine, &spec)
        } else {
            Self::start_with(engine, &spec, Role::Chore)
        }
    }

    /// Starts a node with as many of its settings as the engine can grant.
    fn start_node(engine: &'static Engine, spec: &ContainerSpec) -> Result<Self> {
        loop {
            let asked = *lock(&engine.node_settings);
            let error = match Self::start_with(engine, spec, Role::Node(asked)) {
                Ok(node) => return Ok(node),
                Err(error) => error,
            };
            let reduced = asked.after_refusal(&error.to_string()).ok_or(error)?;
            let mut settings = lock(&engine.node_settings);
            // Nodes start together, so another may have met this refusal already.
            if *settings == asked {
                *settings = reduced;
                if let Some(warning) = reduced.warning(asked) {
                    note(&format!("warning: {warning}"));
                }
            }
        }
    }

    /// A helper that may change this container's network settings, which the container itself may not.
    pub fn network_administrator(&self, image: &str) -> Result<Self> {
        let spec = ContainerSpec::chore(image, "none", Vec::new());
        Self::start_with(
            self.engine,
            &spec,
            Role::NetworkAdministrator {
                of: self.id.clone(),
            },
        )
    }

    fn start_with(engine: &'static Engine, spec: &ContainerSpec, role: Role) -> Result<Self> {
        let _creating = sweep::creating();
        let minimum_life = match spec.lifetime {
            Lifetime::ThisProcess => TIME_TO_TAKE_THE_LIFELINE,
            Lifetime::KeptFor(time) => time,
        };
        let then = if spec.lifetime == Lifetime::ThisProcess {
            format!("; flock {LIFELINE} true")
        } else {
            String::new()
        };
        let (name, tag) = name_and_tag(spec.image);
        let has_own_network =
            spec.network != "host" && !matches!(role, Role::NetworkAdministrator { .. });
        let mut request = GenericImage::new(name, tag)
            .with_entrypoint("/bin/sh")
            .with_cmd([
                "-c".to_owned(),
                format!("sleep {}{then}", minimum_life.as_secs()),
            ])
            .with_user("0:0")
            .with_network(spec.network)
            .with_labels(spec.labels.clone())
            .with_host_config_modifier(move |host| confine(host, &role));
        if has_own_network {
            request = request.with_hostname(spec.hostname);
        }
        for mount in &spec.mounts {
            let access = if mount.writable {
                AccessMode::ReadWrite
            } else {
                AccessMode::ReadOnly
            };
            request = request.with_mount(
                VolumeMount::volume_mount(&mount.volume, &mount.at).with_access_mode(access),
            );
        }
        let started = engine.call(
            format!("start a container of {}", spec.image),
            request.start(),
        )?;
        let id = started.id().to_owned();
        // Its own drop has no deadline and cannot be called off for a kept lab, so ours replaces it.
        std::mem::forget(started);
        Ok(Self {
            engine,
            id,
            kept: false,
        })
    }

    /// A container that another process started and kept.
    pub fn kept(engine: &'static Engine, id: String) -> Self {
        Self {
            engine,
            id,
            kept: true,
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn keep(&mut self) {
        self.kept = true;
    }

    pub fn unpack(&self, tar: Vec<u8>, into: &str) -> Result<()> {
        let options = UploadToContainerOptions {
            path: into.to_owned(),
            ..Default::default()
        };
        let upload =
            self.engine
                .docker
                .upload_to_container(&self.id, Some(options), body_full(tar.into()));
        self.engine.call("copy files into a container", upload)
    }
}

fn confine(host: &mut HostConfig, role: &Role) {
    if let Role::NetworkAdministrator { of: container } = role {
        host.network_mode = Some(format!("container:{container}"));
        host.cap_add = Some(vec!["NET_ADMIN".into()]);
    }
    host.init = Some(true);
    host.auto_remove = Some(true);
    host.publish_all_ports = Some(false);
    if let Role::Node(settings) = role {
        settings.apply(host);
        host.memory = Some(MEMORY_LIMIT);
        host.memory_swap = Some(MEMORY_LIMIT);
        host.pids_limit = Some(PROCESS_LIMIT);
        // Docker's resolver answers for the lab's nodes, and asks only the node itself about other names.
        host.dns = Some(vec!["127.0.0.1".into()]);
        host.dns_search = Some(vec![".".into()]);
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        if !self.kept {
            // If this fails, the container still ends by itself once its lifeline is let go.
            let _ = self.engine.remove_container(&self.id);
        }
    }
}

impl Engine {
    pub fn containers(&self) -> Result<Vec<(String, Labels)>> {
        let options = ListContainersOptions {
            all: true,
            filters: Some(with_label(label::PROJECT)),
            ..Default::default()
        };
        let containers = self.call(
            "list containers",
            self.docker.list_containers(Some(options)),
        )?;
        Ok(containers
            .into_iter()
            .filter_map(|container| container.id.zip(container.labels))
            .collect())
    }

    pub(super) fn remove_container(&self, id: &str) -> Result<()> {
        let started = Instant::now();
        self.call("remove a container", async {
            loop {
                let options = RemoveContainerOptions {
                    force: true,
                    v: true,
                    ..Default::default()
                };
                match if_found(self.docker.remove_container(id, Some(options)).await) {
                    // Someone else is removing it; its network is free only when they are done.
                    Err(DockerError::DockerResponseServerError {
                        status_code: 409, ..
                    }) if started.elapsed() < Duration::from_secs(20) => {
                        tokio::time::sleep(Duration::from_millis(50)).await;
                    }
                    other => return other.map(drop),
                }
            }
        })
    }
}
