//! Scenarios with calls that should not arrive, or cannot, and the exit status that tells of them.

use super::*;

/// With no `peer` rule for the sender or for the function, nothing is published to an ordinary
/// minion.
#[apply(scenario!)]
#[case::unlisted_sender("other", "test.echo hello")]
#[case::unlisted_function("target", "test.arg hello")]
fn peer_rule_refuses(salt: &Salt, sender: &str, job: &str) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ordinary)?;

    let returns = returned(
        &lab,
        sender,
        &Peers::Ordinary.publish("publish.publish", job),
    )?;
    Ok(Observation::of("returns", returns).and(
        "jobs published",
        lab.events("master", "salt/job/*/ret/web", seconds(1))?,
    ))
}

/// An ssh target that is down is reported with its error, and does not cost the others their
/// answers.
#[apply(scenario!)]
fn ssh_target_is_down(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ssh)?;

    let returns = returned(
        &lab,
        "target",
        "publish.publish 'o*' test.echo hello timeout=30",
    )?;
    Ok(Observation::of("the target that is up", &returns["other"])
        .and(
            "the error is reported",
            returns["offline"]
                .to_string()
                .contains("Connection refused"),
        )
        .note(returns.to_string()))
}

/// An ordinary minion that is down is left out, and does not cost the others their answers.
#[apply(scenario!)]
fn ordinary_minion_is_down(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ordinary)?;

    let call =
        "publish.publish '*' test.echo hello timeout=8 regular_minions=True ssh_minions=False";
    Ok(Observation::of("returns", returned(&lab, "target", call)?))
}

/// salt-ssh exits 0 after a publish that worked.
#[apply(scenario!)]
fn success_exits_zero(salt: &Salt) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ssh)?;

    let output = salt_ssh(
        &lab,
        &format!(
            "'target*' {}",
            Peers::Ssh.publish("publish.publish", "test.echo hello")
        ),
    )?;
    Ok(Observation::of("returns", output.answer()).and("exit", output.exit))
}

/// salt-ssh exits with a failure when it cannot reach its target, or the call fails there or in a
/// wrapper.
#[apply(scenario!)]
#[case::target_down("offline test.ping")]
#[case::unknown_function("target no.such_function")]
#[case::bad_publish("target publish.publish other")]
fn failure_exits_nonzero(salt: &Salt, call: &str) -> Result<Observation> {
    let lab = mixed_lab(salt, Peers::Ssh)?;

    let output = salt_ssh(&lab, call)?;
    Ok(Observation::of(
        "exits with a failure",
        output.exit.map(|status| status != 0),
    )
    .note(output.answer().to_string()))
}
