//! Scenarios in which an ACL user reads a finished job, by each of the ways that Salt offers.

use super::*;

/// A `publisher_acl` user can read their own job's result with `jobs.lookup_jid`.
#[apply(scenario!)]
#[case::root_master(AS_ROOT, OUTSIDER)]
#[case::root_master_in_group(AS_ROOT, INSIDER)]
#[case::salt_master(AS_SALT, OUTSIDER)]
#[case::salt_master_in_group(AS_SALT, INSIDER)]
fn lookup_jid(salt: &Salt, master: Master, user: &str) -> Result<Observation> {
    let lab = acl_lab(salt, master)?;
    let job = finished_job(&lab, user)?;

    let lookup = lab
        .node("master")?
        .sh(format!("salt-run jobs.lookup_jid {job} --out=json"))
        .user(user)
        .output()?;
    Ok(Observation::of("lookup", lookup.answer()))
}

/// A `publisher_acl` user's lookup prints no errors beside its result.
#[apply(scenario!)]
fn lookup_is_quiet(salt: &Salt) -> Result<Observation> {
    let lab = acl_lab(salt, AS_ROOT)?;
    let job = finished_job(&lab, OUTSIDER)?;

    let lookup = lab
        .node("master")?
        .sh(format!("salt-run jobs.lookup_jid {job} --out=json"))
        .user(OUTSIDER)
        .output()?;
    let logged_errors = ["[ERROR", "[CRITICAL", "Traceback"]
        .iter()
        .any(|mark| lookup.stderr.contains(mark));
    Ok(Observation::of("lookup", lookup.answer())
        .and("logs errors", logged_errors)
        .and("first exception", lookup.exceptions().first()))
}

/// `jobs.list_job` shows a `publisher_acl` user what their job was, who sent it, and its result.
#[apply(scenario!)]
fn list_job(salt: &Salt) -> Result<Observation> {
    let lab = acl_lab(salt, AS_ROOT)?;
    let job = finished_job(&lab, OUTSIDER)?;

    let listed = lab
        .node("master")?
        .sh(format!("salt-run jobs.list_job {job} --out=json"))
        .user(OUTSIDER)
        .output()?
        .answer();
    if !listed["Result"].is_object() {
        return Ok(Observation::of("lookup", listed));
    }
    Ok(described(&listed).and("result", &listed["Result"]["web"]["return"]))
}

/// `jobs.list_jobs` shows a `publisher_acl` user their job.
#[apply(scenario!)]
fn list_jobs(salt: &Salt) -> Result<Observation> {
    let lab = acl_lab(salt, AS_ROOT)?;
    let job = finished_job(&lab, OUTSIDER)?;

    let listed = lab
        .node("master")?
        .sh("salt-run jobs.list_jobs --out=json")
        .user(OUTSIDER)
        .output()?
        .answer();
    Ok(listed
        .get(&job)
        .map_or_else(|| Observation::of("lookup", &listed), described))
}

/// `LocalClient.get_cli_returns` gives a `publisher_acl` user their finished job's result.
#[apply(scenario!)]
#[case::outside_group(OUTSIDER)]
#[case::in_group(INSIDER)]
fn get_cli_returns(salt: &Salt, user: &str) -> Result<Observation> {
    let lab = acl_lab(salt, AS_ROOT)?;
    let job = finished_job(&lab, user)?;

    let program = format!(
        "import json, salt.client\n\
         returns = salt.client.LocalClient().get_cli_returns('{job}', ['web'])\n\
         print(json.dumps({{minion: data['ret'] \
         for found in returns for minion, data in found.items()}}))"
    );
    let script = lab
        .node("master")?
        .sh(format!("{SALT_PYTHON} -c \"$PROGRAM\""))
        .env("PROGRAM", &program);
    Ok(Observation::of(
        "lookup",
        script.user(user).output()?.answer(),
    ))
}

/// Under umask 077 the master keeps results to itself: root can look a job up, and its sender
/// cannot.
#[apply(scenario!)]
fn closed_umask_hides_results(salt: &Salt) -> Result<Observation> {
    let lab = acl_lab(salt, UMASK_077)?;
    let job = finished_job(&lab, INSIDER)?;

    let master = lab.node("master")?;
    let lookup = format!("salt-run jobs.lookup_jid {job} --out=json");
    let read_directly = format!(
        "cat {}/web/return.p",
        master
            .sh(format!("echo {}", job_folder(&job)))
            .run()?
            .stdout
            .trim()
    );
    let attempts = master
        .sh(format!("{lookup}; {read_directly}"))
        .user(INSIDER)
        .output()?;
    Ok(
        Observation::of("root's lookup", master.sh(&lookup).output()?.answer()).and(
            "the sender sees the result",
            attempts.stdout.contains("hello"),
        ),
    )
}

fn described(job: &Value) -> Observation {
    Observation::of("function", &job["Function"])
        .and("arguments", &job["Arguments"])
        .and("user", &job["User"])
}
