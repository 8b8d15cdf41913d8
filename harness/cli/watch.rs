//! `run --watch`: runs again at each save, until it is interrupted.
//!
//! Between two runs it starts spare labs, so that a verdict comes at once and still from a fresh lab.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::args::Run;
use super::logging::print_error;
use super::running::{FinishedRun, run_selected};
use super::watched::Snapshot;
use crate::engine::HostLock;
use crate::error::{Error, Result};
use crate::interrupt::park_if_interrupted;
use crate::lab::{Salt, SharedLabs, SpareLabs};
use crate::progress::{note, say};
use crate::release::Spec;
use crate::run::Results;
use crate::scenario::file::is_yaml;
use crate::scenario::{Body, Catalog, Scenario};
use crate::text::{abridge, printable};

/// A spare lab holds its memory while it waits.
const MOST_SPARES: usize = 2;
/// The parts of a checkout that are installed.
const OF_A_CHECKOUT: [&str; 4] = ["salt", "requirements", "setup.py", "pyproject.toml"];

pub fn watch(catalog: &Catalog, mut call: Run) -> Result<u8> {
    if call.names.iter().any(|name| name == "-") {
        return Err(Error::caller(
            "--watch cannot read standard input again; save the scenario to a file",
        ));
    }
    let spares = Arc::new(SpareLabs::default());
    let (mut imported, mut last, mut saved) = (Vec::new(), None, String::new());
    loop {
        let look = |call: &Run, imported: &[PathBuf]| {
            Snapshot::of(
                &[&named_paths(call), imported].concat(),
                call.trials.out.as_deref(),
            )
        };
        let mut before = look(&call, &[]);
        let selected = catalog.select(&call.names, call.trials.nodes.root.get());
        if let Ok(scenarios) = &selected {
            imported = imported_by(scenarios);
        }
        before.widen(look(&call, &imported));
        if before == Snapshot::default() && saved.is_empty() {
            selected?;
            return Err(Error::caller(
                "--watch has nothing to watch; name a scenario file, or give --salt a checkout",
            ));
        }

        let outcome = selected.and_then(|scenarios| {
            let spares = (!call.trials.nodes.stock).then(|| spares.clone());
            Ok((
                run_selected(catalog, &call, scenarios.clone(), spares)?,
                scenarios,
            ))
        });
        park_if_interrupted();
        match outcome {
            Ok((finished, scenarios)) => {
                if let Some(last) = &last {
                    say(&printable(&what_changed(last, &finished.results, &saved)));
                }
                call.trials.out = Some(finished.runner.folder.path.clone());
                spares.clear();
                // An edit to the code under test is likely to be followed by another, which no lab can wait for.
                let has_checkout = !checkouts(&call).is_empty();
                let expects_code =
                    has_checkout && !saved.ends_with(".yaml") && !saved.ends_with(".sls");
                if !expects_code
                    && finished.runner.spares.is_some()
                    && look(&call, &imported) == before
                {
                    start_spares(&finished, &scenarios, &spares);
                }
                last = Some(finished.results);
            }
            // A file is often saved half written. The spare labs may still suit the next save.
            Err(error) => print_error(&error),
        }
        park_if_interrupted();
        note("watching for a save; Ctrl-C ends this");

        let paths = before.wait_for_change(|| look(&call, &imported))?;
        let names = Vec::from_iter(
            paths
                .iter()
                .map(|it| it.strip_prefix(".").unwrap_or(it).to_string_lossy()),
        );
        saved = abridge(&names.join(", "), 200).replace('\n', " ");
        note(&printable(&format!("\nsaved: {saved}")));
    }
}

/// The files and folders that the call itself names.
fn named_paths(call: &Run) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(
        call.patch
            .file
            .iter()
            .chain(&call.trials.known_bugs)
            .cloned(),
    );
    for name in &call.names {
        let file = name
            .rsplit_once("::")
            .map(|(file, _)| file)
            .filter(|it| Path::new(it).is_file());
        match Path::new(name).read_dir() {
            Ok(entries) => paths.extend(
                entries
                    .flatten()
                    .map(|it| it.path())
                    .filter(|it| is_yaml(it)),
            ),
            Err(_) => paths.push(file.unwrap_or(name).into()),
        }
    }
    for checkout in checkouts(call) {
        match checkout.is_dir() {
            true => paths.extend(OF_A_CHECKOUT.map(|part| checkout.join(part))),
            false => paths.push(checkout.clone()),
        }
    }
    paths
}

fn checkouts(call: &Run) -> Vec<&PathBuf> {
    let specs = [&call.salt, &call.master, &call.syndic, &call.minion]
        .into_iter()
        .flatten();
    specs
        .filter_map(|spec| match spec {
            Spec::Path(path) => Some(path),
            _ => None,
        })
        .collect()
}

fn imported_by(scenarios: &[Scenario]) -> Vec<PathBuf> {
    let mut paths = IndexSet::new();
    for scenario in scenarios {
        if let Body::File(file, _) = &scenario.body {
            paths.extend(file.imported.iter().chain(&file.own_list).cloned());
        }
    }
    paths.into_iter().collect()
}

/// A lab that does not start is no spare, and the next run will say why.
fn start_spares(finished: &FinishedRun, scenarios: &[Scenario], spares: &SpareLabs) {
    let FinishedRun {
        runner, lineups, ..
    } = finished;
    let mut firsts = Vec::from_iter(scenarios);
    firsts.dedup_by_key(|scenario| scenario.batch());
    let wanted = lineups
        .iter()
        .flat_map(|lineup| firsts.iter().map(move |&it| (lineup, it)));
    for (lineup, scenario) in wanted.take(MOST_SPARES) {
        let Body::File(file, _) = &scenario.body else {
            continue;
        };
        let started = lineup.install(&runner.store).and_then(|lineup| {
            let (_slot, shared) = (HostLock::one_of("lab", runner.jobs)?, SharedLabs::new());
            let salt = Salt::new(
                &scenario.name,
                &lineup,
                &runner.store,
                &runner.keys,
                runner.options,
                &shared,
            );
            file.start_spare(&salt, spares)
        });
        if let Err(error) = started {
            tracing::info!("no spare lab for {}: {error}", scenario.name);
        }
    }
}

fn what_changed(last: &Results, now: &Results, saved: &str) -> String {
    let last = last.by_cell();
    let mut lines = Vec::new();
    for record in &now.records {
        let (was, is) = (
            last.get(&record.cell()).map(|it| it.judgement.verdict),
            record.judgement.verdict,
        );
        if let Some(was) = was.filter(|&was| was != is) {
            lines.push(format!(
                "{} on {} went from {was} to {is} with {saved}",
                record.scenario, record.salt
            ));
        }
    }
    if lines.is_empty() {
        lines.push(format!("no verdict changed with {saved}"));
    }
    lines.join("\n")
}
