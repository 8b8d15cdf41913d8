//! A range of releases within one line, as a list of known bugs writes it.
//!
//! Salt maintains several lines side by side, and fixes a bug in each at its own time. So, unlike a
//! range on the command line (see `spec`), this one never crosses from one line into the next.

use serde::Deserialize;

use super::version::Version;
use crate::error::{Error, Result};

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
        let last: Option<Version> = match last {
            "" => None,
            last => Some(last.parse()?),
        };
        match last {
            Some(last) if last.line != first.line => Err(Error::caller(format!(
                "`{text}` spans release lines, which are maintained side by side; \
                 give one range per line"
            ))),
            Some(last) if last < first => {
                Err(Error::caller(format!("`{text}` ends before it starts")))
            }
            _ => Ok(Self { first, last }),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;
    use crate::release::version::tests::{version, versions};

    proptest! {
        #[test]
        fn a_range_holds_exactly_the_patches_between_its_ends(
            first in versions(), length in 0..20u32, other in versions(),
        ) {
            let last = Version::new(first.line, first.patch + length);
            let same_line = other.line == first.line;
            let closed = Range::try_from(format!("{first}..{last}")).unwrap();
            let is_between = (first.patch..=last.patch).contains(&other.patch);
            prop_assert_eq!(closed.contains(other), same_line && is_between);
            prop_assert!(closed.contains(first) && closed.contains(last));
            let open = Range::try_from(format!("{first}..")).unwrap();
            prop_assert_eq!(open.contains(other), same_line && other.patch >= first.patch);
        }

        #[test]
        fn a_range_is_accepted_only_forwards_within_a_line(a in versions(), b in versions()) {
            let is_accepted = Range::try_from(format!("{a}..{b}")).is_ok();
            prop_assert_eq!(is_accepted, a.line == b.line && a.patch <= b.patch);
        }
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
}
