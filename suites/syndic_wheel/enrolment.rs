//! Scenarios on what `key.gen_accept` is for: a key with which a new minion can join.

use super::*;

/// The returned public key is accepted on the syndic's master, and no other trace of it is in any
/// pki folder.
#[apply(scenario!)]
fn key_lands_on_syndic_only(salt: &Salt) -> Result<Observation> {
    let lab = shared_lab(salt)?;
    let id = fresh("lands");

    let returned = returned_public_key(&wheel(
        &lab,
        Route::Runner,
        &format!("key.gen_accept {id}"),
    )?);
    let traces = |node| {
        let found = lab
            .node(node)?
            .sh(format!("find /etc/salt/pki -name '{id}*'"))
            .run()?;
        Ok::<_, Error>(
            found
                .stdout
                .lines()
                .map(|path| path.replace(&id, "ID"))
                .collect::<Vec<_>>(),
        )
    };
    Ok(Observation::of("on the syndic", traces("syndic1")?)
        .and("on the top master", traces("top")?)
        .and(
            "it is the returned key",
            returned.is_some() && returned == accepted_key(&lab, "syndic1", &id)?,
        ))
}

/// For an id that exists, `key.gen_accept` returns nothing and keeps the key, unless it is forced.
#[apply(scenario!)]
#[case::unforced("")]
#[case::forced("force=True")]
fn id_exists(salt: &Salt, force: &str) -> Result<Observation> {
    let lab = shared_lab(salt)?;
    let id = existing_id(&lab)?;
    let old = accepted_key(&lab, "syndic1", &id)?;

    let result = wheel(&lab, Route::Cli, &format!("key.gen_accept {id} {force}"))?;
    let accepted = match accepted_key(&lab, "syndic1", &id)? {
        None => "none",
        now if now == old => "the old key",
        now if now == returned_public_key(&result) => "the returned key",
        _ => "some other key",
    };
    Ok(Observation::of("result", result).and("accepted", accepted))
}

/// A new minion that starts with the returned key pair joins the syndic and answers the top master.
#[apply(scenario!)]
#[case::root_master("")]
#[case::salt_master("user: salt\nsyndic_user: root")]
fn new_minion_joins(salt: &Salt, syndic_config: &str) -> Result<Observation> {
    let newcomer = Node::named("newcomer")
        .minion("master: syndic1")
        .manual(Daemon::Minion)
        .key_pending();
    let lab = Topology::of([top(), syndic1(syndic_config), newcomer]).start(salt)?;

    let result = wheel(&lab, Route::Runner, "key.gen_accept newcomer")?;
    let (Some(private), Some(public)) = (
        result["return"]["priv"].as_str(),
        result["return"]["pub"].as_str(),
    ) else {
        let folders = lab
            .node("syndic1")?
            .sh("ls -ld /var/cache/salt/master/* /etc/salt/pki/master/*")
            .output()?;
        return Ok(Observation::of("no key pair came", result).note(folders.stdout));
    };
    lab.node("newcomer")?
        .write("/etc/salt/pki/minion/minion.pem", private)?;
    lab.node("newcomer")?
        .write("/etc/salt/pki/minion/minion.pub", public)?;
    lab.launch("newcomer", Daemon::Minion)?;

    if lab
        .events("syndic1", "salt/minion/newcomer/start", seconds(45))?
        .is_empty()
    {
        let key = lab
            .node("syndic1")?
            .stat("/etc/salt/pki/master/minions/newcomer")?;
        return Ok(Observation::of(
            "the minion was not let in; its key",
            key.map(|stat| stat.to_string()),
        ));
    }
    let ping = lab.node("top")?.sh("salt newcomer test.ping --out=json");
    let answer = ping
        .output_until(seconds(45), |output| {
            output.answer() == json!({"newcomer": true})
        })?
        .answer();
    Ok(Observation::of("answer to the top master", answer))
}
