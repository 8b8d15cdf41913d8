//! Talks to `containers/apply_probe.py`, which applies states without starting Salt for each.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::probe::Probe;
use super::world::World;
use crate::error::Result;
use crate::lab::Salt;
use crate::model::Node;

const PROBE: &str = include_str!("../../containers/apply_probe.py");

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

/// Starts the probe that answers each [`Request`] with a [`Report`].
pub fn start_probe(node: Node, salt: &Salt) -> Result<Probe> {
    Probe::start(PROBE, node.prepare("mkdir -p /srv/salt"), salt)
}
