//! Which nodes get salt-ssh's thin bundle ready made: those on which it would come out just the same.

use std::sync::LazyLock;

use regex::Regex;

use super::Daemon;
use super::plan::Plan;

/// Whether the text names something that changes the bundle, or another account: only its maker can read one.
pub fn bears_on_thin(text: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let bundle = r"\bthin(\b|_)|_thin\b|ssh_ext_alternatives|saltext|python\d_bin";
        let accounts = r#"\buser["']?:|\b(useradd|adduser|runuser|setpriv|su|sudo) "#;
        Regex::new(&format!("(?-u){bundle}|{accounts}")).expect("the pattern is valid")
    });
    WORDS.is_match(text)
}

impl Plan {
    pub(super) fn can_use_ready_thin(&self, index: usize) -> bool {
        let (node, master) = (&self.nodes()[index], (index, Daemon::Master));
        let Some(config) = self.configs.get(&master) else { return false };
        // A roster speaks of the targets.
        let files = node.files.iter().filter(|(path, _)| !path.ends_with("/roster"));
        let files = files.map(|(_, file)| String::from_utf8_lossy(&file.content).into_owned());
        let mut texts = files.chain([config.text()]).chain(node.prepare.iter().cloned());
        self.nodes().iter().any(|node| node.ssh_target)
            && node.accounts.is_empty()
            && self.user(master).is_none()
            && node.upgrades.is_empty()
            && !self.topology.bears_on_thin
            && !texts.any(|text| bears_on_thin(&text))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::topology::{Node, Topology};

    #[rstest]
    #[case::plain(Node::named("master").master("# within nothing"), true)]
    #[case::extra_modules(Node::named("master").master("thin_extra_mods: mako"), false)]
    #[case::drop_in(Node::named("master").master("").file("/etc/salt/master.d/a.conf", "regen_thin: true"), false)]
    #[case::other_user(Node::named("master").master("user: salt"), false)]
    #[case::own_account(Node::named("master").master("").prepare("useradd ann"), false)]
    #[case::no_master(Node::named("web").minion(""), false)]
    fn a_bundle_is_made_ahead_only_where_it_changes_nothing(#[case] node: Node, #[case] ready: bool) {
        let plan = Plan::new(Topology::of([node, Node::named("target").ssh_target()]), false).unwrap();
        assert_eq!(plan.can_use_ready_thin(0), ready);
    }
}
