//! Scenarios in which an ACL user sends a job, with and without waiting for its result.

use super::*;

/// A `publisher_acl` user who waits for a job gets its return, and exit status 0.
#[apply(scenario!)]
#[case::root_master(AS_ROOT, OUTSIDER)]
#[case::root_master_in_group(AS_ROOT, INSIDER)]
#[case::salt_master(AS_SALT, OUTSIDER)]
#[case::salt_master_in_group(AS_SALT, INSIDER)]
fn publish_and_wait(salt: &Salt, master: Master, user: &str) -> Result<Observation> {
    let lab = acl_lab(salt, master)?;

    let published = lab
        .node("master")?
        .sh("salt web test.echo hello --out=json")
        .user(user)
        .output()?;
    Ok(Observation::of("return", published.answer()).and("exit", published.exit))
}

/// With `--async`, a `publisher_acl` user gets a job id at once, and the minion runs the job.
#[apply(scenario!)]
#[case::root_master(AS_ROOT)]
#[case::salt_master(AS_SALT)]
fn publish_async(salt: &Salt, master: Master) -> Result<Observation> {
    let lab = acl_lab(salt, master)?;
    let marker = format!("/tmp/{}", fresh("ran"));

    let published = lab
        .node("master")?
        .sh(format!("salt --async web file.touch {marker}"))
        .user(OUTSIDER)
        .output()?;
    let job = job_id(&published);
    let returns = lab.events(
        "master",
        &format!("salt/job/{}/ret/*", job.unwrap_or_default()),
        seconds(30),
    )?;
    Ok(Observation::of("job", job)
        .and("returns", returns)
        .and("it ran", lab.node("web")?.stat(&marker)?.is_some()))
}
