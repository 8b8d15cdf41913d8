//! Which releases get which scenario wrong, and exactly how.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::Wrong;
use super::catalog::covers;
use super::snapshots::{self, Snapshots};
use crate::disk::read_text;
use crate::error::{Error, Result};
use crate::release::{Range, Release, Version};
use crate::salt::{KILLED_AT_DEADLINE, hung};

const FORMAT: u32 = 1;
/// In a signature's snapshot, stands for any text within a line.
const WILDCARD: &str = "[..]";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListFile {
    format: Option<u32>,
    #[serde(default)]
    checked: Vec<Version>,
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

pub struct KnownBugs {
    checked: Vec<Version>,
    pub symptoms: Vec<Symptom>,
}

/// How one bug shows in one scenario.
pub struct Symptom {
    pub bug: String,
    pub scenario: String,
    releases: Vec<Range>,
    signature: Signature,
}

#[derive(Debug)]
enum Signature {
    Observation(String),
    Step { number: usize, text: String },
}

impl KnownBugs {
    /// A snapshot that the list names is looked for in `snapshots/` beside it, then in the program.
    pub fn load(path: &Path, built_in: Snapshots) -> Result<Self> {
        let origin = path.display().to_string();
        let text = read_text(path)
            .map_err(|cause| Error::caller(format!("cannot read {origin}: {cause}")))?;
        Self::parse(&text, &origin, |name| {
            let beside = read_text(
                &path
                    .with_file_name("snapshots")
                    .join(format!("{name}.snap")),
            );
            beside
                .ok()
                .map(|file| snapshots::body(&file))
                .or_else(|| built_in.get(name))
        })
    }

    pub fn parse(
        text: &str,
        origin: &str,
        snapshot: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let list: ListFile =
            toml::from_str(text).map_err(|cause| Error::caller(format!("{origin}: {cause}")))?;
        if let Some(format) = list.format.filter(|&format| format != FORMAT) {
            return Err(Error::caller(format!(
                "{origin} has format {format}, and this salt-assay reads {FORMAT}; upgrade it"
            )));
        }
        let mut symptoms = Vec::new();
        for entry in list.bug {
            let before = &text[..entry.span().start];
            let mistake = |message: String| {
                Error::caller(format!(
                    "{origin}:{}: {message}",
                    before.matches('\n').count() + 1
                ))
            };
            let BugEntry {
                title,
                issue,
                releases,
                shows,
            } = entry.into_inner();
            for shown in shows {
                let signature = match (shown.snapshot, shown.step, shown.text) {
                    (Some(name), None, None) => Signature::Observation(snapshot(&name).ok_or_else(|| {
                        mistake(format!("there is no snapshots/{name}.snap; write the wrong observation there"))
                    })?),
                    (None, Some(number), Some(text)) if !text.trim().is_empty() => Signature::Step { number, text },
                    _ => {
                        return Err(mistake(format!(
                            "`{}` needs a signature: `snapshot`, or `step` and `text`",
                            shown.scenario
                        )));
                    }
                };
                let bug =
                    issue.map_or_else(|| title.clone(), |issue| format!("{title} (Salt #{issue})"));
                let releases = shown.releases.unwrap_or_else(|| releases.clone());
                symptoms.push(Symptom {
                    bug,
                    scenario: shown.scenario,
                    releases,
                    signature,
                });
            }
        }
        Ok(Self {
            checked: list.checked,
            symptoms,
        })
    }

    /// `names` are all those by which the list may know one scenario.
    pub fn listed(&self, names: &[String], version: Version) -> impl Iterator<Item = &Symptom> {
        let applies = move |symptom: &&Symptom| {
            names.iter().any(|name| covers(&symptom.scenario, name))
                && symptom.releases.iter().any(|range| range.contains(version))
        };
        self.symptoms.iter().filter(applies)
    }

    /// All that the list says about one scenario on one release.
    pub fn entries_for(&self, names: &[String], version: Version) -> String {
        let checked = self.checked.contains(&version);
        self.listed(names, version)
            .map(|it| format!("{} {:?} {checked}\n", it.bug, it.signature))
            .collect()
    }

    /// Whether the list claims to be exact for this release.
    pub fn was_checked_on(&self, release: &Release) -> bool {
        release.published && self.checked.contains(&release.version)
    }
}

impl Symptom {
    pub fn explains(&self, wrong: &Wrong) -> bool {
        match (&self.signature, wrong) {
            (Signature::Observation(signature), Wrong::Observation { seen, .. }) => {
                let parts: Vec<_> = signature.split(WILDCARD).map(regex::escape).collect();
                regex::Regex::new(&format!("^{}$", parts.join(".*")))
                    .is_ok_and(|pattern| pattern.is_match(seen))
            }
            (
                Signature::Step { number, text },
                Wrong::Step {
                    number: failed,
                    came,
                    ..
                },
            ) => {
                // A command that prints the listed text and then hangs has a second fault.
                let hang_is_listed = !hung(came) || text.contains(KILLED_AT_DEADLINE);
                number == failed && has_signature(came, text) && hang_is_listed
            }
            _ => false,
        }
    }
}

/// `came` has each stream indented below its name. A text may have been copied from there, or from the stream itself.
fn has_signature(came: &str, text: &str) -> bool {
    let as_printed: Vec<_> = came
        .lines()
        .map(|line| line.strip_prefix("    ").unwrap_or(line))
        .collect();
    let is_in = |came: &str, text: &str| {
        // `exit 1` is not the start of `exit 139`.
        let ends_in_status = |before: &str| {
            let before = before.trim_end_matches(|c: char| c.is_ascii_digit());
            before == "exit "
                || before.ends_with("\nexit ")
                || before.ends_with(" has exited with status ")
        };
        let ends_in_digit = text.ends_with(|c: char| c.is_ascii_digit());
        came.match_indices(text)
            .map(|(at, _)| came.split_at(at + text.len()))
            .any(|(before, after)| {
                !(ends_in_digit
                    && after.starts_with(|c: char| c.is_ascii_digit())
                    && ends_in_status(before))
            })
    };
    is_in(came, text) || is_in(&as_printed.join("\n"), &text.replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn parse(releases: &str, signature: &str) -> Result<KnownBugs> {
        let text = format!(
            "[[bug]]\ntitle = 't'\nreleases = ['{releases}']\nshows = [{{ scenario = 's::f', {signature} }}]"
        );
        KnownBugs::parse(&text, "list", |name| {
            (name == "wrong").then(|| "a: [..] denied\nb: 2".to_owned())
        })
    }

    #[rstest]
    #[case("a: access denied\nb: 2", true)]
    #[case("a: access denied\nb: 3", false)]
    #[case("a: access denied\nb: 2\nc: 1", false)]
    #[case("a: x\nc: denied\nb: 2", false)]
    fn a_signature_must_match_the_whole_observation(#[case] seen: &str, #[case] explained: bool) {
        let wrong = Wrong::Observation {
            expected: None,
            seen: seen.to_owned(),
            notes: String::new(),
        };
        assert_eq!(
            parse("3006.1..", "snapshot = 'wrong'").unwrap().symptoms[0].explains(&wrong),
            explained
        );
    }

    #[rstest]
    #[case::as_the_report_has_it("stdout:\n    local:\n        False\nexit 1", true)]
    #[case::as_it_was_printed("local:\n    False\n", true)]
    #[case::saved_on_windows("local:\r\n    False", true)]
    #[case::other_indentation("local:\n  False", false)]
    #[case::another_status("False\nexit 1", false)]
    #[case::any_status("False\nexit ", true)]
    #[case::start_of_another_number("job 20", true)]
    fn a_text_is_found_as_printed_or_as_reported(#[case] text: &str, #[case] is_found: bool) {
        let came = if text.starts_with("stdout") {
            text
        } else {
            "stdout:\n    job 2026\n    local:\n        False\nexit 139"
        };
        assert_eq!(has_signature(came, text), is_found);
    }

    #[rstest]
    #[case("s::f::case", "3006.30", 1)]
    #[case("s::f2", "3006.30", 0)]
    #[case("s::f", "3007.1", 0)]
    fn an_entry_covers_its_cases_within_its_line(
        #[case] scenario: &str,
        #[case] version: &str,
        #[case] count: usize,
    ) {
        assert_eq!(
            parse("3006.1..", "snapshot = 'wrong'")
                .unwrap()
                .listed(&[scenario.to_owned()], version.parse().unwrap())
                .count(),
            count
        );
    }

    #[rstest]
    #[case("3006.1..3007.1", "snapshot = 'wrong'", "one range per line")]
    #[case("3006.1", "snapshot = 'absent'", "no snapshots/absent.snap")]
    #[case("3006.1", "step = 1", "needs a signature")]
    #[case("3006.1", "step = 1, text = ''", "needs a signature")]
    fn a_bad_entry_is_refused(
        #[case] releases: &str,
        #[case] signature: &str,
        #[case] complaint: &str,
    ) {
        assert!(
            parse(releases, signature)
                .err()
                .unwrap()
                .to_string()
                .contains(complaint)
        );
    }
}
