//! A scenario as a test: the same runner and verdicts, configured by the environment.

use std::path::Path;
use std::sync::OnceLock;

use anstream::adapter::strip_str;
use clap::Parser;

use super::args::Run;
use super::running::{open_store, runner};
use crate::engine::clean_up_on_exit;
use crate::error::{Error, Result};
use crate::lab::SharedLabs;
use crate::release::{Lineup, Release, Spec};
use crate::report::terminal;
use crate::run::{Claim, Record, Runner};
use crate::scenario::{Body, Catalog, Registration, Scenario, Verdict};

type Setting = (Runner, Vec<(Lineup<Spec>, Result<Lineup<Release>>)>);

/// Panics unless the scenario's verdict would let a run exit 0.
#[doc(hidden)]
#[track_caller]
pub fn run_as_test(catalog: &Catalog, path: &str, case: &str) {
    static SETTING: OnceLock<Result<Setting>> = OnceLock::new();
    static SHARED: SharedLabs = SharedLabs::new();
    let (runner, releases) = match SETTING.get_or_init(|| setting(catalog)) {
        Ok(setting) => setting,
        Err(error) => panic!("{error}"),
    };
    let name = Registration::name(path, case);
    let scenarios: Vec<_> = catalog
        .scenarios()
        .into_iter()
        .filter(|scenario| scenario.name == name)
        .collect();
    let [scenario] = scenarios.as_slice() else {
        panic!("two scenarios are named {name}; rename one")
    };

    let records: Vec<_> = releases
        .iter()
        .map(|(spec, release)| runner.trial(scenario, spec, release, &SHARED))
        .collect();
    let (fine, failed): (Vec<_>, Vec<_>) = records
        .iter()
        .partition(|record| record.judgement.exit_code(false) == 0);
    fine.iter()
        .for_each(|record| println!("{}", strip_str(&terminal::result_line(record))));
    failed.iter().for_each(|record| {
        println!(
            "{}",
            strip_str(&terminal::explanation(record, &runner.folder.path))
        )
    });
    if let Some(record) = failed.first() {
        offer_for_review(scenario, record);
        panic!("{}", strip_str(&terminal::result_line(record)));
    }
}

fn setting(catalog: &Catalog) -> Result<Setting> {
    let call = Run::try_parse_from(["cargo test"])
        .map_err(|error| Error::caller(format!("in the environment: {error}")))?;
    let store = open_store(&call.trials.nodes.installs)?;
    clean_up_on_exit();
    let lineups = store.expand(&call.salt)?.into_iter().map(Lineup::only);
    let releases = lineups
        .map(|lineup| (lineup.clone(), lineup.install(&store)))
        .collect();
    let runner = runner(store, catalog.bug_lists(None, &[])?, &call.trials, None)?;
    // The folder is new, so nothing can be in the way.
    runner.folder.claim(&Claim::default())?;
    Ok((runner, releases))
}

/// Lets insta show its diff and leave a `.snap.new` for `cargo insta review`.
fn offer_for_review(scenario: &Scenario, record: &Record) {
    let (
        Body::Rust {
            snapshot: (name, _),
            ..
        },
        Some(observed),
        Verdict::Fail,
    ) = (&scenario.body, &record.observed, record.judgement.verdict)
    else {
        return;
    };
    let (Some((suite, file)), Some(package)) =
        (name.split_once('/'), std::env::var_os("CARGO_MANIFEST_DIR"))
    else {
        return;
    };
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(Path::new(&package).join("snapshots").join(suite));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(file, observed));
}
