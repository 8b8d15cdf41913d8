//! The `coverage` command: runs scenarios on a traced Salt, and writes which functions they ran.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use super::args::Coverage;
use super::setup::prepare;
use crate::coverage::{MAP_FILE, Map};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::release::{Fingerprints, Lineup, Outline, Release, Source};
use crate::report::terminal;
use crate::run::{self, Work};
use crate::scenario::Catalog;
use crate::text::printable;
use crate::threads::lock;

pub fn coverage(catalog: &Catalog, call: &Coverage) -> Result<u8> {
    if call.salt.is_range() {
        return Err(Error::caller(format!(
            "`{}` is several releases; give just one here",
            call.salt
        )));
    }
    let scenarios = catalog.select(&call.names, call.trials.nodes.root.get())?;
    let earlier_map = call.update.as_deref().map(Map::read).transpose()?;
    let specs = std::slice::from_ref(&call.salt);
    let (mut runner, specs) = prepare(catalog, &call.trials, &scenarios, specs, None)?;
    runner.calls = Some(Mutex::default());

    // The name keeps these results from being taken for those of the release itself.
    let mut lineup = Lineup::only(specs[0].clone());
    lineup.name += "-traced";
    let mut installed = lineup.install(&runner.store)?;
    let release = installed.under_test.clone();
    installed.under_test = release.traced(runner.store.engine)?;
    let (fingerprints, outlines) = read_source(runner.store.engine, &release)?;
    let mut map = match earlier_map {
        None => Map::new(&release.name, runner.options),
        Some(map) if map.is_of(&fingerprints, runner.options) => map,
        Some(map) => {
            return Err(Error::caller(format!(
                "that map, of {}, was made from other code or with another --stock or \
                 --defaults; leave out --update",
                map.salt
            )));
        }
    };
    let scenarios = map.keep_only(scenarios);
    let kept_groups = map.groups.len();

    let work = Work {
        scenarios: &scenarios,
        lineups: &[lineup],
        installed: vec![installed],
        further_files: vec![MAP_FILE.into()],
        ..Work::default()
    };
    let results = run::run_all(&runner, work, |record| note(&terminal::result_line(record)))?;

    if let Some(calls) = &runner.calls {
        lock(calls).fill(&mut map, &fingerprints, &outlines);
    }
    for group in &mut map.groups[kept_groups..] {
        let records = results.records.iter();
        let own = records.filter(|it| group.scenarios.contains(&it.scenario));
        group.seconds = Some(own.map(|it| it.seconds).sum::<f64>().ceil() as u32);
    }
    let folder = &runner.folder;
    folder.write(Path::new(MAP_FILE), map.to_json()?.as_bytes())?;

    say(&printable(&what_none_runs(&map, &outlines)));
    note(&format!(
        "the map is {}",
        folder.path.join(MAP_FILE).display()
    ));
    let new_groups = &map.groups[kept_groups..];
    let mapped: usize = new_groups.iter().map(|it| it.scenarios.len()).sum();
    if mapped < scenarios.len() {
        note(&format!(
            "{} scenarios did not run as expected, and are not in the map; \
             `--affected-by` will always run them",
            scenarios.len() - mapped
        ));
        return Ok(125);
    }
    Ok(0)
}

fn read_source(
    engine: &'static Engine,
    release: &Release,
) -> Result<(Fingerprints, BTreeMap<String, Outline>)> {
    let source = Source::open(engine, release)?;
    let source = source.ok_or_else(|| Error::machine("Salt's source cannot be read"))?;
    let fingerprints = source.fingerprints()?;
    let paths = fingerprints.files.keys().map(String::as_str);
    let outlines = source.outlines(&Vec::from_iter(paths.filter(|it| it.ends_with(".py"))))?;
    Ok((fingerprints, outlines))
}

/// A line for each file that has functions, and a last one for all of them.
fn what_none_runs(map: &Map, outlines: &BTreeMap<String, Outline>) -> String {
    let mut text = String::new();
    let (mut all_run, mut all) = (0, 0);
    for (path, outline) in outlines {
        let run = &map.files[path].functions;
        let names = outline.functions.keys().map(String::as_str);
        let not_run: Vec<_> = names.filter(|name| !run.contains_key(*name)).collect();
        if outline.functions.is_empty() {
            continue;
        }
        text += &format!("{path}: {} of {} run", run.len(), outline.functions.len());
        if !run.is_empty() && !not_run.is_empty() {
            text += &format!("; not {}", not_run.join(", "));
        }
        text.push('\n');
        all_run += run.len();
        all += outline.functions.len();
    }
    text + &format!("in all: {all_run} of {all} functions run")
}
