//! Things that go wrong around Salt: links that drop, machines that stall, crash or move.

use std::time::Duration;

use super::{Daemon, Lab};
use crate::error::{Error, Result};
use crate::threads::lock;
use crate::wait::poll;

/// Frames for an address that no interface has are lost in silence, as on a broken link.
const NOWHERE: &str = "02:00:00:00:00:00";
const OWN_ADDRESS: &str =
    "ip -4 -o address show scope global | awk -F '[ /]+' '{printf \"%s\", $4}'";
/// The container's first processes and the harness's listeners go on, or nothing could thaw the rest.
const FREEZE: &str = "kill -STOP -1; pkill -CONT --exact lab-runtime; pkill -CONT --session 1; :";
const TIME_TO_DIE: Duration = Duration::from_secs(30);

impl Lab {
    /// Drops every packet between two nodes, in both directions, with no error to either.
    pub fn cut(&self, one: &str, other: &str) -> Result<()> {
        self.set_link(one, other, false)
    }

    /// Undoes [`Lab::cut`].
    pub fn heal(&self, one: &str, other: &str) -> Result<()> {
        self.set_link(one, other, true)
    }

    /// Stops every process that is now on the node. Its connections stay open, and new commands still run.
    pub fn freeze(&self, node: &str) -> Result<()> {
        self.note(&format!("{node}: freeze\n"));
        self.node(node)?
            .ask("freeze the processes", FREEZE)
            .map(drop)
    }

    /// Undoes [`Lab::freeze`].
    pub fn thaw(&self, node: &str) -> Result<()> {
        self.note(&format!("{node}: thaw\n"));
        self.node(node)?
            .ask("thaw the processes", "kill -CONT -1")
            .map(drop)
    }

    /// Sends SIGKILL to every process of a daemon, so that it cleans nothing up.
    pub fn kill(&self, node: &str, daemon: Daemon) -> Result<()> {
        let (service, machine) = (self.service(node, daemon)?, self.node(node)?);
        let who = self.0.plan.describe(service);
        if machine.process_tree(&daemon.program())?.is_empty() {
            return Err(Error::salt(format!(
                "{who} does not run, so it cannot be killed"
            )));
        }
        self.note(&format!("{node}: kill {}\n", daemon.program()));
        // A process may fork between the listing and the signal.
        let none_left = || {
            let pids: Vec<_> = machine
                .process_tree(&daemon.program())?
                .iter()
                .map(|it| it.pid.to_string())
                .collect();
            machine.ask(
                "kill a daemon",
                &format!("kill -KILL {} || :", pids.join(" ")),
            )?;
            Ok((pids.is_empty() && self.top_process(service)?.is_none()).then_some(()))
        };
        poll(TIME_TO_DIE, none_left)?
            .ok_or_else(|| Error::machine(format!("{who} outlived SIGKILL")))
    }

    /// Restarts a node as after a crash, at a new address. Waits until the daemons that ran there answer again.
    pub fn readdress(&self, node: &str, timeout: Duration) -> Result<()> {
        let index = self.index(node)?;
        let running = self.running_on(index)?;
        running
            .iter()
            .try_for_each(|&(_, daemon)| self.kill(node, daemon))?;
        self.note(&format!("{node}: new address\n"));
        self.plug_in_elsewhere(index)?;
        let cuts = lock(&self.0.cuts).clone();
        let cut_off = cuts.iter().filter(|(one, _)| *one == index);
        cut_off
            .flat_map(|&(one, other)| [one, other])
            .try_for_each(|end| self.apply_cuts(end))?;
        self.launch_and_await(&running, Some(timeout))
    }

    fn set_link(&self, one: &str, other: &str, up: bool) -> Result<()> {
        let ends = [self.index(one)?, self.index(other)?];
        self.note(&format!(
            "{} the link between {one} and {other}\n",
            if up { "heal" } else { "cut" }
        ));
        for direction in [(ends[0], ends[1]), (ends[1], ends[0])] {
            let mut cuts = lock(&self.0.cuts);
            if up {
                cuts.remove(&direction)
            } else {
                cuts.insert(direction)
            };
        }
        ends.into_iter().try_for_each(|end| self.apply_cuts(end))
    }

    fn apply_cuts(&self, node: usize) -> Result<()> {
        let mut script = String::from(
            "set -e; device=$(ip -4 -o address show scope global | awk '{print $2}')
            ip neighbour flush dev $device nud permanent\n",
        );
        let cuts = lock(&self.0.cuts).clone();
        for &(_, peer) in cuts.iter().filter(|(from, _)| *from == node) {
            let address = self.0.machines[peer].ask("find the node's address", OWN_ADDRESS)?;
            script += &format!(
                "ip neighbour replace {address} lladdr {NOWHERE} dev $device nud permanent\n"
            );
        }
        self.administer_network(node, &script)
    }
}
