//! An empty folder to run the binary in, and a look at the engine by another route.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;
use tempfile::TempDir;
use testcontainers::bollard::Docker;
use testcontainers::bollard::query_parameters::{ListContainersOptions, ListVolumesOptions};
use testcontainers::core::client::docker_client_instance;

pub const BINARY: &str = env!("CARGO_BIN_EXE_salt-assay");
/// A node with Salt and no daemon, which starts in a moment.
pub const BOX: &str = "nodes: {box: {}}\n";

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: &str) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn with_copy_of(self, folder: &str) -> Self {
        assert!(
            Command::new("cp")
                .arg("-RT")
                .arg(folder)
                .arg(self.0.path())
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// These tests state facts about the default release, whichever the suites are run on.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(&self.0)
            .env_remove("SALT_ASSAY_SALT");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs a command that needs no engine, or that is meant to leave a lab.
    pub fn call(&self, line: &str) -> Assert {
        self.command(line).assert()
    }

    /// Runs a command with `--out out`, and checks that it leaves nothing in the engine.
    pub fn run(&self, line: &str) -> Assert {
        finish(self.command(&format!("{line} --out out")).spawn().unwrap())
    }

    /// The scenario, release and verdict of each result in a folder.
    pub fn verdicts(&self, folder: &str) -> Vec<String> {
        let results: Value =
            serde_json::from_str(&self.read(&format!("{folder}/results.json"))).unwrap();
        let line = |result: &Value| {
            format!(
                "{} {} {}",
                result["scenario"], result["salt"], result["verdict"]
            )
        };
        results["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    /// The first result of the last run.
    pub fn result(&self) -> Value {
        serde_json::from_str::<Value>(&self.read("out/results.json")).unwrap()["results"][0].clone()
    }
}

pub fn finish(child: Child) -> Assert {
    let pid = child.id();
    let output = child.wait_with_output().unwrap();
    assert_eq!(left_by(pid), Left::default(), "{output:?}");
    output.assert()
}

#[derive(Debug, Default, PartialEq)]
pub struct Left {
    pub containers: usize,
    pub networks: usize,
    pub unfinished_volumes: usize,
}

pub fn with_engine<T>(work: impl AsyncFnOnce(Docker) -> T) -> T {
    tokio::runtime::Runtime::new()
        .unwrap()
        .block_on(async { work(docker_client_instance().await.unwrap()).await })
}

pub fn is_owned_by(pid: u32, labels: &HashMap<String, String>) -> bool {
    labels
        .get("salt-assay.owner")
        .is_some_and(|it| it.ends_with(&format!("/{pid}")))
}

/// The id of a run's container for this node, once a step there has started `sleep 900`.
pub fn sleeping_node(run: &mut Child, node: &str) -> String {
    let mut found = None;
    wait_until("a step sleeps", || {
        assert_eq!(
            run.try_wait().unwrap(),
            None,
            "the run ended early; `salt-assay doctor` may say why"
        );
        found = with_engine(async |docker| {
            let is_node = |labels: &HashMap<_, _>| {
                is_owned_by(run.id(), labels)
                    && labels.get("salt-assay.node").is_some_and(|it| it == node)
            };
            let containers = docker.list_containers(None).await.unwrap();
            let id = containers
                .into_iter()
                .find(|it| it.labels.as_ref().is_some_and(is_node))?
                .id?;
            let processes = docker.top_processes(&id, None).await.ok()?.processes?;
            processes
                .iter()
                .flatten()
                .any(|column| column == "sleep 900")
                .then_some(id)
        });
        found.is_some()
    });
    found.unwrap()
}

pub fn left_by(pid: u32) -> Left {
    let owned = |labels: &HashMap<String, String>| is_owned_by(pid, labels);
    with_engine(async |docker| {
        let containers = docker
            .list_containers(Some(ListContainersOptions {
                all: true,
                ..Default::default()
            }))
            .await;
        let networks = docker.list_networks(None).await;
        let volumes = docker
            .list_volumes(None::<ListVolumesOptions>)
            .await
            .unwrap()
            .volumes
            .unwrap_or_default();
        let finished = |name: &String| {
            volumes
                .iter()
                .any(|record| record.labels.get("salt-assay.content") == Some(name))
        };
        Left {
            containers: containers
                .unwrap()
                .iter()
                .flat_map(|it| &it.labels)
                .filter(|it| owned(it))
                .count(),
            networks: networks
                .unwrap()
                .iter()
                .flat_map(|it| &it.labels)
                .filter(|it| owned(it))
                .count(),
            unfinished_volumes: volumes
                .iter()
                .filter(|it| owned(&it.labels) && !finished(&it.name))
                .count(),
        }
    })
}

/// The deadline leaves room for a first install.
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(600);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::park_timeout(Duration::from_millis(200));
    }
}
