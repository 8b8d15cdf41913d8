//! The `run` command: scenarios on releases, with a line per result and a summary.
//!
//! This file works out which combinations of releases the flags ask for. The scheduling itself is
//! `run::run_all`.

use std::collections::HashMap;
use std::sync::Arc;

use super::args::Run;
use super::flags::Trials;
use super::labs::kept_notice;
use super::setup::prepare;
use crate::coverage::Map;
use crate::error::{Error, Result};
use crate::lab::SpareLabs;
use crate::progress::{note, say};
use crate::release::{Lineup, Role, Spec};
use crate::report::{self, terminal};
use crate::run::{self, BaseResults, Record, Results, Runner, Work};
use crate::scenario::{Catalog, Scenario};

/// A kept lab holds its memory until it expires, so one call may not leave many.
const MAX_KEPT_LABS: usize = 12;

pub fn run(catalog: &Catalog, call: &Run) -> Result<u8> {
    let scenarios = catalog.select(&call.names, call.trials.nodes.root.get())?;
    let finished = run_selected(catalog, call, scenarios, None)?;
    Ok(report::exit_status(&finished.results))
}

pub struct FinishedRun {
    pub runner: Runner,
    pub lineups: Vec<Lineup<Spec>>,
    pub results: Results,
}

pub fn run_selected(
    catalog: &Catalog,
    call: &Run,
    scenarios: Vec<Scenario>,
    spares: Option<Arc<SpareLabs>>,
) -> Result<FinishedRun> {
    let map = call.gate.map(catalog)?;
    let patch = call.patch.read()?;
    let keep_for = call.keep.then_some(call.ttl);
    let (mut runner, specs) = prepare(catalog, &call.trials, &scenarios, &call.salt, keep_for)?;
    let specs: Vec<_> = specs.into_iter().map(patch).collect();
    runner.strict = call.strict;
    runner.store.spare_overlay = spares.as_ref().and_then(|spares| spares.overlay());
    runner.spares = spares;
    (runner.comparing, runner.masks_pillar) = (call.as_base, call.as_base);

    let releases_by_role = [
        (Role::Master, runner.store.expand(&call.master)?),
        (Role::Syndic, runner.store.expand(&call.syndic)?),
        (Role::Minion, runner.store.expand(&call.minion)?),
    ];
    let lineups = Lineup::combinations(&specs, &releases_by_role);
    let narrowed = call.gate.narrow(scenarios, &map, &runner, &lineups)?;
    let lab_count = narrowed.scenarios.len() * lineups.len() * runner.repeat;
    if call.keep && lab_count > MAX_KEPT_LABS {
        return Err(Error::caller(format!(
            "--keep would leave {lab_count} labs running; \
             name scenarios and releases for at most {MAX_KEPT_LABS}"
        )));
    }

    let earlier = if call.resume {
        runner.folder.read_results()?
    } else {
        None
    };
    let fails = |record: &Record| record.judgement.exit_code(call.strict) == 1;
    let work = Work {
        scenarios: &narrowed.scenarios,
        installed: narrowed.installed,
        scope: narrowed.scope,
        keeps_order: call.gate.keeps_order(),
        ends_run: call.gate.fail_fast.then_some(&fails),
        lineups: &lineups,
        shard: call.shard,
        times: match (call.shard, catalog.coverage) {
            // Only the built-in map is sure to be the same on every machine.
            (Some(_), Some(map)) => Map::parse(map, "the built-in map")?.times(),
            _ => HashMap::new(),
        },
        invert: call.invert,
        earlier,
        ..Work::default()
    };
    let results = run_and_report(&runner, work, say)?;
    if call.as_base {
        keep_as_base(&runner, &lineups, &results);
    }
    say(&terminal::summary(&results, &runner.folder.path));
    for record in &results.records {
        for lab in &record.kept_labs {
            note(&kept_notice(lab, call.ttl));
        }
    }
    Ok(FinishedRun {
        runner,
        lineups,
        results,
    })
}

fn keep_as_base(runner: &Runner, lineups: &[Lineup<Spec>], results: &Results) {
    for lineup in lineups {
        // A release that could not be installed has no result that is worth keeping.
        if results.on(&lineup.name).any(|it| !it.was_not_installed())
            && let Ok(installed) = lineup.install(&runner.store)
            && let Some(kept) = BaseResults::open(runner, &installed)
        {
            kept.update(results.on(&lineup.name));
        }
    }
}

/// Runs the work, gives `print` a line for each result as it arrives, and writes the reports.
pub fn run_and_report(runner: &Runner, work: Work, print: fn(&str)) -> Result<Results> {
    let results = run::run_all(runner, work, |record| print(&terminal::result_line(record)))?;
    report::write_files(&results, &runner.folder)?;
    Ok(results)
}

/// The scenario that a name stands for. `purpose` comes before the word "one" if there are several.
pub fn only_scenario(
    catalog: &Catalog,
    name: &str,
    trials: &Trials,
    purpose: &str,
) -> Result<Scenario> {
    let mut scenarios = catalog.select(&[name.to_owned()], trials.nodes.root.get())?;
    match scenarios.len() {
        1 => Ok(scenarios.remove(0)),
        count => Err(Error::caller(format!(
            "`{name}` is {count} scenarios, and {purpose} one; `salt-assay list {name}` names them"
        ))),
    }
}
