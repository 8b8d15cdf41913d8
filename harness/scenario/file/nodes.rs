//! Checks a file's `nodes` and makes a topology of them.

use std::path::Path;
use std::sync::Arc;

use super::folders::Importer;
use super::node_keys;
use crate::model::{
    Account, Daemon, File, Key, MAX_NODES, Node, Topology, check_account_name, check_files,
    check_host_name, check_path,
};
use crate::release::Spec;
use crate::text::suggestion;
use crate::yaml::values::{Entries, Text, TextOr};
use crate::yaml::{Located, Position, Problem};

pub fn topology(
    nodes: Located<Entries<node_keys::Node>>,
    folder: Option<&Path>,
) -> Result<Topology, Problem> {
    let written = nodes.value.0;
    if written.is_empty() {
        return Err(nodes
            .at
            .problem("there are no nodes; add at least one, such as `box: {}`"));
    }
    let masters = written.iter().filter(|(_, node)| node.master.is_some());
    let masters = masters
        .map(|(name, node)| copies(name, node.count.as_ref()))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    let (mut topology, mut importer) = (Topology::default(), Importer::new(folder));
    for (name, written) in written {
        let names = copies(&name, written.count.as_ref())?;
        let mut node = Node::named(&name);
        add_daemons(&mut node, &written, &masters)?;
        add_contents(&mut node, written, &mut importer)?;
        check_files(&node).map_err(|why| name.at.problem(why))?;
        for own_name in names {
            check_name(&own_name, &topology).map_err(|why| name.at.problem(why))?;
            topology.nodes.push(Node {
                name: own_name,
                ..node.clone()
            });
        }
    }
    Ok(topology)
}

fn copies(name: &str, count: Option<&Located<u32>>) -> Result<Vec<String>, Problem> {
    match count {
        None => Ok(vec![name.to_owned()]),
        Some(count) if (1..=MAX_NODES).contains(&(count.value as usize)) => Ok((1..=count.value)
            .map(|number| format!("{name}-{number}"))
            .collect()),
        Some(count) => Err(count
            .at
            .problem(format!("expected a count from 1 to {MAX_NODES}"))),
    }
}

fn check_name(name: &str, so_far: &Topology) -> Result<(), String> {
    if so_far.nodes.len() == MAX_NODES {
        return Err(format!("a file may have at most {MAX_NODES} nodes"));
    }
    if let Some(twin) = so_far
        .nodes
        .iter()
        .find(|node| node.name.eq_ignore_ascii_case(name))
    {
        return Err(format!(
            "this is `{}` again, as host names ignore case; rename one",
            twin.name
        ));
    }
    check_host_name(name)
}

fn add_daemons(
    node: &mut Node,
    written: &node_keys::Node,
    masters: &[String],
) -> Result<(), Problem> {
    for (daemon, config) in [
        (Daemon::Master, &written.master),
        (Daemon::Minion, &written.minion),
        (Daemon::Proxy, &written.proxy),
    ] {
        node.configs.extend(
            config
                .as_ref()
                .map(|config| (daemon, config.0.as_str().into())),
        );
    }
    for upper in &written.syndic.0 {
        if written.master.is_none() {
            return Err(upper
                .at
                .problem("a syndic runs beside a master; add `master: {}` to this node"));
        }
        if upper.0 == node.name || !masters.contains(&upper.0) {
            let others = masters
                .iter()
                .map(String::as_str)
                .filter(|&master| master != node.name);
            return Err(upper.at.problem(format!(
                "`{}` is not another node with a master; {}",
                upper.0,
                suggestion(&upper.0, others)
            )));
        }
        node.upper_masters.push(upper.0.clone());
    }
    if let Some(config) = written
        .salt_ssh
        .as_ref()
        .filter(|_| written.master.is_some())
    {
        return Err(config.at.problem(
            "a node with a master can already run salt-ssh; put these settings in `master`",
        ));
    }
    node.ssh_client = written
        .salt_ssh
        .as_ref()
        .map(|config| config.0.as_str().into());
    node.ssh_target = written.ssh;
    for daemon in &written.manual.0 {
        node.manual
            .insert(daemon_of(node, &daemon.to_string(), daemon.at)?);
    }
    for (daemon, args) in &written.args.0 {
        node.args
            .insert(daemon_of(node, daemon, daemon.at)?, args.texts().into());
    }
    node.release = written.salt.as_ref().map(pinned_release).transpose()?;
    node.key = written
        .key
        .as_ref()
        .map(key)
        .transpose()?
        .unwrap_or_default();
    Ok(())
}

fn add_contents(
    node: &mut Node,
    written: node_keys::Node,
    importer: &mut Importer,
) -> Result<(), Problem> {
    for user in written.users.0 {
        let account = match user.value {
            TextOr::Text(name) => Account {
                name,
                groups: Vec::new(),
            },
            TextOr::Full(user) => Account {
                name: user.name.0,
                groups: user.groups.texts(),
            },
        };
        account
            .groups
            .iter()
            .chain([&account.name])
            .try_for_each(|name| check_account_name(name))
            .map_err(|why| user.at.problem(why))?;
        Arc::make_mut(&mut node.accounts).push(account);
    }
    for (target, source) in &written.folders.0 {
        let target_path = target.trim_end_matches('/');
        check_path(target_path).map_err(|why| target.at.problem(why))?;
        importer
            .import(&source.0, target_path, node)
            .map_err(|why| source.at.problem(why))?;
    }
    for (path, file) in written.files.0 {
        check_path(&path).map_err(|why| path.at.problem(why))?;
        let file = match file {
            TextOr::Text(content) => File::of(content),
            TextOr::Full(node_keys::File {
                content,
                mode,
                owner,
            }) => {
                let mode = mode.as_ref().map_or(Ok(0o644), octal)?;
                File {
                    mode,
                    owner: owner.map(|owner| owner.0),
                    ..File::of(content.0)
                }
            }
        };
        node.add_file(&path, file);
    }
    node.prepare = written.prepare.texts().into();
    Ok(())
}

pub fn daemon_of(node: &Node, name: &str, at: Position) -> Result<Daemon, Problem> {
    node.daemons()
        .find(|daemon| daemon.to_string() == name)
        .ok_or_else(|| {
            let names: Vec<_> = node.daemons().map(|daemon| daemon.to_string()).collect();
            let hint = suggestion(name, names.iter().map(String::as_str));
            at.problem(format!(
                "the node `{}` has no daemon `{name}`; {hint}",
                node.name
            ))
        })
}

/// Only published releases: a path or a URL would let a pasted file reach outside its folder.
pub fn pinned_release(text: &Located<Text>) -> Result<Spec, Problem> {
    let only_published = || {
        text.at.problem(
            "a node can be pinned to one published release, such as 3006.10, 3006.x or latest",
        )
    };
    if text.0 != "latest"
        && (!text.0.starts_with(|c: char| c.is_ascii_digit()) || text.0.contains('/'))
    {
        return Err(only_published());
    }
    match text.0.parse().map_err(|error| text.at.problem(error))? {
        spec if Spec::is_range(&spec) => Err(only_published()),
        spec => Ok(spec),
    }
}

fn key(text: &Located<Text>) -> Result<Key, Problem> {
    match text.0.as_str() {
        "accepted" => Ok(Key::Accepted),
        "pending" => Ok(Key::Pending),
        pem if pem.contains("PRIVATE KEY-----") => Ok(Key::Supplied(pem.into())),
        _ => Err(text
            .at
            .problem("expected `accepted`, `pending`, or a private key in PEM form")),
    }
}

fn octal(text: &Located<Text>) -> Result<u32, Problem> {
    let mode = u32::from_str_radix(text.0.trim_start_matches("0o"), 8)
        .ok()
        .filter(|&mode| mode <= 0o7777);
    mode.ok_or_else(|| text.at.problem("expected a mode in octal, such as 0640"))
}
