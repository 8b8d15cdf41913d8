//! Scenarios on what must stay closed when the ACL is set up: other users, other functions, and the
//! master's secrets.

use super::*;

/// The master refuses a user who is not in the ACL, and a function that is not: the job never runs.
#[apply(scenario!)]
#[case::unlisted_user(STRANGER)]
#[case::unlisted_function(LIMITED)]
fn publish_is_refused(salt: &Salt, user: &str) -> Result<Observation> {
    let lab = acl_lab(salt, AS_ROOT)?;
    let (master, marker) = (lab.node("master")?, format!("/tmp/{}", fresh("forbidden")));

    let attempt = master
        .sh(format!("salt web file.touch {marker}"))
        .user(user)
        .output()?;
    // A later job's return shows that the minion has had its chance, and that the ACL is in force.
    finished_call(&lab, LIMITED, "test.ping")?;
    let said = format!("{}{}", attempt.stdout, attempt.stderr);
    Ok(Observation::of(
        "says why",
        ["Authentication", "Authorization"]
            .iter()
            .any(|word| said.contains(word)),
    )
    .and("it ran", lab.node("web")?.stat(&marker)?.is_some()))
}

/// `salt` exits with a failure when the master refuses its job, so that a script can tell.
#[apply(scenario!)]
#[case::unlisted_user(STRANGER)]
#[case::unlisted_function(LIMITED)]
fn refusal_exits_nonzero(salt: &Salt, user: &str) -> Result<Observation> {
    let lab = acl_lab(salt, AS_ROOT)?;

    let attempt = lab
        .node("master")?
        .sh("salt web test.echo hello")
        .user(user)
        .output()?;
    Ok(Observation::of(
        "exits with a failure",
        attempt.exit.map(|status| status != 0),
    )
    .note(attempt.answer().to_string()))
}

/// With the folders opened for the ACL, a user can read their own access key and no other secret.
#[apply(scenario!)]
#[case::root_master(AS_ROOT)]
#[case::salt_master(AS_SALT)]
fn private_keys_stay_unreadable(salt: &Salt, master: Master) -> Result<Observation> {
    let lab = acl_lab(salt, master)?;
    let node = lab.node("master")?;
    let secrets = [
        (
            "the master's private key",
            "/etc/salt/pki/master/master.pem".to_owned(),
        ),
        (
            "the master's access key",
            format!("/var/cache/salt/master/.{}_key", master.user),
        ),
        (
            "another user's access key",
            format!("/var/cache/salt/master/.{OUTSIDER}_key"),
        ),
        (
            "their own access key",
            format!("/var/cache/salt/master/.{INSIDER}_key"),
        ),
    ];

    let mut readable = Vec::new();
    for (secret, path) in secrets {
        node.sh(format!("test -s {path}")).run()?;
        if node
            .sh(format!("head -c0 {path}"))
            .user(INSIDER)
            .output()?
            .exit
            == Some(0)
        {
            readable.push(secret);
        }
    }
    Ok(Observation::of("readable", readable))
}
