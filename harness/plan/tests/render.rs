//! A plan as text that a person can review in a snapshot.
//!
//! Each struct is taken apart without `..`, so that a new field cannot be left out of the text.

use std::fmt::{Result, Write};

use crate::plan::{Content, LabPlan, NodePlan};
use crate::services::{LogSpec, ServiceSpec};
use crate::shell::join;
use crate::text::indent;

pub fn render(plan: &LabPlan) -> String {
    let mut text = String::new();
    for node in &plan.nodes {
        let mut body = String::new();
        write_node(&mut body, node).unwrap();
        text += &format!("node {}\n{}\n\n", node.name, indent(&body, 2));
    }
    Vec::from_iter(text.lines().map(str::trim_end)).join("\n")
}

fn write_node(out: &mut String, node: &NodePlan) -> Result {
    let NodePlan {
        name: _,
        pin,
        releases,
        image,
        mounts,
        shared_folders,
        accounts,
        has_package_account,
        folders,
        private_folders,
        configs,
        lab_files,
        own_files,
        own_empty_folders,
        has_one_worker,
        boots_systemd,
        prepare,
        runs_sshd,
        runs_salt_ssh,
        watched_bus,
        services,
    } = node;
    write_list(out, "pinned to", pin.iter().map(ToString::to_string))?;
    write_list(out, "releases", releases.all().map(|release| &release.name))?;
    writeln!(out, "image: {image}")?;
    write_list(out, "mounts", mounts.iter().map(|mount| &mount.at))?;
    write_list(out, "shared", shared_folders)?;
    for account in accounts.iter() {
        writeln!(out, "account {} in {:?}", account.name, account.groups)?;
    }
    write_list(out, "folders", folders)?;
    write_list(out, "private folders", private_folders)?;
    for (path, text) in configs {
        writeln!(out, "config {path}:\n{}", indent(text, 4))?;
    }
    for (path, file) in lab_files {
        match &file.content {
            Content::Text(text) => writeln!(out, "file {path} {:04o}: {text:?}", file.mode)?,
            key => writeln!(out, "file {path} {:04o}: {key:?}", file.mode)?,
        }
    }
    for (path, file) in own_files.iter() {
        let owner = file.owner.as_deref().unwrap_or("root");
        writeln!(out, "own file {path} {:04o} {owner}", file.mode)?;
    }
    write_list(out, "own folders", own_empty_folders.iter())?;
    write_list(out, "prepare", prepare.iter().map(|it| &it.command))?;
    write_flags(
        out,
        [
            ("one worker", *has_one_worker),
            ("package's account", *has_package_account),
            ("boots systemd", *boots_systemd),
            ("runs sshd", *runs_sshd),
            ("runs salt-ssh", *runs_salt_ssh),
        ],
    )?;
    write_list(out, "watched bus", watched_bus)?;
    for service in services {
        let mut body = String::new();
        write_service(&mut body, service)?;
        writeln!(out, "service {}\n{}", service.name, indent(&body, 2))?;
    }
    Ok(())
}

fn write_service(out: &mut String, service: &ServiceSpec) -> Result {
    let ServiceSpec {
        name: _,
        daemon: _,
        unit,
        command,
        detaches,
        starts_with_lab,
        account,
        owned_folders,
        package_logs,
        needed_folders,
        log,
        bus,
        master,
        client,
        sockets,
    } = service;
    let LogSpec {
        file,
        console,
        parts_kept,
        is_quiet,
    } = log;
    writeln!(out, "command: {}", join(command))?;
    write_flags(
        out,
        [
            ("detaches", *detaches),
            ("started by the scenario", !starts_with_lab),
            ("quiet", *is_quiet),
        ],
    )?;
    write_list(out, "unit", unit)?;
    write_list(out, "account", account)?;
    write_list(out, "package's logs", package_logs)?;
    write_list(out, "owns", owned_folders)?;
    write_list(out, "needs", needed_folders)?;
    writeln!(
        out,
        "log: {file}, {parts_kept} parts kept, console {console}"
    )?;
    write_list(out, "bus", bus)?;
    write_list(out, "as master", master.iter().map(|it| format!("{it:?}")))?;
    write_list(out, "as client", client.iter().map(|it| format!("{it:?}")))?;
    write_list(out, "listens", sockets.iter().map(|it| format!("{it:?}")))
}

/// An empty list is left out, which keeps a snapshot to what is particular to its topology.
fn write_list(
    out: &mut String,
    label: &str,
    items: impl IntoIterator<Item = impl ToString>,
) -> Result {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "{label}: {}", items.join(", "))
}

fn write_flags<const N: usize>(out: &mut String, flags: [(&str, bool); N]) -> Result {
    for (flag, is_set) in flags {
        if is_set {
            writeln!(out, "{flag}")?;
        }
    }
    Ok(())
}
