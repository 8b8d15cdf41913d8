//! A Python program that loads Salt once, and then answers many requests.
//!
//! It reads a JSON list of requests on each line, and writes the list of their answers on a line.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Doing, Result};
use crate::lab::Salt;
use crate::model::{Node, Topology};
use crate::salt::Conversation;

const PATH: &str = "/usr/local/lib/probe.py";
const TIME_PER_BATCH: Duration = Duration::from_secs(600);

pub struct Probe(Conversation);

impl Probe {
    /// Starts a lab with this node, which lasts as long as `salt`.
    pub fn start(program: &str, node: Node, salt: &Salt) -> Result<Self> {
        let name = node.name.clone();
        let lab = Topology::of([node.file(PATH, program)]).start(salt)?;
        let command = lab
            .node(&name)?
            .sh(format!("exec /opt/saltstack/salt/bin/python {PATH}"));
        Ok(Self(command.timeout(TIME_PER_BATCH).converse()?))
    }

    /// Gives an answer for each request.
    pub fn ask<Answer: DeserializeOwned>(
        &mut self,
        requests: impl IntoIterator<Item = impl Serialize>,
    ) -> Result<Vec<Answer>> {
        let line = serde_json::to_string(&Vec::from_iter(requests)).doing("write to the probe")?;
        let answer = self
            .0
            .ask(&line)
            .map_err(|error| error.within("the probe"))?;
        serde_json::from_str(&answer).doing("read the probe's answer")
    }
}
