//! The snapshots are embedded, and only this tells Cargo to notice a change in them.

fn main() {
    println!("cargo::rerun-if-changed=snapshots");
}
