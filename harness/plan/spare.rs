//! Decides whether a lab that was started ahead of need is as good as one that is started now.
//!
//! It is if time does nothing to it, which is known only of daemons whose every setting is listed
//! here. Its SLS files may have been edited meanwhile, since no daemon reads those by itself.

use std::sync::Arc;

use super::lab_plan::LabPlan;
use super::node_plan::NodePlan;
use crate::model::address::PLACEHOLDER;
use crate::model::{Daemon, File};
use crate::yaml;

/// None of these makes a daemon do something by itself, or at a time.
const TIMELESS_SETTINGS: &[&str] = &[
    "auto_accept",
    "file_client",
    "file_recv",
    "file_roots",
    "grains",
    "id",
    "log_level",
    "log_level_logfile",
    "master",
    "nodegroups",
    "publisher_acl",
    "transport",
    "user",
    "worker_threads",
];
/// A minion also takes these from its pillar.
const TIMED_PILLAR: [&str; 4] = ["beacons", "engines", "mine_", "schedule"];
const STATES: &str = "/srv/salt/";

impl LabPlan {
    pub fn can_wait(&self) -> bool {
        self.nodes.iter().all(can_wait)
            && self
                .clients()
                .all(|(_, it)| !it.key_is_pending && !it.masters.is_empty())
    }

    /// Whether the two labs begin with the same containers, before anything is done in them.
    pub fn has_containers_of(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&NodePlan, &NodePlan)| {
            one.name == other.name
                && one.image == other.image
                && one.mounts == other.mounts
                && one.shared_folders == other.shared_folders
                && one.boots_systemd == other.boots_systemd
        };
        self.nodes.len() == other.nodes.len() && self.nodes.iter().zip(&other.nodes).all(is_same)
    }

    /// The files to write, each after its node's place, to turn a lab of this plan into one of
    /// `wanted`. This is `None` if that takes anything more.
    pub fn edits_for<'a>(&self, wanted: &'a Self) -> Option<Vec<(usize, &'a str, &'a File)>> {
        let (mut edited, mut edits) = (self.clone(), Vec::new());
        for (at, (node, wanted)) in edited.nodes.iter_mut().zip(&wanted.nodes).enumerate() {
            for (path, file) in wanted.own_files.iter() {
                let is_edited = node
                    .own_files
                    .get(path)
                    .is_some_and(|it| it.content != file.content);
                // A folder such as `_grains` has code that a daemon may have loaded.
                let is_only_served = path
                    .strip_prefix(STATES)
                    .is_some_and(|it| !it.split('/').any(|part| part.starts_with('_')));
                if is_edited && is_only_served && !PLACEHOLDER.is_match(&file.content) {
                    Arc::make_mut(&mut node.own_files)
                        .get_mut(path)?
                        .content
                        .clone_from(&file.content);
                    edits.push((at, path.as_str(), file));
                }
            }
        }
        (edited == *wanted).then_some(edits)
    }
}

fn can_wait(node: &NodePlan) -> bool {
    let is_timeless = |config: &String| {
        let settings = yaml::parse(config)
            .map(|it| it.to_json())
            .unwrap_or_default();
        settings.as_object().is_some_and(|it| {
            it.keys()
                .all(|key| TIMELESS_SETTINGS.contains(&key.as_str()))
        })
    };
    let is_inert = |(path, file): (&String, &File)| {
        let text = String::from_utf8_lossy(&file.content);
        let is_plain_pillar =
            path.starts_with("/srv/pillar/") && !TIMED_PILLAR.iter().any(|it| text.contains(it));
        path.starts_with(STATES) || is_plain_pillar
    };
    // Only a master that has got one worker is known to have no code in its pillar.
    let is_plain = node.services.iter().all(|service| match service.daemon {
        Some(Daemon::Master) => node.has_one_worker,
        daemon => daemon == Some(Daemon::Minion) && service.command.len() == 1,
    });
    is_plain
        && !node.boots_systemd
        && node.prepare.is_empty()
        && node
            .releases
            .all()
            .all(|release| release.prefix().is_some())
        && node.configs.values().all(is_timeless)
        && node.own_files.iter().all(is_inert)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use crate::model::{Node, Topology};
    use crate::plan::tests::plan;

    fn site(master: fn(Node) -> Node, minion: &str) -> Topology {
        let serving = Node::named("master")
            .master("")
            .file("/srv/salt/a.sls", "a")
            .file("/srv/salt/_grains/a.py", "a");
        Topology::of([
            master(serving.file("/srv/pillar/a.sls", "a: b")),
            Node::named("web").minion(minion),
        ])
    }

    #[rstest]
    #[case::plain(site(|it| it, "grains: {a: b}"), true)]
    #[case::schedule(site(|it| it, "schedule: {}"), false)]
    #[case::schedule_in_pillar(site(|it| it.file("/srv/pillar/b.sls", "schedule: {}"), ""), false)]
    #[case::drop_in(site(|it| it.file("/etc/salt/master.d/a.conf", "user: root"), ""), false)]
    #[case::prepare(site(|it| it.prepare("date >/began"), ""), false)]
    fn only_a_lab_that_time_does_nothing_to_can_wait(
        #[case] topology: Topology,
        #[case] can_wait: bool,
    ) {
        assert_eq!(plan(&topology, false).can_wait(), can_wait);
    }

    #[rstest]
    #[case::same(site(|it| it, ""), Some(0))]
    #[case::state(site(|it| it.file("/srv/salt/a.sls", "b"), ""), Some(1))]
    #[case::new_state(site(|it| it.file("/srv/salt/b.sls", "b"), ""), None)]
    #[case::mode(site(|it| it.file_with("/srv/salt/a.sls", "b", 0o600, None), ""), None)]
    #[case::module(site(|it| it.file("/srv/salt/_grains/a.py", "b"), ""), None)]
    #[case::pillar(site(|it| it.file("/srv/pillar/a.sls", "a: c"), ""), None)]
    #[case::config(site(|it| it, "user: salt"), None)]
    fn only_an_edit_to_a_served_file_is_made_up_for(
        #[case] edited: Topology,
        #[case] count: Option<usize>,
    ) {
        let (spare, wanted) = (plan(&site(|it| it, ""), false), plan(&edited, false));
        assert_eq!(spare.edits_for(&wanted).map(|it| it.len()), count);
    }
}
