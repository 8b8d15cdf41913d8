//! The use for which the report asked for publishing: an ssh target has a CA minion sign its
//! certificate.

use super::*;

const MASTER: &str = "
features: {x509_v2: true}
ssh_minion_opts: {features: {x509_v2: true}}
peer: {target: [x509.sign_remote_certificate]}
";

const CA: &str = "
features: {x509_v2: true}
x509_signing_policies:
  host:
    - minions: '*'
    - signing_private_key: /srv/ca.key
    - signing_cert: /srv/ca.crt
    - basicConstraints: critical, CA:false
    - days_valid: 30
";

const MAKE_CA: &str =
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=ca -keyout /srv/ca.key -out /srv/ca.crt";

/// An ssh target gets a certificate for its own key from a CA minion, and openssl verifies it.
#[apply(scenario!)]
#[case::as_installed("true")]
#[case::with_cache_link("ln -s /var/cache/salt/master /etc/cache")]
fn ca_minion_signs(salt: &Salt, on_master: &str) -> Result<Observation> {
    salt.needs("remote x509 signing over salt-ssh", "3008.0")?;
    let lab = Topology::of([
        Node::named("master").master(MASTER).prepare(on_master),
        Node::named("ca").minion(CA).prepare(MAKE_CA),
        Node::named("target")
            .ssh_target()
            .prepare("openssl genrsa -out /srv/target.key 2048"),
    ])
    .start(salt)?;
    let target = lab.node("target")?;
    target.write(
        "/srv/ca.crt",
        &lab.node("ca")?.sh("cat /srv/ca.crt").run()?.stdout,
    )?;

    lab.node("master")?
        .sh("salt-ssh target test.ping --out=json")
        .timeout(seconds(180))
        .awaits(&json!({"target": true}))?;

    let request = "ca_server=ca signing_policy=host \
        private_key=/srv/target.key CN=target path=/srv/target.crt";
    let result = returned(
        &lab,
        "target",
        &format!("x509.create_certificate {request}"),
    )?;
    if target.stat("/srv/target.crt")?.is_none() {
        return Ok(Observation::of("returns", result));
    }
    let verified = target
        .sh("openssl verify -CAfile /srv/ca.crt -verify_hostname target /srv/target.crt 2>&1")
        .output()?;
    let same_key = "cd /srv; diff <(openssl x509 -in target.crt -noout -pubkey) \
        <(openssl pkey -in target.key -pubout)";
    Ok(Observation::of("openssl", verified.stdout.trim()).and(
        "holds the target's key",
        target.sh(same_key).output()?.exit == Some(0),
    ))
}
