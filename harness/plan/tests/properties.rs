//! What holds for the plan of any topology.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use super::plan;
use crate::model::{Daemon, Node, Topology};
use crate::plan::{Content, KeyId, LabPlan};
use crate::testing::seeded;
use crate::yaml;

const MASTERS: [&str; 3] = ["one", "two", "three"];

/// Up to three settings of a daemon that move its files or change its account, as YAML.
fn settings() -> impl Strategy<Value = String> {
    let lines = [
        "user: salt\n",
        "root_dir: /opt/site\n",
        "pki_dir: /srv/pki\n",
        "timeout: 9\n",
    ];
    subsequence(lines.to_vec(), 0..=3).prop_map(|lines| lines.concat())
}

prop_compose! {
    fn minion()(
        settings in settings(),
        masters in subsequence(MASTERS.to_vec(), 0..=3),
        is_pending in any::<bool>(),
        is_ssh_target in any::<bool>(),
    ) -> Node {
        let mut config = settings;
        if !masters.is_empty() {
            config += &format!("master: [{}]\n", masters.join(", "));
        }
        let mut node = Node::named("").minion(&config);
        node.ssh_target = is_ssh_target;
        if is_pending { node.key_pending() } else { node }
    }
}

prop_compose! {
    /// Three masters, of which the last may have a syndic, and up to four minions.
    fn topology()(
        master_settings in [settings(), settings(), settings()],
        upper_masters in subsequence(MASTERS[..2].to_vec(), 0..=2),
        minions in prop::collection::vec(minion(), 0..=4),
    ) -> Topology {
        let mut nodes = Vec::new();
        for (name, config) in MASTERS.iter().zip(master_settings) {
            nodes.push(Node::named(name).master(&config));
        }
        nodes[2] = nodes[2].clone().syndic_of(&upper_masters);
        for (number, minion) in minions.into_iter().enumerate() {
            nodes.push(Node { name: format!("web-{number}"), ..minion });
        }
        Topology::of(nodes)
    }
}

fn key_at<'a>(plan: &'a LabPlan, node: usize, path: &str) -> Option<&'a KeyId> {
    plan.nodes[node].lab_files.get(path)?.content.key()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_config_keeps_all_that_the_scenario_set(topology in topology(), stock: bool) {
        let plan = plan(&topology, stock);
        for (node, planned) in topology.nodes.iter().zip(&plan.nodes) {
            for (daemon, written) in &node.configs {
                let given = yaml::parse(written).unwrap().to_json();
                let loaded = yaml::parse(&planned.configs[&daemon.config_file()]).unwrap().to_json();
                for (key, value) in given.as_object().into_iter().flatten() {
                    prop_assert_eq!(&loaded[key], value);
                }
                prop_assert!(!stock || loaded.get("worker_threads").is_none());
            }
        }
    }

    #[test]
    fn a_key_is_accepted_by_just_its_own_masters(topology in topology()) {
        let plan = plan(&topology, false);
        let mut keys_so_far = HashSet::new();
        for (id, client) in plan.clients() {
            let key = key_at(&plan, id.node, &format!("{}/minion.pem", client.pki_dir));
            prop_assert!(key.is_some() && keys_so_far.insert(key));
            for (node, planned) in plan.nodes.iter().enumerate() {
                let Some(master) = planned.master() else { continue };
                let accepted = key_at(&plan, node, &format!("{}/minions/{}", master.pki_dir, client.id));
                let should_have_it = client.masters.contains(&node) && !client.key_is_pending;
                prop_assert_eq!(accepted, key.filter(|_| should_have_it));
            }
        }
    }

    #[test]
    fn all_masters_of_a_minion_have_one_key(topology in topology()) {
        let plan = plan(&topology, false);
        for (_, client) in plan.clients() {
            let mut keys = HashSet::new();
            for &node in &client.masters {
                let pki_dir = &plan.nodes[node].master().unwrap().pki_dir;
                keys.insert(key_at(&plan, node, &format!("{pki_dir}/master.pem")).unwrap());
            }
            prop_assert_eq!(keys.len(), 1);
        }
    }

    #[test]
    fn a_private_key_is_closed_to_other_accounts(topology in topology()) {
        for node in plan(&topology, false).nodes {
            for file in node.lab_files.values() {
                let is_private = matches!(file.content, Content::PrivateKey(_));
                prop_assert_eq!(file.mode & 0o077 == 0, is_private);
            }
        }
    }

    /// Scenarios share a lab by its plan, so nothing that a scenario asks for may be missing there.
    #[test]
    fn plans_are_equal_only_for_equal_labs(topology in topology(), node: Index, change in 0..9) {
        let mut changed = topology.clone();
        let node = node.get_mut(&mut changed.nodes);
        let (old, daemon) = (node.clone(), node.daemons().next().unwrap_or(Daemon::Master));
        *node = match change {
            0 => old.file("/etc/motd", ""),
            1 => old.user("alice", &[]),
            2 => old.prepare("true"),
            3 => old.manual(daemon),
            4 => old.args(daemon, &["-l", "debug"]),
            5 => old.daemon(daemon, "new_setting: 1"),
            6 => old.daemon(Daemon::Proxy, ""),
            7 => old.release("3006.9").unwrap(),
            _ => old.upgradable_to(Some("3007.1")).unwrap(),
        };
        prop_assert_eq!(plan(&topology, false), plan(&topology.clone(), false));
        prop_assert_ne!(plan(&topology, false), plan(&changed, false));
    }
}
