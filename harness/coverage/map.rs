//! The content of `coverage.json`: for each function of one Salt, the scenarios that run it.
//!
//! Scenarios are listed in groups, because the checks of a file share one lab and one `setup`, and
//! what runs there cannot be laid to any one of them. `docs/coverage.md` describes the format.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::disk::read_text;
use crate::error::{Doing, Error, Result};
use crate::lab::LabOptions;
use crate::release::Fingerprints;
use crate::scenario::Scenario;

pub const MAP_FILE: &str = "coverage.json";
const FORMAT: u64 = 1;
/// A range is expanded as it is read, so a damaged file must not name an endless one.
const MAX_GROUPS: usize = 100_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Map {
    format: u64,
    /// The release that was traced.
    pub salt: String,
    /// The flags with which its labs were started, since those decide which code runs.
    pub flags: Vec<String>,
    pub groups: Vec<Group>,
    /// Every file of the `salt` package, by its path.
    pub files: BTreeMap<String, File>,
}

#[derive(Serialize, Deserialize)]
pub struct Group {
    pub scenarios: Vec<String>,
    /// That of the scenarios when they were traced. Once they are edited, the group is out of date.
    pub fingerprint: String,
    /// How long they took together. Shards are balanced by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct File {
    pub fingerprint: String,
    #[serde(default, skip_serializing_if = "Groups::is_empty")]
    pub loaded_by: Groups,
    /// Only the functions that something runs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub functions: BTreeMap<String, Groups>,
}

/// Places in [`Map::groups`], which the file has as ranges: `0-12,15`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Groups(pub BTreeSet<usize>);

impl Groups {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Groups> for String {
    fn from(groups: Groups) -> Self {
        let mut ranges = Vec::new();
        for run in Vec::from_iter(groups.0).chunk_by(|a, b| a + 1 == *b) {
            ranges.push(match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            });
        }
        ranges.join(",")
    }
}

impl TryFrom<String> for Groups {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = |word: &str| {
            let number = word
                .parse::<usize>()
                .ok()
                .filter(|&number| number < MAX_GROUPS);
            number.ok_or_else(|| format!("`{word}` is not the number of a group"))
        };
        let mut groups = BTreeSet::new();
        for range in text.split_terminator(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            groups.extend(number(first)?..=number(last)?);
        }
        Ok(Self(groups))
    }
}

impl Map {
    /// A map that knows no scenario yet.
    pub fn new(salt: &str, options: LabOptions) -> Self {
        Self {
            format: FORMAT,
            salt: salt.to_owned(),
            flags: Self::flags_for(options),
            ..Self::default()
        }
    }

    pub(super) fn flags_for(options: LabOptions) -> Vec<String> {
        let mut flags = Vec::new();
        if options.stock {
            flags.push("--stock".to_owned());
        }
        if options.package_defaults {
            flags.push("--defaults package".to_owned());
        }
        flags
    }

    /// Each scenario's group, unless it has none or has been edited since.
    pub(super) fn groups_of(&self, scenarios: &[Scenario]) -> Vec<Option<usize>> {
        let mut places = HashMap::new();
        for (place, group) in self.groups.iter().enumerate() {
            for name in &group.scenarios {
                places.insert((name.clone(), group.fingerprint.clone()), place);
            }
        }
        let place_of = |it: &Scenario| places.get(&(it.name.clone(), it.fingerprint())).copied();
        scenarios.iter().map(place_of).collect()
    }

    /// Each scenario's even share of its group's time, by its name.
    pub fn times(&self) -> HashMap<String, Duration> {
        let mut times = HashMap::new();
        for group in &self.groups {
            let Some(seconds) = group.seconds else {
                continue;
            };
            for name in &group.scenarios {
                let time = Duration::from_secs(seconds.into()) / group.scenarios.len() as u32;
                times.insert(name.clone(), time);
            }
        }
        times
    }

    /// Whether the map was made from this code, in labs with these options.
    pub fn is_of(&self, code: &Fingerprints, options: LabOptions) -> bool {
        let files = self.files.iter().map(|(path, it)| (path, &it.fingerprint));
        self.flags == Self::flags_for(options) && files.eq(&code.files)
    }

    /// Keeps only what holds for these scenarios, and gives those that still need to be traced.
    pub fn keep_only(&mut self, scenarios: Vec<Scenario>) -> Vec<Scenario> {
        let places = self.groups_of(&scenarios);
        let kept: BTreeSet<_> = places.iter().flatten().copied().collect();
        let new_places: HashMap<_, _> = kept.iter().copied().zip(0..).collect();
        let renumber = |groups: &mut Groups| {
            let places = groups.0.iter().filter_map(|old| new_places.get(old));
            groups.0 = places.copied().collect();
        };
        for file in self.files.values_mut() {
            renumber(&mut file.loaded_by);
            file.functions.values_mut().for_each(renumber);
            file.functions.retain(|_, groups| !groups.is_empty());
        }
        for (place, group) in std::mem::take(&mut self.groups).into_iter().enumerate() {
            if kept.contains(&place) {
                self.groups.push(group);
            }
        }
        let lacking = scenarios.into_iter().zip(places);
        let lacking = lacking.filter(|(_, place)| place.is_none());
        lacking.map(|(scenario, _)| scenario).collect()
    }

    /// Reads a map from its file, or from the folder that has it.
    pub fn read(path: &Path) -> Result<Self> {
        let path = match path.is_dir() {
            true => path.join(MAP_FILE),
            false => path.to_owned(),
        };
        let name = path.display().to_string();
        let text = read_text(&path).map_err(|cause| unreadable(&name, cause))?;
        Self::parse(&text, &name)
    }

    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let map: Self = serde_json::from_str(text).map_err(|cause| unreadable(name, cause))?;
        if map.format != FORMAT {
            return Err(Error::caller(format!(
                "{name} has format {}, and this salt-assay reads {FORMAT}; upgrade it",
                map.format
            )));
        }
        Ok(map)
    }

    pub fn to_json(&self) -> Result<String> {
        let json = serde_json::to_string_pretty(self).doing("make the coverage map")?;
        Ok(json + "\n")
    }
}

fn unreadable(name: &str, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    let message = format!(
        "cannot read {name}: {cause}; give the {MAP_FILE} that `salt-assay coverage` wrote"
    );
    Error::caller(message).caused_by(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_are_written_as_ranges_and_read_back() {
        let groups = Groups([0, 1, 2, 5, 7, 8].into());
        let text = String::from(groups.clone());
        assert_eq!(text, "0-2,5,7-8");
        assert_eq!(Groups::try_from(text), Ok(groups));
        assert!(Groups::try_from("0-99999999999".to_owned()).is_err());
    }
}
