//! The snapshot files of a catalog, read from the binary so that it needs no checkout.
//!
//! They are in insta's format, so that `cargo insta` can review them. A snapshot's name is its path
//! in the `snapshots` folder without `.snap`, such as `supervisor/no_root_process`.

use include_dir::Dir;

use super::naming::first_parts;

#[derive(Clone, Copy)]
pub struct Snapshots(pub &'static Dir<'static>);

impl Snapshots {
    pub fn get(self, name: &str) -> Option<String> {
        self.0
            .get_file(format!("{name}.snap"))?
            .contents_utf8()
            .map(body)
    }

    /// The name of the snapshot that a scenario is compared with, and its text if it is written.
    /// A case may have a snapshot of its own; otherwise it shares its function's.
    pub fn of_scenario(self, scenario: &str) -> (String, Option<String>) {
        let own = own_snapshot_name(scenario);
        if let Some(text) = self.get(&own) {
            return (own, Some(text));
        }
        let shared = own_snapshot_name(first_parts(scenario, 2));
        let text = self.get(&shared);
        (shared, text)
    }
}

/// `SUITE/FUNCTION-CASE` for a case, and `SUITE/FUNCTION` for a function that has no cases.
pub fn own_snapshot_name(scenario: &str) -> String {
    scenario.replacen("::", "/", 1).replace("::", "-")
}

/// The text below insta's header. A file that was saved on Windows gives the same text.
pub fn body(file: &str) -> String {
    let file = file.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let below_header = file
        .strip_prefix("---")
        .and_then(|rest| rest.split_once("\n---\n"))
        .map(|(_, body)| body);
    below_header.unwrap_or(&file).trim().to_owned()
}

#[cfg(test)]
mod tests {
    use include_dir::{DirEntry, File};
    use rstest::rstest;

    use super::*;

    static FOLDER: Dir = Dir::new(
        "",
        &[
            DirEntry::File(File::new("s/f.snap", b"---\nsource: s\n---\nshared\n")),
            DirEntry::File(File::new("s/f-odd.snap", b"---\nsource: s\n---\nown\n")),
        ],
    );

    #[rstest]
    #[case("s::f", "s/f", Some("shared"))]
    #[case("s::f::plain", "s/f", Some("shared"))]
    #[case("s::f::odd", "s/f-odd", Some("own"))]
    #[case("s::g::plain", "s/g", None)]
    fn a_case_has_its_own_snapshot_or_else_its_functions(
        #[case] scenario: &str,
        #[case] name: &str,
        #[case] text: Option<&str>,
    ) {
        let found = Snapshots(&FOLDER).of_scenario(scenario);
        assert_eq!((found.0.as_str(), found.1.as_deref()), (name, text));
    }
}
