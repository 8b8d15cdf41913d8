//! Gives a fresh container what a package install and the scenario ask for, before any daemon starts.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::json;

use super::keys::{KeyPair, Keys};
use super::plan::Plan;
use super::upgrade::{Installed, link_release};
use super::{Account, Daemon, File, Key};
use crate::engine::{Request, write_archive};
use crate::error::Result;
use crate::fingerprint::fingerprint;
use crate::release::Release;
use crate::salt::Machine;
use crate::shell::quote;

type Files = BTreeMap<String, File>;

const PREPARE_DEADLINE: Duration = Duration::from_secs(300);
/// Enough for the largest `folders` on each of the most nodes.
const UNPACK_DEADLINE: Duration = Duration::from_secs(900);
const NO_SUCH_NAME: &str = include_str!("../../containers/no_such_name.py");
/// In place, since some files, such as /etc/hosts, are mounts that cannot be replaced.
const UNPACK: &str = "tar -xpPf - -C / --no-same-owner --overwrite";
const START_SSHD: &str = "mkdir -p /run/sshd && /usr/sbin/sshd -E /var/log/lab/sshd.log || exit
    until [ -s /run/sshd.pid ]; do sleep 0.02; done";

pub fn furnish(
    plan: &Plan,
    index: usize,
    machine: &Machine,
    salt: &Installed,
    keys: &Keys,
) -> Result<()> {
    let node = &plan.nodes()[index];
    let configs = || plan.configs.iter().filter(|((node, _), _)| *node == index);

    let mut script =
        String::from("set -e\nmkdir -p /etc/salt /var/{cache,run,log}/salt /var/log/lab\n");
    script += &format!("/run/lab-runtime -IS - <<'END'\n{NO_SUCH_NAME}\nEND\n");
    script.extend(
        salt.at_start
            .as_ref()
            .and_then(Release::prefix)
            .map(link_release),
    );
    script.extend(node.accounts.iter().map(create_account));
    for (_, config) in configs() {
        script += &format!(
            "mkdir -p {}; chmod 700 {}\n",
            quoted(config.folders()),
            quote(&config.pki_dir())
        );
    }
    if node.has(Daemon::Syndic) && node.has(Daemon::Minion) {
        // Both would make it as they start, and the one that loses that race exits.
        script += &format!(
            "mkdir -p {}\n",
            quote(&plan.identity((index, Daemon::Minion)).extension_modules())
        );
    }
    script += &format!("{UNPACK}\n{}", hand_over_folders(plan, index));
    let mut files = salt_files(plan, index, keys);
    files.extend(ssh_files(plan, index, keys));
    // A booted host has one, and the grain `machine_id` reads it. It follows the name, so that runs can be compared.
    let machine_id = [fingerprint([&node.name]), fingerprint([&node.name, "id"])].concat();
    files.insert(
        "/etc/machine-id".into(),
        File {
            mode: 0o444,
            ..File::of(format!("{machine_id}\n"))
        },
    );
    unpack(
        machine,
        "set up Salt's folders and accounts",
        &script,
        files.iter(),
    )?;

    let mut merged_configs = Files::new();
    for ((_, daemon), config) in configs() {
        if let Some(file) = node.files.get(&daemon.config_file()) {
            merged_configs.insert(
                daemon.config_file(),
                File {
                    content: config.text().into(),
                    ..file.clone()
                },
            );
        }
    }
    if !node.files.is_empty() {
        let owners = node.files.iter().filter_map(|(path, file)| {
            let (owner, path) = (quote(file.owner.as_ref()?), quote(path));
            Some(format!(
                "chown -- {owner} {path}; chmod 0{:04o} {path}\n",
                file.mode
            ))
        });
        let files = node
            .files
            .iter()
            .map(|(path, file)| (path, merged_configs.get(path).unwrap_or(file)));
        unpack(
            machine,
            "write the files",
            &format!("set -e\n{UNPACK}\n{}", owners.collect::<String>()),
            files,
        )?;
    }
    if !node.empty_folders.is_empty() {
        let paths: String = node
            .empty_folders
            .iter()
            .map(|path| format!("{path}\0"))
            .collect();
        machine.chore("make the folders", "xargs -0 mkdir -p --", paths.as_bytes())?;
    }
    Ok(())
}

/// Runs the scenario's own commands on a node that has its files, and then starts its sshd.
pub fn prepare(plan: &Plan, index: usize, machine: &Machine) -> Result<()> {
    let node = &plan.nodes()[index];
    for command in node.prepare.iter() {
        machine.sh(command).timeout(PREPARE_DEADLINE).run()?;
    }
    if !node.prepare.is_empty() {
        // The daemon's account may be one that `prepare` has just made.
        machine.chore(
            "hand Salt's folders over",
            &hand_over_folders(plan, index),
            b"",
        )?;
    }
    if node.ssh_target {
        machine.chore("start sshd", START_SSHD, b"")?;
    }
    Ok(())
}

fn create_account(account: &Account) -> String {
    let name = quote(&account.name);
    let mut script = format!(
        "if getent group {name} >/dev/null; then own=(-g {name}); else own=(-U); fi
        getent passwd {name} >/dev/null || useradd --badname -m -s /bin/bash \"${{own[@]}}\" {name}\n"
    );
    for group in account.groups.iter().map(|group| quote(group)) {
        script += &format!("groupadd -f {group}; usermod -aG {group} {name}\n");
    }
    script
}

/// Once per daemon, and only if its account exists: an unknown one is for Salt to refuse.
fn hand_over_folders(plan: &Plan, index: usize) -> String {
    let node = &plan.nodes()[index];
    // A syndic's key folder is its minion's, if it has one.
    let owners = node
        .daemons()
        .filter(|&daemon| daemon != Daemon::Syndic || !node.has(Daemon::Minion));
    let commands = owners.filter_map(|daemon| {
        let user = quote(&plan.user((index, daemon)).filter(|user| user != "root")?);
        let folders = quoted(plan.identity((index, daemon)).folders());
        let done = format!("/run/lab/{daemon}-owns-its-folders");
        Some(format!(
            "if [ ! -e {done} ] && getent passwd -- {user} >/dev/null; then
                chown -R -- {user}: {folders} /var/log/salt; : >{done}
            fi\n"
        ))
    });
    commands.collect()
}

fn salt_files(plan: &Plan, index: usize, keys: &Keys) -> Files {
    let mut files = Files::new();
    for ((_, daemon), config) in plan.configs.iter().filter(|((node, _), _)| *node == index) {
        files.insert(daemon.config_file(), File::of(config.text()));
    }
    for (&service @ (node, daemon), pair) in &keys.of {
        if node == index {
            let stem = if daemon == Daemon::Master {
                "master"
            } else {
                "minion"
            };
            let stem = format!("{}/{stem}", plan.identity(service).pki_dir());
            add_pair(
                &mut files,
                &format!("{stem}.pem"),
                &format!("{stem}.pub"),
                pair,
            );
        }
        if plan.masters_of(service).contains(&index) && plan.nodes()[node].key != Key::Pending {
            let accepted = format!(
                "{}/minions/{}",
                plan.identity((index, Daemon::Master)).pki_dir(),
                plan.identity(service).id()
            );
            files.insert(accepted, File::of(pair.public.as_str()));
        }
    }
    files
}

fn ssh_files(plan: &Plan, index: usize, keys: &Keys) -> Files {
    let mut files = Files::new();
    if plan.nodes()[index].ssh_target {
        add_pair(
            &mut files,
            "/etc/ssh/ssh_host_ed25519_key",
            "/etc/ssh/ssh_host_ed25519_key.pub",
            &keys.ssh_host,
        );
        files.insert(
            "/root/.ssh/authorized_keys".into(),
            File::of(keys.ssh_client.public.as_str()),
        );
    }
    let targets: Vec<_> = plan
        .nodes()
        .iter()
        .filter(|node| node.ssh_target)
        .map(|node| json!(node.name))
        .collect();
    if let Some(master) = plan
        .configs
        .get(&(index, Daemon::Master))
        .filter(|_| !targets.is_empty())
    {
        let key = format!("{}/ssh/salt-ssh.rsa", master.pki_dir());
        add_pair(&mut files, &key, &format!("{key}.pub"), &keys.ssh_client);
        let roster: String = targets
            .iter()
            .map(|name| format!("{name}:\n  host: {name}\n  user: root\n"))
            .collect();
        files.insert("/etc/salt/roster".into(), File::of(roster));
        files.insert(
            "/etc/ssh/ssh_known_hosts".into(),
            File::of(format!("* {}", keys.ssh_host.public)),
        );
    }
    files
}

fn add_pair(files: &mut Files, private_path: &str, public_path: &str, pair: &KeyPair) {
    files.insert(
        private_path.into(),
        File {
            mode: 0o400,
            ..File::of(pair.private.as_str())
        },
    );
    files.insert(public_path.into(), File::of(pair.public.as_str()));
}

/// Runs a script with a tar archive on its stdin. The archive is never whole in memory, since every node gets one at once.
fn unpack<'a>(
    machine: &Machine,
    purpose: &str,
    script: &str,
    files: impl Iterator<Item = (&'a String, &'a File)>,
) -> Result<()> {
    let entries = files.map(|(path, file)| {
        (
            path.trim_start_matches('/'),
            file.mode,
            file.content.as_slice(),
        )
    });
    let request = Request {
        timeout: Some(UNPACK_DEADLINE),
        ..Request::new(script)
    };
    machine
        .run_own(purpose, &request, |stdin| write_archive(entries, stdin))
        .map(drop)
}

fn quoted(words: impl IntoIterator<Item = String>) -> String {
    words
        .into_iter()
        .map(|word| quote(&word))
        .collect::<Vec<_>>()
        .join(" ")
}
