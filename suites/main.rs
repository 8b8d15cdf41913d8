//! The suites, handed to the library's command line.

mod atomic_modes;
mod job_lookup;
mod ssh_publish;
mod supervisor;
mod support;
mod syndic_wheel;

use include_dir::{Dir, include_dir};
use salt_assay::Catalog;

static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

fn catalog() -> Catalog {
    Catalog::new(&SNAPSHOTS, include_str!("known-bugs.toml"))
}

fn main() -> std::process::ExitCode {
    catalog().main()
}
