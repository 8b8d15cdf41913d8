//! All the scenarios that a program brings with it, and how a command line picks from them.

use std::collections::HashSet;
use std::path::Path;

use include_dir::Dir;

use super::file::{self, ScenarioFile};
use super::snapshots::Snapshots;
use super::{Body, KnownBugs, Registration, Scenario};
use crate::error::{Error, Result};
use crate::progress::note;
use crate::text::suggestion;

/// Every [`scenario!`](crate::scenario!) of a program, with its snapshots and its known bugs.
pub struct Catalog {
    snapshots: Snapshots,
    known_bugs: &'static str,
    folders: Vec<(&'static str, &'static Dir<'static>)>,
    default_suites: &'static [&'static str],
    /// `None` stands for every name.
    reserved_names: Option<&'static [&'static str]>,
}

impl Catalog {
    /// `snapshots` has a folder per suite; `known_bugs` is the text of a `known-bugs.toml`.
    pub fn new(snapshots: &'static Dir<'static>, known_bugs: &'static str) -> Self {
        Self {
            snapshots: Snapshots(snapshots),
            known_bugs,
            folders: Vec::new(),
            default_suites: &["all"],
            reserved_names: None,
        }
    }

    /// Adds a suite of scenario files. `FILE.yaml` in the folder becomes `SUITE::FILE`.
    #[must_use]
    pub fn with_files(mut self, suite: &'static str, folder: &'static Dir<'static>) -> Self {
        self.folders.push((suite, folder));
        self
    }

    /// The suites to run when a command line names none. Without this, that is all of them.
    #[must_use]
    pub fn by_default(self, suites: &'static [&'static str]) -> Self {
        Self {
            default_suites: suites,
            ..self
        }
    }

    /// The suites that a command line means even where a folder of scenario files has the same name.
    /// Against any other suite the folder wins, so a new suite does not take over a user's call.
    /// Without this, every suite wins.
    #[must_use]
    pub fn reserving(self, suites: &'static [&'static str]) -> Self {
        Self {
            reserved_names: Some(suites),
            ..self
        }
    }

    /// The Rust scenarios, then the files of the suites that are wanted.
    fn built_in(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Scenario>> {
        let mut scenarios = self.scenarios();
        for (suite, folder) in self.folders.iter().filter(|(suite, _)| is_wanted(suite)) {
            for entry in folder.files().filter(|entry| file::is_yaml(entry.path())) {
                let path = format!("{suite}/{}", entry.path().display());
                let scenario = ScenarioFile::built_in(entry.contents(), &path)?.into_scenario();
                let name = format!("{suite}::{}", scenario.name);
                scenarios.push(Scenario {
                    selector: name.clone(),
                    name,
                    ..scenario
                });
            }
        }
        Ok(scenarios)
    }

    pub(crate) fn scenarios(&self) -> Vec<Scenario> {
        let registered = inventory::iter::<Registration>().map(|registration| {
            let name = Registration::name(registration.path, registration.case);
            Scenario {
                rule: registration.rule.trim().to_owned(),
                selector: name.clone(),
                family: registration
                    .path
                    .rsplit_once("::")
                    .unwrap_or_default()
                    .0
                    .to_owned(),
                body: Body::Rust {
                    observe: registration.observe,
                    snapshot: self.snapshots.of_scenario(&name),
                },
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
            None => KnownBugs::parse(self.known_bugs, "known-bugs.toml", |name| {
                self.snapshots.get(name)
            }),
        }
    }

    /// Each word is a suite, a scenario, `all`, a file or a folder. No word means the default suites.
    pub(crate) fn select(&self, words: &[String]) -> Result<Vec<Scenario>> {
        let defaults = self
            .default_suites
            .iter()
            .copied()
            .filter(|_| words.is_empty());
        let are_typed = !words.is_empty();
        let words: Vec<_> = words.iter().map(String::as_str).chain(defaults).collect();
        let own = self.built_in(|suite| {
            words
                .iter()
                .any(|word| *word == "all" || covers(suite, word))
        })?;
        let (mut selected, mut selectors, mut names) = (Vec::new(), HashSet::new(), HashSet::new());
        for word in words {
            let mut found: Vec<_> = own
                .iter()
                .filter(|scenario| word == "all" || covers(word, &scenario.name))
                .cloned()
                .collect();
            if (found.is_empty() && word != "all") || (are_typed && self.yields_to_folder(word)) {
                found = self.files_at(word)?;
            }
            for mut scenario in found {
                if selectors.insert(scenario.selector.clone()) {
                    if names.contains(&scenario.name) {
                        scenario.name.clone_from(&scenario.selector);
                    }
                    // The path `a.yaml` is also the stem of `a.yaml.yaml`.
                    while !names.insert(scenario.name.clone()) {
                        scenario.name.push('+');
                    }
                    selected.push(scenario);
                }
            }
        }
        if selected.is_empty() {
            return Err(Error::caller(
                "there is no scenario to run; name a scenario file",
            ));
        }
        Ok(selected)
    }

    /// For a word that names built-in scenarios: whether it means the user's folder of that name. Says so if there is one.
    fn yields_to_folder(&self, word: &str) -> bool {
        let path = Path::new(word);
        if !path.is_dir() || file::find(path).is_err() {
            return false;
        }
        let yields = word != "all"
            && self
                .reserved_names
                .is_some_and(|reserved| !reserved.contains(&word));
        note(&match yields {
            true => format!(
                "warning: `{word}` is taken for the folder ./{word}; for the built-in suite, work from elsewhere"
            ),
            false => format!(
                "warning: `{word}` is the built-in suite; for the folder of that name, write ./{word}"
            ),
        });
        yields
    }

    fn files_at(&self, word: &str) -> Result<Vec<Scenario>> {
        let path = Path::new(word);
        if word == "-" || path.exists() || word.contains(['/', '.']) {
            return file::find(path)?
                .iter()
                .map(|path| {
                    ScenarioFile::load(path)
                        .inspect(ScenarioFile::print_warnings)
                        .map(ScenarioFile::into_scenario)
                })
                .collect();
        }
        let own = self.built_in(|_| true)?;
        let depth = word.matches("::").count() + 1;
        let cut = |name: &'_ str| {
            name.match_indices("::")
                .nth(depth - 1)
                .map_or(name.len(), |(at, _)| at)
        };
        let mut names: Vec<_> = own
            .iter()
            .map(|scenario| &scenario.name[..cut(&scenario.name)])
            .collect();
        names.dedup();
        let hint = suggestion(word, names);
        Err(Error::caller(format!(
            "there is no suite, scenario or file `{word}`; {hint}\n`salt-assay list all` shows them all."
        )))
    }
}

/// Whether `name` is the scenario, or the suite or function that it belongs to.
pub fn covers(name: &str, scenario: &str) -> bool {
    scenario
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

#[cfg(test)]
mod tests {
    use super::*;

    static NONE: Dir = Dir::new("", &[]);

    #[test]
    fn only_a_later_suite_yields_to_a_folder() {
        // Tests run in the crate's folder, whose `examples` has scenario files and whose `harness` has none.
        let catalog = || Catalog::new(&NONE, "");
        assert!(
            catalog()
                .reserving(&["upgrade"])
                .yields_to_folder("examples")
        );
        assert!(
            !catalog()
                .reserving(&["upgrade"])
                .yields_to_folder("harness")
        );
        assert!(
            !catalog()
                .reserving(&["examples"])
                .yields_to_folder("examples")
        );
        assert!(!catalog().yields_to_folder("examples"));
    }
}
