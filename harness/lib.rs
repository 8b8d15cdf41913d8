//! Runs real Salt releases as topologies in containers, and judges what they do.
//!
//! A suite is a set of [`scenario!`] functions. Each starts a [`Topology`] on the [`Salt`] under
//! test, drives its [`Machine`]s from outside, and returns an [`Observation`] that is compared with
//! a snapshot of the right behaviour. A [`Catalog`] of them is both a set of tests and, through
//! [`Catalog::main`], a command line. `docs/rust-scenarios.md` walks through one.
//!
//! ```no_run
//! use include_dir::{Dir, include_dir};
//! use salt_assay::Catalog;
//!
//! mod basics {
//!     use salt_assay::{Node, Observation, Result, Salt, Topology, apply, scenario};
//!
//!     /// A minion answers its master's ping.
//!     #[apply(scenario!)]
//!     fn ping(salt: &Salt) -> Result<Observation> {
//!         let nodes = [Node::named("master").master(""), Node::named("web").minion("")];
//!         let lab = Topology::of(nodes).start(salt)?;
//!
//!         let ping = lab.node("master")?.sh("salt web test.ping --out=json");
//!         Ok(Observation::of("answer", ping.output()?.answer()))
//!     }
//! }
//!
//! // The right observation, `answer: {"web":true}`, goes in `snapshots/basics/ping.snap`.
//! static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");
//!
//! fn catalog() -> Catalog {
//!     Catalog::new(&SNAPSHOTS, "format = 1")
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     catalog().main()
//! }
//! ```

#![warn(missing_docs)]

// Each module uses only those above it.
mod error;

mod text;

mod shell;

mod fingerprint;

mod threads;

mod wait;

#[cfg(test)]
mod testing;

mod interrupt;

mod disk;

mod progress;

mod yaml;

mod engine;

mod image;

mod release;

mod salt;

mod model;

mod services;

mod plan;

mod lab;

mod scenario;

mod tree;

mod coverage;

mod explore;

mod run;

mod report;

mod cli;

pub use error::{Error, Result};
pub use lab::{Lab, Salt};
pub use macro_rules_attribute::apply;
pub use model::{Daemon, Node, Topology};
pub use salt::{Command, Conversation, Machine, Output, ProcessInfo, Stat};
pub use scenario::{Catalog, FailedStep, Observation};

/// What [`scenario!`] expands to. Not for use by hand.
#[doc(hidden)]
pub mod __macro_support {
    pub use inventory::submit;

    pub use crate::cli::run_as_test;
    pub use crate::scenario::Registration;
}

/// The parsers, for `.fuzz/`. No part of the API.
#[doc(hidden)]
pub mod __fuzz_support {
    pub fn read_scenario_file(bytes: &[u8]) {
        let _ = crate::scenario::file::ScenarioFile::built_in(bytes, "fuzz.yaml")
            .map(|file| file.likely_length(&file.checks[0]));
    }

    pub fn read_spec(text: &str) {
        let _ = text
            .parse::<crate::release::Spec>()
            .map(|spec| spec.to_string());
        let _ = crate::release::Range::try_from(text.to_owned());
    }
}
