//! The `bisect` command: finds the release in which one scenario's result changes.
//!
//! `run::search` chooses the releases to try, and this file tries each. Progress goes to stderr, so
//! that stdout is nothing but the Markdown report.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::args::Bisect;
use super::running::only_scenario;
use super::setup::prepare;
use crate::error::{Error, Result};
use crate::lab::SharedLabs;
use crate::progress::{note, say};
use crate::release::{Lineup, Spec, Store, Version};
use crate::report::{self, terminal};
use crate::run::{self, Asked, Behaviour, Claim, Conclusion, Record, Results, Runner};
use crate::scenario::{Catalog, Scenario, Verdict};
use crate::shell::quote;

pub fn bisect(catalog: &Catalog, call: &Bisect) -> Result<u8> {
    let scenarios = [only_scenario(
        catalog,
        &call.name,
        &call.trials,
        "a bisect follows",
    )?];
    let scenario = &scenarios[0];
    let is_one_release = matches!(call.salt, Spec::Between(first, last) if first == last);
    if !call.salt.is_range() || is_one_release {
        return Err(Error::caller(
            "a bisect needs a range of releases, as in --salt 3006.7..3006.30",
        ));
    }
    let range = std::slice::from_ref(&call.salt);
    let (runner, _) = prepare(catalog, &call.trials, &scenarios, range, None)?;

    let mut results = Results::begin(Asked::default(), None);
    let releases = runner.store.releases(&call.salt)?;
    // Any release may be tried, so the output folder must have room for the logs of each.
    let evidence = releases
        .iter()
        .map(|release| Runner::evidence_of(scenario, &release.to_string()));
    runner.folder.claim(&Claim {
        results: evidence.collect(),
        ..Claim::default()
    })?;

    let mut trials = Vec::new();
    let tests_ended = AtomicUsize::new(0);
    let lines = std::thread::scope(|scope| {
        run::search(&releases, |version, likely_next| {
            let record = try_release(&runner, scenario, version, || {
                let (store, tests_ended, number) = (&runner.store, &tests_ended, trials.len());
                let is_wanted = move || !store.stock && tests_ended.load(Relaxed) == number;
                let likely_next = likely_next.to_vec();
                scope.spawn(move || install_ahead(store, &likely_next, is_wanted));
            });
            tests_ended.fetch_add(1, Relaxed);
            let behaviour = Behaviour::of(record.judgement.verdict);
            results.records.push(record.clone());
            trials.push((version, record));
            runner.folder.write_results(&results)?;
            Ok(behaviour)
        })
    })?;
    runner.folder.finish(&mut results, true)?;
    report::write_files(&results, &runner.folder)?;
    note(&format!(
        "results in {}; the rest is Markdown, to paste into the issue\n",
        runner.folder.path.display()
    ));

    let command = format!(
        "salt-assay bisect {} --salt {}{}",
        quote(&call.name),
        call.salt,
        runner.rerun_flags
    );
    let is_skipped = |release| {
        trials.iter().any(|(version, record)| {
            *version == release && record.judgement.verdict == Verdict::Skip
        })
    };
    let conclusion = run::conclude(&lines, is_skipped);
    let markdown = report::bisect::markdown(scenario, &command, &lines, &conclusion, &trials);
    say(&markdown);
    match conclusion {
        Conclusion::FirstChanged(_) | Conclusion::NoChange => Ok(0),
        _ => Ok(125),
    }
}

/// Installs the releases one after the other, but begins none that is no longer wanted.
fn install_ahead(store: &Store, releases: &[Version], is_wanted: impl Fn() -> bool) {
    for &release in releases.iter().take_while(|_| is_wanted()) {
        // If the search comes to this release, it tries again and reports the failure.
        let _ = store.get(&Spec::Exact(release));
    }
}

/// Runs the scenario on one release and prints the result, in full if the search cannot use it.
fn try_release(
    runner: &Runner,
    scenario: &Scenario,
    version: Version,
    once_installed: impl FnOnce(),
) -> Record {
    let lineup = Lineup::only(Spec::Exact(version));
    let installed = lineup.install(&runner.store);
    once_installed();
    let record = runner.trial(scenario, &lineup, &installed, &SharedLabs::new());
    if Behaviour::of(record.judgement.verdict).is_some() {
        note(&terminal::result_line(&record));
    } else {
        let explanation = terminal::explanation(&record, &runner.folder.path);
        note(&format!("{explanation}\nstepping over {version}"));
    }
    record
}
