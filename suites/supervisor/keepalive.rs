//! Scenarios on the supervisor's one job, starting a new worker, which it must still be able to do
//! when it is not root.

use super::*;

/// After a worker exits with 99 (SALT_KEEPALIVE), a new one runs, unprivileged, and answers.
#[apply(scenario!)]
fn keepalive_restarts_minion(salt: &Salt) -> Result<Observation> {
    // Without multiprocessing a job runs inside the worker, so a job can make it exit.
    let minion = web(Minion, "user: salt\nmultiprocessing: false").file(
        "/srv/exit.sls",
        "#!py\nimport os\ndef run():\n    os._exit(99)\n",
    );
    let lab = beside_master(minion).start(salt)?;
    lab.start("web", Minion, seconds(90))?;
    let before = daemon_processes(&lab, Minion)?;

    lab.node("master")?
        .sh("salt --async web slsutil.renderer /srv/exit.sls")
        .run()?;
    after_restart(&lab, Minion, &before)
}

/// A proxy that has lost all its failover masters starts a new worker, unprivileged, which answers
/// once one is back.
#[apply(scenario!)]
fn keepalive_restarts_proxy(salt: &Salt) -> Result<Observation> {
    let gives_up_quickly = "user: salt\n\
        master: [master]\n\
        master_type: failover\n\
        master_alive_interval: 2\n\
        auth_timeout: 3\n\
        auth_tries: 1\n\
        acceptance_wait_time: 1\n\
        random_reauth_delay: 1\n\
        retry_dns: 0\n\
        request_channel_timeout: 3\n\
        request_channel_tries: 1";
    let lab = beside_master(web(Proxy, gives_up_quickly)).start(salt)?;
    if !bring_up(&lab, Proxy)? {
        return Ok(worker_lost());
    }
    let before = daemon_processes(&lab, Proxy)?;

    lab.stop("master", Daemon::Master, seconds(60))?;
    worker_ends(&lab, Proxy, &before)?;
    lab.start("master", Daemon::Master, seconds(90))?;
    after_restart(&lab, Proxy, &before)
}

fn worker_ends(lab: &Lab, daemon: Daemon, before: &[ProcessInfo]) -> Result<()> {
    let worker = before
        .get(1)
        .ok_or_else(|| Error::control("the daemon has no worker below its supervisor"))?;
    let ended = lab.wait_until(seconds(60), || {
        Ok(daemon_processes(lab, daemon)?
            .iter()
            .all(|process| process.pid != worker.pid))
    })?;
    if ended {
        Ok(())
    } else {
        Err(Error::control(
            "the worker did not exit, so there was nothing to restart",
        ))
    }
}

fn after_restart(lab: &Lab, daemon: Daemon, before: &[ProcessInfo]) -> Result<Observation> {
    worker_ends(lab, daemon, before)?;
    let ping = lab.node("master")?.sh("salt -t 2 web test.ping --out=json");
    let supervisor_exit = || lab.exit_status("web", daemon, seconds(0));
    let mut answers = false;
    lab.wait_until(seconds(90), || {
        answers = daemon_processes(lab, daemon)?.len() > 1
            && ping.output()?.answer() == json!({"web": true});
        Ok(answers || supervisor_exit()?.is_some())
    })?;

    if let Some(status) = supervisor_exit()? {
        let last_error = lab
            .console("web", daemon)?
            .lines()
            .rfind(|line| line.contains("Error: "))
            .map(str::to_owned);
        return Ok(Observation::of("the supervisor exited", status).and("last error", last_error));
    }
    Ok(Observation::of("answers again", answers)
        .and("other identities", foreign_identities(lab, daemon)?))
}
