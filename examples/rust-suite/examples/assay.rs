//! The whole `salt-assay` command line, on this crate's scenarios. In a crate of your own, this is
//! `src/main.rs`.

fn main() -> std::process::ExitCode {
    rust_suite::catalog().main()
}
