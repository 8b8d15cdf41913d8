//! What a lab waits for, with all of its daemons starting together unless a test says otherwise.

use super::{master, plan};
use crate::model::{Daemon, Node, Topology};
use crate::plan::{KeyState, Sign, Situation};

/// Each proof of a daemon on the last node, as the masters that it comes through and its sign.
fn proofs(
    nodes: Vec<Node>,
    daemon: Daemon,
    change: impl FnOnce(&mut Situation),
) -> Vec<(Vec<usize>, Sign)> {
    let plan = plan(&Topology::of(nodes), false);
    let id = plan.find(plan.nodes.len() - 1, daemon).unwrap();
    let mut situation = Situation {
        up: plan.services().map(|(id, _)| id).collect(),
        keys: plan
            .clients()
            .map(|(id, _)| (id, KeyState::Accepted))
            .collect(),
    };
    change(&mut situation);
    let proofs = situation.proofs(&plan, id).into_iter();
    proofs.map(|proof| (proof.through, proof.sign)).collect()
}

fn two_masters_and_web(config: &str) -> Vec<Node> {
    vec![
        master("one"),
        master("two"),
        Node::named("web").minion(config),
    ]
}

fn web_returns() -> Sign {
    Sign::Return("web".into())
}

fn set_keys(situation: &mut Situation, state: KeyState) {
    situation.keys.values_mut().for_each(|key| *key = state);
}

#[test]
fn a_minion_answers_through_each_of_its_masters() {
    let found = proofs(
        two_masters_and_web("master: [one, two]"),
        Daemon::Minion,
        |_| (),
    );
    assert_eq!(found, [(vec![0], web_returns()), (vec![1], web_returns())]);
}

#[test]
fn a_minion_that_fails_over_answers_through_any_one() {
    let nodes = two_masters_and_web("{master: [one, two], master_type: failover}");
    assert_eq!(
        proofs(nodes, Daemon::Minion, |_| ()),
        [(vec![0, 1], web_returns())]
    );
}

#[test]
fn a_minion_that_is_not_accepted_hands_in_its_key() {
    let found = proofs(two_masters_and_web(""), Daemon::Minion, |it| {
        set_keys(it, KeyState::Unknown)
    });
    assert_eq!(found, [(vec![0], Sign::PendingKey("web".into()))]);
}

#[test]
fn a_minion_that_no_master_can_tell_about_opens_its_bus() {
    let changes: [fn(&mut Situation); 2] =
        [|it| it.up.clear(), |it| set_keys(it, KeyState::Waiting)];
    for change in changes {
        let found = proofs(two_masters_and_web(""), Daemon::Minion, change);
        assert!(matches!(found[..], [(_, Sign::Listens(_))]), "{found:?}");
    }
}

#[test]
fn a_proxy_is_not_taken_for_the_minion_beside_it() {
    let both = Node::named("box").minion("").daemon(Daemon::Proxy, "");
    let found = proofs(vec![both], Daemon::Minion, |_| ());
    let [(_, Sign::Listens(sockets))] = &found[..] else {
        panic!("{found:?}")
    };
    assert!(sockets.are_in("u_str LISTEN /var/run/salt/minion/minion_event_0a_pub.ipc"));
    assert!(!sockets.are_in("u_str LISTEN /var/run/salt/proxy/minion_event_0a_pub.ipc"));
}

#[test]
fn a_syndic_relays_the_return_of_a_minion_that_has_no_other_way_up() {
    let started = || (vec![0], Sign::Event("salt/syndic/mid/start".into()));
    let with_minion = |config| {
        let nodes = vec![
            master("top"),
            Node::named("web").minion(config),
            master("mid").syndic_of(&["top"]),
        ];
        proofs(nodes, Daemon::Syndic, |_| ())
    };
    assert_eq!(
        with_minion("master: mid"),
        [(vec![0], web_returns()), started()]
    );
    assert_eq!(with_minion("master: [mid, top]"), [started()]);
}
