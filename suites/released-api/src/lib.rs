//! A crate as a user wrote it against the first release, with every item of that public API.
//!
//! It stands for programs that we cannot edit. Add to it when a release adds to the API, and never
//! change a line or a snapshot to make it pass.

mod api;

use include_dir::{Dir, include_dir};
use salt_assay::Catalog;

static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/files");

fn catalog() -> Catalog {
    Catalog::new(&SNAPSHOTS, include_str!("../known-bugs.toml"))
        .with_files("files", &FILES)
        .by_default(&["api"])
}

/// The command line. A binary in this workspace would make `cargo install --git` ask which one is meant.
pub fn main() -> std::process::ExitCode {
    catalog().main()
}
