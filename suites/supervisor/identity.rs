//! Scenarios on who the processes run as, for each way of naming the user and of starting the
//! daemon.

use super::*;

/// With `user` set, every process has that user's real, effective and saved ids, and its groups.
#[apply(scenario!)]
#[case::minion(Minion)]
#[case::proxy(Proxy)]
fn no_root_process(salt: &Salt, daemon: Daemon) -> Result<Observation> {
    let lab = beside_master(web(daemon, "user: salt")).start_shared(salt)?;
    other_identities(&lab, daemon)
}

/// A `user` in the daemon's `.d` folder leaves no root process either.
#[apply(scenario!)]
#[case::minion(Minion)]
#[case::proxy(Proxy)]
fn user_from_drop_in(salt: &Salt, daemon: Daemon) -> Result<Observation> {
    let drop_in = format!("/etc/salt/{daemon}.d/user.conf");
    let lab = beside_master(web(daemon, "").file(&drop_in, "user: salt\n")).start(salt)?;
    other_identities(&lab, daemon)
}

/// A user given with `-u` leaves no root process either.
#[apply(scenario!)]
#[case::minion(Minion)]
#[case::proxy(Proxy)]
fn user_from_flag(salt: &Salt, daemon: Daemon) -> Result<Observation> {
    let lab = beside_master(web(daemon, "").args(daemon, &["-u", "salt"])).start(salt)?;
    other_identities(&lab, daemon)
}

/// A daemon that detaches, or runs with no supervisor, leaves no root process either.
#[apply(scenario!)]
#[case::minion_detached(Minion, "-d")]
#[case::proxy_detached(Proxy, "-d")]
#[case::minion_no_keepalive(Minion, "--disable-keepalive")]
#[case::proxy_no_keepalive(Proxy, "--disable-keepalive")]
fn unsupervised(salt: &Salt, daemon: Daemon, flag: &str) -> Result<Observation> {
    let lab = beside_master(web(daemon, "user: salt").args(daemon, &[flag])).start(salt)?;
    lab.start("web", daemon, seconds(90))?;
    if flag == "-d" {
        // The command itself is not part of the daemon, unless it never returns.
        lab.exit_status("web", daemon, seconds(20))?;
    }

    Ok(Observation::of(
        "other identities",
        foreign_identities(&lab, daemon)?,
    ))
}

/// With no `user`, every process stays root.
#[apply(scenario!)]
#[case::minion(Minion)]
#[case::proxy(Proxy)]
fn root_by_default(salt: &Salt, daemon: Daemon) -> Result<Observation> {
    let lab = beside_master(web(daemon, "")).start(salt)?;
    lab.start("web", daemon, seconds(90))?;

    Ok(Observation::of("identities", identities(&lab, daemon)?))
}

/// A `user` that does not exist stops the daemon, with its name and exit status 67 (EX_NOUSER).
#[apply(scenario!)]
#[case::minion(Minion)]
#[case::proxy(Proxy)]
fn unknown_user_is_refused(salt: &Salt, daemon: Daemon) -> Result<Observation> {
    let lab = Topology::of([web(daemon, "user: nosuchuser\nmaster: web")]).start(salt)?;
    lab.launch("web", daemon)?;

    let exit = lab.exit_status("web", daemon, seconds(30))?;
    lab.wait_until(seconds(15), || {
        Ok(daemon_processes(&lab, daemon)?.is_empty())
    })?;
    Ok(Observation::of("exit", exit)
        .and(
            "names the user",
            lab.console("web", daemon)?.contains("nosuchuser"),
        )
        .and("processes left", daemon_processes(&lab, daemon)?.len()))
}

/// Observes the processes that are not wholly `salt`'s. A root supervisor is the cause of a proxy's
/// lost worker, so it is reported first. A daemon that has no worker has no root process either,
/// and must not pass for that.
fn other_identities(lab: &Lab, daemon: Daemon) -> Result<Observation> {
    let has_worker = bring_up(lab, daemon)?;
    let others = foreign_identities(lab, daemon)?;
    Ok(if has_worker || !others.is_empty() {
        Observation::of("other identities", others)
    } else {
        worker_lost()
    })
}
