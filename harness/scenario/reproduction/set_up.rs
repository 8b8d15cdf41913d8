//! The commands that make a lab's nodes out of hosts that have Salt's packages.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::lab::pillar::{is_data, user_pillar_files};
use crate::model::{File, Node, Topology};
use crate::plan::{LabPlan, NodePlan};
use crate::salt::{Secrets, pillar_lines, without_private_keys};
use crate::scenario::steps::common::Shell;
use crate::shell::{join, quote};
use crate::yaml;

/// A report has to fit into one issue, so a node's files beyond this many bytes are only named.
const MOST_BYTES_OF_FILES: usize = 16_000;
const MOST_NAMED_FILES: usize = 20;

static QUOTED_KEY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)^"([a-z_]+)":"#).expect("the pattern is valid"));

pub fn commands(topology: &Topology, plan: &LabPlan, secrets: Option<&Secrets>) -> Vec<Shell> {
    let mut parts = Vec::new();
    for (node, planned) in topology.nodes.iter().zip(&plan.nodes) {
        let commands = of_node(node, planned, secrets).join("\n");
        if !commands.is_empty() {
            parts.push(Shell::on(&node.name, without_private_keys(&commands)));
        }
    }
    for (_, client) in plan.clients().filter(|(_, client)| !client.key_is_pending) {
        for &master in &client.masters {
            let accept = join(["salt-key", "--yes", "--accept", &client.id]);
            parts.push(Shell::on(&plan.nodes[master].name, accept));
        }
    }
    parts
}

fn of_node(node: &Node, plan: &NodePlan, secrets: Option<&Secrets>) -> Vec<String> {
    let hide = |text: &str| secrets.map_or(text.to_owned(), |secrets| secrets.mask(text));
    let mut lines = Vec::new();
    if let Some(pin) = &plan.pin {
        lines.push(format!("# This host has Salt {pin}."));
    }
    if node.ssh_target {
        lines.push("# This host runs sshd, and is in the roster, with a key for root.".to_owned());
    }
    for folder in &node.shared_folders {
        lines.push(format!(
            "# It shares {folder:?} with the other hosts that have this line."
        ));
    }
    let software = &node.software;
    for (installer, names) in [
        ("apt-get install --yes", &software.packages),
        ("salt-pip install", &software.requirements),
    ] {
        if !names.is_empty() {
            lines.push(format!("{installer} {}", join(names)));
        }
    }
    for account in node.accounts.iter() {
        let name = quote(&account.name);
        lines.push(format!("id {name} || useradd --create-home {name}"));
        for group in account.groups.iter().map(|it| quote(it)) {
            lines.push(format!("groupadd -f {group}; usermod -aG {group} {name}"));
        }
    }
    for (path, text) in &plan.configs {
        // The lab's defaults are a YAML merge, which would only puzzle a reader.
        let plain = yaml::parse(text).map_or(text.clone(), |tree| tree.to_yaml());
        let plain = QUOTED_KEY.replace_all(&plain, "$1:");
        if plain.trim() != "{}" {
            lines.push(write(path, &hide(&plain)));
        }
    }
    lines.extend(of_files(node, plan, secrets));
    lines.extend(node.prepare.iter().map(|it| hide(it.command.trim_end())));
    for service in plan.services.iter().filter(|it| it.starts_with_lab) {
        lines.push(match (service.daemon, service.command.len()) {
            (Some(daemon), 1) => format!("systemctl restart {}", daemon.program()),
            _ => format!("{} &", hide(&join(&service.command))),
        });
    }
    lines
}

fn of_files(node: &Node, plan: &NodePlan, secrets: Option<&Secrets>) -> Vec<String> {
    let pillar = BTreeSet::from_iter(user_pillar_files(node).map(|(path, _)| path));
    let (mut lines, mut left_out, mut room) = (Vec::new(), Vec::new(), MOST_BYTES_OF_FILES);
    let mut folders = BTreeSet::from_iter(node.empty_folders.iter().map(Path::new));
    // The scenario's own files are the likelier to matter.
    let mut files = Vec::from_iter(
        node.files
            .iter()
            .filter(|(path, _)| !plan.configs.contains_key(*path)),
    );
    files.sort_by_key(|(path, _)| node.is_imported(path));
    for (
        path,
        File {
            content,
            mode,
            owner,
        },
    ) in files
    {
        let Some(text) = str::from_utf8(content)
            .ok()
            .filter(|it| it.len() <= room && !it.contains('\0'))
        else {
            left_out.push(format!("{path:?}"));
            continue;
        };
        room = room.saturating_sub(text.len() + path.len());
        folders.extend(Path::new(path).parent());
        lines.push(match secrets {
            Some(_) if pillar.contains(path.as_str()) => write(path, &masked_pillar(path, text)),
            Some(secrets) if !path.ends_with("/top.sls") => write(path, &secrets.mask(text)),
            _ => write(path, text),
        });
        lines.extend(owner.iter().map(|owner| join(["chown", owner, path])));
        if *mode != 0o644 {
            lines.push(format!("chmod {mode:04o} {}", quote(path)));
        }
    }
    if !folders.is_empty() {
        lines.insert(
            0,
            format!(
                "mkdir -p {}",
                join(folders.iter().map(|it| it.to_string_lossy()))
            ),
        );
    }
    if !left_out.is_empty() {
        let named = left_out[..left_out.len().min(MOST_NAMED_FILES)].join(" ");
        lines.push(format!(
            "# {} files are too large to show, or are no text: {named}",
            left_out.len()
        ));
    }
    lines
}

/// Keeps a pillar file's keys. Even its comments, its Jinja and its shortest values go.
fn masked_pillar(path: &str, text: &str) -> String {
    if !is_data(path) {
        return "[masked]\n".to_owned();
    }
    let mut masked = String::new();
    for line in pillar_lines(text) {
        let rest = match line.rest.trim() {
            "" => String::new(),
            renderers if renderers.starts_with("#!") && masked.is_empty() => renderers.to_owned(),
            code if code.starts_with("{%") => "{# masked #}".to_owned(),
            comment if comment.starts_with('#') => continue,
            _ => "'[masked]'".to_owned(),
        };
        masked += &format!("{}{rest}\n", line.lead);
    }
    masked
}

fn write(path: &str, text: &str) -> String {
    if !text.ends_with('\n') {
        return format!("printf %s {} >{}", quote(text), quote(path));
    }
    let mut end = "END".to_owned();
    while text.lines().any(|line| line == end) {
        end.push('_');
    }
    format!("cat >{} <<'{end}'\n{text}{end}", quote(path))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_file_is_written_as_it_is(#[values("END\n$(id) `id`\n", "it's\nEND", "")] text: &str) {
        let folder = tempfile::tempdir().unwrap();
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(&folder)
            .args(["-c", &write("a $b", text)])
            .status()
            .unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join("a $b")).unwrap(),
            text
        );
    }
}
