//! Stopping the daemon through its supervisor.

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
    // A job can miss the word that its return was sent, and then holds up the exit until it stops waiting.
    if !lab.wait_until(seconds(200), || Ok(tree(&lab, daemon)?.iter().all(|it| !it.command.contains("jid="))))? {
        return Err(Error::control("a job never ended, so the daemon was never idle"));
    }
    let (node, supervisor) = (lab.node("web")?, tree(&lab, daemon)?[0].pid);

    lab.signal("web", daemon, signal)?;
    lab.wait_until(seconds(20), || Ok(node.processes(&daemon.program())?.is_empty()))?;
    let left = node.processes(&daemon.program())?;
    let roles: BTreeSet<_> = left.iter().map(|it| if it.pid == supervisor { "supervisor" } else { "worker" }).collect();
    Ok(Observation::of("still running", roles))
}
