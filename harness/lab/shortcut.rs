//! The one setting that differs from Salt's default to save time: a master with a single worker.
//!
//! One worker is enough while no request makes the master wait for another request. That is known
//! only of a master whose every setting is listed here and whose pillar holds no code. Commands can
//! change either, so the lab watches the files, and a scenario that changes them is run on stock Salt.

use super::config::Config;
use super::{Daemon, Lab, Node};
use crate::error::{Error, Result};
use crate::threads::lock;

/// None of these makes a worker load further config or run the site's code.
const HARMLESS_SETTINGS: &[&str] = &[
    "auto_accept",
    "file_recv",
    "file_roots",
    "gather_job_timeout",
    "id",
    "interface",
    "ipv6",
    "log_file",
    "log_level",
    "log_level_logfile",
    "minimum_auth_version",
    "nodegroups",
    "open_mode",
    "order_masters",
    "publish_port",
    "publisher_acl",
    "publisher_acl_blacklist",
    "ret_port",
    "runner_dirs",
    "syndic_master",
    "syndic_user",
    "syndic_wait",
    "timeout",
    "transport",
    "user",
];
const PILLAR_ROOTS: [&str; 2] = ["/srv/pillar", "/srv/spm/pillar"];
/// What decides a master's settings and its pillar. A Saltfile can give the master another config folder.
/// The folders' own times show a file that a command has made and removed again.
const LIST_INPUTS: &str = r"{
    find -L /etc/salt/master /etc/salt/master.d /srv/pillar /srv/spm /Saltfile /root/.salt/Saltfile -printf '%p %i %C@\n'
    find -L /srv -maxdepth 0 -printf '%C@\n'
} 2>/dev/null | sort | cksum";

/// Whether this master is known to need just one worker, for as long as its files stay as they are.
pub fn one_worker_is_enough(node: &Node, config: &Config) -> bool {
    let is_pillar = |path: &str| {
        PILLAR_ROOTS
            .iter()
            .any(|root| std::path::Path::new(path).starts_with(root))
    };
    let mut pillar = node.files.iter().filter(|(path, _)| is_pillar(path));
    !node.args.contains_key(&Daemon::Master)
        && !node.files.keys().any(|path| path.ends_with("/Saltfile"))
        && config
            .keys()
            .is_some_and(|mut keys| keys.all(|key| HARMLESS_SETTINGS.contains(&key)))
        && pillar.all(|(_, file)| is_plain_data(&file.content))
}

/// With no choice of renderer and no Jinja, an SLS file is only YAML, and calls nothing.
fn is_plain_data(sls: &[u8]) -> bool {
    !sls.windows(2)
        .any(|pair| [b"#!", b"{{", b"{%"].iter().any(|mark| pair == *mark))
}

impl Lab {
    /// Notes how a master's files are before any command of the scenario has run.
    pub(super) fn watch_shortcut(&self, node: usize) -> Result<()> {
        if self.0.plan.has_one_worker.contains(&node) {
            let inputs = self.0.machines[node].ask("list the master's files", LIST_INPUTS)?;
            lock(&self.0.shortcut_inputs).insert(node, inputs);
        }
        Ok(())
    }

    /// Whether a master was given one worker, and its files have changed since.
    pub(super) fn has_outgrown_shortcut(&self) -> Result<bool> {
        let watched = lock(&self.0.shortcut_inputs).clone();
        for (node, inputs) in watched {
            if self.0.machines[node].ask("list the master's files", LIST_INPUTS)? != inputs {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Ends a scenario whose result would not count, since it is going to be run on stock Salt.
    pub(crate) fn check_shortcut(&self) -> Result<()> {
        if self.has_outgrown_shortcut()? {
            return Err(Error::machine(
                "the master's config or pillar has changed; run this with --stock",
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::lab::plan::Plan;
    use crate::model::Topology;

    fn master(config: &str) -> Node {
        Node::named("master").master(config)
    }

    #[rstest]
    #[case::plain(master("transport: tcp  # no peer_run, no saltutil."), true)]
    #[case::plain_pillar(master("").file("/srv/pillar/a.sls", "a: {b: saltutil.runner}"), true)]
    #[case::template_that_minions_render(master("").file("/srv/salt/a.sls", "{{ salt.saltutil.x() }}"), true)]
    #[case::file_that_salt_does_not_load(master("").file("/etc/salt/master.d/old/a.conf", "peer: {}"), true)]
    #[case::peer(master("peer_run: {}"), false)]
    #[case::drop_in(master("").file("/etc/salt/master.d/a.conf", "ext_pillar: []"), false)]
    #[case::include(master("include: site/*.conf"), false)]
    #[case::unknown_setting(master("new_in_3009: true"), false)]
    #[case::config_that_only_salt_reads(master("peer: !!omap []"), false)]
    #[case::other_config_folder(master("").args(Daemon::Master, &["-c", "/srv/etc"]), false)]
    #[case::other_pillar_root(master("pillar_roots: {base: [/data]}"), false)]
    #[case::pillar_template(master("").file("/srv/pillar/a", "{{ salt['salt' ~ 'util.runner']('x') }}"), false)]
    #[case::pillar_in_python(master("").file("/srv/pillar/a.sls", "#!py"), false)]
    fn a_master_gets_one_worker_only_where_that_is_known_to_do(
        #[case] node: Node,
        #[case] one_worker: bool,
    ) {
        let plan = Plan::new(Topology::of([node]), false).unwrap();
        assert_eq!(
            plan.configs[&(0, Daemon::Master)]
                .get("worker_threads")
                .is_some(),
            one_worker
        );
    }
}
