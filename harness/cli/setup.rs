//! Builds the store of releases and the runner that a call's flags describe.
//!
//! Every command that starts a lab begins here, and so does `cargo test`.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::flags::{DEFAULT_SEED, Installs, PatchFlag, Trials};
use crate::engine::{Engine, clean_up_on_signal};
use crate::error::Result;
use crate::lab::{KeyStock, LabOptions};
use crate::progress::note;
use crate::release::{Patch, Spec, Store};
use crate::run::{RunFolder, Runner, default_jobs};
use crate::scenario::{Body, BugLists, Catalog, Scenario};
use crate::shell::quote;

/// Connects to the engine. From here on, an interrupt removes what this process has made.
pub fn open_store(installs: &Installs) -> Result<Store> {
    clean_up_on_signal(Engine::get()?)?;
    Store::open(installs.base.as_deref(), installs.cache.as_deref())
}

impl PatchFlag {
    /// Reads the diff, and gives what puts it on a release. With no flag, that changes nothing.
    pub fn read(&self) -> Result<impl Fn(Spec) -> Spec> {
        let patch = self
            .file
            .as_deref()
            .map(Patch::read)
            .transpose()?
            .map(Arc::new);
        if patch.as_ref().is_some_and(|it| it.changes_requirements()) {
            note(
                "warning: --patch leaves the dependencies as they are; to test a change to those, give a checkout",
            );
        }
        Ok(move |spec| match &patch {
            Some(patch) => Spec::Patched(Box::new(spec), patch.clone()),
            None => spec,
        })
    }
}

/// Gives a runner for the scenarios, and the single releases that `specs` stand for.
///
/// It finds every mistake in the call before anything is run or written.
pub fn prepare(
    catalog: &Catalog,
    trials: &Trials,
    scenarios: &[Scenario],
    specs: &[Spec],
    keep_for: Option<Duration>,
) -> Result<(Runner, Vec<Spec>)> {
    let known_bugs = catalog.bug_lists(trials.known_bugs.as_deref(), scenarios)?;
    let store = open_store(&trials.nodes.installs)?;
    let specs = store.expand(specs)?;
    let pins = expand_pins(&store, scenarios)?;
    let mut runner = runner(store, known_bugs, trials, keep_for)?;
    runner.pins = pins;
    Ok((runner, specs))
}

/// By each scenario file's selector, the releases that its nodes' pins stand for today.
fn expand_pins(store: &Store, scenarios: &[Scenario]) -> Result<HashMap<String, Vec<Spec>>> {
    let mut pins = HashMap::new();
    for scenario in scenarios {
        let Body::File(file, _) = &scenario.body else {
            continue;
        };
        let mut releases = Vec::new();
        for pin in file.pins() {
            let expanded = store.expand(&[pin]);
            releases.extend(expanded.map_err(|error| error.within(&file.path))?);
        }
        pins.insert(scenario.selector.clone(), releases);
    }
    Ok(pins)
}

/// A runner with the settings that `run`, `bisect`, `compare` and `cargo test` have in common.
pub fn runner(
    mut store: Store,
    known_bugs: BugLists,
    trials: &Trials,
    keep_for: Option<Duration>,
) -> Result<Runner> {
    store.stock = trials.nodes.stock;
    if !store.stock {
        store.engine.recall_refusal();
    }
    Ok(Runner {
        store,
        keys: KeyStock::default(),
        known_bugs,
        options: LabOptions {
            stock: trials.nodes.stock,
            package_defaults: trials.nodes.has_package_defaults(),
            log_level: trials.nodes.log_level,
            seed: trials.seed,
            keep_for,
        },
        folder: RunFolder::open(trials.out.as_deref())?,
        jobs: trials.jobs.map_or_else(default_jobs, usize::from),
        comparing: false,
        masks_pillar: false,
        keeps_reproductions: false,
        spares: None,
        calls: None,
        strict: false,
        pins: HashMap::new(),
        repeat: trials.repeat.get(),
        rerun_flags: rerun_flags(trials),
    })
}

/// The flags that can change a verdict, each after a space, for the command that a report gives to
/// run a scenario again.
fn rerun_flags(trials: &Trials) -> String {
    let mut flags = String::new();
    if let Some(base) = &trials.nodes.installs.base {
        flags += &format!(" --base {}", quote(base));
    }
    if trials.nodes.stock {
        flags += " --stock";
    }
    if trials.nodes.has_package_defaults() {
        flags += " --defaults package";
    }
    if let Some(level) = trials.nodes.log_level {
        flags += &format!(" --log-level {level}");
    }
    if let Some(root) = &trials.nodes.root.folder {
        flags += &format!(" --root {}", quote(&root.given));
    }
    if let Some(list) = &trials.known_bugs {
        flags += &format!(" --known-bugs {}", quote(&list.to_string_lossy()));
    }
    if trials.seed != DEFAULT_SEED {
        flags += &format!(" --seed {}", trials.seed);
    }
    if trials.repeat.get() > 1 {
        flags += &format!(" --repeat {}", trials.repeat);
    }
    flags
}
