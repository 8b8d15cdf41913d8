//! All the scenarios that a program brings with it.
//!
//! Scenario files, snapshots and the known-bugs list are embedded in the program, so that it works
//! without a checkout. Rust scenarios are not listed here: each adds itself through `scenario!`.
//! `select` picks from a catalog what a command line names.

use std::collections::BTreeSet;
use std::path::Path;

use include_dir::Dir;

use super::definition::{Body, Scenario};
use super::file::{self, ScenarioFile};
use super::known_bugs::KnownBugs;
use super::manual;
use super::naming::covers;
use super::registration::Registration;
use super::snapshots::Snapshots;
use crate::error::Result;

/// Every [`scenario!`](crate::scenario!) of a program, with its snapshots and its known bugs.
///
/// ```no_run
/// use include_dir::{Dir, include_dir};
/// use salt_assay::Catalog;
///
/// static SNAPSHOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/snapshots");
/// static FAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/suites/faults");
///
/// fn catalog() -> Catalog {
///     // A list that has entries comes from `include_str!("known-bugs.toml")`.
///     Catalog::new(&SNAPSHOTS, "format = 1")
///         .with_files("faults", &FAULTS)
///         .by_default(&["faults"])
/// }
///
/// fn main() -> std::process::ExitCode {
///     catalog().main()
/// }
/// ```
pub struct Catalog {
    snapshots: Snapshots,
    known_bugs: &'static str,
    folders: Vec<(&'static str, &'static Dir<'static>)>,
    /// The text of the map that `--affected-by` uses.
    pub(crate) coverage: Option<&'static str>,
    pub(super) default_suites: &'static [&'static str],
    /// The suites that win over a folder of the same name. `None` stands for all of them.
    pub(super) reserved_names: Option<&'static [&'static str]>,
}

impl Catalog {
    /// `snapshots` has a folder per suite; `known_bugs` is the text of a `known-bugs.toml`.
    pub fn new(snapshots: &'static Dir<'static>, known_bugs: &'static str) -> Self {
        Self {
            snapshots: Snapshots(snapshots),
            known_bugs,
            folders: Vec::new(),
            coverage: None,
            default_suites: &["all"],
            reserved_names: None,
        }
    }

    /// Adds a suite of scenario files. `FILE.yaml` in the folder becomes `SUITE::FILE`, and each
    /// of its `checks` `SUITE::FILE::CHECK`. A suite with several folders adds each as `SUITE::AREA`.
    #[must_use]
    pub fn with_files(mut self, suite: &'static str, folder: &'static Dir<'static>) -> Self {
        self.folders.push((suite, folder));
        self
    }

    /// Adds the text of a `coverage.json`, as the `coverage` command wrote it, for `--affected-by`.
    #[must_use]
    pub fn with_coverage(self, map: &'static str) -> Self {
        Self {
            coverage: Some(map),
            ..self
        }
    }

    /// The suites to run when a command line names none. Without this, that is all of them.
    #[must_use]
    pub fn by_default(self, suites: &'static [&'static str]) -> Self {
        Self {
            default_suites: suites,
            ..self
        }
    }

    /// The suites that a command line means even where a folder of scenario files has the same
    /// name. Against any other suite the folder wins, so a new suite does not take over a user's
    /// call. Without this, every suite wins.
    #[must_use]
    pub fn reserving(self, suites: &'static [&'static str]) -> Self {
        Self {
            reserved_names: Some(suites),
            ..self
        }
    }

    /// Every scenario: those in Rust, then the files.
    pub(crate) fn all(&self) -> Result<Vec<Scenario>> {
        self.built_in(|_| true)
    }

    /// The Rust scenarios, then the files of the suites that are wanted. The other files are not
    /// parsed, which saves time.
    pub(super) fn built_in(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Scenario>> {
        let mut scenarios = self.scenarios();
        for (suite, folder) in self.folders.iter().filter(|(suite, _)| is_wanted(suite)) {
            for entry in folder.files().filter(|entry| file::is_yaml(entry.path())) {
                // The path of a file in an area's folder begins with that folder, as the suite ends.
                let file_name = entry.path().file_name().unwrap_or_default();
                let path = format!("{}/{}", suite.replace("::", "/"), file_name.display());
                let file = ScenarioFile::built_in_with(folder, entry.contents(), &path)?;
                let name = format!("{suite}::{}", file.name());
                scenarios.extend(Scenario::all_in(file, &name, &name));
            }
        }
        Ok(scenarios)
    }

    /// The Rust scenarios, in the order of their names.
    pub(crate) fn scenarios(&self) -> Vec<Scenario> {
        let mut scenarios = Vec::new();
        for registration in inventory::iter::<Registration>() {
            let name = Registration::name(registration.path, registration.case);
            let (module, _function) = registration.path.rsplit_once("::").unwrap_or_default();
            let (rule, doc) = manual::split_off_page(registration.rule.trim());
            scenarios.push(Scenario {
                rule: rule.to_owned(),
                doc: doc.map(str::to_owned),
                selector: name.clone(),
                family: module.to_owned(),
                body: Body::Rust {
                    observe: registration.observe,
                    snapshot: self.snapshots.of_scenario(&name),
                },
                name,
            });
        }
        scenarios.sort_by(|a, b| a.name.cmp(&b.name));
        scenarios
    }

    /// The program's own list, or the one in a file of the user's instead.
    pub(crate) fn known_bugs(&self, file: Option<&Path>) -> Result<KnownBugs> {
        match file {
            Some(path) => KnownBugs::load(path, self.snapshots),
            None => KnownBugs::parse(self.known_bugs, "known-bugs.toml", |name| {
                self.snapshots.get(name)
            }),
        }
    }

    /// Whether a call that names nothing runs this scenario.
    pub(crate) fn runs_by_default(&self, scenario: &str) -> bool {
        self.default_suites
            .iter()
            .any(|&suite| suite == "all" || covers(suite, scenario))
    }

    /// The names of the snapshots that a scenario is compared with, or that a known bug shows as.
    pub(crate) fn snapshots_in_use(&self) -> Result<BTreeSet<String>> {
        let mut names = self.known_bugs(None)?.snapshot_names;
        for scenario in self.scenarios() {
            names.insert(self.snapshots.of_scenario(&scenario.name).0);
        }
        Ok(names)
    }
}
