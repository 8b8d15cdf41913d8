//! The ways to say on a command line which Salt to test.
//!
//! Parsing a spec checks only its form, and that a path exists. `store` finds out what it stands
//! for. A spec prints as text that parses to the same spec, so results can say how to run again.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::patch::Patch;
use super::version::Version;
use crate::error::{Error, Result};

/// Which Salt, or which several, the user means.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spec {
    /// One published release.
    Exact(Version),
    /// The newest release of the line that starts with this version.
    NewestOf(Version),
    /// The newest release of the newest line.
    Latest,
    /// Every release from the first to the second, line after line.
    Between(Version, Version),
    /// Every release from this one to the latest.
    Since(Version),
    /// A checkout or an sdist.
    Path(PathBuf),
    /// A branch, a tag or a commit of a repository.
    Git { url: String, reference: String },
    /// An image that has Salt on its PATH.
    Image(String),
    /// One release with a diff applied. Only `--patch` makes this, so no text parses to it.
    Patched(Box<Self>, Arc<Patch>),
}

impl Spec {
    /// Whether this may stand for more than one release.
    pub fn is_range(&self) -> bool {
        matches!(self, Self::Between(..) | Self::Since(_))
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Some(image) = text.strip_prefix("image:")
            && !image.is_empty()
        {
            return Ok(Self::Image(image.to_owned()));
        }
        if let Some(location) = text.strip_prefix("git+") {
            return parse_git(location);
        }
        if text == "latest" {
            return Ok(Self::Latest);
        }
        let numbered = text.strip_prefix('v').unwrap_or(text);
        if numbered.starts_with(|c: char| c.is_ascii_digit()) && !text.contains('/') {
            return parse_numbers(numbered);
        }
        if !text.is_empty() && PathBuf::from(text).exists() {
            return Ok(Self::Path(text.into()));
        }
        Err(Error::caller(format!(
            "`{text}` is no release and no existing path; \
             give 3006.10, 3006.x, latest, 3006.7..3006.12, \
             a checkout, an sdist, git+URL@REF or image:TAG"
        )))
    }
}

/// Parses a version, a line such as `3006.x`, or a range.
fn parse_numbers(text: &str) -> Result<Spec> {
    if let Some((first, last)) = text.split_once("..") {
        if last.is_empty() {
            return Err(Error::caller(format!(
                "the range `{text}` needs an end, as in 3006.7..3006.12"
            )));
        }
        if last == "latest" {
            return first.parse().map(Spec::Since);
        }
        let (first, last) = (first.parse()?, last.trim_start_matches('v').parse()?);
        if last < first {
            return Err(Error::caller(format!(
                "`{text}` ends before it starts; write {last}..{first}"
            )));
        }
        return Ok(Spec::Between(first, last));
    }
    if let Some(line) = text.strip_suffix(".x") {
        return format!("{line}.0").parse().map(Spec::NewestOf);
    }
    let version: Version = text.parse()?;
    // Before 3006, a bare number named a line's first release. Since then, it names only the line.
    if version.line >= 3006 && version.is_final() && !text.contains('.') {
        return Err(Error::caller(format!(
            "`{text}` is a line; write {text}.x for its newest release, or {text}.0"
        )));
    }
    Ok(Spec::Exact(version))
}

/// Parses `URL@REF`.
fn parse_git(location: &str) -> Result<Spec> {
    let (url, reference) = split_reference(location).unwrap_or_default();
    // git would read a word that starts with a hyphen as an option.
    if url.is_empty() || url.starts_with('-') || reference.starts_with('-') {
        return Err(Error::caller(format!(
            "`git+{location}` should be git+URL@REF, where REF is a branch, tag or commit"
        )));
    }
    Ok(Spec::Git {
        url: url.to_owned(),
        reference: reference.to_owned(),
    })
}

/// The reference follows the last `@` of the URL's path. An earlier one belongs to `user@host`.
fn split_reference(location: &str) -> Option<(&str, &str)> {
    let host_start = location.find("://").map_or(0, |at| at + "://".len());
    let host_length = location[host_start..].find(['/', ':']).unwrap_or(0);
    let (url, reference) = location.rsplit_once('@')?;
    let is_in_path = url.len() >= host_start + host_length;
    (is_in_path && !reference.is_empty()).then_some((url, reference))
}

impl Display for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(version) => write!(formatter, "{version}"),
            Self::NewestOf(version) => write!(formatter, "{}.x", version.line_name()),
            Self::Latest => write!(formatter, "latest"),
            Self::Between(first, last) => write!(formatter, "{first}..{last}"),
            Self::Since(first) => write!(formatter, "{first}..latest"),
            Self::Path(path) => write!(formatter, "{}", path.display()),
            Self::Git { url, reference } => write!(formatter, "git+{url}@{reference}"),
            Self::Image(image) => write!(formatter, "image:{image}"),
            Self::Patched(base, _) => write!(formatter, "{base}+patch"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;
    use crate::release::version::tests::versions;

    fn specs() -> impl Strategy<Value = Spec> {
        prop_oneof![
            versions().prop_map(Spec::Exact),
            versions().prop_map(Spec::Since),
            versions().prop_map(|version| Spec::NewestOf(Version::new(version.line, 0))),
            (versions(), versions()).prop_map(|(a, b)| Spec::Between(a.min(b), a.max(b))),
            "[a-z/]{1,9}:[a-z0-9.]{1,9}".prop_map(Spec::Image),
            (
                "(https://|ssh://git@)host/[a-z]{1,5}|git@host:[a-z]{1,5}",
                "[a-z0-9][a-z0-9/.]{0,9}"
            )
                .prop_map(|(url, reference)| Spec::Git { url, reference }),
        ]
    }

    proptest! {
        #[test]
        fn a_spec_survives_printing(spec in specs()) {
            prop_assert_eq!(spec.to_string().parse::<Spec>().unwrap(), spec);
        }

        #[test]
        fn any_text_is_a_spec_or_the_callers_mistake(
            text in "(git\\+|image:|v|300)?[0-9.x@/:é ]{0,12}",
        ) {
            if let Err(error) = text.parse::<Spec>() {
                prop_assert_eq!(error.exit_code(), 2);
            }
        }
    }

    #[rstest]
    #[case("2018.3.5", "too old")]
    #[case("3006", "3006.x")]
    #[case("3006.9..3006.7", "write 3006.7..3006.9")]
    #[case("3006.9..", "needs an end")]
    #[case("git+ssh://git@host/salt.git", "git+URL@REF")]
    #[case("./no-such-checkout", "no existing path")]
    fn a_refusal_names_the_remedy(#[case] text: &str, #[case] remedy: &str) {
        assert!(
            text.parse::<Spec>()
                .unwrap_err()
                .to_string()
                .contains(remedy)
        );
    }
}
