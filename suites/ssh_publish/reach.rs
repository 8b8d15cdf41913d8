//! Scenarios with calls that should arrive, for each kind of sender and of peer.

use super::*;

/// `publish.publish` from an ssh target reaches ordinary minions, other ssh targets, or both.
#[apply(scenario!)]
#[case::ordinary_minion(Peers::Ordinary)]
#[case::ssh_target(Peers::Ssh)]
#[case::both(Peers::Both)]
fn publish_reaches(salt: &Salt, peers: Peers) -> Result<Observation> {
    let lab = mixed_lab(salt, peers)?;

    Ok(Observation::of(
        "returns",
        returned(
            &lab,
            "target",
            &peers.publish("publish.publish", "test.echo hello"),
        )?,
    ))
}

/// A publish goes to the peer that it names, also when salt-ssh was given its sender by host name.
#[apply(scenario!)]
fn sender_given_by_host_name(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ssh)?;

    let call = Peers::Ssh.publish("publish.publish", "cmd.run hostname");
    Ok(Observation::of(
        "returns",
        salt_ssh(&lab, &format!("target {call}"))?.answer(),
    ))
}

/// A publish reaches an ssh target that salt-ssh has not yet copied its bundle to.
#[apply(scenario!)]
fn first_contact_by_publish(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ssh)?;
    lab.node("other")?.sh("rm -rf /tmp/stranger").run()?;

    let call = "salt-ssh 'target*' publish.publish stranger test.echo hello timeout=30 --out=json";
    // A release with the bug tries to copy the bundle for ever, so the third failure ends the call.
    let end_a_loop = "grep -cm3 'Failure deploying thin' | grep -qx 3 \
        && echo copies its bundle without end && kill -KILL 0";
    Ok(Observation::of(
        "returns",
        lab.node("master")?
            .sh(format!("{call} 2> >({end_a_loop})"))
            .output()?
            .answer(),
    ))
}

/// `publish.full_data` gives each peer's return in a mapping: under `ret`, or `return` for an ssh
/// target.
#[apply(scenario!)]
#[case::ordinary_minion(Peers::Ordinary)]
#[case::ssh_target(Peers::Ssh)]
fn full_data(salt: &Salt, peers: Peers) -> Result<Observation> {
    let lab = mixed_lab(salt, peers)?;

    let returns = returned(
        &lab,
        "target",
        &peers.publish("publish.full_data", "test.echo hello"),
    )?;
    let key = if matches!(peers, Peers::Ssh) {
        "return"
    } else {
        "ret"
    };
    Ok(returns[peers.glob()].get(key).map_or_else(
        || Observation::of("returns", &returns),
        |it| Observation::of("ret", it),
    ))
}

/// `mine.get` on an ssh target reads the mine of ordinary minions and of other ssh targets.
#[apply(scenario!)]
#[case::ordinary_minion(Peers::Ordinary)]
#[case::ssh_target(Peers::Ssh)]
fn mine_get(salt: &Salt, peers: Peers) -> Result<Observation> {
    let lab = mixed_lab(salt, peers)?;
    if matches!(peers, Peers::Ordinary) {
        let by_minion = lab
            .node("master")?
            .sh("salt web mine.update >&2; salt web mine.get web test.echo --out=json");
        by_minion.awaits(&json!({"web": {"web": "mined"}}))?;
    }

    let call = format!(
        "mine.get {} test.echo {}",
        peers.glob(),
        peers.keywords().join(" ")
    );
    Ok(Observation::of("mine", returned(&lab, "target", &call)?))
}

/// Jinja in an SLS that salt-ssh applies can publish, and use what comes back.
#[apply(scenario!)]
#[case::ordinary_minion(Peers::Ordinary)]
#[case::ssh_target(Peers::Ssh)]
fn publish_from_jinja(salt: &Salt, peers: Peers) -> Result<Observation> {
    let lab = mixed_lab(salt, peers)?;
    let (name, peer, keywords) = (fresh("ask"), peers.glob(), peers.keywords().join(", "));
    let state = format!(
        "{{% set returns = salt['publish.publish']('{peer}', 'test.echo', 'hello', \
         timeout=30, {keywords}) %}}\n\
         /tmp/{name}:\n  file.managed:\n    - contents: {{{{ returns['{peer}'] }}}}\n"
    );
    lab.node("master")?
        .write(&format!("/srv/salt/{name}.sls"), &state)?;

    let applied = returned(&lab, "target", &format!("state.apply {name}"))?;
    let written = lab
        .node("target")?
        .sh(format!("cat /tmp/{name}"))
        .output()?;
    if written.exit != Some(0) {
        return Ok(Observation::of("the state gave", applied));
    }
    Ok(Observation::of(
        "written on the target",
        written.stdout.trim(),
    ))
}

/// A target that is entered as a user with sudo can publish to an ordinary minion.
#[apply(scenario!)]
fn publish_from_sudo_user(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ordinary)?;

    let call = Peers::Ordinary.publish("publish.publish", "test.echo hello");
    Ok(Observation::of(
        "returns",
        returned(&lab, "deployer", &call)?,
    ))
}

/// A job published to a target that is entered as a user with sudo runs there as root.
#[apply(scenario!)]
fn publish_to_sudo_user(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ssh)?;

    let call = "publish.publish deployer cmd.shell 'echo $(id -un) for $SUDO_USER' timeout=30";
    Ok(Observation::of("returns", returned(&lab, "target", call)?))
}
