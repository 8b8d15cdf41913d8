//! The binary embeds `snapshots/`, and only this tells Cargo to notice a new file there.

fn main() {
    println!("cargo::rerun-if-changed=snapshots");
}
