//! The pages of Salt's manual, which scenarios name by their paths below `doc/` in Salt's source.

/// Whether this is such a path, with or without a `#section`. It has no character that would need
/// escaping in a link.
pub fn is_page(text: &str) -> bool {
    let (path, section) = text.split_once('#').unwrap_or((text, ""));
    let is_plain = |word: &str| {
        word.chars()
            .all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    };
    let is_name = |name: &str| !name.is_empty() && !name.starts_with('.') && is_plain(name);
    let path = path.strip_suffix('/').unwrap_or(path);
    !path.starts_with("doc/") && path.split('/').all(is_name) && is_plain(section)
}

/// Where the page is published. Results may come from elsewhere, so this gives `None` for any text
/// that is no page.
pub fn address_of(page: &str) -> Option<String> {
    is_page(page).then(|| {
        let page = page.replace(".rst", ".html");
        format!("https://docs.saltproject.io/en/latest/{page}")
    })
}

/// Splits the doc comment of a Rust scenario into its rule and the page that it ends with, after
/// `Manual:`.
pub fn split_off_page(comment: &str) -> (&str, Option<&str>) {
    match comment.rsplit_once("Manual: ") {
        Some((rule, page)) if page.contains(".rst") && is_page(page) => (rule.trim(), Some(page)),
        _ => (comment, None),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::page("ref/peer.rst", Some("ref/peer.html"))]
    #[case::section("ref/peer.rst#peer-runner", Some("ref/peer.html#peer-runner"))]
    #[case::folder("topics/jobs/", Some("topics/jobs/"))]
    #[case::with_its_folder("doc/ref/peer.rst", None)]
    #[case::above("../x.rst", None)]
    #[case::absolute("/ref/peer.rst", None)]
    #[case::address("https://example.test/x.rst", None)]
    #[case::markup("a\"><b.rst", None)]
    fn only_a_page_has_an_address(#[case] page: &str, #[case] end: Option<&str>) {
        let address = end.map(|end| format!("https://docs.saltproject.io/en/latest/{end}"));
        assert_eq!(address_of(page), address);
    }

    #[test]
    fn a_rule_may_end_with_its_page() {
        assert_eq!(
            split_off_page("It works. Manual: ref/peer.rst"),
            ("It works.", Some("ref/peer.rst"))
        );
        assert_eq!(split_off_page("Manual: no"), ("Manual: no", None));
    }
}
