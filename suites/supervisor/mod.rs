//! With a `user`, no process of a minion or a proxy stays root, and it still works (Salt #68115).
//!
//! These daemons run as two processes: a supervisor, and the worker that it starts again when
//! needed. This file has the helpers that start them and read who they run as.

mod identity;
mod keepalive;
mod ownership;
mod signals;

use std::collections::BTreeSet;

use salt_assay::Daemon::{Minion, Proxy};
use salt_assay::ProcessInfo;

use crate::support::*;

/// A proxy's worker checks on its supervisor every 5 s, and exits if it may not signal it.
const TWO_SUPERVISOR_CHECKS: std::time::Duration = seconds(11);

/// The node `web`, whose daemon is left to [`bring_up`]. Its account `salt` has a second group.
fn web(daemon: Daemon, config: &str) -> Node {
    Node::named("web")
        .daemon(daemon, config)
        .manual(daemon)
        .user("salt", &["ops"])
}

fn beside_master(web: Node) -> Topology {
    Topology::of([Node::named("master").master(""), web])
}

/// Starts the daemon, unless an earlier scenario has, and says whether it then answers.
///
/// `false` means that its worker exited and left the supervisor alone. That may come before or
/// after a first answer, so while a root supervisor is there, an answer is not yet believed.
fn bring_up(lab: &Lab, daemon: Daemon) -> Result<bool> {
    let mut had_worker = !daemon_processes(lab, daemon)?.is_empty();
    let mut started = had_worker;
    lab.launch("web", daemon)?;
    let mut lost_worker = || {
        let has_worker = daemon_processes(lab, daemon)?.len() > 1;
        had_worker |= has_worker;
        Ok(had_worker && !has_worker)
    };
    lab.wait_until(seconds(90), || {
        started |= !lab
            .events("master", "salt/minion/web/start", seconds(0))?
            .is_empty();
        Ok(started || lost_worker()? || lab.exit_status("web", daemon, seconds(0))?.is_some())
    })?;
    let at_risk = daemon == Proxy
        && daemon_processes(lab, daemon)?
            .iter()
            .any(|process| process.users[0] == "root");
    let watch_for = if at_risk {
        TWO_SUPERVISOR_CHECKS
    } else {
        seconds(0)
    };
    if lab.wait_until(watch_for, lost_worker)? {
        return Ok(false);
    }
    lab.node("master")?
        .sh("salt -t 2 web test.ping --out=json")
        .awaits(&json!({"web": true}))
        .map(|()| true)
}

fn worker_lost() -> Observation {
    Observation::of("the daemon", "lost its worker soon after it started")
}

/// The supervisor, then its worker and any jobs.
fn daemon_processes(lab: &Lab, daemon: Daemon) -> Result<Vec<ProcessInfo>> {
    let processes = lab.node("web")?.processes(&daemon.program())?;
    // Helpers that come and go, such as a grain's `ip`, are neither supervisor nor worker.
    Ok(processes
        .into_iter()
        .filter(|process| process.command.contains(&daemon.program()))
        .collect())
}

/// The real, effective and saved ids and the groups of the processes that are not wholly `salt`'s.
fn foreign_identities(lab: &Lab, daemon: Daemon) -> Result<BTreeSet<String>> {
    let mut identities = identities(lab, daemon)?;
    identities.remove("uid salt/salt/salt, gid salt/salt/salt, groups ops+salt");
    Ok(identities)
}

fn identities(lab: &Lab, daemon: Daemon) -> Result<BTreeSet<String>> {
    let processes = lab.node("web")?.processes(&daemon.program())?;
    if processes.is_empty() {
        return Err(Error::control(format!(
            "no process of {} was found",
            daemon.program()
        )));
    }
    let mut identities = BTreeSet::new();
    for mut process in processes {
        process.extra_groups.sort();
        identities.insert(format!(
            "uid {}, gid {}, groups {}",
            process.users.join("/"),
            process.groups.join("/"),
            process.extra_groups.join("+")
        ));
    }
    Ok(identities)
}
