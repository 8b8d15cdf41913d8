//! `--affected-by` and `--fail-fast`, which make `run` and `compare` quick enough for a pull request.

use std::collections::HashMap;
use std::sync::Mutex;

use indexmap::IndexSet;

use super::flags::Gate;
use crate::coverage::{Changes, Map, Scope, select};
use crate::error::Result;
use crate::progress::note;
use crate::release::{Lineup, Release, Source, Spec};
use crate::report::compare::change;
use crate::run::{Record, Runner};
use crate::scenario::{Catalog, Scenario};
use crate::threads::lock;

/// The scenarios that are left to run.
pub struct Narrowed {
    pub scenarios: Vec<Scenario>,
    pub scope: Option<Scope>,
    /// The releases by which they were chosen. The run must use these, since a checkout may have
    /// been edited again by then.
    pub installed: Vec<Lineup<Release>>,
}

impl Gate {
    /// Reads the map that `--affected-by` will use. This needs no engine, so it comes first.
    pub fn map(&self, catalog: &Catalog) -> Result<Map> {
        match (&self.affected_by, &self.coverage, catalog.coverage) {
            (Some(_), Some(path), _) => Map::read(path),
            (Some(_), None, Some(built_in)) => Map::parse(built_in, "the built-in map"),
            _ => Ok(Map::default()),
        }
    }

    pub fn narrow(
        &self,
        scenarios: Vec<Scenario>,
        map: &Map,
        runner: &Runner,
        lineups: &[Lineup<Spec>],
    ) -> Result<Narrowed> {
        let Some(base) = &self.affected_by else {
            return Ok(Narrowed {
                scenarios,
                scope: None,
                installed: Vec::new(),
            });
        };
        let store = &runner.store;
        let base = store.get(base)?;
        let installed = lineups.iter().map(|lineup| lineup.install(store));
        let installed = installed.collect::<Result<Vec<_>>>()?;

        let mut trees: IndexSet<_> = installed.iter().flat_map(Lineup::members).collect();
        trees.retain(|release| release.code != base.code);
        let trees = trees.into_iter().map(|it| Source::open(store.engine, it));
        let trees = trees.collect::<Result<Vec<_>>>()?;
        let changes = Changes::find(Source::open(store.engine, &base)?.as_ref(), &trees)?;

        let named = scenarios.len();
        let (scenarios, scope) = select(scenarios, &changes, &base.name, map, runner.options);
        note(&format!(
            "{} of {named} scenarios can notice what differs from {}",
            scenarios.len(),
            base.name
        ));
        Ok(Narrowed {
            scenarios,
            scope: Some(scope),
            installed,
        })
    }

    /// Whether scenarios must run in the order that they are given in, for an early answer.
    pub fn keeps_order(&self) -> bool {
        self.fail_fast || self.affected_by.is_some()
    }
}

/// Gives a function that says whether a result completes a pair that fails the comparison.
pub fn ends_comparison(old_release: &str, allow_fixes: bool) -> impl Fn(&Record) -> bool + Sync {
    let unpaired = Mutex::new(HashMap::<String, Record>::new());
    move |record| {
        let mut unpaired = lock(&unpaired);
        let Some(other) = unpaired.remove(&record.scenario) else {
            unpaired.insert(record.scenario.clone(), record.clone());
            return false;
        };
        let (old, new) = match record.salt == old_release {
            true => (record, &other),
            false => (&other, record),
        };
        change(old, new, allow_fixes).exit_code() == 1
    }
}
