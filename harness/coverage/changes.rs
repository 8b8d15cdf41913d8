//! Finds how the code under test differs from a base: by file, and within a file by function.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Result;
use crate::release::{Fingerprints, Outline, Source};

/// Python files whose use the tracer cannot see. The first starts the tracer, and salt-ssh sends
/// the second as text.
const UNTRACEABLE: [&str; 2] = ["salt/__init__.py", "salt/client/ssh/ssh_py_shim.py"];

#[derive(Default)]
pub struct Changes {
    /// The base's files, which say whether a map is one of the base.
    pub(super) base_files: BTreeMap<String, String>,
    /// The functions that both have, and that differ. Each is a file's path and a name.
    pub(super) functions: BTreeSet<(String, String)>,
    /// The files that are gone, or that differ outside the bodies of their functions.
    pub(super) modules: BTreeSet<String>,
    /// A difference that any scenario might notice, as a clause.
    pub(super) unbounded: Option<String>,
}

impl Changes {
    /// How any of `trees` differs from `base`. `None` is a Salt whose source cannot be read.
    pub fn find(base: Option<&Source>, trees: &[Option<Source>]) -> Result<Self> {
        let mut changes = Self::default();
        let trees: Option<Vec<_>> = trees.iter().map(Option::as_ref).collect();
        let (Some(base), Some(trees)) = (base, trees) else {
            changes.unbounded = Some("the source in an image cannot be compared".to_owned());
            return Ok(changes);
        };
        let before = base.fingerprints()?;
        for tree in trees {
            let edited = changes.add_files(&before, &tree.fingerprints()?);
            let outlines_before = base.outlines(&edited)?;
            for (path, after) in tree.outlines(&edited)? {
                changes.add_functions(&path, &outlines_before[&path], &after);
            }
        }
        changes.base_files = before.files;
        Ok(changes)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.modules.is_empty() && self.unbounded.is_none()
    }

    /// Adds what the files' fingerprints show, and gives the Python files that need a closer look.
    fn add_files<'a>(&mut self, before: &'a Fingerprints, after: &Fingerprints) -> Vec<&'a str> {
        if before.environment != after.environment {
            self.unbounded = Some("Python, a dependency or an entry point differs".to_owned());
        }
        // Salt's loader takes up whatever it finds in a folder, so no caller needs to change.
        if let Some(path) = after
            .files
            .keys()
            .find(|it| !before.files.contains_key(*it))
        {
            self.unbounded.get_or_insert(format!("{path} is new"));
        }
        let mut edited = Vec::new();
        for (path, fingerprint) in &before.files {
            match after.files.get(path) {
                Some(same) if same == fingerprint => {}
                _ if !is_traceable(path) => {
                    let reason = format!("{path} differs, and its use cannot be traced");
                    self.unbounded.get_or_insert(reason);
                }
                Some(_) => edited.push(path.as_str()),
                None => drop(self.modules.insert(path.clone())),
            }
        }
        edited
    }

    fn add_functions(&mut self, path: &str, before: &Outline, after: &Outline) {
        if before.module_level != after.module_level {
            self.modules.insert(path.to_owned());
        }
        // A function that is new or gone has changed the code around it, which is noted already.
        for (name, function) in &before.functions {
            if let Some(edited) = after.functions.get(name)
                && edited.fingerprint != function.fingerprint
            {
                self.functions.insert((path.to_owned(), name.clone()));
            }
        }
    }
}

/// Whether a map can say which scenarios use this file.
pub(super) fn is_traceable(path: &str) -> bool {
    path.ends_with(".py") && !UNTRACEABLE.contains(&path)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn fingerprints(environment: &str, files: &[(&str, &str)]) -> Fingerprints {
        let files = files.iter().map(|&(path, it)| (path.into(), it.into()));
        Fingerprints {
            files: files.collect(),
            environment: environment.to_owned(),
        }
    }

    #[rstest]
    #[case::edit("a", &[("x.py", "2"), ("x.jinja", "1")], None)]
    #[case::data_file("a", &[("x.py", "1"), ("x.jinja", "2")], Some("x.jinja differs"))]
    #[case::data_file_gone("a", &[("x.py", "1")], Some("x.jinja differs"))]
    #[case::new_file("a", &[("x.py", "1"), ("x.jinja", "1"), ("y.py", "1")], Some("y.py is new"))]
    #[case::dependency("b", &[("x.py", "1"), ("x.jinja", "1")], Some("Python, a dependency"))]
    fn only_an_edit_to_python_code_has_bounds(
        #[case] environment: &str,
        #[case] files: &[(&str, &str)],
        #[case] reason: Option<&str>,
    ) {
        let before = fingerprints("a", &[("x.py", "1"), ("x.jinja", "1")]);
        let mut changes = Changes::default();
        let edited = changes.add_files(&before, &fingerprints(environment, files));
        match reason {
            Some(reason) => assert!(changes.unbounded.unwrap().starts_with(reason)),
            None => assert_eq!((edited, changes.unbounded), (vec!["x.py"], None)),
        }
    }
}
