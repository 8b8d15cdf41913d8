//! The `salt-assay` binary: the built-in suites, handed to the library.
//!
//! Each module but `support` is a suite of Rust scenarios, and each embedded folder is a suite of
//! scenario files. Under `cargo test` the same catalog gives the tests, so a `#[test]` function in
//! these modules would never run.

mod atomic_modes;
mod compatibility;
mod job_lookup;
mod ssh_publish;
mod supervisor;
mod support;
mod syndic_wheel;

use include_dir::{Dir, include_dir};
use salt_assay::Catalog;

static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");
static CONFORMANCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/conformance");
static EXPLORED: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/explored");
static FAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/faults");
static REGRESSIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/regressions");
static UPGRADE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/upgrade");

/// The suites of the first release. Users' folders may have the name of any later one, so this
/// list never grows.
const FIRST_SUITES: &[&str] = &[
    "atomic_modes",
    "compatibility",
    "faults",
    "job_lookup",
    "regressions",
    "ssh_publish",
    "supervisor",
    "syndic_wheel",
    "upgrade",
];

/// What a call that names nothing runs.
const MAIN_SUITES: &[&str] = &[
    "atomic_modes",
    "job_lookup",
    "ssh_publish",
    "supervisor",
    "syndic_wheel",
];

fn catalog() -> Catalog {
    let mut catalog = Catalog::new(&SNAPSHOTS, include_str!("known-bugs.toml"))
        .with_files("explored", &EXPLORED)
        .with_files("faults", &FAULTS)
        .with_files("regressions", &REGRESSIONS)
        .with_files("upgrade", &UPGRADE)
        .with_coverage(include_str!("coverage.json"))
        .reserving(FIRST_SUITES);
    let mut by_default = MAIN_SUITES.to_vec();
    for folder in CONFORMANCE.dirs() {
        let area: &str = format!("conformance::{}", folder.path().display()).leak();
        catalog = catalog.with_files(area, folder);
        // The whole suite is too slow for every `cargo test`, so that runs one file of each area.
        if cfg!(test) {
            by_default.push(format!("{area}::basics").leak());
        }
    }
    catalog.by_default(by_default.leak())
}

fn main() -> std::process::ExitCode {
    if cfg!(test) {
        catalog().test_main()
    } else {
        catalog().main()
    }
}
