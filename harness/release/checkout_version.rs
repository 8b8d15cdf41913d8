//! Which release a source tree builds on. That decides its Python, and which bugs it may have.
//!
//! Salt merges each line's branch into the next, so the nearest tag may be an older line's. A merge
//! in the wrong direction, once reverted, leaves a newer line's tags in the history too. Like
//! `salt/version.py`, this therefore settles the line first, and then looks only at its tags.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::version::Version;

/// Salt's build writes the version to this file, and reads it where there is no git history.
pub const VERSION_FILE: &str = "salt/_version.txt";

/// Recent trees name their own line in the pattern that they give to `git describe`.
static OWN_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""--match",\s*"v(\d{4})\.?\*""#).expect("the pattern is valid"));
/// An entry in the table of code names. A tree's own line may not be marked as released yet.
static RELEASED_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"info=\(?(3\d{3})[, )]+released=True").expect("the pattern is valid")
});

/// `tags` has the tags in the history of the tree, one on each line.
pub fn version_of(root: &Path, tags: &str) -> Option<Version> {
    let read = |name: &str| std::fs::read_to_string(root.join(name)).unwrap_or_default();
    // Tags come first, because a version file in a clone is left over from whichever commit was
    // last built.
    from_tags(tags, &read("salt/version.py"))
        .or_else(|| Version::leading(&read(VERSION_FILE)))
        .or_else(|| newest_after("Version: ", &read("PKG-INFO")))
        .or_else(|| newest_after("## ", &read("CHANGELOG.md")))
}

/// The newest tagged release of the tree's own line. `source` is the text of `salt/version.py`.
fn from_tags(tags: &str, source: &str) -> Option<Version> {
    // Tags such as v3000_docs, and those of nightly builds, are no releases and do not parse.
    let tagged: Vec<Version> = tags
        .lines()
        .filter_map(|tag| tag.strip_prefix('v')?.parse().ok())
        .collect();
    let newest = tagged.iter().max()?;

    let named_line = highest_line(&OWN_LINE, source).unwrap_or(newest.line);
    // A merge may have brought in an older line's pattern, which the table of code names exposes.
    let released_line = highest_line(&RELEASED_LINE, source).unwrap_or_default();
    let line = named_line.max(released_line);
    match tagged.iter().filter(|tag| tag.line == line).max() {
        Some(tag) => Some(tag.release()),
        None => Some(Version::new(line, 0)),
    }
}

fn highest_line(pattern: &Regex, source: &str) -> Option<u32> {
    let matches = pattern.captures_iter(source);
    matches.filter_map(|found| found[1].parse().ok()).max()
}

/// The newest version that follows `prefix` at the start of a line.
fn newest_after(prefix: &str, text: &str) -> Option<Version> {
    text.lines()
        .filter_map(|line| Version::leading(line.strip_prefix(prefix)?))
        .max()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::newer_line_merged_by_mistake(
        "\"--match\",\n  \"v3007.*\",",
        "v3007.9 v3007.14 v3008.1",
        "3007.14"
    )]
    #[case::line_with_no_tag_yet("\"--match\", \"v3009.*\",", "v3008.6", "3009.0")]
    #[case::released_line_with_no_tag("info=3008,   released=True)", "v3007.13", "3008.0")]
    #[case::line_not_marked_as_released(
        "info=3007, released=True)",
        "v3007.13 v3008.0rc1",
        "3008.0"
    )]
    #[case::pattern_merged_forward(
        "\"--match\", \"v3007.*\" info=3008, released=True",
        "v3007.9 v3008.2",
        "3008.2"
    )]
    #[case::any_line(
        "\"--match\", \"v[0-9]*\",",
        "v3006.30 v3007.1 v3008.2+5.gabc v3009_docs",
        "3007.1"
    )]
    #[case::no_tags("", "", "3007.2")]
    fn the_line_is_settled_before_the_release(
        #[case] source: &str,
        #[case] tags: &str,
        #[case] release: &str,
    ) {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("salt")).unwrap();
        std::fs::write(root.path().join("salt/version.py"), source).unwrap();
        std::fs::write(
            root.path().join("CHANGELOG.md"),
            "## 3006.11 (later)\n## 3007.2 (earlier)\n",
        )
        .unwrap();
        assert_eq!(
            version_of(root.path(), &tags.replace(' ', "\n"))
                .unwrap()
                .to_string(),
            release
        );
    }
}
