//! The settings that all trials of a run share.
//!
//! The command line, or the entry point of `cargo test`, fills in a [`Runner`] once. `trial.rs`
//! then uses it to run each scenario.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::folder::RunFolder;
use super::layout::evidence_folder;
use crate::coverage::Calls;
use crate::fingerprint::fingerprint;
use crate::lab::{KeyStock, LabOptions, SpareLabs};
use crate::release::{Lineup, Release, Spec, Store};
use crate::scenario::{BugLists, Scenario};

/// Everything that a trial needs, apart from its scenario and its release.
pub struct Runner {
    pub store: Store,
    pub keys: KeyStock,
    pub known_bugs: BugLists,
    pub options: LabOptions,
    pub folder: RunFolder,
    /// How many scenarios may run at once, counting those of this user's other processes.
    pub jobs: usize,
    /// How many times each trial runs its scenario.
    pub repeat: usize,
    /// Whether records get the output of every step, which `compare` needs.
    pub comparing: bool,
    /// Whether the values of the user's pillar folders are masked in all that is kept.
    pub masks_pillar: bool,
    /// Whether records get what `issue` needs.
    pub keeps_reproductions: bool,
    /// The labs that `--watch` has started ahead.
    pub spares: Option<Arc<SpareLabs>>,
    /// On a traced Salt, this gathers what each scenario has called.
    pub calls: Option<Mutex<Calls>>,
    /// Whether a known bug counts as a failure.
    pub strict: bool,
    /// For each scenario file, by its selector, the releases that its pins stand for today.
    pub pins: HashMap<String, Vec<Spec>>,
    /// The flags to put in the command that runs a scenario again. Each has a space before it.
    pub rerun_flags: String,
}

/// Returns the default for `--jobs`.
///
/// A lab waits on Salt's own timers for about a third of its time, so three labs keep two cores
/// busy. More labs than that only slow each other down.
pub fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (cores * 3 / 2).min(8)
}

impl Runner {
    /// Returns the folder in which a trial will put its evidence, and the names of its nodes as far
    /// as they are known before it runs.
    pub fn evidence_of(scenario: &Scenario, release: &str) -> (String, Vec<String>) {
        (
            evidence_folder(release, &scenario.name),
            scenario.node_names(),
        )
    }

    /// Returns a fingerprint of everything that decides a trial's verdict, for `--resume`.
    ///
    /// `installed` is needed only for unreleased code. A published release is known by its number.
    pub(super) fn inputs(
        &self,
        scenario: &Scenario,
        asked: &Lineup<Spec>,
        installed: Option<&Lineup<Release>>,
    ) -> String {
        // Among repeats, `--strict` decides whether a known bug outranks an error.
        let repeats = (self.repeat, self.repeat > 1 && self.strict);
        let settings = (
            env!("CARGO_PKG_VERSION"),
            &self.store.node_image,
            self.options.stock,
            self.options.seed,
            repeats,
            self.comparing,
            self.pins.get(&scenario.selector),
        );
        let mut inputs = vec![scenario.fingerprint(), format!("{settings:?}")];
        if self.options.package_defaults {
            inputs.push("package defaults".to_owned());
        }
        inputs.extend(self.options.log_level.map(str::to_owned));

        let (bug_list, listed_names) = self.known_bugs.of(scenario);
        for (index, spec) in asked.members().enumerate() {
            let release = installed.and_then(|lineup| lineup.members().nth(index));
            inputs.push(match (spec, release) {
                (Spec::Exact(version), _) => bug_list.entries_for(&listed_names, *version),
                (_, Some(release)) => {
                    let bugs = bug_list.entries_for(&listed_names, release.version);
                    format!("{}{bugs}", release.code)
                }
                (_, None) => String::new(),
            });
        }
        fingerprint(inputs)
    }
}
