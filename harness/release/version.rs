//! Salt's version numbers, and the Python that each release is tested on.
//!
//! In `3006.10`, 3006 is the *line* and 10 the *patch*. A release may have candidates before it,
//! such as `3008.0rc1`, and rebuilds after it, such as `3008.1-1`.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The oldest line that can be installed, 2019.2, is known by its year alone.
const OLDEST_LINE: u32 = 2019;

/// Versions are ordered by number, which is their order in time only within a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Version {
    pub line: u32,
    pub patch: u32,
    stage: Stage,
}

/// The builds that share a release's number, in the order in which they come out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stage {
    Candidate(u32),
    Final,
    Rebuild(u32),
}

impl Version {
    pub const fn new(line: u32, patch: u32) -> Self {
        Self {
            line,
            patch,
            stage: Stage::Final,
        }
    }

    /// The release that this is, or that it is a candidate for or a rebuild of.
    pub fn release(self) -> Self {
        Self::new(self.line, self.patch)
    }

    /// Whether this is neither a release candidate nor a rebuild.
    pub fn is_final(self) -> bool {
        self.stage == Stage::Final
    }

    pub fn is_rebuild(self) -> bool {
        matches!(self.stage, Stage::Rebuild(_))
    }

    /// Whether this is `first` or later. A plain number also stands for that release's candidates.
    pub fn is_at_least(self, first: Self) -> bool {
        self >= first || self.release() == first
    }

    /// The release with which a feature came, if this one is too early to have it. `since` has the
    /// first release of each line that got the feature; later lines have it too.
    pub fn falls_short_of(self, since: &[Self]) -> Option<Self> {
        let in_own_line = since.iter().find(|first| first.line == self.line);
        let first = *in_own_line.or(since.iter().min())?;
        (!self.is_at_least(first)).then_some(first)
    }

    /// Whether this is `last` or earlier. A plain number also stands for that release's rebuilds.
    pub(super) fn is_at_most(self, last: Self) -> bool {
        self <= last || self.release() == last
    }

    /// The Python in the release's official package. A release that is older than those packages
    /// gets a Python of its time.
    pub fn python(self) -> &'static str {
        match (self.line, self.patch) {
            (..=3002, _) => "3.7",
            (3003 | 3004, _) => "3.8",
            (3005, _) => "3.9",
            (3006, ..=26) | (3007, ..=14) => "3.10",
            (3006 | 3007, _) => "3.11",
            // The first two candidates for 3008 have no pins for Python 3.14.
            (3008, 0) if self.stage <= Stage::Candidate(2) => "3.11",
            _ => "3.14",
        }
    }

    /// The line as Salt writes it.
    pub fn line_name(self) -> String {
        if self.line == OLDEST_LINE {
            "2019.2".to_owned()
        } else {
            self.line.to_string()
        }
    }

    /// The release at the start of a longer version, such as `3008.0rc1` or `v3006.25-3-gabc`.
    pub fn leading(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('v');
        let end = text
            .find(|c: char| !c.is_ascii_digit() && c != '.')
            .unwrap_or(text.len());
        text[..end].trim_end_matches('.').parse().ok()
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (numbers, stage) = split_stage(text);
        let numbers: Option<Vec<u32>> = numbers.split('.').map(parse_digits).collect();
        let (line, patch) = match numbers.as_deref() {
            Some(&[OLDEST_LINE, 2, patch]) => (OLDEST_LINE, patch),
            Some(&[line @ 3000..=9999]) => (line, 0),
            Some(&[line @ 3000..=9999, patch]) => (line, patch),
            // The index has the candidates for 3000 as 3000.0.0rc1 and 3000.0.0rc2.
            Some(&[3000, 0, 0]) if stage != Stage::Final => (3000, 0),
            Some(&[0 | 2014..OLDEST_LINE, _, ..]) => {
                return Err(Error::caller(format!(
                    "Salt {text} is too old: \
                     the oldest release that salt-assay can install is 2019.2.0"
                )));
            }
            _ => {
                return Err(Error::caller(format!(
                    "`{text}` is not a Salt version; \
                     one looks like 3006.10, 3008.0rc1, 3008.1-1 or 2019.2.2"
                )));
            }
        };
        Ok(Self { line, patch, stage })
    }
}

/// Splits the suffix of a candidate or a rebuild from a version's numbers.
fn split_stage(text: &str) -> (&str, Stage) {
    let split_at = |marker: &str| {
        let (numbers, count) = text.split_once(marker)?;
        let count = parse_digits(count)?;
        (count > 0).then_some((numbers, count))
    };
    if let Some((numbers, count)) = split_at("rc") {
        return (numbers, Stage::Candidate(count));
    }
    // Salt writes a rebuild as 3008.1-1, which a Python index normalises to 3008.1.post1.
    if let Some((numbers, count)) = split_at("-").or_else(|| split_at(".post")) {
        return (numbers, Stage::Rebuild(count));
    }
    (text, Stage::Final)
}

/// Unlike `str::parse`, this accepts no plus sign.
fn parse_digits(text: &str) -> Option<u32> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

impl Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.patch) {
            // Before 3006, the first release of a line had no `.0` in its name.
            (3000..=3005, 0) => write!(formatter, "{}", self.line),
            (_, patch) => write!(formatter, "{}.{patch}", self.line_name()),
        }?;
        match self.stage {
            Stage::Candidate(count) => write!(formatter, "rc{count}"),
            Stage::Final => Ok(()),
            Stage::Rebuild(count) => write!(formatter, "-{count}"),
        }
    }
}

impl TryFrom<String> for Version {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Version> for String {
    fn from(version: Version) -> Self {
        version.to_string()
    }
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;

    pub fn versions() -> impl Strategy<Value = Version> {
        (prop_oneof![Just(2019), 3000..3010u32], 0..40u32)
            .prop_map(|(line, patch)| Version::new(line, patch))
    }

    proptest! {
        #[test]
        fn a_version_survives_printing(version in versions()) {
            prop_assert_eq!(version.to_string().parse::<Version>().unwrap(), version);
        }
    }

    pub fn version(text: &str) -> Version {
        text.parse().unwrap()
    }

    #[rstest]
    #[case("3008.0rc1", "3008.0rc1")]
    #[case("3005rc2", "3005rc2")]
    #[case("3000.0.0rc1", "3000rc1")]
    #[case("2019.2.0rc1", "2019.2.0rc1")]
    #[case("3008.1-1", "3008.1-1")]
    #[case("3008.1.post1", "3008.1-1")]
    fn candidates_and_rebuilds_are_printed_as_salt_names_them(
        #[case] text: &str,
        #[case] name: &str,
    ) {
        assert_eq!(version(text).to_string(), name);
        assert_eq!(version(name), version(text));
    }

    #[rstest]
    fn a_malformed_suffix_is_refused(
        #[values(
            "3008.0rc",
            "3008.1-",
            "3008.1-0",
            "3008.0rc1-1",
            "3008.1-1-gabc",
            "3008.1-+1"
        )]
        text: &str,
    ) {
        assert!(
            text.parse::<Version>()
                .unwrap_err()
                .to_string()
                .contains("is not a Salt version")
        );
    }

    #[test]
    fn the_first_candidates_for_3008_get_a_python_that_they_have_pins_for() {
        let pythons = ["3008.0rc2", "3008.0rc3", "3008.0"].map(|text| version(text).python());
        assert_eq!(pythons, ["3.11", "3.14", "3.14"]);
    }

    #[test]
    fn candidates_come_before_their_release_and_rebuilds_after_it() {
        let order = [
            "3007.9-1",
            "3008.0rc2",
            "3008.0rc10",
            "3008.0",
            "3008.0-1",
            "3008.0-2",
            "3008.1",
        ];
        assert!(order.map(version).is_sorted_by(|a, b| a < b));
    }

    #[rstest]
    #[case("3008.0rc1", "3008.0")]
    #[case("v3006.25-3-gabc", "3006.25")]
    #[case("3007.1+12.g0abc\n", "3007.1")]
    fn finds_the_release_that_unreleased_code_builds_on(#[case] text: &str, #[case] release: &str) {
        assert_eq!(Version::leading(text).unwrap().to_string(), release);
    }
}
