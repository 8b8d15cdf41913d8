//! `install`, `releases`, `doctor`, `clean` and `completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::{Call, Installs};
use super::running::open_store;
use crate::engine::random_name;
use crate::engine::{Engine, Lifetime, Network, label};
use crate::error::{Error, Result};
use crate::lab::kept::KeptLab;
use crate::progress::say;
use crate::release::{Spec, Store};
use crate::run::default_jobs;

pub fn install(specs: &[Spec], installs: &Installs) -> Result<u8> {
    let store = open_store(installs)?;
    for spec in store.expand(specs)? {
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
        say(
            "           this host hears a node's UDP broadcasts; `sysctl net.ipv4.conf.all.rp_filter=2` ends that",
        );
    }
    say(&format!("jobs:      {} at once by default", default_jobs()));
    let or_none = |words: Vec<String>, none: &str| {
        if words.is_empty() {
            none.to_owned()
        } else {
            words.join(", ")
        }
    };
    say(&format!(
        "images:    {}",
        or_none(engine.images()?, "none yet; the first run builds them")
    ));
    let releases = Store::installed(engine)?
        .iter()
        .map(ToString::to_string)
        .collect();
    say(&format!(
        "releases:  {}",
        or_none(releases, "none yet; each is installed on first use")
    ));
    say(&format!(
        "kept labs: {}",
        or_none(
            KeptLab::all(engine)?
                .into_iter()
                .map(|lab| lab.name)
                .collect(),
            "none"
        )
    ));
    Ok(0)
}

/// With any reverse-path filter, Linux drops what comes in on a bridge that has no address.
fn hears_broadcasts() -> bool {
    let setting =
        |links: &str| std::fs::read_to_string(format!("/proc/sys/net/ipv4/conf/{links}/rp_filter"));
    ["all", "default"]
        .into_iter()
        .all(|links| setting(links).is_ok_and(|value| value.trim() == "0"))
}

pub fn clean(all: bool) -> Result<u8> {
    // Connecting is what sweeps.
    let engine = Engine::get_for_clean_up()?;
    if !all {
        say(
            "Nothing is left of finished or killed runs. Kept labs and installed releases stay; --all removes those too.",
        );
        return Ok(0);
    }
    engine.remove_labs(|labels| labels.contains_key(label::EXPIRES))?;
    if engine.containers()?.iter().any(|(_, labels)| {
        labels
            .get(label::OWNER)
            .is_some_and(|owner| !owner.is_empty())
    }) {
        return Err(Error::machine(
            "another run is using the releases and images; try again when it has ended",
        ));
    }
    let (volumes, images) = (engine.volumes()?, engine.images()?);
    volumes
        .iter()
        .try_for_each(|(volume, _)| engine.remove_volume(volume))?;
    images
        .iter()
        .try_for_each(|image| engine.remove_image(image))?;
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
    clap_complete::generate(shell, &mut Call::command(), "salt-assay", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    0
}
