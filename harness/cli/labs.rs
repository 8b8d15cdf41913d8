//! `up`, `exec`, `logs`, `down` and `labs`: labs for shell scripts and for people.

use std::io::{IsTerminal, stdin, stdout};
use std::time::Duration;

use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};

use super::args::Up;
use super::running::open_store;
use crate::engine::{Engine, HostLock};
use crate::error::{Doing, Error, Result};
use crate::lab::kept::KeptLab;
use crate::lab::{LabOptions, Salt, SharedLabs};
use crate::progress::{Task, note, say};
use crate::release::Lineup;
use crate::run::default_jobs;
use crate::scenario::file::ScenarioFile;
use crate::text::printable;

pub fn up(call: &Up) -> Result<u8> {
    let file = ScenarioFile::load_lab(&call.file)?;
    file.print_warnings();
    let store = open_store(&call.nodes.installs)?;
    store
        .expand(&file.pins())
        .map_err(|error| error.within(&file.path))?;
    let release = Lineup::only(call.salt.clone()).install(&store)?;

    let _turn = HostLock::one_of("lab", call.jobs.map_or_else(default_jobs, usize::from))?;
    let (name, shared) = (file.name(), SharedLabs::new());
    let spinner = Task::start(format!("{name} on {}", release.name));
    // Nobody knows what will be done in the lab, so no shortcut is known to be safe.
    let options = LabOptions {
        stock: true,
        keep_for: Some(call.ttl),
        ..LabOptions::default()
    };
    let salt = Salt::new(&name, &release, &store, options, &shared);
    file.set_up(&salt)?;
    let lab = salt.finish(true).pop().ok_or_else(|| {
        Error::machine("the lab ended while it was starting; give it a longer --ttl")
    })?;
    drop(spinner);
    note(&kept_notice(&lab, call.ttl));
    say(&lab);
    Ok(0)
}

pub fn kept_notice(lab: &str, ttl: Duration) -> String {
    let ttl = jiff::SignedDuration::try_from(ttl).unwrap_or_default();
    format!(
        "{lab} expires in {ttl:#}. Enter it with `salt-assay exec {lab} NODE`, and end it with `salt-assay down {lab}`."
    )
}

pub fn exec(lab: &str, node: &str, user: &str, mut command: Vec<String>) -> Result<u8> {
    if command.is_empty() {
        command.push("bash".to_owned());
    }
    let terminal =
        stdin().is_terminal() && stdout().is_terminal() && std::io::stderr().is_terminal();
    let attachment = KeptLab::find(Engine::get()?, lab)?.exec(node, user, &command, terminal)?;
    let cooked = terminal
        .then(|| tcgetattr(stdin()))
        .transpose()
        .doing("read the terminal's settings")?;
    if let Some(mut raw) = cooked.clone() {
        cfmakeraw(&mut raw);
        tcsetattr(stdin(), SetArg::TCSANOW, &raw).doing("set up the terminal")?;
    }
    let status = attachment.pass_through(terminal);
    if let Some(cooked) = cooked {
        tcsetattr(stdin(), SetArg::TCSANOW, &cooked).doing("restore the terminal")?;
    }
    Ok(u8::try_from(status?).unwrap_or(125))
}

pub fn logs(lab: &str, node: Option<String>) -> Result<u8> {
    let lab = KeptLab::find(Engine::get()?, lab)?;
    for node in node.map_or_else(|| lab.nodes.keys().cloned().collect(), |node| vec![node]) {
        let logs = lab.logs(&node)?;
        if logs.is_empty() {
            note(&format!("{node} has logged nothing"))
        } else {
            say(printable(&logs).trim_end())
        }
    }
    Ok(0)
}

pub fn down(names: &[String]) -> Result<u8> {
    let engine = Engine::get()?;
    let removals: Vec<_> = names
        .iter()
        .map(|name| KeptLab::find(engine, name)?.remove(engine))
        .collect();
    removals.into_iter().collect::<Result<()>>().map(|()| 0)
}

pub fn list() -> Result<u8> {
    for KeptLab {
        name,
        about,
        expires,
        nodes,
    } in KeptLab::all(Engine::get()?)?
    {
        let nodes: Vec<_> = nodes.into_keys().collect();
        say(&printable(&format!(
            "{name}  expires {expires}  nodes {}  {about}",
            nodes.join(",")
        )));
    }
    Ok(0)
}
