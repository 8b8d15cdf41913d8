//! The one setting that differs from Salt's default to save time: a master with a single worker.
//!
//! One worker is enough while no request makes the master wait for another request. That is known
//! only of a master whose every setting is listed here and whose pillar holds no code. A scenario's
//! commands can change either, which `lab/shortcut.rs` watches for.

use std::path::Path;

use crate::model::{Daemon, Node};
use crate::services::{Config, Configs, Site};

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

/// Gives the node's master one worker if that is known to be enough, and says whether it did.
pub fn take_shortcut(site: Site, configs: &mut Configs) -> bool {
    if !site.node.has(Daemon::Master) {
        return false;
    }
    let config = configs.open(site, Daemon::Master);
    let is_enough = one_worker_is_enough(site.node, config);
    if is_enough {
        config.default_to("worker_threads", 1);
    }
    is_enough
}

fn one_worker_is_enough(node: &Node, config: &Config) -> bool {
    // An argument or a Saltfile can make the master load a config that is not seen here.
    if node.args.contains_key(&Daemon::Master)
        || node.files.keys().any(|path| path.ends_with("/Saltfile"))
    {
        return false;
    }
    // Another node can change the pillar in a shared folder before the lab has first looked at it.
    if !node.shared_folders.is_empty() {
        return false;
    }
    let Some(mut settings) = config.keys() else {
        return false;
    };
    let is_pillar = |path: &str| {
        PILLAR_ROOTS
            .iter()
            .any(|root| Path::new(path).starts_with(root))
    };
    let mut pillar = node.files.iter().filter(|(path, _)| is_pillar(path));
    settings.all(|key| HARMLESS_SETTINGS.contains(&key))
        && pillar.all(|(_, file)| is_plain_data(&file.content))
}

/// With no choice of renderer and no Jinja, an SLS file is only YAML, and calls nothing.
fn is_plain_data(sls: &[u8]) -> bool {
    !sls.windows(2)
        .any(|pair| matches!(pair, b"#!" | b"{{" | b"{%"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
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
        let topology = Topology::of([node]);
        let mut configs = Configs::new(vec![Default::default()]);
        let site = Site::all(&topology).next().unwrap();
        assert_eq!(take_shortcut(site, &mut configs), one_worker);
        let workers = configs.get(site, Daemon::Master).get("worker_threads");
        assert_eq!(workers.is_some(), one_worker);
    }
}
