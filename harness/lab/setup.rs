//! Gives a fresh container what its plan says, before any daemon starts.
//!
//! Each command costs a round trip to the container, so the work is gathered into a few scripts.

use std::time::Duration;

use super::keys::Keys;
use crate::engine::{Request, write_archive};
use crate::error::Result;
use crate::model::Preparation;
use crate::plan::NodePlan;
use crate::release::Release;
use crate::salt::Machine;
use crate::shell::Script;

const PREPARE_DEADLINE: Duration = Duration::from_secs(300);
/// This is enough for the largest `folders` on each of the most nodes.
const UNPACK_DEADLINE: Duration = Duration::from_secs(900);

/// Makes the standard folders and the `fstab` that a host has and an image lacks. Then it starts the
/// name server that refuses names outside the lab.
const BEGIN: &str = concat!(
    "set -e\n",
    "mkdir -p /etc/salt /var/{cache,run,log}/salt /var/log/lab\n",
    "[ -e /etc/fstab ] || echo '# device  folder  type  options  dump  pass' >/etc/fstab\n",
    "/run/lab-runtime -IS - <<'END'\n",
    include_str!("../../containers/no_such_name.py"),
    "\nEND",
);
/// Puts the release in `$1` at the path of Salt's packages, and its programs on the PATH.
const LINK_RELEASE: &str = r#"
    set -e; mkdir -p /opt/saltstack; ln -sfT "$1" /opt/saltstack/salt
    ln -sf /opt/saltstack/salt/bin/salt* /usr/bin
    mkdir -p "$(readlink "$1"/extras-*)""#;
/// As the `preinst` and the list of folders of Salt's Debian packages have it.
const PACKAGE_ACCOUNT: &str = "
    usermod --comment Salt --shell /usr/sbin/nologin salt
    mkdir -p /var/lib/salt /var/cache/salt/minion /etc/salt/{minion,proxy}.d";
/// Makes the account in `$1` unless the image has it, and adds it to the groups that follow.
const CREATE_ACCOUNT: &str = r#"
    name=$1; shift
    if getent group "$name" >/dev/null; then own_group=(-g "$name"); else own_group=(-U); fi
    getent passwd "$name" >/dev/null || useradd --badname -m -s /bin/bash "${own_group[@]}" "$name"
    for group; do groupadd -f "$group"; usermod -aG "$group" "$name"; done"#;
/// Files are written in place, since some, such as /etc/hosts, are mounts that cannot be replaced.
const UNPACK: &str = "tar -xpPf - -C / --no-same-owner --overwrite";
/// Gives the folders that follow to the account in `$2`, once for the daemon in `$1`. An account
/// that does not exist is no error here, since it is for Salt to refuse.
const HAND_OVER_FOLDERS: &str = r#"
    marker=/run/lab/$1-owns-its-folders account=$2; shift 2
    if [ ! -e "$marker" ] && getent passwd -- "$account" >/dev/null; then
        chown -R -- "$account:" "$@"; : >"$marker"
    fi"#;
/// Makes those of the log files that follow that are not there, for the account in `$1`.
const CREATE_LOGS: &str = r#"
    if getent passwd -- "$1" >/dev/null; then for log in "${@:2}"; do
        [ -e "$log" ] || install -m 640 -o "$1" -g "$(id -g -- "$1")" /dev/null "$log"
    done; fi"#;
const START_SSHD: &str = "
    mkdir -p /run/sshd && /usr/sbin/sshd -E /var/log/lab/sshd.log || exit
    until [ -s /run/sshd.pid ]; do sleep 0.02; done";

/// A file on its way to a node: its absolute path, its mode and its content.
type Entry<'a> = (&'a str, u32, &'a [u8]);

/// Does what installing Salt's package would, and adds the lab's configs and keys.
pub fn install_salt(node: &NodePlan, machine: &Machine, keys: &Keys) -> Result<()> {
    let mut script = Script::new(BEGIN);
    if let Some(prefix) = node.releases.at_start.as_ref().and_then(Release::prefix) {
        script.push(link_release(prefix));
    }
    if node.has_package_account {
        script.push(Script::new(PACKAGE_ACCOUNT));
    }
    for account in node.accounts.iter() {
        let args = std::iter::once(&account.name).chain(&account.groups);
        script.push(Script::with_args(CREATE_ACCOUNT, args));
    }
    if !node.folders.is_empty() {
        script.push(Script::with_args(r#"mkdir -p "$@""#, &node.folders));
    }
    if !node.private_folders.is_empty() {
        script.push(Script::with_args(
            r#"chmod 700 "$@""#,
            &node.private_folders,
        ));
    }
    script.push(Script::new(UNPACK));
    script.push(hand_over_folders(node));

    let texts: Vec<_> = node
        .lab_files
        .values()
        .map(|file| keys.fill_in(&file.content))
        .collect();
    let mut entries: Vec<Entry> = Vec::new();
    for (path, text) in &node.configs {
        entries.push((path, 0o644, text.as_bytes()));
    }
    for ((path, file), text) in node.lab_files.iter().zip(&texts) {
        entries.push((path, file.mode, text.as_bytes()));
    }
    unpack(
        machine,
        "set up Salt's folders and accounts",
        script,
        entries,
    )
}

/// Writes the scenario's own files. They come last, so that they keep the owners that it gave them.
pub fn write_own_files(node: &NodePlan, machine: &Machine) -> Result<()> {
    let mut script = Script::new("set -e");
    script.push(Script::new(UNPACK));
    let mut entries: Vec<Entry> = Vec::new();
    for (path, file) in node.own_files.iter() {
        let content = node
            .configs
            .get(path)
            .map_or(&*file.content, String::as_bytes);
        entries.push((path, file.mode, content));
        if let Some(owner) = &file.owner {
            script.push(Script::command(["chown", "--", owner, path]));
            // chown has cleared the setuid and setgid bits.
            script.push(Script::command([
                "chmod",
                &format!("0{:04o}", file.mode),
                path,
            ]));
        }
    }
    if !entries.is_empty() {
        unpack(machine, "write the files", script, entries)?;
    }

    if !node.own_empty_folders.is_empty() {
        // There may be more of them than a command line can hold.
        let paths: String = node
            .own_empty_folders
            .iter()
            .flat_map(|path| [path, "\0"])
            .collect();
        machine.feed(
            "make the folders",
            &Script::new("xargs -0 mkdir -p --"),
            paths.as_bytes(),
        )?;
    }
    Ok(())
}

/// Runs the scenario's own commands on a node that has its files, and then starts its sshd.
pub fn prepare(node: &NodePlan, machine: &Machine) -> Result<()> {
    for Preparation { command, place } in node.prepare.iter() {
        let outcome = machine.sh(command).timeout(PREPARE_DEADLINE).run();
        outcome.map_err(|error| match place {
            Some(place) => error.within(&format!("{place}: prepare, on {}", node.name)),
            None => error,
        })?;
    }
    if !node.prepare.is_empty() {
        // A daemon's account may be one that those commands have just made.
        machine.ask("hand Salt's folders over", &hand_over_folders(node))?;
    }
    if node.runs_sshd {
        let code = match node.boots_systemd {
            true => "systemctl enable --now ssh.service",
            false => START_SSHD,
        };
        machine.ask("start sshd", &Script::new(code))?;
    }
    Ok(())
}

/// `prefix` is the folder in which the release is mounted.
pub fn link_release(prefix: &str) -> Script {
    Script::with_args(LINK_RELEASE, [prefix])
}

fn hand_over_folders(node: &NodePlan) -> Script {
    let mut script = Script::default();
    for service in &node.services {
        let Some(account) = service.account.as_ref().filter(|&name| name != "root") else {
            continue;
        };
        if !service.package_logs.is_empty() {
            let args = std::iter::once(account).chain(&service.package_logs);
            script.push(Script::with_args(CREATE_LOGS, args));
        }
        if !service.owned_folders.is_empty() {
            let mut args = vec![service.name.as_str(), account];
            args.extend(service.owned_folders.iter().map(String::as_str));
            if service.package_logs.is_empty() {
                args.push("/var/log/salt");
            }
            script.push(Script::with_args(HAND_OVER_FOLDERS, args));
        }
    }
    script
}

/// Runs a script with a tar archive of the files on its stdin. The archive is never whole in
/// memory, since every node gets one at the same time.
fn unpack(machine: &Machine, purpose: &str, script: Script, entries: Vec<Entry>) -> Result<()> {
    let entries = entries
        .into_iter()
        .map(|(path, mode, content)| (path.trim_start_matches('/'), mode, content));
    let request = Request {
        timeout: Some(UNPACK_DEADLINE),
        ..Request::new(script)
    };
    machine.run_own(purpose, &request, |stdin| write_archive(entries, stdin))?;
    Ok(())
}
