//! What a drawing of a lab needs to know. This is part of `results.json`.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::lab_plan::LabPlan;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NodeSketch {
    pub name: String,
    /// Its daemons, `salt-ssh` and `sshd`.
    #[serde(default)]
    pub runs: Vec<String>,
    /// The other nodes whose masters it connects to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub masters: Vec<String>,
    /// The release that the scenario pins it to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
}

impl NodeSketch {
    pub fn all(plan: &LabPlan) -> Vec<Self> {
        (0..plan.nodes.len())
            .map(|index| Self::of(plan, index))
            .collect()
    }

    fn of(plan: &LabPlan, index: usize) -> Self {
        let node = &plan.nodes[index];
        let (mut runs, mut masters) = (Vec::new(), IndexSet::<usize>::new());
        for service in &node.services {
            runs.push(service.name.clone());
            if let Some(client) = &service.client {
                masters.extend(client.masters.iter().filter(|&&master| master != index));
            }
        }
        if node.runs_salt_ssh {
            runs.push("salt-ssh".into());
        }
        if node.runs_sshd {
            runs.push("sshd".into());
        }
        Self {
            name: node.name.clone(),
            runs,
            masters: masters
                .iter()
                .map(|&master| plan.nodes[master].name.clone())
                .collect(),
            release: node.pin.as_ref().map(ToString::to_string),
        }
    }
}
