//! What tells one lab from another of the same topology, and so means nothing in a comparison.

use super::{Daemon, Lab};
use crate::error::Result;

impl Lab {
    /// The present IP and hardware addresses, each with its node's name.
    pub(crate) fn addresses(&self) -> Result<Vec<(String, String)>> {
        let mut addresses = Vec::new();
        for machine in &self.0.machines {
            let listing = machine.ask(
                "find the node's addresses",
                "ip -4 -o address show scope global; ip -o link",
            )?;
            let words: Vec<_> = listing.split([' ', '/']).collect();
            let own = words
                .windows(2)
                .filter(|pair| ["inet", "ether"].contains(&pair[0]));
            addresses.extend(own.map(|pair| (machine.name.clone(), pair[1].to_owned())));
        }
        Ok(addresses)
    }

    /// The folders that hold the nodes' releases.
    pub(crate) fn install_folders(&self) -> Vec<String> {
        let releases = self
            .0
            .installed
            .iter()
            .flat_map(|it| it.at_start.iter().chain(&it.upgrades));
        releases
            .filter_map(|release| release.prefix())
            .map(str::to_owned)
            .collect()
    }

    /// The ids under which minions, proxies and ssh targets answer, in whichever order they are done.
    pub(crate) fn minion_ids(&self) -> Vec<String> {
        let plan = &self.0.plan;
        let minions = plan
            .clients()
            .filter(|&(_, daemon)| daemon != Daemon::Syndic);
        let mut ids: Vec<_> = minions.map(|minion| plan.identity(minion).id()).collect();
        for node in plan.nodes() {
            ids.extend(node.ssh_target.then(|| node.name.clone()));
            let roster = node
                .files
                .get("/etc/salt/roster")
                .map(|file| String::from_utf8_lossy(&file.content));
            if let Some(Ok(roster)) = roster.map(|text| crate::yaml::parse(&text)) {
                ids.extend(
                    roster
                        .to_json()
                        .as_object()
                        .into_iter()
                        .flat_map(|targets| targets.keys().cloned()),
                );
            }
        }
        ids
    }
}
