//! Finished installs. Each is a volume, and counts only once a second, empty volume vouches for it:
//! making that record is atomic, so an install that is cut short is never used.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Version;
use crate::engine::random_name;
use crate::engine::{Engine, HostLock, Labels, Lifetime, label};
use crate::error::{Doing, Result};
use crate::progress::Task;

/// The start of the keys of unreleased code, which pile up as someone edits or bisects.
pub const UNRELEASED: &str = "dev-";
const UNRELEASED_TO_KEEP: usize = 12;

#[derive(Clone, Serialize, Deserialize)]
pub struct About {
    pub version: Version,
    pub python: String,
    pub relaxed_pins: Vec<String>,
    pub made: Timestamp,
}

pub struct Entry {
    pub key: String,
    pub volume: String,
    pub about: About,
}

/// The entry for `key`. If there is none, `fill` is given a new volume to make it in.
pub fn get_or_fill(
    engine: &Engine,
    key: &str,
    subject: &str,
    fill: impl FnOnce(&Task, &str) -> Result<About>,
) -> Result<Entry> {
    if let Some(entry) = find(engine, key)? {
        return Ok(entry);
    }
    let task = Task::start(subject);
    let _lock = HostLock::acquire(&format!("install-{key}"), || {
        task.stage("waiting for another install")
    })?;
    if let Some(entry) = find(engine, key)? {
        return Ok(entry);
    }
    engine.remove_volume(&record_name(key))?;

    let volume = format!("{}-{}", record_name(key), random_name());
    engine.create_volume(&volume, Lifetime::ThisProcess.labels())?;
    let entry = fill(&task, &volume).and_then(|about| vouch(engine, key, &volume, &about));
    if !entry.as_ref().is_ok_and(|entry| entry.volume == volume) {
        // It failed, or another machine was first. A later sweep takes the volume if this cannot.
        let _ = engine.remove_volume(&volume);
    }
    entry.inspect(|_| task.done())
}

pub fn find(engine: &Engine, key: &str) -> Result<Option<Entry>> {
    Ok(entries(engine)?.into_iter().find(|entry| entry.key == key))
}

pub fn entries(engine: &Engine) -> Result<Vec<Entry>> {
    let volumes = engine.volumes()?;
    let records = volumes
        .iter()
        .filter_map(|(name, labels)| read_record(name, labels));
    Ok(records
        .filter(|entry| volumes.iter().any(|(name, _)| *name == entry.volume))
        .collect())
}

/// Spares the newest entries, and any that a run may still be using.
pub fn forget_old_unreleased(engine: &Engine, in_use: &[&str]) -> Result<()> {
    let mut unreleased = entries(engine)?;
    unreleased
        .retain(|entry| entry.key.starts_with(UNRELEASED) && !in_use.contains(&entry.key.as_str()));
    unreleased.sort_by_key(|entry| std::cmp::Reverse(entry.about.made));
    for entry in unreleased.iter().skip(UNRELEASED_TO_KEEP) {
        let old = Timestamp::now().duration_since(entry.about.made) > SignedDuration::from_hours(6);
        if old && engine.remove_volume(&entry.volume).is_ok() {
            engine.remove_volume(&record_name(&entry.key))?;
        }
    }
    Ok(())
}

fn vouch(engine: &Engine, key: &str, volume: &str, about: &About) -> Result<Entry> {
    let about = serde_json::to_string(about).doing("describe the install")?;
    let labels = Labels::from([
        (label::CONTENT.into(), volume.into()),
        (label::ABOUT.into(), about),
    ]);
    let name = record_name(key);
    read_record(&name, &engine.create_volume(&name, labels)?)
        .ok_or("the name is taken")
        .doing(format!("create {name}"))
}

fn record_name(key: &str) -> String {
    format!("salt-assay-{key}")
}

fn read_record(name: &str, labels: &Labels) -> Option<Entry> {
    Some(Entry {
        key: name.strip_prefix("salt-assay-")?.to_owned(),
        volume: labels.get(label::CONTENT)?.clone(),
        about: serde_json::from_str(labels.get(label::ABOUT)?).ok()?,
    })
}
