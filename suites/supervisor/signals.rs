//! Scenarios that stop the daemon by a signal to its supervisor, as a service manager does.

use super::*;

/// SIGTERM or SIGINT to the supervisor alone ends every process of an idle daemon.
#[apply(scenario!)]
#[case::minion_term(Minion, "TERM")]
#[case::minion_int(Minion, "INT")]
#[case::proxy_term(Proxy, "TERM")]
#[case::proxy_int(Proxy, "INT")]
fn signal_ends_every_process(salt: &Salt, daemon: Daemon, signal: &str) -> Result<Observation> {
    let lab = beside_master(web(daemon, "user: salt")).start(salt)?;
    if !bring_up(&lab, daemon)? {
        return Ok(worker_lost());
    }
    // A job that lingers would hold up the exit. That is another bug, with the scenario below.
    if !becomes_idle(&lab, daemon, seconds(200))? {
        return Err(Error::control(
            "a job never ended, so the daemon was never idle",
        ));
    }
    let [supervisor, _worker, ..] = &daemon_processes(&lab, daemon)?[..] else {
        return Ok(worker_lost());
    };
    let (node, supervisor) = (lab.node("web")?, supervisor.pid);

    lab.signal("web", daemon, signal)?;
    lab.wait_until(seconds(20), || {
        Ok(node.processes(&daemon.program())?.is_empty())
    })?;
    let left = node.processes(&daemon.program())?;
    let roles: BTreeSet<_> = left
        .iter()
        .map(|it| {
            if it.pid == supervisor {
                "supervisor"
            } else {
                "worker"
            }
        })
        .collect();
    Ok(Observation::of("still running", roles))
}

/// A job's process ends soon after its return. One that stays holds up the minion's exit.
#[apply(scenario!)]
fn job_ends_after_its_return(salt: &Salt) -> Result<Observation> {
    let lab = beside_master(web(Minion, "user: salt")).start_shared(salt)?;
    if !bring_up(&lab, Minion)? {
        return Ok(worker_lost());
    }

    let has_ended = becomes_idle(&lab, Minion, seconds(20))?;
    // A minion whose worker has died has no jobs either.
    Ok(if daemon_processes(&lab, Minion)?.len() > 1 {
        Observation::of("ended within 20 s", has_ended)
    } else {
        worker_lost()
    })
}

fn becomes_idle(lab: &Lab, daemon: Daemon, within: std::time::Duration) -> Result<bool> {
    lab.wait_until(within, || {
        Ok(daemon_processes(lab, daemon)?
            .iter()
            .all(|process| !process.command.contains("jid=")))
    })
}
