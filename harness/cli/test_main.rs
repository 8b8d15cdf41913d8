//! A test harness in which each scenario of a catalog is a test with the scenario's own name.
//!
//! Rust's own harness knows only functions. It cannot have a test for a file that is found at run
//! time, or one named `regressions::55275-job-lookup`. libtest-mimic can, and it has the same flags
//! and output, so Cargo, nextest and insta work with it. `as_test` runs each test.

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use clap::{ArgAction, CommandFactory, FromArgMatches};
use libtest_mimic::{Arguments, Trial};

use super::{as_test, logging, review};
use crate::error::Result;
use crate::progress::say;
use crate::scenario::{Body, Catalog};
use crate::threads::lock;

impl Catalog {
    /// Runs this catalog as the tests of a Cargo target that has `harness = false`.
    ///
    /// Each scenario, in Rust or in a file, is a test with the name that `salt-assay list` shows.
    /// Those outside the suites of [`Catalog::by_default`] are ignored unless `--ignored` or
    /// `--include-ignored` asks for them. Cargo runs no `#[test]` function of such a target.
    ///
    /// ```no_run
    /// # use salt_assay::Catalog;
    /// # static SNAPSHOTS: include_dir::Dir = include_dir::Dir::new("", &[]);
    /// # fn catalog() -> Catalog { Catalog::new(&SNAPSHOTS, "") }
    /// fn main() -> std::process::ExitCode {
    ///     catalog().test_main()
    /// }
    /// ```
    pub fn test_main(self) -> ExitCode {
        let (mut arguments, filters) = parse_arguments();
        let shows_output = arguments.nocapture || arguments.show_output;
        let tests = review::mark_snapshots_as_used(&self).and_then(|()| tests(self, shows_output));
        let mut tests = match tests {
            Ok(tests) => tests,
            Err(error) => {
                logging::print_error(&error);
                return ExitCode::from(error.exit_code());
            }
        };
        // libtest-mimic applies only one filter, so several have to be applied for it.
        if filters.len() > 1 {
            arguments.filter = None;
            tests.retain(|test| {
                filters.iter().any(|filter| match arguments.exact {
                    true => test.name() == filter,
                    false => test.name().contains(filter),
                })
            });
        }
        libtest_mimic::run(&arguments, tests).exit_code()
    }
}

/// The test harness's arguments, and all of its filters.
///
/// Cargo gives every test target the same arguments, so this adds those that Rust's own harness
/// takes and libtest-mimic would refuse or overlook.
fn parse_arguments() -> (Arguments, Vec<String>) {
    let matches = Arguments::command()
        .mut_arg("filter", |filter| filter.action(ArgAction::Append))
        .mut_arg("nocapture", |flag| flag.alias("no-capture"))
        .mut_arg("test_threads", |flag| flag.env("RUST_TEST_THREADS"))
        .get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let filters = matches.get_many("filter").unwrap_or_default();
    (arguments, filters.cloned().collect())
}

/// A test for each scenario. With `shows_output`, one that passes prints its verdicts.
fn tests(catalog: Catalog, shows_output: bool) -> Result<Vec<Trial>> {
    let mut scenarios = catalog.all()?;
    // Only a few idle labs are kept, so the scenarios that can share one should run in a row.
    scenarios.sort_by_key(|it| (matches!(it.body, Body::File(..)), it.family.clone()));

    let (catalog, scenarios) = (Arc::new(catalog), Arc::new(scenarios));
    let mut tests = Vec::new();
    let mut turns: HashMap<&str, Arc<Mutex<()>>> = HashMap::new();
    for scenario in scenarios.iter() {
        // The checks of a file take turns in one lab, or each thread would repeat the file's setup.
        let turn = match scenario.check_name() {
            Some(_) => turns.entry(scenario.batch()).or_default().clone(),
            None => Arc::default(),
        };
        let is_ignored = !catalog.runs_by_default(&scenario.name);
        let (catalog, scenarios, name) =
            (catalog.clone(), scenarios.clone(), scenario.name.clone());
        let test = Trial::test(&scenario.name, move || {
            let _turn = lock(&turn);
            let result = as_test::test(&catalog, &scenarios, &name);
            match result.failure {
                Some(failure) if result.output.is_empty() => return Err(failure.into()),
                Some(_) => return Err(result.output.into()),
                None if shows_output => say(result.output.trim_end()),
                None => {}
            }
            Ok(())
        });
        tests.push(test.with_ignored_flag(is_ignored));
    }
    Ok(tests)
}

#[cfg(test)]
mod tests {
    use include_dir::{Dir, DirEntry, File};

    use super::*;

    const SCENARIO: &[u8] = b"{nodes: {box: {}}, steps: [run: id]}";
    static NO_SNAPSHOTS: Dir = Dir::new("", &[]);
    static FILES: Dir = Dir::new(
        "",
        &[
            DirEntry::File(File::new("1-first.yaml", SCENARIO)),
            DirEntry::File(File::new("notes.txt", b"")),
            DirEntry::File(File::new("second.yml", SCENARIO)),
        ],
    );

    #[test]
    fn each_file_is_a_test_and_only_the_default_suites_are_not_ignored() {
        let catalog = Catalog::new(&NO_SNAPSHOTS, "")
            .with_files("quick", &FILES)
            .with_files("quick_too", &FILES)
            .by_default(&["quick"]);
        let tests = tests(catalog, false).unwrap();
        let tests: Vec<_> = tests
            .iter()
            .map(|test| (test.name(), test.has_ignored_flag()))
            .collect();
        let expected = [
            ("quick::1-first", false),
            ("quick::second", false),
            ("quick_too::1-first", true),
            ("quick_too::second", true),
        ];
        assert_eq!(tests, expected);
    }
}
