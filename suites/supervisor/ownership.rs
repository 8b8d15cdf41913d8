//! Scenarios on who runs the daemon's jobs and owns its files, once it has given up root.

use super::*;

/// Jobs run as the configured user, with its groups.
#[apply(scenario!)]
#[case::minion(Minion)]
#[case::proxy(Proxy)]
fn jobs_run_as_user(salt: &Salt, daemon: Daemon) -> Result<Observation> {
    let lab = beside_master(web(daemon, "user: salt")).start_shared(salt)?;
    if !bring_up(&lab, daemon)? {
        return Ok(worker_lost());
    }

    let job = lab
        .node("master")?
        .sh("salt -t 30 web cmd.run \"sh -c 'echo \\$(id -un) in \\$(id -Gn)'\" --out=json");
    Ok(Observation::of("the job runs as", job.output()?.answer()))
}

/// The pidfile, the log, the cache and the keys that the daemon makes belong to its user.
#[apply(scenario!)]
#[case::minion(Minion, "/var/run/salt-minion.pid")]
#[case::proxy(Proxy, "/var/run/salt/web/salt-minion.pid")]
fn files_belong_to_user(salt: &Salt, daemon: Daemon, pidfile: &str) -> Result<Observation> {
    // With no key made ahead, every file below is Salt's own work.
    let keyless = web(daemon, "user: salt")
        .key_pending()
        .prepare(&format!("rm /etc/salt/pki/{daemon}/minion.*"));
    let lab =
        Topology::of([Node::named("master").master("auto_accept: true"), keyless]).start(salt)?;
    if !bring_up(&lab, daemon)? {
        return Ok(worker_lost());
    }

    let node = lab.node("web")?;
    let owner = |path: &str| Ok::<_, Error>(node.stat(path)?.map(|stat| stat.owner));
    let owners_below = |folder: String| {
        let owners = node
            .sh(format!(
                "find {folder} -mindepth 1 -ignore_readdir_race -printf '%u\\n' | sort -u"
            ))
            .run()?;
        Ok::<_, Error>(owners.stdout.lines().map(str::to_owned).collect::<Vec<_>>())
    };
    let strays = node
        .sh(format!(
            "find /var/cache/salt/{daemon} /etc/salt/pki/{daemon} ! -user salt -ls"
        ))
        .output()?;
    Ok(Observation::of("pidfile", owner(pidfile)?)
        .and("log", owner(&format!("/var/log/salt/{daemon}"))?)
        .and("cache", owners_below(format!("/var/cache/salt/{daemon}"))?)
        .and("keys", owners_below(format!("/etc/salt/pki/{daemon}"))?)
        .note(strays.stdout))
}
