//! The installs that the engine keeps between runs.
//!
//! An install is in a volume with a random name, or in one that many share. It counts as finished
//! only once there is a *record* of it: a second, empty volume that is named after the install's
//! key, and whose labels name the first. Making a volume is atomic, so an install that was cut short
//! is never used, and of two machines that install at once only one makes the record.

use std::cmp::Reverse;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::version::Version;
use crate::engine::{Engine, HostLock, Labels, Lifetime, label, random_name};
use crate::error::{Doing, Result};
use crate::progress::Task;

/// The prefix of the keys of unreleased code. Such installs pile up as someone edits or bisects.
pub const UNRELEASED: &str = "dev-";
/// The prefix of the keys of the Python packages that scenarios add to a release.
pub const PIP: &str = "pip-";
const UNRELEASED_TO_KEEP: usize = 12;
/// An install that is younger than this may belong to a run that is still going.
const AGE_BEFORE_REMOVAL: SignedDuration = SignedDuration::from_hours(6);
const RECORD_PREFIX: &str = "salt-assay-";

/// What is known about an install. It is stored as JSON, in its record and in `--cache` folders.
#[derive(Clone, Serialize, Deserialize)]
pub struct About {
    pub version: Version,
    pub python: String,
    pub relaxed_pins: Vec<String>,
    pub made: Timestamp,
}

/// A finished install.
pub struct Entry {
    /// A name for all that went into it.
    pub key: String,
    pub volume: String,
    pub about: About,
}

/// The entry for `key`. If there is none, `fill` is given the name of a new volume to make it in.
pub fn get_or_fill(
    engine: &Engine,
    key: &str,
    subject: &str,
    fill: impl FnOnce(&Task, &str) -> Result<About>,
) -> Result<Entry> {
    get_or_make(engine, key, subject, |task| {
        let volume = new_volume(engine, key)?;
        let entry = fill(task, &volume).and_then(|about| record(engine, key, &volume, &about));
        let is_recorded = entry.as_ref().is_ok_and(|entry| entry.volume == volume);
        if !is_recorded {
            // The install failed, or another machine was first. If the volume cannot be removed
            // now, a later sweep removes it.
            let _ = engine.remove_volume(&volume);
        }
        entry
    })
}

/// The entry for `key`. If there is none, `add` makes it in `volume`, which holds others too.
pub fn get_or_add(
    engine: &Engine,
    key: &str,
    subject: &str,
    volume: &str,
    add: impl FnOnce(&Task) -> Result<About>,
) -> Result<Entry> {
    get_or_make(engine, key, subject, |task| {
        let volumes = engine.volumes()?;
        if !volumes.iter().any(|(name, _)| name == volume) {
            // If it was removed by hand, its records must not pass for those of the new one.
            for (name, labels) in &volumes {
                if labels.get(label::CONTENT).is_some_and(|it| it == volume) {
                    engine.remove_volume(name)?;
                }
            }
            // If a node has mounted it since, Docker has made it again, without our label.
            if !engine
                .create_volume(volume, Labels::new())?
                .contains_key(label::PROJECT)
            {
                engine.remove_volume(volume)?;
                engine.create_volume(volume, Labels::new())?;
            }
        }
        record(engine, key, volume, &add(task)?)
    })
}

/// Makes an empty volume, which a sweep removes unless it is recorded before this process ends.
pub fn new_volume(engine: &Engine, key: &str) -> Result<String> {
    let volume = format!("{}-{}", record_name(key), random_name());
    engine.create_volume(&volume, Lifetime::ThisProcess.labels())?;
    Ok(volume)
}

/// Makes an install count as missing, so that it is made again.
pub fn forget(engine: &Engine, key: &str) -> Result<()> {
    engine.remove_volume(&record_name(key))
}

fn get_or_make(
    engine: &Engine,
    key: &str,
    subject: &str,
    make: impl FnOnce(&Task) -> Result<Entry>,
) -> Result<Entry> {
    if let Some(entry) = find(engine, key)? {
        tracing::debug!(install = key, "using a cached install");
        return Ok(entry);
    }
    let task = Task::start(subject);
    let _lock = HostLock::acquire(&format!("install-{key}"), || {
        task.stage("waiting for another install");
    })?;
    if let Some(entry) = find(engine, key)? {
        return Ok(entry);
    }
    // The subject may name a git URL with a password in it, so it is not logged.
    tracing::info!(install = key, "installing");
    // There may be a record whose install was removed by hand.
    forget(engine, key)?;
    let entry = make(&task)?;
    task.done();
    Ok(entry)
}

pub fn find(engine: &Engine, key: &str) -> Result<Option<Entry>> {
    Ok(entries(engine)?.into_iter().find(|entry| entry.key == key))
}

/// Every finished install whose volume still exists.
pub fn entries(engine: &Engine) -> Result<Vec<Entry>> {
    let volumes = engine.volumes()?;
    let exists = |wanted: &str| volumes.iter().any(|(name, _)| name == wanted);
    let mut entries = Vec::new();
    for (name, labels) in &volumes {
        if let Some(entry) = read_record(name, labels)
            && exists(&entry.volume)
        {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Removes installs of unreleased code, but not the newest, nor any that a run may still need.
pub fn remove_old_unreleased(engine: &Engine, in_use: &[&str]) -> Result<()> {
    let mut unreleased = entries(engine)?;
    unreleased.retain(|entry| entry.key.starts_with(UNRELEASED));
    unreleased.retain(|entry| !in_use.contains(&entry.key.as_str()));
    unreleased.sort_by_key(|entry| Reverse(entry.about.made));
    for entry in unreleased.iter().skip(UNRELEASED_TO_KEEP) {
        let is_old = Timestamp::now().duration_since(entry.about.made) > AGE_BEFORE_REMOVAL;
        // The engine refuses to remove a volume that is in use, and its record then stays too.
        if is_old && engine.remove_volume(&entry.volume).is_ok() {
            forget(engine, &entry.key)?;
        }
    }
    Ok(())
}

/// Records `volume` as finished. If another was recorded first, the result names that one.
pub fn record(engine: &Engine, key: &str, volume: &str, about: &About) -> Result<Entry> {
    let about = serde_json::to_string(about).doing("describe the install")?;
    let labels = Labels::from([
        (label::CONTENT.into(), volume.into()),
        (label::ABOUT.into(), about),
    ]);
    let name = record_name(key);
    let recorded = engine.create_volume(&name, labels)?;
    read_record(&name, &recorded)
        .ok_or("the name is taken")
        .doing(format!("create {name}"))
}

fn record_name(key: &str) -> String {
    format!("{RECORD_PREFIX}{key}")
}

/// The entry that a volume records, or `None` if the volume is no record.
fn read_record(name: &str, labels: &Labels) -> Option<Entry> {
    Some(Entry {
        key: name.strip_prefix(RECORD_PREFIX)?.to_owned(),
        volume: labels.get(label::CONTENT)?.clone(),
        about: serde_json::from_str(labels.get(label::ABOUT)?).ok()?,
    })
}
