//! How a name can stand for several scenarios.
//!
//! A scenario's name is `SUITE::FUNCTION[::CASE]` or `SUITE::FILE[::CHECK]`. The command line, the
//! default suites and the known-bugs list all take the start of such a name for everything below it.

/// Whether `name` is the scenario, or the suite or function that it belongs to.
pub fn covers(name: &str, scenario: &str) -> bool {
    scenario
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// The name of a file's scenario, from that of the file.
pub fn with_check(file: &str, check: Option<&str>) -> String {
    match check {
        Some(check) => format!("{file}::{check}"),
        None => file.to_owned(),
    }
}

/// The first `count` parts of a name, or all of it if it has no more.
pub fn first_parts(name: &str, count: usize) -> &str {
    match name.match_indices("::").nth(count - 1) {
        Some((end, _)) => &name[..end],
        None => name,
    }
}
