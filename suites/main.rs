//! The suites, handed to the library's command line.

mod atomic_modes;
// It is about pairs of releases, which `cargo test` does not have.
#[cfg(not(test))]
mod compatibility;
mod job_lookup;
mod ssh_publish;
mod supervisor;
mod support;
mod syndic_wheel;

use include_dir::{Dir, include_dir};
use salt_assay::Catalog;

static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");
static FAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/faults");
static REGRESSIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/regressions");
static UPGRADE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/upgrade");

/// The suites of the first release. Users' folders may have the name of any later one, so this list never grows.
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

fn catalog() -> Catalog {
    Catalog::new(&SNAPSHOTS, include_str!("known-bugs.toml"))
        .with_files("faults", &FAULTS)
        .with_files("regressions", &REGRESSIONS)
        .with_files("upgrade", &UPGRADE)
        .by_default(&[
            "atomic_modes",
            "job_lookup",
            "ssh_publish",
            "supervisor",
            "syndic_wheel",
        ])
        .reserving(FIRST_SUITES)
}

fn main() -> std::process::ExitCode {
    catalog().main()
}
