//! A lab's plan beside its running nodes. The other parts of a lab all work through this.

use crate::error::{Error, Result};
use crate::plan::{LabPlan, ServiceId};
use crate::salt::{Machine, Transcript};
use crate::text::suggestion;

pub struct Nodes {
    pub plan: LabPlan,
    /// In the order of the plan's nodes.
    pub machines: Vec<Machine>,
    pub transcript: Transcript,
}

impl Nodes {
    /// The place of the node with this name.
    pub fn index(&self, name: &str) -> Result<usize> {
        let names = || self.machines.iter().map(|machine| machine.name.as_str());
        names().position(|known| known == name).ok_or_else(|| {
            let hint = suggestion(name, names());
            Error::caller(format!("the lab has no node `{name}`; {hint}"))
        })
    }

    pub fn service(&self, name: &str, daemon: impl AsRef<str>) -> Result<ServiceId> {
        let daemon = daemon.as_ref();
        self.plan.find(self.index(name)?, daemon).ok_or_else(|| {
            Error::caller(format!(
                "the node `{name}` has no {daemon}; give it one in the topology"
            ))
        })
    }

    /// Says in the transcript, and in the harness's log, what happens on a node.
    pub fn note(&self, node: usize, action: &str) {
        let entry = format!("{}: {action}", self.machines[node].name);
        tracing::info!("{entry}");
        self.transcript
            .add_command("root", &self.machines[node].name, &format!("# {action}"));
        self.transcript.add(&(entry + "\n"));
    }
}
