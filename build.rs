//! The binary embeds these folders, and only this tells Cargo to notice a new file in one.

fn main() {
    for folder in [
        "snapshots",
        "suites/faults",
        "suites/regressions",
        "suites/upgrade",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
