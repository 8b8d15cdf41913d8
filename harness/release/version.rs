//! Salt's version numbers, and ranges of them within one line.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The oldest line that can be installed, 2019.2, is known by its year alone.
const OLDEST_LINE: u32 = 2019;

/// Ordered by number, which is the order in time only within a line.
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

    /// Whether this is `last` or earlier. A plain number also stands for that release's rebuilds.
    fn is_at_most(self, last: Self) -> bool {
        self <= last || self.release() == last
    }

    /// The Python of the official package; before there were such packages, one of the time.
    pub fn python(self) -> &'static str {
        match (self.line, self.patch) {
            (..=3002, _) => "3.7",
            (3003 | 3004, _) => "3.8",
            (3005, _) => "3.9",
            (3006, ..=26) | (3007, ..=14) => "3.10",
            (3006 | 3007, _) => "3.11",
            // These two have no pins for 3.14.
            (3008, 0) if self.stage <= Stage::Candidate(2) => "3.11",
            _ => "3.14",
        }
    }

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
        let number = |part: &str| {
            part.bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| part.parse().ok())
                .flatten()
        };
        let suffixed = |marker: &str, stage: fn(u32) -> Stage| {
            let (numbers, count) = text.split_once(marker)?;
            Some((numbers, stage(number(count).filter(|&count| count > 0)?)))
        };
        // Salt writes a rebuild as 3008.1-1, which a Python index normalises to 3008.1.post1.
        let (numbers, stage) = suffixed("rc", Stage::Candidate)
            .or_else(|| suffixed("-", Stage::Rebuild))
            .or_else(|| suffixed(".post", Stage::Rebuild))
            .unwrap_or((text, Stage::Final));
        match numbers
            .split('.')
            .map(number)
            .collect::<Option<Vec<u32>>>()
            .as_deref()
        {
            Some(&[OLDEST_LINE, 2, patch]) => Ok(Self {
                line: OLDEST_LINE,
                patch,
                stage,
            }),
            Some(&[line @ 3000..=9999]) => Ok(Self {
                line,
                patch: 0,
                stage,
            }),
            Some(&[line @ 3000..=9999, patch]) => Ok(Self { line, patch, stage }),
            // The index has the candidates for 3000 as 3000.0.0rc1 and 3000.0.0rc2.
            Some(&[3000, 0, 0]) if stage != Stage::Final => Ok(Self {
                line: 3000,
                patch: 0,
                stage,
            }),
            Some(&[0 | 2014..OLDEST_LINE, _, ..]) => Err(Error::caller(format!(
                "Salt {text} is too old: the oldest release that salt-assay can install is 2019.2.0"
            ))),
            _ => Err(Error::caller(format!(
                "`{text}` is not a Salt version; one looks like 3006.10, 3008.0rc1, 3008.1-1 or 2019.2.2"
            ))),
        }
    }
}

impl Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.patch) {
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

/// `3006.7`, `3006.7..3006.9` (both included), or `3006.7..` (to the end of that line).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Range {
    first: Version,
    last: Option<Version>,
}

impl Range {
    pub fn contains(self, version: Version) -> bool {
        version.line == self.first.line
            && version.is_at_least(self.first)
            && self.last.is_none_or(|last| version.is_at_most(last))
    }
}

impl TryFrom<String> for Range {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let (first, last) = text.split_once("..").unwrap_or((&text, &text));
        let first: Version = first.parse()?;
        let last = (!last.is_empty())
            .then(|| last.parse::<Version>())
            .transpose()?;
        match last {
            Some(last) if last.line != first.line => Err(Error::caller(format!(
                "`{text}` spans release lines, which are maintained side by side; give one range per line"
            ))),
            Some(last) if last < first => {
                Err(Error::caller(format!("`{text}` ends before it starts")))
            }
            _ => Ok(Self { first, last }),
        }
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

        #[test]
        fn a_range_holds_exactly_the_patches_between_its_ends(
            first in versions(), length in 0..20u32, other in versions(),
        ) {
            let last = Version::new(first.line, first.patch + length);
            let same_line = other.line == first.line;
            let closed = Range::try_from(format!("{first}..{last}")).unwrap();
            prop_assert_eq!(closed.contains(other), same_line && (first.patch..=last.patch).contains(&other.patch));
            prop_assert!(closed.contains(first) && closed.contains(last));
            let open = Range::try_from(format!("{first}..")).unwrap();
            prop_assert_eq!(open.contains(other), same_line && other.patch >= first.patch);
        }

        #[test]
        fn a_range_is_accepted_only_forwards_within_a_line(a in versions(), b in versions()) {
            prop_assert_eq!(Range::try_from(format!("{a}..{b}")).is_ok(), a.line == b.line && a.patch <= b.patch);
        }
    }

    fn version(text: &str) -> Version {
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
    #[case("3008.0..", "3008.0rc1", true)]
    #[case("3008.1..", "3008.0rc1", false)]
    #[case("3007.0..", "3008.0rc1", false)]
    #[case("3008.0..3008.1", "3008.1-1", true)]
    #[case("3008.0rc2..", "3008.0rc1", false)]
    #[case("3008.0rc1..3008.0rc2", "3008.0", false)]
    #[case("3008.1-1..", "3008.1", false)]
    #[case("3008.1-1", "3008.1-1", true)]
    fn a_plain_number_stands_for_its_candidates_and_rebuilds(
        #[case] range: &str,
        #[case] build: &str,
        #[case] contained: bool,
    ) {
        assert_eq!(
            Range::try_from(range.to_owned())
                .unwrap()
                .contains(version(build)),
            contained
        );
    }

    #[rstest]
    #[case("3008.0rc1", "3008.0")]
    #[case("v3006.25-3-gabc", "3006.25")]
    #[case("3007.1+12.g0abc\n", "3007.1")]
    fn finds_the_release_that_unreleased_code_builds_on(#[case] text: &str, #[case] release: &str) {
        assert_eq!(Version::leading(text).unwrap().to_string(), release);
    }
}
