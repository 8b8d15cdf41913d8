//! Every config, file and command of a lab, for each kind of node. `cargo insta review` shows what
//! a change does to them.

use insta::assert_snapshot;

use super::render::render;
use super::{master, plan};
use crate::model::{Daemon, Node, Topology};

fn planned(nodes: impl IntoIterator<Item = Node>) -> String {
    render(&plan(&Topology::of(nodes), false))
}

fn minion(name: &str, config: &str) -> Node {
    Node::named(name).minion(config)
}

#[test]
fn master_and_minion() {
    assert_snapshot!(planned([master("master"), minion("web", "")]));
}

#[test]
fn minion_and_proxy_with_no_master() {
    let proxy = "{id: switch, ipc_mode: tcp, tcp_pub_port: 5510}";
    assert_snapshot!(planned([minion("box", "")
        .daemon(Daemon::Proxy, proxy)
        .watch_bus()]));
}

#[test]
fn proxy_whose_type_is_in_pillar() {
    let master = master("master").file("/srv/pillar/p.sls", "proxy: {proxytype: rest_sample}");
    assert_snapshot!(planned([
        master,
        Node::named("switch").daemon(Daemon::Proxy, "")
    ]));
}

#[test]
fn syndics_with_and_without_a_minion() {
    let mid = master("mid").minion("").syndic_of(&["top"]);
    let low = Node::named("low")
        .master("{syndic_user: relay, syndic_log_file: /tmp/relay.log}")
        .syndic_of(&["mid"]);
    assert_snapshot!(planned([master("top"), mid, low]));
}

#[test]
fn two_masters() {
    let both = minion("both", "master: [one, 'two:4506']");
    let either = minion("either", "{master: [one, two], master_type: failover}").key_pending();
    assert_snapshot!(planned([
        master("one"),
        master("two"),
        master("apart"),
        both,
        either
    ]));
}

#[test]
fn salt_ssh_and_its_target() {
    let client = Node::named("admin").salt_ssh("ssh_wipe: true");
    assert_snapshot!(planned([client, Node::named("no").ssh_target()]));
}

#[test]
fn daemons_as_other_accounts_in_other_folders() {
    let master = Node::named("master")
        .master("user: salt\nroot_dir: /opt/site\nlog_level: quiet\n")
        .user("salt", &["adm"]);
    let web = minion("web", "log_rotate_backup_count: 3")
        .args(
            Daemon::Minion,
            &["-d", "--user=app", "--log-file", "/tmp/my log"],
        )
        .manual(Daemon::Minion)
        .prepare("useradd app");
    assert_snapshot!(planned([master, web]));
}

#[test]
fn configs_given_as_files() {
    let web = minion("web", "{}")
        .file_with(
            "/etc/salt//minion",
            "# mine\nlog_file: /tmp/log\n",
            0o600,
            Some("salt"),
        )
        .file("/etc/salt/minion.d/keys.conf", "pki_dir: /srv/pki")
        .file("/etc/salt/minion_id", "from-file\n")
        .key("a private key");
    assert_snapshot!(planned([master("master"), web]));
}

#[test]
fn pinned_node_that_is_upgraded() {
    let old = minion("old", "").release("3006.9").unwrap();
    assert_snapshot!(planned([old.upgradable_to(None).unwrap()]));
}
