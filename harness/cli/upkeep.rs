//! The commands that look after the host: `install`, `releases`, `doctor`, `clean` and
//! `completions`.
//!
//! None of them runs a scenario. They fill, show or empty what the engine keeps between runs.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::CommandLine;
use super::flags::Installs;
use super::setup::open_store;
use crate::engine::{Engine, Lifetime, Network, label, random_name};
use crate::error::{Error, Result};
use crate::lab::kept::KeptLab;
use crate::progress::{note, say};
use crate::release::{Spec, Store};
use crate::run::{BaseResults, default_jobs};

pub fn install(specs: &[Spec], installs: &Installs) -> Result<u8> {
    let store = open_store(installs)?;
    for spec in store.expand(specs)? {
        if let Spec::Exact(version) = spec {
            store.forget_if_damaged(version)?;
        }
        let release = store.get(&spec)?;
        let relaxed: String = release
            .relaxed_pins
            .iter()
            .map(|pin| format!("\n    differs from its package: {pin}"))
            .collect();
        say(&format!(
            "{} is installed, on Python {}{relaxed}",
            release.name, release.python
        ));
    }
    Ok(0)
}

pub fn releases(specs: &[Spec], installs: &Installs) -> Result<u8> {
    let releases: Vec<_> = open_store(installs)?
        .expand(specs)?
        .iter()
        .map(Spec::to_string)
        .collect();
    say(&releases.join(","));
    Ok(0)
}

pub fn doctor() -> Result<u8> {
    let engine = Engine::get()?;
    say(&format!(
        "engine:    Docker {} answers at {}",
        engine.version, engine.endpoint
    ));
    drop(Network::create(
        engine,
        &format!("doctor-{}", random_name()),
        Lifetime::ThisProcess.labels(),
    )?);
    say("networks:  an internal one can be made");
    if engine.endpoint.is_local() && hears_broadcasts() {
        say("           this host hears a node's UDP broadcasts; \
             `sysctl net.ipv4.conf.all.rp_filter=2` ends that");
    }
    say(&format!("jobs:      {} at once by default", default_jobs()));

    let images = list_or(&engine.images()?, "none yet; the first run builds them");
    say(&format!("images:    {images}"));

    let installed = Store::installed(engine)?;
    let releases: Vec<_> = installed.iter().map(ToString::to_string).collect();
    let releases = list_or(&releases, "none yet; each is installed on first use");
    say(&format!("releases:  {releases}"));

    let kept = KeptLab::all(engine)?;
    let labs: Vec<_> = kept.into_iter().map(|lab| lab.name).collect();
    say(&format!("kept labs: {}", list_or(&labs, "none")));
    Ok(0)
}

fn list_or(words: &[String], if_empty: &str) -> String {
    if words.is_empty() {
        if_empty.to_owned()
    } else {
        words.join(", ")
    }
}

/// Whether a node's broadcasts reach this host. With any reverse-path filter they do not, since
/// Linux then drops what comes in on a bridge that has no address.
fn hears_broadcasts() -> bool {
    let setting =
        |links: &str| std::fs::read_to_string(format!("/proc/sys/net/ipv4/conf/{links}/rp_filter"));
    ["all", "default"]
        .into_iter()
        .all(|links| setting(links).is_ok_and(|value| value.trim() == "0"))
}

pub fn clean(all: bool) -> Result<u8> {
    // Every connection to the engine begins by removing what dead runs have left.
    let engine = Engine::get_for_clean_up()?;
    let mut left = "Nothing";
    if let Err(error) = engine.remove_abandoned_networks() {
        note(&format!(
            "warning: {error}\nIt is in no run's way. If `docker network inspect` shows no \
             container in it, restart Docker and clean again."
        ));
        left = "Nothing else";
    }
    if !all {
        say(&format!(
            "{left} is left of finished or killed runs. \
             Kept labs and installed releases stay; --all removes those too."
        ));
        return Ok(0);
    }
    engine.remove_labs(|labels| labels.contains_key(label::EXPIRES))?;
    let has_running_owner = engine.containers()?.iter().any(|(_, labels)| {
        labels
            .get(label::OWNER)
            .is_some_and(|owner| !owner.is_empty())
    });
    if has_running_owner {
        return Err(Error::machine(
            "another run is using the releases and images; try again when it has ended",
        ));
    }
    let (volumes, images) = (engine.volumes()?, engine.images()?);
    for (volume, _) in &volumes {
        engine.remove_volume(volume)?;
    }
    for image in &images {
        engine.remove_image(image)?;
    }
    BaseResults::clear_host_cache();
    Store::clear_host_cache()?;
    say(&format!(
        "Removed every kept lab, {} volumes and {} images.",
        volumes.len(),
        images.len()
    ));
    Ok(0)
}

pub fn completions(shell: Shell) -> u8 {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut CommandLine::command(),
        "salt-assay",
        &mut script,
    );
    say(String::from_utf8_lossy(&script).trim_end());
    0
}
