//! The two front doors: the command line, and `cargo test`.

mod args;
mod as_test;
mod authoring;
mod examples;
mod labs;
mod results;
mod running;
mod upkeep;

use std::process::ExitCode;

use clap::Parser;

pub use as_test::run_as_test;

use crate::interrupt::park_if_interrupted;
use crate::progress::note;
use crate::scenario::Catalog;
use crate::text::printable;
use args::Call;

impl Catalog {
    /// Runs the `salt-assay` command line on this catalog.
    pub fn main(&self) -> ExitCode {
        let outcome = match Call::parse() {
            Call::Run(call) => running::run(self, &call),
            Call::Bisect(call) => running::bisect(self, &call),
            Call::Compare(call) => running::compare(self, &call),
            Call::Report(call) => results::report(&call),
            Call::Propose { results } => results::propose(&results),
            Call::List { json, names } => authoring::list(self, &names, json),
            Call::Check { files } => Ok(authoring::check(self, &files)),
            Call::New { file } => authoring::new(&file),
            Call::Schema => Ok(authoring::schema()),
            Call::Up(call) => labs::up(&call),
            Call::Exec {
                lab,
                node,
                user,
                command,
            } => labs::exec(&lab, &node, &user, command),
            Call::Logs { lab, node } => labs::logs(&lab, node),
            Call::Down { labs } => labs::down(&labs),
            Call::Labs => labs::list(),
            Call::Install { specs, installs } => upkeep::install(&specs, &installs),
            Call::Releases { specs, installs } => upkeep::releases(&specs, &installs),
            Call::Doctor => upkeep::doctor(),
            Call::Clean { all } => upkeep::clean(all),
            Call::Completions { shell } => Ok(upkeep::completions(shell)),
        };
        park_if_interrupted();
        ExitCode::from(outcome.unwrap_or_else(|error| {
            note(&format!("error: {}", printable(&error.to_string())));
            error.exit_code()
        }))
    }
}
