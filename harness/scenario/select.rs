//! Turns the words of a command line into the scenarios that they name.
//!
//! A word can name something in the catalog, or a file or a folder of the user's. This file decides
//! which is meant, and sees to it that no two of the chosen scenarios have the same name.

use std::collections::HashSet;
use std::path::Path;

use super::catalog::Catalog;
use super::definition::Scenario;
use super::file::{self, ScenarioFile};
use super::naming::{covers, first_parts};
use crate::error::{Error, Result};
use crate::progress::note;
use crate::text::suggestion;

impl Catalog {
    /// Each word is a suite, a scenario, `all`, a file, `FILE::CHECK` or a folder. No word means the
    /// default suites.
    pub(crate) fn select(&self, words: &[String], root: Option<&Path>) -> Result<Vec<Scenario>> {
        let are_typed = !words.is_empty();
        let words = if are_typed {
            words.iter().map(String::as_str).collect()
        } else {
            self.default_suites.to_vec()
        };
        let built_in = self.built_in(|suite| {
            words
                .iter()
                .any(|word| *word == "all" || covers(suite, word) || covers(word, suite))
        })?;

        let mut selection = Selection::default();
        for word in words {
            let mut found: Vec<_> = built_in
                .iter()
                .filter(|scenario| word == "all" || covers(word, &scenario.name))
                .cloned()
                .collect();
            let is_unknown = found.is_empty() && word != "all";
            if is_unknown || (are_typed && self.yields_to_folder(word)) {
                found = self.files_at(word, root)?;
            }
            tracing::info!(scenarios = found.len(), "selected `{word}`");
            for scenario in found {
                selection.add(scenario);
            }
        }
        if selection.scenarios.is_empty() {
            return Err(Error::caller(
                "there is no scenario to run; name a scenario file",
            ));
        }
        Ok(selection.scenarios)
    }

    /// Whether a word that names built-in scenarios means the user's folder of that name instead.
    /// If there is such a folder, a warning says which of the two was taken.
    fn yields_to_folder(&self, word: &str) -> bool {
        let path = Path::new(word);
        if !path.is_dir() || !file::has_scenarios(path) {
            return false;
        }
        let is_reserved = word == "all"
            || self
                .reserved_names
                .is_none_or(|reserved| reserved.contains(&word));
        if is_reserved {
            note(&format!(
                "warning: `{word}` is the built-in suite; \
                 for the folder of that name, write ./{word}"
            ));
        } else {
            note(&format!(
                "warning: `{word}` is taken for the folder ./{word}; \
                 for the built-in suite, work from elsewhere"
            ));
        }
        !is_reserved
    }

    /// Loads the scenario files at a path. A word that does not look like a path is more likely a
    /// misspelt name, so its error suggests one.
    fn files_at(&self, word: &str, root: Option<&Path>) -> Result<Vec<Scenario>> {
        let path = Path::new(word);
        if !path.exists()
            && let Some((file, check)) = word.rsplit_once("::")
            && Path::new(file).is_file()
        {
            return one_check(load(Path::new(file), root)?, file, check);
        }
        if word == "-" || path.exists() || word.contains(['/', '.']) {
            return load(path, root);
        }
        // The suggestion has as many parts as the word: a suite for a suite, and so on.
        let all = self.all()?;
        let part_count = word.matches("::").count() + 1;
        let mut names: Vec<_> = all
            .iter()
            .map(|scenario| first_parts(&scenario.name, part_count))
            .collect();
        names.dedup();
        let hint = suggestion(word, names);
        Err(Error::caller(format!(
            "there is no suite, scenario or file `{word}`; {hint}\n\
             `salt-assay list all` shows them all."
        )))
    }
}

fn load(path: &Path, root: Option<&Path>) -> Result<Vec<Scenario>> {
    let mut scenarios = Vec::new();
    for path in file::find(path)? {
        let file = ScenarioFile::load(&path, root)?;
        file.print_warnings();
        let (name, selector) = (file.name(), file.path.clone());
        scenarios.extend(Scenario::all_in(file, &name, &selector));
    }
    Ok(scenarios)
}

/// Picks what `FILE::CHECK` names from the scenarios of the file.
fn one_check(scenarios: Vec<Scenario>, file: &str, check: &str) -> Result<Vec<Scenario>> {
    if let Some(found) = scenarios.iter().find(|it| it.check_name() == Some(check)) {
        return Ok(vec![found.clone()]);
    }
    let hint = suggestion(check, scenarios.iter().filter_map(Scenario::check_name));
    Err(Error::caller(format!(
        "{file} has no check `{check}`; {hint}"
    )))
}

/// The scenarios that have been chosen so far, each once and under a name of its own.
#[derive(Default)]
struct Selection {
    scenarios: Vec<Scenario>,
    selectors: HashSet<String>,
    names: HashSet<String>,
}

impl Selection {
    fn add(&mut self, mut scenario: Scenario) {
        if !self.selectors.insert(scenario.selector.clone()) {
            return;
        }
        // Files in two folders may have the same stem. The later one then goes by its path.
        if self.names.contains(&scenario.name) {
            scenario.name.clone_from(&scenario.selector);
        }
        // Even that may be taken, since the path `a.yaml` is also the stem of `a.yaml.yaml`.
        while !self.names.insert(scenario.name.clone()) {
            scenario.name.push('+');
        }
        self.scenarios.push(scenario);
    }
}

#[cfg(test)]
mod tests {
    use include_dir::Dir;

    use super::*;

    static NONE: Dir = Dir::new("", &[]);

    #[test]
    fn only_a_later_suite_yields_to_a_folder() {
        // Tests run in the crate's folder, whose `examples` has scenario files and whose
        // `harness` has none.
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
