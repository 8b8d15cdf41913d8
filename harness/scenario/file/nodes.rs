//! Checks a file's `nodes`, and builds a topology of them as a Rust scenario would.
//!
//! The checks that `plan/check.rs` makes of any topology are made here too, since only here can a
//! mistake be shown at its place in the file.

use serde_json::Value as Json;

use super::folders::Importer;
use super::node_keys::{self, OtherKeys};
use super::software::{with_services, with_software};
use crate::model::address::PLACEHOLDER;
use crate::model::{
    Daemon, MAX_NODES, Node, Topology, check_account_name, check_files, check_host_name, check_path,
};
use crate::scenario::steps::common::lookup::{daemon_of, pinned_release};
use crate::text::{likely_meant, suggestion};
use crate::yaml::values::{Entries, Text, TextOr};
use crate::yaml::{self, Located, Position, Problem};

/// `path` names the file, and `importer` brings in its `folders`.
pub fn topology(
    nodes: &Located<Entries<node_keys::Node>>,
    path: &str,
    importer: &mut Importer,
) -> Result<Topology, Problem> {
    let written_nodes = &nodes.value.0;
    if written_nodes.is_empty() {
        let message = "there are no nodes; add at least one, such as `box: {}`";
        return Err(nodes.at.problem(message));
    }
    // A syndic may name a master that comes later in the file.
    let mut masters = Vec::new();
    for (name, written) in written_nodes {
        if written.has_master() {
            let copies = copies(Node::named(name), count(&written.other)?);
            masters.extend(copies.into_iter().map(|node| node.name));
        }
    }

    let mut topology = Topology::default();
    for (name, written) in written_nodes {
        let count = count(&written.other)?;
        let node = with_daemons(Node::named(name), written, &masters)?;
        let node = with_services(node, &written.other)?;
        let node = with_options(node, &written.other)?;
        let node = with_software(node, &written.other, importer)?;
        let mut node = with_contents(node, &written.other, importer)?;
        for command in &written.other.prepare.0 {
            node = node.prepare_from(Some(format!("{path}:{}", command.at.line)), &command.0);
        }
        check_files(&node).map_err(|why| name.at.problem(why))?;
        for copy in copies(node, count) {
            check_name(&copy.name, &topology).map_err(|why| name.at.problem(why))?;
            topology = topology.with(copy);
        }
    }
    Ok(topology)
}

/// Refuses a `${{ address.NODE }}` that names no node, which would reach Salt as text.
pub fn check_addresses(source: &str, topology: &Topology) -> Result<(), Problem> {
    let names = || topology.nodes.iter().map(|node| node.name.as_str());
    for found in PLACEHOLDER.captures_iter(source.as_bytes()) {
        let (name, before) = (
            String::from_utf8_lossy(&found[1]),
            &source[..found.get_match().start()],
        );
        let line = before.rsplit('\n').next().unwrap_or_default();
        if !names().any(|known| known == name) && !line.trim_start().starts_with('#') {
            let hint = suggestion(&name, names());
            let message = format!("there is no node `{name}`; {hint}");
            return Err(Position::end_of(before).problem(message));
        }
    }
    Ok(())
}

/// Warns of a config whose `master` is nearly the name of a node with a master. It is no error,
/// since a scenario may be about a name that does not resolve.
pub fn mistyped_masters(nodes: &Entries<node_keys::Node>) -> Vec<Problem> {
    // The copies of a node have names that are all much alike, so those are left out.
    let masters = nodes.0.iter().filter(|(_, node)| node.has_master());
    let (counted, masters): (Vec<_>, Vec<_>) =
        masters.partition(|(_, node)| node.other.count.is_some());
    let masters: Vec<_> = masters.iter().map(|(name, _)| name.as_str()).collect();
    let is_a_node = |host: &str| {
        nodes
            .0
            .iter()
            .any(|(name, _)| name.eq_ignore_ascii_case(host))
            || counted
                .iter()
                .any(|(name, _)| host.starts_with(name.as_str()))
    };

    let mut warnings = Vec::new();
    for (name, node) in &nodes.0 {
        for host in node
            .configs
            .iter()
            .flat_map(|(_, config)| hosts_of_masters(&config.0))
        {
            if !is_a_node(&host)
                && let Some(meant) = likely_meant(&host, &masters)
            {
                let message =
                    format!("this node's master `{host}` is no node; did you mean `{meant}`?");
                warnings.push(name.at.problem(message));
            }
        }
    }
    warnings
}

fn hosts_of_masters(config: &str) -> Vec<String> {
    let settings = yaml::parse(config)
        .map(|tree| tree.to_json())
        .unwrap_or_default();
    let addresses = match &settings["master"] {
        Json::Array(several) => several.as_slice(),
        one => std::slice::from_ref(one),
    };
    let addresses = addresses.iter().filter_map(Json::as_str);
    addresses
        .filter_map(|address| address.split(':').next())
        .map(str::to_owned)
        .collect()
}

fn count(written: &OtherKeys) -> Result<Option<usize>, Problem> {
    let Some(count) = &written.count else {
        return Ok(None);
    };
    match count.value as usize {
        number @ 1..=MAX_NODES => Ok(Some(number)),
        _ => Err(count
            .at
            .problem(format!("expected a count from 1 to {MAX_NODES}"))),
    }
}

/// A node with no `count` keeps its name. With any count, even 1, the names are numbered.
fn copies(node: Node, count: Option<usize>) -> Vec<Node> {
    match count {
        Some(count) => node.copies(count),
        None => vec![node],
    }
}

fn check_name(name: &str, so_far: &Topology) -> Result<(), String> {
    if so_far.nodes.len() == MAX_NODES {
        return Err(format!("a file may have at most {MAX_NODES} nodes"));
    }
    for earlier in &so_far.nodes {
        if earlier.name.eq_ignore_ascii_case(name) {
            let earlier = &earlier.name;
            return Err(format!(
                "this is `{earlier}` again, as host names ignore case; rename one"
            ));
        }
    }
    check_host_name(name)
}

/// `masters` has the name of every node in the file that runs a master.
fn with_daemons(
    mut node: Node,
    written: &node_keys::Node,
    masters: &[String],
) -> Result<Node, Problem> {
    for (daemon, config) in &written.configs {
        node = node.daemon(*daemon, &config.0);
    }

    let mut other_masters: Vec<_> = masters.iter().map(String::as_str).collect();
    other_masters.retain(|&master| master != node.name);
    let mut upper_masters = Vec::new();
    for upper in &written.other.syndic.0 {
        if !written.has_master() {
            let message = "a syndic runs beside a master; add `master: {}` to this node";
            return Err(upper.at.problem(message));
        }
        let name = upper.0.as_str();
        if !other_masters.contains(&name) {
            let hint = suggestion(name, other_masters);
            let message = format!("`{name}` is not another node with a master; {hint}");
            return Err(upper.at.problem(message));
        }
        upper_masters.push(name);
    }
    node = node.syndic_of(&upper_masters);

    if let Some(api) = written.other.api.as_ref().filter(|api| api.value) {
        if !written.has_master() {
            let message = "salt-api runs beside a master; add `master: {}` to this node";
            return Err(api.at.problem(message));
        }
        node = node.api();
    }
    if let Some(config) = &written.other.salt_ssh {
        if written.has_master() {
            let message =
                "a node with a master can already run salt-ssh; put these settings in `master`";
            return Err(config.at.problem(message));
        }
        node = node.salt_ssh(&config.0);
    }
    if written.other.ssh {
        node = node.ssh_target();
    }
    Ok(node)
}

/// Says how the node's daemons are run, and with which release and key.
fn with_options(mut node: Node, written: &OtherKeys) -> Result<Node, Problem> {
    for manual in &written.manual.0 {
        let daemon = daemon_of(&node, &manual.0, manual.at)?;
        node = node.manual(daemon);
    }
    for (name, args) in &written.args.0 {
        daemon_of(&node, name, name.at)?;
        let Some(daemon) = Daemon::named(name) else {
            return Err(name.at.problem("a service has its arguments in its `run`"));
        };
        node = node.args(daemon, &words(&args.0));
    }
    node.release = written.salt.as_ref().map(pinned_release).transpose()?;
    let Some(key) = &written.key else {
        return Ok(node);
    };
    match key.0.as_str() {
        "accepted" => Ok(node),
        "pending" => Ok(node.key_pending()),
        pem if pem.contains("PRIVATE KEY-----") => Ok(node.key(pem)),
        _ => {
            let message = "expected `accepted`, `pending`, or a private key in PEM form";
            Err(key.at.problem(message))
        }
    }
}

fn with_contents(
    mut node: Node,
    written: &OtherKeys,
    importer: &mut Importer,
) -> Result<Node, Problem> {
    for user in &written.users.0 {
        let (name, groups) = match &user.value {
            TextOr::Text(name) => (name.as_str(), Vec::new()),
            TextOr::Full(user) => (user.name.0.as_str(), words(&user.groups.0)),
        };
        for name in groups.iter().chain([&name]) {
            check_account_name(name).map_err(|why| user.at.problem(why))?;
        }
        node = node.user(name, &groups);
    }
    for folder in &written.shared.0 {
        let path = folder.0.trim_end_matches('/');
        check_path(path).map_err(|why| folder.at.problem(why))?;
        node = node.shared(path);
    }
    // `files` comes after `folders`, so that it can replace one file of a folder.
    for (target, source) in &written.folders.0 {
        let path = target.trim_end_matches('/');
        check_path(path).map_err(|why| target.at.problem(why))?;
        let imported = importer.import(&source.0, path, &mut node);
        imported.map_err(|why| source.at.problem(why))?;
    }
    for (path, file) in &written.files.0 {
        check_path(path).map_err(|why| path.at.problem(why))?;
        node = match file {
            TextOr::Text(content) => node.file(path, content),
            TextOr::Full(file) => {
                let mode = file.mode.as_ref().map_or(Ok(0o644), octal)?;
                let owner = file.owner.as_ref().map(|owner| owner.0.as_str());
                node.file_with(path, &file.content.0, mode, owner)
            }
        };
    }
    Ok(node)
}

fn words(texts: &[Text]) -> Vec<&str> {
    texts.iter().map(|text| text.0.as_str()).collect()
}

fn octal(text: &Located<Text>) -> Result<u32, Problem> {
    match u32::from_str_radix(text.0.trim_start_matches("0o"), 8) {
        Ok(mode @ ..=0o7777) => Ok(mode),
        _ => Err(text.at.problem("expected a mode in octal, such as 0640")),
    }
}
