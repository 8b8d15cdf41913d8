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
}

impl Version {
    /// The Python of the official package; before there were such packages, one of the time.
    pub fn python(self) -> &'static str {
        match (self.line, self.patch) {
            (..=3002, _) => "3.7",
            (3003 | 3004, _) => "3.8",
            (3005, _) => "3.9",
            (3006, ..=26) | (3007, ..=14) => "3.10",
            (3006 | 3007, _) => "3.11",
            _ => "3.14",
        }
    }

    pub fn line_name(self) -> String {
        if self.line == OLDEST_LINE { "2019.2".to_owned() } else { self.line.to_string() }
    }

    /// The release at the start of a longer version, such as `3008.0rc1` or `v3006.25-3-gabc`.
    pub fn leading(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('v');
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        text[..end].trim_end_matches('.').parse().ok()
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then(|| part.parse().ok()).flatten();
        match text.split('.').map(number).collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[OLDEST_LINE, 2, patch]) => Ok(Self { line: OLDEST_LINE, patch }),
            Some(&[line @ 3000..=9999]) => Ok(Self { line, patch: 0 }),
            Some(&[line @ 3000..=9999, patch]) => Ok(Self { line, patch }),
            Some(&[0 | 2014..OLDEST_LINE, _, ..]) => Err(Error::caller(format!(
                "Salt {text} is too old: the oldest release that salt-assay can install is 2019.2.0"
            ))),
            _ => Err(Error::caller(format!("`{text}` is not a Salt version; one looks like 3006.10 or 2019.2.2"))),
        }
    }
}

impl Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.patch) {
            (3000..=3005, 0) => write!(formatter, "{}", self.line),
            (_, patch) => write!(formatter, "{}.{patch}", self.line_name()),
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
        version.line == self.first.line && version >= self.first && self.last.is_none_or(|last| version <= last)
    }
}

impl TryFrom<String> for Range {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let (first, last) = text.split_once("..").unwrap_or((&text, &text));
        let first: Version = first.parse()?;
        let last = (!last.is_empty()).then(|| last.parse::<Version>()).transpose()?;
        match last {
            Some(last) if last.line != first.line => Err(Error::caller(format!(
                "`{text}` spans release lines, which are maintained side by side; give one range per line"
            ))),
            Some(last) if last < first => Err(Error::caller(format!("`{text}` ends before it starts"))),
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
        (prop_oneof![Just(2019), 3000..3010u32], 0..40u32).prop_map(|(line, patch)| Version { line, patch })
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
            let last = Version { patch: first.patch + length, ..first };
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

    #[rstest]
    #[case("3008.0rc1", "3008.0")]
    #[case("v3006.25-3-gabc", "3006.25")]
    #[case("3007.1+12.g0abc\n", "3007.1")]
    fn finds_the_release_that_unreleased_code_builds_on(#[case] text: &str, #[case] release: &str) {
        assert_eq!(Version::leading(text).unwrap().to_string(), release);
    }
}
