//! Runs one scenario as a test.
//!
//! A test has the same runner and verdicts as `salt-assay run`, and passes if that would exit 0.
//! It has no flags, so the `SALT_ASSAY_*` variables configure it. The tests that `scenario!` writes
//! for Rust's own test harness call [`run_as_test`], and those of `test_main` call [`test`].

use std::sync::OnceLock;

use anstream::adapter::strip_str;
use clap::Parser;

use super::args::Run;
use super::setup::{open_store, runner};
use super::{logging, review};
use crate::engine::clean_up_on_exit;
use crate::error::{Error, Result};
use crate::lab::SharedLabs;
use crate::release::{Lineup, Release, Spec};
use crate::report::terminal;
use crate::run::{Claim, Record, Runner};
use crate::scenario::{Catalog, Registration, Scenario, Verdict};

/// Panics unless the scenario's verdict would let a run exit 0.
#[doc(hidden)]
#[track_caller]
pub fn run_as_test(catalog: &Catalog, path: &str, case: &str) {
    if let Err(error) = review::mark_snapshots_as_used(catalog) {
        panic!("{error}");
    }
    let name = Registration::name(path, case);
    let result = test(catalog, &catalog.scenarios(), &name);
    print!("{}", result.output);
    if let Some(failure) = result.failure {
        panic!("{failure}");
    }
}

/// How a test ended, as text without colours.
pub struct TestResult {
    /// A line for each release on which all is well, and an explanation for each of the others.
    pub output: String,
    /// Why the test failed, if it did.
    pub failure: Option<String>,
}

impl TestResult {
    fn not_run(reason: String) -> Self {
        Self {
            output: String::new(),
            failure: Some(reason),
        }
    }
}

/// Runs the one of `scenarios` that has this name, on each release under test.
pub fn test(catalog: &Catalog, scenarios: &[Scenario], name: &str) -> TestResult {
    let test_run = match TestRun::get(catalog) {
        Ok(test_run) => test_run,
        Err(error) => return TestResult::not_run(error.to_string()),
    };
    let named: Vec<_> = scenarios.iter().filter(|it| it.name == name).collect();
    match named.as_slice() {
        [scenario] => test_run.test(scenario),
        _ => TestResult::not_run(format!("two scenarios are named {name}; rename one")),
    }
}

/// What all the tests of one process share: the installed releases, the output folder, and the
/// labs that one scenario leaves for the next.
struct TestRun {
    runner: Runner,
    /// Each release that was asked for, with its install or the reason why there is none.
    releases: Vec<(Lineup<Spec>, Result<Lineup<Release>>)>,
    shared_labs: SharedLabs,
}

impl TestRun {
    /// The run of this process, which the first test starts.
    ///
    /// It is process-wide because Rust's test harness gives tests no other way to share anything.
    /// A failure to start is kept too, so that the later tests report it without trying again.
    fn get(catalog: &Catalog) -> &'static Result<Self> {
        static TEST_RUN: OnceLock<Result<TestRun>> = OnceLock::new();
        TEST_RUN.get_or_init(|| {
            logging::start(0);
            Self::start(catalog).inspect_err(logging::log_causes)
        })
    }

    fn start(catalog: &Catalog) -> Result<Self> {
        // With no arguments, the parser of `run` reads the variables and fills in the defaults.
        let call = Run::try_parse_from(["cargo test"]).map_err(|cause| {
            Error::caller(format!("in the environment: {cause}")).caused_by(cause)
        })?;
        let store = open_store(&call.trials.nodes.installs)?;
        // Rust never drops a static, so the shared labs need another way to be removed.
        clean_up_on_exit();

        let mut releases = Vec::new();
        for spec in store.expand(&call.salt)? {
            let lineup = Lineup::only(spec);
            let installed = lineup.install(&store);
            releases.push((lineup, installed));
        }
        let runner = runner(store, catalog.bug_lists(None, &[])?, &call.trials, None)?;
        // The folder is new, so nothing can be in the way.
        runner.folder.claim(&Claim::default())?;
        tracing::info!("the tests' logs go to {}", runner.folder.path.display());
        Ok(Self {
            runner,
            releases,
            shared_labs: SharedLabs::new(),
        })
    }

    fn test(&self, scenario: &Scenario) -> TestResult {
        let mut lines = Vec::new();
        let mut failures = Vec::new();
        for (asked, installed) in &self.releases {
            let record = self
                .runner
                .trial(scenario, asked, installed, &self.shared_labs);
            if record.judgement.exit_code(false) == 0 {
                lines.push(terminal::result_line(&record));
            } else {
                failures.push((record, installed));
            }
        }

        // For each failure, the observation if it may be accepted as the right behaviour.
        let mut candidates = Vec::new();
        for (record, installed) in &failures {
            lines.push(terminal::explanation(record, &self.runner.folder.path));
            let mut candidate = wrong_observation(record);
            if let (Some(observed), Ok(installed)) = (candidate, installed)
                && let Some(bug) = self.suspected_bug(scenario, installed, observed)
            {
                lines.push(format!(
                    "This is not offered for review, since it may be a known bug: {bug}"
                ));
                candidate = None;
            }
            candidates.push(candidate);
        }

        review::withdraw_offer(scenario);
        let mut failure = failures
            .first()
            .map(|(record, _)| strip_str(&terminal::result_line(record)).to_string());
        if let Some(observed) = candidates.iter().flatten().next() {
            // `cargo insta test` reviews or accepts nothing after a failed test. So where insta
            // lets a new observation pass, the test passes too, unless more than that is wrong.
            let insta_passes = review::offer(scenario, observed);
            if insta_passes && candidates.iter().all(|other| *other == Some(observed)) {
                failure = None;
            }
        }
        let output = strip_str(&format!("{}\n", lines.join("\n"))).to_string();
        TestResult { output, failure }
    }

    /// The listed bug that may be behind an observation, although the verdict is not `known`.
    fn suspected_bug(
        &self,
        scenario: &Scenario,
        installed: &Lineup<Release>,
        observed: &str,
    ) -> Option<&str> {
        let (list, names) = self.runner.known_bugs.of(scenario);
        list.suspected_bug(&names, installed.under_test.version, observed)
    }
}

/// What a Rust scenario observed, if it failed because that differs from its snapshot.
fn wrong_observation(record: &Record) -> Option<&str> {
    let has_failed = record.judgement.verdict == Verdict::Fail;
    record.observed.as_deref().filter(|_| has_failed)
}
