//! A team's own scenarios in Rust. Each top module is a suite, and `cargo test` runs them.

mod motd;

use include_dir::{Dir, include_dir};
use salt_assay::Catalog;

static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

/// The scenarios of this crate, with their snapshots and known bugs.
pub fn catalog() -> Catalog {
    Catalog::new(&SNAPSHOTS, include_str!("../known-bugs.toml"))
}
