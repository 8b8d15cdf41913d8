//! Talks to `containers/apply_probe.py`, which applies states without starting Salt for each.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::world::World;
use crate::error::{Doing, Result};
use crate::lab::Salt;
use crate::model::{Node, Topology};
use crate::salt::Conversation;

const PROBE: &str = include_str!("../../containers/apply_probe.py");
const PATH: &str = "/usr/local/lib/apply_probe.py";
const TIME_PER_BATCH: Duration = Duration::from_secs(600);

#[derive(Default, Serialize)]
pub struct Request {
    pub sls: Value,
    /// The SLS named `included`.
    pub included: Option<Value>,
    /// With a world, there is a dry run and two real ones. With none, there is one real run.
    pub world: Option<World>,
    /// Shell commands that complete the world.
    pub commands: Vec<String>,
    /// The files outside `/w` that count as a part of the world.
    pub watched: Vec<String>,
}

#[derive(Deserialize)]
pub struct Report {
    #[serde(default)]
    pub before: World,
    pub runs: Vec<Run>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Run {
    pub states: Vec<StateResult>,
    /// Why there are no states: Salt raised an exception, refused the SLS or did not finish.
    pub crash: Option<String>,
    pub after: World,
    /// The temporary files that were left.
    pub leftovers: Vec<String>,
}

#[derive(Deserialize)]
pub struct StateResult {
    pub id: String,
    pub result: Option<bool>,
    pub has_changes: bool,
    pub comment: String,
    /// Its place in the order of the run.
    pub number: u64,
}

pub struct Probe(Conversation);

impl Probe {
    /// Starts a lab with this node, which lasts as long as `salt`.
    pub fn start(node: Node, salt: &Salt) -> Result<Self> {
        let name = node.name.clone();
        let node = node.file(PATH, PROBE).prepare("mkdir -p /srv/salt");
        let lab = Topology::of([node]).start(salt)?;
        let command = lab
            .node(&name)?
            .sh(format!("exec /opt/saltstack/salt/bin/python {PATH}"));
        Ok(Self(command.timeout(TIME_PER_BATCH).converse()?))
    }

    /// Gives a report for each request.
    pub fn carry_out(&mut self, requests: &[Request]) -> Result<Vec<Report>> {
        let line = serde_json::to_string(requests).doing("write to the probe")?;
        let answer = self
            .0
            .ask(&line)
            .map_err(|error| error.within("the probe"))?;
        serde_json::from_str(&answer).doing("read the probe's answer")
    }
}
