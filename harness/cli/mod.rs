//! The two ways to run a catalog: the command line, and `cargo test`.
//!
//! This is the top layer of the harness. It turns arguments and environment variables into calls
//! of `run` and `report`, prints what they give, and chooses the exit status.
//!
//! `args` describes the command line, and [`Catalog::main`] below names the file that carries out
//! each command. `cargo test` comes in through `test_main` or `as_test`. Both ways build their
//! runner in `setup`, so a scenario gets the same verdict from either.

mod args;
mod as_test;
mod authoring;
mod bisect;
mod bugs;
mod compare;
mod coverage;
mod examples;
mod explore;
mod flags;
mod from_tree;
mod gate;
mod issue;
mod labs;
mod logging;
mod modules;
mod results;
mod review;
mod running;
mod setup;
mod test_main;
mod upkeep;
mod watch;
mod watched;

use std::process::ExitCode;

use clap::Parser;

pub use as_test::run_as_test;

use crate::interrupt::park_if_interrupted;
use crate::scenario::Catalog;
use args::{Call, CommandLine};

impl Catalog {
    /// Runs the `salt-assay` command line on this catalog.
    pub fn main(&self) -> ExitCode {
        let command_line = CommandLine::parse();
        logging::start(command_line.verbose);
        let outcome = match command_line.call {
            Call::Run(call) if call.watch => watch::watch(self, call),
            Call::Run(call) => running::run(self, &call),
            Call::Bisect(call) => bisect::bisect(self, &call),
            Call::Compare(call) => compare::compare(self, &call),
            Call::Coverage(call) => coverage::coverage(self, &call),
            Call::Explore(call) => explore::explore(self, &call),
            Call::Report(call) => results::report(&call),
            Call::Propose { results } => results::propose(&results),
            Call::Issue(call) => issue::issue(self, &call),
            Call::Modules(call) => modules::modules(&call),
            Call::Bugs(call) => bugs::bugs(self, &call),
            Call::List { json, names, root } => authoring::list(self, &names, root.get(), json),
            Call::Check { files, root } => Ok(authoring::check(self, &files, root.get())),
            Call::New(call) => match &call.from {
                Some(tree) => from_tree::new(&call, tree),
                None => authoring::new(call.file()),
            },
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
        let status = outcome.unwrap_or_else(|error| {
            logging::print_error(&error);
            error.exit_code()
        });
        tracing::info!(status, "exiting");
        ExitCode::from(status)
    }
}
