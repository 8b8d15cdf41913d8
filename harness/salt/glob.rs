//! Globs as Salt reads them: `*` also crosses `/`, and `[...]` is a set of characters.

use regex::Regex;

use crate::error::{Error, Result};

pub fn glob(pattern: &str) -> Result<Regex> {
    Regex::new(&as_regex(pattern)).map_err(|_| invalid(pattern))
}

/// Much quicker than [`glob`], for a file that has thousands.
pub fn check_glob(pattern: &str) -> Result<()> {
    regex_syntax::parse(&as_regex(pattern))
        .map(drop)
        .map_err(|_| invalid(pattern))
}

pub fn has_wildcards(pattern: &str) -> bool {
    pattern.contains(['*', '?', '['])
}

/// The glob that matches just this text.
pub fn escape_glob(text: &str) -> String {
    text.chars()
        .map(|c| {
            if "*?[".contains(c) {
                format!("[{c}]")
            } else {
                c.to_string()
            }
        })
        .collect()
}

fn invalid(pattern: &str) -> Error {
    Error::caller(format!("`{pattern}` is not a valid glob; check its [...]"))
}

fn as_regex(pattern: &str) -> String {
    let (mut regex, mut rest) = (String::from("(?s)^"), pattern);
    // Without this, each of many `[` would be searched in vain for its end.
    let mut may_have_sets = true;
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        let negated = rest.starts_with('!');
        let mut set_end = None;
        if next == '[' && may_have_sets {
            set_end = rest
                .char_indices()
                .skip(1 + usize::from(negated))
                .find(|&(_, c)| c == ']');
            may_have_sets = set_end.is_some();
        }
        match (next, set_end) {
            ('*', _) => regex += ".*",
            ('?', _) => regex += ".",
            (_, Some((end, _))) => {
                let members = regex::escape(&rest[usize::from(negated)..end]).replace(r"\-", "-");
                regex += &format!("[{}{members}]", if negated { "^" } else { "" });
                rest = &rest[end + 1..];
            }
            _ => regex += &regex::escape(next.encode_utf8(&mut [0; 4])),
        }
    }
    regex + "$"
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("salt/job/*/ret/web", "salt/job/2026/ret/web", true)]
    #[case("salt/job/*/ret/web", "salt/job/2026/ret/web2", false)]
    #[case("salt/*", "salt/job/2026/new", true)]
    #[case("web[1-3].?", "web2.a", true)]
    #[case("web[!1-3]", "web2", false)]
    #[case("a[*]b[", "a*b[", true)]
    #[case("a.b", "axb", false)]
    fn globs_match_as_in_salt(#[case] pattern: &str, #[case] tag: &str, #[case] matches: bool) {
        assert_eq!(glob(pattern).unwrap().is_match(tag), matches);
    }
}
