//! What tells one lab from another of the same topology, and so means nothing in a comparison.

use super::{Daemon, Lab};
use crate::error::Result;

impl Lab {
    /// Each node's name and present address.
    pub(crate) fn addresses(&self) -> Result<Vec<(String, String)>> {
        let address_of = |machine: &crate::salt::Machine| {
            let listing = machine.ask("find the node's address", "ip -4 -o address show scope global")?;
            let address = listing.split([' ', '/']).skip_while(|&word| word != "inet").nth(1);
            Ok((machine.name.clone(), address.unwrap_or_default().to_owned()))
        };
        self.0.machines.iter().map(address_of).collect()
    }

    /// The folders that hold the nodes' releases.
    pub(crate) fn install_folders(&self) -> Vec<String> {
        let releases = self.0.installed.iter().flat_map(|it| it.at_start.iter().chain(&it.upgrades));
        releases.filter_map(|release| release.prefix()).map(str::to_owned).collect()
    }

    /// The ids under which minions, proxies and ssh targets answer, in whichever order they are done.
    pub(crate) fn minion_ids(&self) -> Vec<String> {
        let plan = &self.0.plan;
        let minions = plan.clients().filter(|&(_, daemon)| daemon != Daemon::Syndic);
        let mut ids: Vec<_> = minions.map(|minion| plan.identity(minion).id()).collect();
        for node in plan.nodes() {
            ids.extend(node.ssh_target.then(|| node.name.clone()));
            let roster = node.files.get("/etc/salt/roster").map(|file| String::from_utf8_lossy(&file.content));
            if let Some(Ok(roster)) = roster.map(|text| crate::yaml::parse(&text)) {
                ids.extend(roster.to_json().as_object().into_iter().flat_map(|targets| targets.keys().cloned()));
            }
        }
        ids
    }
}
