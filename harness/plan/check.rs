//! Refuses a topology that no lab can be made of.
//!
//! A scenario file is checked as it is read, where a mistake can be shown at its place. This
//! catches the same mistakes in a topology that was built in Rust.

use crate::error::{Error, Result};
use crate::model::{
    Daemon, MAX_NODES, Topology, check_account_name, check_files, check_host_name,
    check_server_name,
};
use crate::services::{Site, service};

pub fn check(topology: &Topology) -> Result<()> {
    if !(1..=MAX_NODES).contains(&topology.nodes.len()) {
        return Err(Error::caller(format!(
            "a topology has from 1 to {MAX_NODES} nodes"
        )));
    }
    Site::all(topology)
        .try_for_each(check_node)
        .map_err(Error::caller)
}

fn check_node(site: Site) -> Result<(), String> {
    let Site {
        topology,
        index,
        node,
    } = site;
    let name = &node.name;
    check_host_name(name)?;
    check_files(node)?;
    node.software.check()?;
    if node.software.has_pip() && !node.has_salt() {
        return Err(format!(
            "`{name}` has only sshd, so no Salt to add `pip` packages to; give it `packages`"
        ));
    }
    for manual in &node.manual {
        let is_of_salt = Daemon::named(manual).is_some();
        if !is_of_salt && !node.daemon_names().any(|known| known == manual) {
            return Err(format!("`{name}` has no service `{manual}` to make manual"));
        }
    }
    for server in &node.servers {
        check_server_name(&server.name)?;
    }
    for account in node.accounts.iter() {
        check_account_name(&account.name)?;
    }
    if let Some((path, _)) = node.files.iter().find(|(_, file)| file.mode > 0o7777) {
        return Err(format!(
            "the mode of `{path}` is too large; write it in octal, as in 0o640"
        ));
    }
    let mut earlier_nodes = topology.nodes[..index].iter();
    if earlier_nodes.any(|earlier| earlier.name.eq_ignore_ascii_case(name)) {
        return Err(format!("two nodes are named `{name}`; rename one"));
    }
    if node.ssh_client.is_some() && node.has(Daemon::Master) {
        return Err(format!(
            "`{name}` has a master, so it can already run salt-ssh; put the settings in its config"
        ));
    }
    for &daemon in Daemon::ALL {
        if node.has(daemon) || node.configs.contains_key(&daemon) {
            service(daemon).check(site)?;
        }
    }
    Ok(())
}
