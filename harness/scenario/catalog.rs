//! All the scenarios that a program brings with it, and how a command line picks from them.

use std::path::Path;

use include_dir::Dir;

use super::file::{self, ScenarioFile};
use super::snapshots::Snapshots;
use super::{Body, KnownBugs, Registration, Scenario};
use crate::error::{Error, Result};
use crate::util::suggestion;

/// Every [`scenario!`](crate::scenario!) of a program, with its snapshots and its known bugs.
pub struct Catalog {
    snapshots: Snapshots,
    known_bugs: &'static str,
}

impl Catalog {
    /// `snapshots` has a folder per suite; `known_bugs` is the text of a `known-bugs.toml`.
    pub fn new(snapshots: &'static Dir<'static>, known_bugs: &'static str) -> Self {
        Self { snapshots: Snapshots(snapshots), known_bugs }
    }

    pub(crate) fn scenarios(&self) -> Vec<Scenario> {
        let registered = inventory::iter::<Registration>().map(|registration| {
            let name = Registration::name(registration.path, registration.case);
            Scenario {
                rule: registration.rule.trim().to_owned(),
                selector: name.clone(),
                family: registration.path.rsplit_once("::").unwrap_or_default().0.to_owned(),
                body: Body::Rust { observe: registration.observe, snapshot: self.snapshots.of_scenario(&name) },
                name,
            }
        });
        let mut scenarios: Vec<_> = registered.collect();
        scenarios.sort_by(|a, b| a.name.cmp(&b.name));
        scenarios
    }

    /// The program's own list, or the one in a file of the user's instead.
    pub(crate) fn known_bugs(&self, file: Option<&Path>) -> Result<KnownBugs> {
        match file {
            Some(path) => KnownBugs::load(path, self.snapshots),
            None => KnownBugs::parse(self.known_bugs, "known-bugs.toml", |name| self.snapshots.get(name)),
        }
    }

    /// Each word is a suite, a scenario, `all`, a file or a folder. No word means every suite.
    pub(crate) fn select(&self, words: &[String]) -> Result<Vec<Scenario>> {
        let own = self.scenarios();
        let mut selected: Vec<Scenario> = if words.is_empty() { own.clone() } else { Vec::new() };
        for word in words {
            let mut found: Vec<_> =
                own.iter().filter(|scenario| word == "all" || covers(word, &scenario.name)).cloned().collect();
            if found.is_empty() {
                found = files_at(word, &own)?;
            }
            for mut scenario in found {
                if selected.iter().all(|earlier| earlier.selector != scenario.selector) {
                    if selected.iter().any(|earlier| earlier.name == scenario.name) {
                        scenario.name.clone_from(&scenario.selector);
                    }
                    selected.push(scenario);
                }
            }
        }
        if selected.is_empty() {
            return Err(Error::caller("there is no scenario to run; name a scenario file"));
        }
        Ok(selected)
    }
}

/// Whether `name` is the scenario, or the suite or function that it belongs to.
pub fn covers(name: &str, scenario: &str) -> bool {
    scenario.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn files_at(word: &str, own: &[Scenario]) -> Result<Vec<Scenario>> {
    let path = Path::new(word);
    if word == "-" || path.exists() || word.contains(['/', '.']) {
        return file::find(path)?
            .iter()
            .map(|path| ScenarioFile::load(path).map(ScenarioFile::into_scenario))
            .collect();
    }
    let depth = word.matches("::").count() + 1;
    let cut = |name: &'_ str| name.match_indices("::").nth(depth - 1).map_or(name.len(), |(at, _)| at);
    let mut names: Vec<_> = own.iter().map(|scenario| &scenario.name[..cut(&scenario.name)]).collect();
    names.dedup();
    let hint = suggestion(word, names);
    Err(Error::caller(format!(
        "there is no suite, scenario or file `{word}`; {hint}\n`salt-assay list` shows them all."
    )))
}
