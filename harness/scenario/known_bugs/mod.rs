//! Which releases get which scenario wrong, and exactly how.
//!
//! This reads a `known-bugs.toml`, whose format `docs/known-bugs.md` describes. Each way in which a
//! bug shows has a signature, so that an entry excuses only that one failure and no other in the
//! same scenario.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::naming::covers;
use super::outcome::Wrong;
use super::snapshots::{self, Snapshots};
use crate::disk::read_text;
use crate::error::{Error, Result};
use crate::release::{Range, Release, Version};
use crate::salt::{KILLED_AT_DEADLINE, hung};

const FORMAT: u32 = 1;
/// In a signature's snapshot, this stands for any text within a line.
const WILDCARD: &str = "[..]";

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListFile {
    format: Option<u32>,
    #[serde(default)]
    checked: Vec<Version>,
    #[serde(default)]
    checked_only_on: BTreeMap<String, Vec<Range>>,
    #[serde(default)]
    bug: Vec<Spanned<BugEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BugEntry {
    title: String,
    issue: Option<u32>,
    releases: Vec<Range>,
    shows: Vec<SymptomEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SymptomEntry {
    scenario: String,
    releases: Option<Vec<Range>>,
    snapshot: Option<String>,
    step: Option<usize>,
    text: Option<String>,
}

/// One list, with its snapshots read.
pub struct KnownBugs {
    /// The releases on which the list claims to be exact.
    pub checked: Vec<Version>,
    /// By suite, the releases that its entries speak of, where those are fewer.
    checked_only_on: BTreeMap<String, Vec<Range>>,
    pub symptoms: Vec<Symptom>,
    /// The snapshots that the signatures came from.
    pub snapshot_names: BTreeSet<String>,
}

/// How one bug shows in one scenario.
pub struct Symptom {
    pub bug: String,
    pub scenario: String,
    releases: Vec<Range>,
    signature: Signature,
}

/// What a failure must look like to be this bug. The `Debug` form is part of a stored result's
/// fingerprint, so a change to it would make `--resume` run everything again.
#[derive(Debug)]
enum Signature {
    /// The whole observation of a Rust scenario.
    Observation(String),
    /// The step of a file that fails, and a text in what Salt said there.
    Step { number: usize, text: String },
}

impl KnownBugs {
    /// A snapshot that the list names is looked for in `snapshots/` beside it, then in the program.
    pub fn load(path: &Path, built_in: Snapshots) -> Result<Self> {
        let origin = path.display().to_string();
        let text = read_text(path).map_err(|cause| {
            Error::caller(format!("cannot read {origin}: {cause}")).caused_by(cause)
        })?;
        let folder = path.with_file_name("snapshots");
        Self::parse(&text, &origin, |name| {
            match read_text(&folder.join(format!("{name}.snap"))) {
                Ok(file) => Some(snapshots::body(&file)),
                Err(_) => built_in.get(name),
            }
        })
    }

    /// `origin` names the list in errors, and `snapshot` gives the text of a snapshot by its name.
    pub fn parse(
        text: &str,
        origin: &str,
        snapshot: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let list: ListFile = toml::from_str(text)
            .map_err(|cause| Error::caller(format!("{origin}: {cause}")).caused_by(cause))?;
        if let Some(format) = list.format.filter(|&format| format != FORMAT) {
            return Err(Error::caller(format!(
                "{origin} has format {format}, and this salt-assay reads {FORMAT}; upgrade it"
            )));
        }
        let mut symptoms = Vec::new();
        let mut snapshot_names = BTreeSet::new();
        for entry in list.bug {
            let line = text[..entry.span().start].matches('\n').count() + 1;
            let entry = entry.into_inner();
            let bug = match entry.issue {
                Some(issue) => format!("{} (Salt #{issue})", entry.title),
                None => entry.title,
            };
            for shown in entry.shows {
                let signature = shown
                    .signature(&snapshot)
                    .map_err(|error| error.within(&format!("{origin}:{line}")))?;
                snapshot_names.extend(shown.snapshot);
                symptoms.push(Symptom {
                    bug: bug.clone(),
                    scenario: shown.scenario,
                    releases: shown.releases.unwrap_or_else(|| entry.releases.clone()),
                    signature,
                });
            }
        }
        Ok(Self {
            checked: list.checked,
            checked_only_on: list.checked_only_on,
            symptoms,
            snapshot_names,
        })
    }

    /// The symptoms that are listed for a scenario on a release. `names` are all those by which the
    /// list may know the scenario.
    pub fn listed(&self, names: &[String], version: Version) -> impl Iterator<Item = &Symptom> {
        self.symptoms
            .iter()
            .filter(move |symptom| symptom.is_about(names) && symptom.is_on(version))
    }

    /// The bug that may be behind an observation which the list does not excuse: one that is listed
    /// for this release with another signature, or for other releases with this one.
    pub fn suspected_bug(&self, names: &[String], version: Version, seen: &str) -> Option<&str> {
        let symptom = self.symptoms.iter().find(|symptom| {
            symptom.is_about(names) && (symptom.is_on(version) || symptom.is_observed_as(seen))
        })?;
        Some(&symptom.bug)
    }

    /// All that the list says about one scenario on one release, for a fingerprint.
    pub fn entries_for(&self, names: &[String], version: Version) -> String {
        let checked = self.checked.contains(&version);
        self.listed(names, version)
            .map(|it| format!("{} {:?} {checked}\n", it.bug, it.signature))
            .collect()
    }

    /// Whether the list would say so if this symptom's scenario failed on a release.
    pub fn speaks_of(&self, symptom: &Symptom, version: Version) -> bool {
        let mut limits = self.checked_only_on.iter();
        limits.all(|(suite, ranges)| {
            !covers(suite, &symptom.scenario) || ranges.iter().any(|it| it.contains(version))
        })
    }

    /// Whether the list claims to be exact for this release.
    pub fn was_checked_on(&self, release: &Release) -> bool {
        release.published && self.checked.contains(&release.version)
    }
}

impl SymptomEntry {
    fn signature(&self, snapshot: impl Fn(&str) -> Option<String>) -> Result<Signature> {
        match (&self.snapshot, self.step, &self.text) {
            (Some(name), None, None) => match snapshot(name) {
                Some(observation) => Ok(Signature::Observation(observation)),
                None => Err(Error::caller(format!(
                    "there is no snapshots/{name}.snap; write the wrong observation there"
                ))),
            },
            (None, Some(number), Some(text)) if !text.trim().is_empty() => Ok(Signature::Step {
                number,
                text: text.clone(),
            }),
            _ => Err(Error::caller(format!(
                "`{}` needs a signature: `snapshot`, or `step` and `text`",
                self.scenario
            ))),
        }
    }
}

impl Symptom {
    /// Whether a failure has this symptom's signature.
    pub fn explains(&self, wrong: &Wrong) -> bool {
        match wrong {
            Wrong::Observation { seen, .. } => self.is_observed_as(seen),
            Wrong::Step { number, came, .. } => self.is_failure_of_step(*number, came),
        }
    }

    fn is_about(&self, names: &[String]) -> bool {
        names.iter().any(|name| covers(&self.scenario, name))
    }

    pub fn is_on(&self, version: Version) -> bool {
        self.releases.iter().any(|range| range.contains(version))
    }

    fn is_observed_as(&self, seen: &str) -> bool {
        let Signature::Observation(signature) = &self.signature else {
            return false;
        };
        let parts: Vec<_> = signature.split(WILDCARD).map(regex::escape).collect();
        let pattern = regex::Regex::new(&format!("^{}$", parts.join(".*")));
        pattern.is_ok_and(|pattern| pattern.is_match(seen))
    }

    fn is_failure_of_step(&self, failed: usize, came: &str) -> bool {
        let Signature::Step { number, text } = &self.signature else {
            return false;
        };
        // A command that prints the listed text and then hangs has a second fault.
        let has_unlisted_hang = hung(came) && !text.contains(KILLED_AT_DEADLINE);
        *number == failed && has_signature(came, text) && !has_unlisted_hang
    }
}

/// Whether a signature's text is in what a step gave.
///
/// `came` has each stream indented below its name. The text may have been copied from there, or
/// from the stream itself, so it is looked for with and without that indentation.
fn has_signature(came: &str, text: &str) -> bool {
    let as_printed: Vec<_> = came
        .lines()
        .map(|line| line.strip_prefix("    ").unwrap_or(line))
        .collect();
    contains_text(came, text) || contains_text(&as_printed.join("\n"), &text.replace("\r\n", "\n"))
}

/// Like `str::contains`, except that `exit 1` is not found in `exit 139`.
fn contains_text(came: &str, text: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    for (start, _) in came.match_indices(text) {
        let (up_to_end, rest) = came.split_at(start + text.len());
        let splits_a_number = text.ends_with(is_digit) && rest.starts_with(is_digit);
        let before_number = up_to_end.trim_end_matches(is_digit);
        let is_exit_status = before_number == "exit "
            || before_number.ends_with("\nexit ")
            || before_number.ends_with(" has exited with status ");
        if !(splits_a_number && is_exit_status) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests;
