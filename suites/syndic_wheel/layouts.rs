//! Scenarios with syndics as people deploy them: under another account, and in redundant pairs.

use super::*;

/// A syndic relays jobs when its master runs as `salt` and its minion as root, as packages set them
/// up.
#[apply(scenario!)]
fn syndic_master_runs_as_salt(salt: &Salt) -> Result<Observation> {
    let lab = Topology::of([top(), syndic1("user: salt").manual(Daemon::Syndic)]).start(salt)?;

    lab.launch("syndic1", Daemon::Syndic)?;
    let started = || {
        Ok::<_, Error>(
            !lab.events("top", "salt/syndic/syndic1/start", seconds(0))?
                .is_empty(),
        )
    };
    let console = || lab.console("syndic1", Daemon::Syndic);
    let denied = || Ok::<_, Error>(console()?.contains("Permission denied: '/etc/salt/pki/minion"));
    lab.wait_until(seconds(60), || Ok(started()? || denied()?))?;
    if !started()? {
        return Ok(Observation::of("the syndic starts", false)
            .and("it may not read its key", denied()?)
            .note(console()?));
    }
    lab.node("top")?
        .sh("salt syndic1 test.ping --out=json")
        .awaits(&json!({"syndic1": true}))?;
    Ok(Observation::of(
        "result",
        wheel(&lab, Route::Runner, "key.gen_accept new")?,
    ))
}

/// With two masters over two syndics, a job that reaches a minion by both syndics runs once.
#[apply(scenario!)]
fn two_by_two_runs_a_job_once(salt: &Salt) -> Result<Observation> {
    let tops = ["top1", "top2"];
    let syndics = ["syndic1", "syndic2"];
    let syndic = |name| Node::named(name).master("").syndic_of(&tops);
    let lab =
        Topology::of(tops.map(|name| Node::named(name).master(&format!("master_id: {name}"))))
            .with(syndic("syndic1").minion("master: [syndic1, syndic2]"))
            .with(syndic("syndic2"))
            .start(salt)?;

    let mut runs = Observation::default();
    for top in tops {
        let tally = format!("/tmp/runs-from-{top}");
        let published = lab
            .node(top)?
            .sh(format!(
                "salt --async syndic1 cmd.shell 'echo ran >>{tally}'"
            ))
            .run()?;
        let job =
            job_id(&published).ok_or_else(|| Error::control(format!("{top} published no job")))?;
        for syndic in syndics {
            if lab
                .events(syndic, &format!("salt/job/{job}/new"), seconds(30))?
                .is_empty()
            {
                return Ok(runs.and(
                    &format!("from {top}"),
                    format!("{syndic} did not pass the job on"),
                ));
            }
            // This call follows the job by the same route, so an empty answer means that the job
            // has ended.
            lab.node(syndic)?
                .sh(format!("salt syndic1 saltutil.find_job {job} --out=json"))
                .awaits(&json!({"syndic1": {}}))?;
        }
        let count = lab
            .node("syndic1")?
            .sh(format!("cat {tally}"))
            .output()?
            .stdout
            .lines()
            .count();
        runs = runs.and(&format!("runs of a job from {top}"), count);
    }
    Ok(runs)
}
