//! The files that let salt-ssh log in to every ssh target as root, with no question asked.

use serde_json::json;

use super::files::{Content, KeyId, LabFile, LabFiles, add_key_pair};
use crate::model::Topology;
use crate::services::Config;

pub const ROSTER: &str = "/etc/salt/roster";

pub fn add_target_files(files: &mut LabFiles) {
    let host_key = "/etc/ssh/ssh_host_ed25519_key";
    add_key_pair(files, host_key, &format!("{host_key}.pub"), &KeyId::SshHost);
    let authorized = LabFile::readable(Content::PublicKey(KeyId::SshClient));
    files.insert("/root/.ssh/authorized_keys".into(), authorized);
}

/// For a node with a master's config, which is what salt-ssh reads.
pub fn add_client_files(files: &mut LabFiles, topology: &Topology, master: &Config) {
    let key = format!("{}/ssh/salt-ssh.rsa", master.pki_dir());
    add_key_pair(files, &key, &format!("{key}.pub"), &KeyId::SshClient);

    let mut roster = String::new();
    for target in topology.nodes.iter().filter(|node| node.ssh_target) {
        // The quotes keep a name such as `no` from being read as anything but text.
        let name = json!(target.name);
        roster += &format!("{name}:\n  host: {name}\n  user: root\n");
    }
    files.insert(ROSTER.into(), LabFile::readable(Content::Text(roster)));
    let known_hosts = LabFile::readable(Content::KnownHosts(KeyId::SshHost));
    files.insert("/etc/ssh/ssh_known_hosts".into(), known_hosts);
}
