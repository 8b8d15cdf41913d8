//! Scenarios in which a wheel function gives the same result from the top master's CLI as from a
//! runner that calls `salt.execute`.

use super::*;

/// `key.gen_accept` on a syndic gives a key pair, from the top master's CLI and from a runner
/// alike.
#[apply(scenario!)]
fn gen_accept_agrees(salt: &Salt) -> Result<Observation> {
    let lab = shared_lab(salt)?;

    let by = |route| wheel(&lab, route, &format!("key.gen_accept {}", fresh("new")));
    Ok(Observation::of("cli", by(Route::Cli)?).and("runner", by(Route::Runner)?))
}

/// `key.list_all` lists the syndic's keys, from the top master's CLI and from a runner alike.
#[apply(scenario!)]
fn list_all_agrees(salt: &Salt) -> Result<Observation> {
    let lab = shared_lab(salt)?;
    let only_on_syndic = json!(existing_id(&lab)?);

    let (cli, runner) = (
        wheel(&lab, Route::Cli, "key.list_all")?,
        wheel(&lab, Route::Runner, "key.list_all")?,
    );
    let listed = cli["return"]["minions"]
        .as_array()
        .is_some_and(|ids| ids.contains(&only_on_syndic));
    Ok(Observation::of("lists the syndic's key", listed)
        .and("both agree", cli == runner)
        .note(format!("{cli}\n{runner}")))
}

/// `key.delete` removes the named key from the syndic's master and no other, by either route.
#[apply(scenario!)]
#[case::cli(Route::Cli)]
#[case::runner(Route::Runner)]
fn delete_removes_one_key(salt: &Salt, route: Route) -> Result<Observation> {
    let lab = shared_lab(salt)?;
    let (doomed, bystander) = (existing_id(&lab)?, existing_id(&lab)?);

    let deletion = wheel(&lab, route, &format!("key.delete {doomed}"))?;
    Ok(Observation::of("success", &deletion["success"])
        .and(
            "the key is gone",
            accepted_key(&lab, "syndic1", &doomed)?.is_none(),
        )
        .and(
            "another is still there",
            accepted_key(&lab, "syndic1", &bystander)?.is_some(),
        )
        .note(deletion.to_string()))
}

/// `key.gen_accept` succeeds although a private key of that name was left in the pki folder.
#[apply(scenario!)]
#[case::cli(Route::Cli)]
#[case::runner(Route::Runner)]
fn leftover_private_key(salt: &Salt, route: Route) -> Result<Observation> {
    let lab = shared_lab(salt)?;
    let id = fresh("stale");
    // With no public half, as an interrupted call leaves it.
    lab.node("syndic1")?
        .sh(format!(
            "openssl genrsa -out /etc/salt/pki/master/{id}.pem 2048"
        ))
        .run()?;

    let result = wheel(&lab, route, &format!("key.gen_accept {id}"))?;
    Ok(Observation::of("result", result)
        .and("accepted", accepted_key(&lab, "syndic1", &id)?.is_some()))
}
