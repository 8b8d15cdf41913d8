//! The `compare` command: runs scenarios on two releases, and shows what differs.
//!
//! It is a run that also records the output of every step. Only the differences go to stdout, so
//! an empty stdout means that none was found.

use super::args::Compare;
use super::gate::ends_comparison;
use super::running::run_and_report;
use super::setup::prepare;
use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::release::{DEFAULT_RELEASE, Lineup, Spec};
use crate::report;
use crate::report::compare::{Change, change, changes, tally};
use crate::run::{BaseResults, Comparing, KeptBase, Work};
use crate::scenario::Catalog;
use crate::text::printable;

pub fn compare(catalog: &Catalog, call: &Compare) -> Result<u8> {
    let has_patch = call.patch.file.is_some();
    let mut releases = call.salt.clone();
    if has_patch && releases.is_empty() {
        releases.push(DEFAULT_RELEASE.parse()?);
    }
    let has_two_sides = releases.len() == 2 || (has_patch && releases.len() == 1);
    if !has_two_sides || releases.iter().any(Spec::is_range) {
        return Err(Error::caller(
            "a comparison needs two releases, as in --salt 3006.x,3008.x, or one and a --patch",
        ));
    }
    let scenarios = catalog.select(&call.names, call.trials.nodes.root.get())?;
    let map = call.gate.map(catalog)?;
    let patch = call.patch.read()?;
    let (mut runner, mut specs) = prepare(catalog, &call.trials, &scenarios, &releases, None)?;
    runner.comparing = true;
    runner.masks_pillar = !call.secrets.show_secrets;
    if has_patch && let Some(new) = specs.last().cloned() {
        specs.truncate(1);
        specs.push(patch(new));
    }

    let mut lineups: Vec<_> = specs.into_iter().map(Lineup::only).collect();
    // When both specs stand for one release, it is run twice, and its results need two names.
    if let [only] = lineups.as_slice() {
        lineups.push(Lineup {
            name: format!("{}-again", only.name),
            ..only.clone()
        });
    }
    let narrowed = call.gate.narrow(scenarios, &map, &runner, &lineups)?;
    let differs = ends_comparison(&lineups[0].name, call.allow_fixes);
    // Only a gate has its releases by now, and only there is the first one the same time after time.
    let base = narrowed.installed.first();
    let base_results = base.and_then(|base| BaseResults::open(&runner, base));
    let kept_base = base_results
        .as_ref()
        .zip(base)
        .map(|(kept, base)| KeptBase {
            records: kept.still_valid(&runner, &narrowed.scenarios, &lineups[0], base),
            agree: |old, new| matches!(change(old, new, false), Change::None),
        });
    let work = Work {
        kept_base,
        scenarios: &narrowed.scenarios,
        installed: narrowed.installed,
        scope: narrowed.scope,
        keeps_order: call.gate.keeps_order(),
        ends_run: call.gate.fail_fast.then_some(&differs),
        lineups: &lineups,
        compare: Some(Comparing {
            allow_fixes: call.allow_fixes,
        }),
        ..Work::default()
    };
    let results = run_and_report(&runner, work, note)?;
    if let Some(kept) = base_results {
        kept.update(results.on(&lineups[0].name));
    }

    let folder = &runner.folder.path;
    let changes = changes(&results);
    for (_, change) in &changes {
        let Some(account) = change.account(Some(folder)) else {
            continue;
        };
        if matches!(change, Change::Different { .. }) {
            say(&format!("{account}\n"));
        } else {
            note(&format!("{account}\n"));
        }
    }
    for remark in results.remarks().iter().chain(&results.caveat()) {
        note(&printable(remark));
    }
    let counts = tally(&changes);
    note(&format!("{counts}; results in {}", folder.display()));
    Ok(report::exit_code(&results))
}
