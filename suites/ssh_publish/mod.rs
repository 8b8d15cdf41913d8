//! A salt-ssh target can call on other targets and on ordinary minions (Salt #40943).
//!
//! This file has the lab that most of the scenarios share, with both kinds of peer, and the helpers
//! that call salt-ssh in it.

mod certificates;
mod failures;
mod reach;

use crate::support::*;

const MASTER: &str = "
peer:
  target: [test.echo]
  deployer: [test.echo]
  web: [test.echo]
";

/// `deployer` and `stranger` are both the node `other` again: the first logs in as a user with
/// sudo, and the second keeps salt-ssh's bundle in a folder of its own. No sshd listens on
/// `offline`'s host.
const ROSTER: &str = "
target: {host: target, user: root}
other: {host: other, user: root, mine_functions: {test.echo: [mined]}}
deployer: {host: other, user: deploy, sudo: true}
stranger: {host: other, user: root, thin_dir: /tmp/stranger}
offline: {host: web, user: root}
";

const LET_DEPLOY_IN: &str = "set -e
    install -D -o deploy -m 600 /root/.ssh/authorized_keys /home/deploy/.ssh/authorized_keys
    echo 'deploy ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/deploy";

/// Whom a call from an ssh target is for.
#[derive(Clone, Copy)]
enum Peers {
    Ssh,
    Ordinary,
    Both,
}

impl Peers {
    fn glob(self) -> &'static str {
        match self {
            Self::Ssh => "other",
            Self::Ordinary => "web",
            Self::Both => "[wo][et][bh]*",
        }
    }

    /// The keyword arguments that select them. Ssh targets alone are the default.
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Ssh => &[],
            Self::Ordinary => &["regular_minions=True", "ssh_minions=False"],
            Self::Both => &["regular_minions=True"],
        }
    }

    /// The words of a call such as `publish.publish`, with a timeout that a busy machine can meet.
    fn publish(self, function: &str, job: &str) -> String {
        format!(
            "{function} '{}' {job} timeout=30 {}",
            self.glob(),
            self.keywords().join(" ")
        )
    }
}

/// A master, the ssh targets `target` and `other`, the minion `web`, and `asleep`, which never
/// starts.
fn mixed_lab(salt: &Salt, peers: Peers) -> Result<Lab> {
    if !matches!(peers, Peers::Ssh) {
        salt.needs("publishing from salt-ssh to ordinary minions", "3007.0")?;
    }
    let lab = Topology::of([
        Node::named("master")
            .master(MASTER)
            .file("/etc/salt/roster", ROSTER),
        Node::named("web").minion("mine_functions: {test.echo: [mined]}"),
        Node::named("asleep").minion("").manual(Daemon::Minion),
        Node::named("target").ssh_target(),
        Node::named("other")
            .ssh_target()
            .user("deploy", &[])
            .prepare(LET_DEPLOY_IN),
    ])
    .start_shared(salt)?;

    // The first call builds the bundle that salt-ssh copies to its targets, and takes long.
    let ping =
        "salt-ssh -L target,other,deployer test.ping --out=txt | grep -c ': True$' | grep -x 3";
    lab.node("master")?
        .sh(format!(
            "test -e /tmp/pinged || {{ {ping} && touch /tmp/pinged; }}"
        ))
        .timeout(seconds(180))
        .run()?;
    Ok(lab)
}

fn salt_ssh(lab: &Lab, arguments: &str) -> Result<Output> {
    lab.node("master")?
        .sh(format!("salt-ssh {arguments} --out=json"))
        .timeout(seconds(90))
        .output()
}

/// What one target returned. It is given as a glob, since a host name has a scenario of its own.
fn returned(lab: &Lab, target: &str, call: &str) -> Result<Value> {
    let answer = salt_ssh(lab, &format!("'{target}*' {call}"))?.answer();
    Ok(answer.get(target).unwrap_or(&answer).clone())
}
