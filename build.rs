//! Rebuilds the binary when a folder that it embeds changes.
//!
//! Cargo notices a change to a file that is already embedded, but not a new file. Without this, a
//! new scenario or snapshot would be missing from the binary and from its tests.

fn main() {
    for folder in [
        "snapshots",
        "suites/conformance",
        "suites/explored",
        "suites/faults",
        "suites/regressions",
        "suites/upgrade",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
