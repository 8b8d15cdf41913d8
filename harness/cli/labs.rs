//! The commands for kept labs: `up`, `exec`, `logs`, `down` and `labs`.
//!
//! A kept lab outlives the process that started it, so that a shell script or a person can work in
//! it. Each later command finds it again by its name.

use std::io::{IsTerminal, stdin, stdout};
use std::time::Duration;

use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};

use super::args::Up;
use super::setup::open_store;
use crate::engine::{Engine, HostLock};
use crate::error::{Doing, Error, Result};
use crate::lab::kept::KeptLab;
use crate::lab::{KeyStock, LabOptions, Salt, SharedLabs};
use crate::progress::{Task, note, say};
use crate::release::Lineup;
use crate::run::default_jobs;
use crate::scenario::file::ScenarioFile;
use crate::text::printable;

pub fn up(call: &Up) -> Result<u8> {
    let file = ScenarioFile::load_lab(&call.file, call.nodes.root.get())?;
    let spec = call.patch.read()?(call.salt.clone());
    file.print_warnings();
    let mut store = open_store(&call.nodes.installs)?;
    store.stock = call.nodes.stock;
    // A pin that names no release is reported before the time for an install is spent.
    store
        .expand(&file.pins())
        .map_err(|error| error.within(&file.path))?;
    let release = Lineup::only(spec).install(&store)?;

    let jobs = call.jobs.map_or_else(default_jobs, usize::from);
    let _job_slot = HostLock::one_of("lab", jobs)?;
    let (name, shared) = (file.name(), SharedLabs::new());
    let spinner = Task::start(format!("{name} on {}", release.name));
    // Nobody knows what will be done in the lab, so no shortcut is known to be safe.
    let options = LabOptions {
        stock: true,
        package_defaults: call.nodes.has_package_defaults(),
        log_level: call.nodes.log_level,
        keep_for: Some(call.ttl),
        ..LabOptions::default()
    };
    let keys = KeyStock::default();
    let salt = Salt::new(&name, &release, &store, &keys, options, &shared);
    file.set_up(&salt)?;
    let lab = salt.finish(true).pop().ok_or_else(|| {
        Error::machine("the lab ended while it was starting; give it a longer --ttl")
    })?;
    drop(spinner);
    note(&kept_notice(&lab, call.ttl));
    say(&lab);
    Ok(0)
}

/// Tells the user how to enter a lab that is left running, and how to end it.
pub fn kept_notice(lab: &str, ttl: Duration) -> String {
    let ttl = jiff::SignedDuration::try_from(ttl).unwrap_or_default();
    format!(
        "{lab} expires in {ttl:#}. Enter it with `salt-assay exec {lab} NODE`, \
         and end it with `salt-assay down {lab}`."
    )
}

pub fn exec(lab: &str, node: &str, user: &str, mut command: Vec<String>) -> Result<u8> {
    if command.is_empty() {
        command.push("bash".to_owned());
    }
    let terminal =
        stdin().is_terminal() && stdout().is_terminal() && std::io::stderr().is_terminal();
    let attachment = KeptLab::find(Engine::get()?, lab)?.exec(node, user, &command, terminal)?;
    let mut saved_settings = None;
    if terminal {
        // In raw mode every key, Ctrl-C too, goes to the program on the node.
        let settings = tcgetattr(stdin()).doing("read the terminal's settings")?;
        let mut raw = settings.clone();
        cfmakeraw(&mut raw);
        tcsetattr(stdin(), SetArg::TCSANOW, &raw).doing("set up the terminal")?;
        saved_settings = Some(settings);
    }
    let status = attachment.pass_through(terminal);
    if let Some(settings) = saved_settings {
        tcsetattr(stdin(), SetArg::TCSANOW, &settings).doing("restore the terminal")?;
    }
    Ok(u8::try_from(status?).unwrap_or(125))
}

pub fn logs(lab: &str, node: Option<String>) -> Result<u8> {
    let lab = KeptLab::find(Engine::get()?, lab)?;
    let nodes = match node {
        Some(node) => vec![node],
        None => lab.nodes.keys().cloned().collect(),
    };
    for node in nodes {
        let logs = lab.logs(&node)?;
        if logs.is_empty() {
            note(&format!("{node} has logged nothing"))
        } else {
            say(printable(&logs).trim_end())
        }
    }
    Ok(0)
}

/// Removes every lab that it can, and then reports the first that it could not.
pub fn down(names: &[String]) -> Result<u8> {
    let engine = Engine::get()?;
    let mut first_error = None;
    for name in names {
        if let Err(error) = KeptLab::find(engine, name).and_then(|lab| lab.remove(engine)) {
            first_error.get_or_insert(error);
        }
    }
    first_error.map_or(Ok(0), Err)
}

pub fn list() -> Result<u8> {
    for lab in KeptLab::all(Engine::get()?)? {
        let nodes: Vec<_> = lab.nodes.into_keys().collect();
        say(&printable(&format!(
            "{}  expires {}  nodes {}  {}",
            lab.name,
            lab.expires,
            nodes.join(","),
            lab.about
        )));
    }
    Ok(0)
}
