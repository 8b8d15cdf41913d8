//! The snapshots and scenario files are embedded, and only this tells Cargo to notice a new one.

fn main() {
    println!("cargo::rerun-if-changed=checks");
    println!("cargo::rerun-if-changed=snapshots");
}
