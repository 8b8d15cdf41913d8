//! Tests of planning, which need no engine.

mod properties;
mod readiness;
mod render;
mod snapshots;

use rstest::rstest;

use super::{LabPlan, NodeReleases, check};
use crate::engine::Mount;
use crate::model::{Daemon, Node, Topology};
use crate::release::{Release, Spec};

fn release(name: &str) -> Release {
    Release {
        name: name.to_owned(),
        version: name.parse().unwrap(),
        published: true,
        code: String::new(),
        python: "3.10".to_owned(),
        relaxed_pins: Vec::new(),
        configs: Default::default(),
        image: "node-image".to_owned(),
        prefix: Some(format!("/opt/salt-{name}")),
        mounts: vec![Mount {
            volume: format!("salt-{name}"),
            at: format!("/opt/salt-{name}"),
            writable: false,
        }],
    }
}

/// Plans a topology with 3008.6 under test.
pub(super) fn plan(topology: &Topology, stock: bool) -> LabPlan {
    check(topology).unwrap();
    let get = |spec: &Option<Spec>| match spec {
        Some(spec) => Ok(release(&spec.to_string())),
        None => Ok(release("3008.6")),
    };
    let releases = topology
        .nodes
        .iter()
        .map(|node| NodeReleases::of(node, get).unwrap());
    LabPlan::new(topology, releases.collect(), "plain-image", stock)
}

fn master(name: &str) -> Node {
    Node::named(name).master("")
}

#[rstest]
#[case::with_no_upper_master("", &[], false)]
#[case::with_a_config_of_its_own("syndic_wait: 1", &["top"], false)]
#[case::with_nothing_to_lose("", &["top"], true)]
fn a_syndic_from_daemon_is_never_ignored(
    #[case] config: &str,
    #[case] above: &[&str],
    #[case] is_accepted: bool,
) {
    let mid = master("mid")
        .daemon(Daemon::Syndic, config)
        .syndic_of(above);
    let refusal = check(&Topology::of([master("top"), mid])).err();
    assert_eq!(
        refusal.map(|error| error.to_string().contains("use `syndic_of`")),
        (!is_accepted).then_some(true)
    );
}

#[rstest]
#[case::no_nodes(vec![], "from 1 to 64 nodes")]
#[case::too_many_nodes(Node::named("web").copies(65), "from 1 to 64 nodes")]
#[case::bad_name(vec![Node::named("a_b")], "not a host name")]
#[case::same_name(vec![Node::named("web"), Node::named("WEB")], "two nodes are named")]
#[case::bad_account(vec![Node::named("a").user("a b", &[])], "cannot name an account")]
#[case::file_below_a_file(vec![Node::named("a").file("/x", "").file("/x/y", "")], "is a file")]
#[case::huge_mode(vec![Node::named("a").file_with("/x", "", 6444, None)], "in octal")]
#[case::salt_ssh_and_master(vec![master("a").salt_ssh("")], "can already run salt-ssh")]
#[case::lone_syndic(vec![master("top"), Node::named("a").syndic_of(&["top"])], "needs a master")]
#[case::lone_api(vec![Node::named("a").api()], "needs a master")]
#[case::option_as_package(vec![Node::named("a").packages(&["-y"])], "not the name of a Debian")]
#[case::url_for_pip(vec![Node::named("a").pip(&["https://a.test/a"])], "not a Python package")]
#[case::pip_with_no_salt(vec![Node::named("a").ssh_target().pip(&["six"])], "no Salt to add")]
#[case::service_named_minion(vec![Node::named("a").service("minion", "x", None, None)], "Salt's")]
#[case::relative_shared_folder(vec![Node::named("a").shared("srv")], "absolute path")]
#[case::unknown_upper(vec![master("top"), master("a").syndic_of(&["tpo"])], "no node `tpo`")]
fn a_topology_that_cannot_work_is_refused(#[case] nodes: Vec<Node>, #[case] message: &str) {
    let refusal = check(&Topology::of(nodes)).unwrap_err().to_string();
    assert!(refusal.contains(message), "{refusal}");
}

#[test]
fn only_a_minion_that_the_scenario_did_not_pin_counts_as_newer_than_its_master() {
    let minion = |name| Node::named(name).minion("");
    let pinned = minion("pinned").release("3008.6").unwrap();
    let mut plan = plan(
        &Topology::of([master("master"), minion("web"), pinned]),
        false,
    );
    assert!(plan.newer_clients().is_empty() && !plan.mixes_releases());

    plan.nodes[0].releases.at_start = Some(release("3006.9"));
    let newer = plan.newer_clients();
    assert_eq!(
        Vec::from_iter(newer.iter().map(|(id, _)| plan.describe(*id))),
        ["salt-minion on web"]
    );
    assert!(plan.mixes_releases());
}
