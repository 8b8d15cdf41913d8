//! What a drawing of a lab needs to know.

use serde::{Deserialize, Serialize};

use super::Daemon;
use super::plan::Plan;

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

impl Plan {
    pub fn sketch(&self) -> Vec<NodeSketch> {
        let has_roster = self.nodes().iter().any(|node| node.ssh_target);
        let sketches = self.nodes().iter().enumerate().map(|(index, node)| {
            let mut runs: Vec<_> = node.daemons().map(|daemon| daemon.to_string()).collect();
            runs.extend(
                (has_roster && self.configs.contains_key(&(index, Daemon::Master)))
                    .then(|| "salt-ssh".into()),
            );
            runs.extend(node.ssh_target.then(|| "sshd".into()));
            let masters: indexmap::IndexSet<_> = node
                .daemons()
                .flat_map(|it| self.masters_of((index, it)))
                .collect();
            let masters = masters.into_iter().filter(|&master| master != index);
            NodeSketch {
                name: node.name.clone(),
                runs,
                masters: masters
                    .map(|master| self.nodes()[master].name.clone())
                    .collect(),
                release: node.release.as_ref().map(ToString::to_string),
            }
        });
        sketches.collect()
    }
}
