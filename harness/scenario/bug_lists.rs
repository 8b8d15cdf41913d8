//! Which known-bugs list judges which scenario.
//!
//! A run can have several lists: the catalog's own, and one in each folder of the user's scenario
//! files. `--known-bugs` replaces them all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use super::definition::{Body, Scenario};
use super::known_bugs::KnownBugs;
use super::naming::with_check;
use crate::error::Result;

/// All the lists of one run.
pub struct BugLists {
    /// The list for every scenario that has none of its own.
    main: KnownBugs,
    /// By path, the lists that lie beside scenario files.
    own: BTreeMap<PathBuf, KnownBugs>,
}

impl BugLists {
    /// The list, and the names that the scenario may have in it.
    ///
    /// Of two files with one stem, the later is shown by its path. Each answers to both, so that
    /// their order does not matter.
    pub fn of(&self, scenario: &Scenario) -> (&KnownBugs, Vec<String>) {
        let of_file = |file: &str| with_check(file, scenario.check_name());
        match &scenario.body {
            // Only a user's file is selected by its path. A built-in one is selected by its name.
            Body::File(file, _) if scenario.selector == of_file(&file.path) => {
                let own = file.own_list.as_ref().and_then(|path| self.own.get(path));
                (
                    own.unwrap_or(&self.main),
                    vec![of_file(&file.name()), of_file(&file.path)],
                )
            }
            _ => (&self.main, vec![scenario.name.clone()]),
        }
    }
}

impl Catalog {
    /// A list that the user has `chosen` judges everything. Otherwise a file's folder may have its
    /// own.
    pub(crate) fn bug_lists(
        &self,
        chosen: Option<&Path>,
        scenarios: &[Scenario],
    ) -> Result<BugLists> {
        let mut own = BTreeMap::new();
        for scenario in scenarios {
            if chosen.is_none()
                && let Body::File(file, _) = &scenario.body
                && let Some(path) = &file.own_list
                && !own.contains_key(path)
            {
                own.insert(path.clone(), self.known_bugs(Some(path))?);
            }
        }
        Ok(BugLists {
            main: self.known_bugs(chosen)?,
            own,
        })
    }
}
