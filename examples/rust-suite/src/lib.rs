//! A team's own scenarios. Each top module is a suite, and so is the folder `checks`. `cargo test`
//! runs the modules, and `cargo test -- --include-ignored` runs the files too.

mod motd;
mod restarts;

use include_dir::{Dir, include_dir};
use salt_assay::Catalog;

static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");
static CHECKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/checks");

/// The scenarios of this crate, with their snapshots and known bugs.
pub fn catalog() -> Catalog {
    Catalog::new(&SNAPSHOTS, include_str!("../known-bugs.toml"))
        .with_files("checks", &CHECKS)
        .by_default(&["motd", "restarts"])
}

/// Makes each scenario, in Rust or in a file, a test with the scenario's name.
#[cfg(test)]
fn main() -> std::process::ExitCode {
    catalog().test_main()
}
