//! The commands for finding and writing scenarios: `list`, `check`, `new` and `schema`.
//!
//! None of them needs an engine, so they work in an editor or a pre-commit hook.

use std::collections::HashSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::logging::print_error;
use crate::error::{Error, Result};
use crate::progress::say;
use crate::scenario::Catalog;
use crate::scenario::file::{self, STARTER, ScenarioFile};
use crate::shell::quote;
use crate::text::printable;

pub fn list(catalog: &Catalog, names: &[String], root: Option<&Path>, as_json: bool) -> Result<u8> {
    let scenarios = catalog.select(names, root)?;
    if as_json {
        let entries: Value = scenarios
            .iter()
            .map(|scenario| {
                let mut entry = json!({"name": scenario.name, "rule": scenario.rule});
                if let Some(doc) = &scenario.doc {
                    entry["doc"] = doc.as_str().into();
                }
                entry
            })
            .collect();
        say(&format!("{entries:#}"));
        return Ok(0);
    }
    // The cases of one function have the same rule, which is shown once below their names.
    for variations in scenarios.chunk_by(|a, b| a.rule == b.rule) {
        let names: String = variations
            .iter()
            .map(|scenario| format!("{}\n", scenario.name))
            .collect();
        say(&printable(&format!("{names}    {}", variations[0].rule)));
    }
    Ok(0)
}

/// Checks scenario files and the known-bugs lists beside them. It goes on after a bad file, so that
/// one call reports on all of them.
pub fn check(catalog: &Catalog, paths: &[PathBuf], root: Option<&Path>) -> u8 {
    let mut status = 0;
    let mut report = |checked: Result<String>| match checked {
        Ok(path) => say(&printable(&format!("{path}: ok"))),
        Err(error) => {
            print_error(&error);
            status = error.exit_code();
        }
    };
    let mut checked_lists = HashSet::new();
    for path in paths {
        let files = file::find(path).unwrap_or_else(|error| {
            report(Err(error));
            Vec::new()
        });
        for path in files {
            tracing::info!("checking {}", path.display());
            let file = match ScenarioFile::load(&path, root) {
                Ok(file) => file,
                Err(error) => {
                    report(Err(error));
                    continue;
                }
            };
            file.print_warnings();
            report(Ok(file.path.clone()));
            if let Some(list) = &file.own_list
                && checked_lists.insert(list.clone())
            {
                let loaded = catalog.known_bugs(Some(list));
                report(loaded.map(|_| list.display().to_string()));
            }
        }
    }
    status
}

pub fn new(path: &Path) -> Result<u8> {
    let name = path.display().to_string();
    create(path, STARTER)?;
    say(&format!(
        "Wrote {name}. Try it with: salt-assay run {}",
        quote(&name)
    ));
    Ok(0)
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, text: &str) -> Result<()> {
    make_folder_of(path)?;
    let written = std::fs::File::create_new(path).and_then(|mut it| it.write_all(text.as_bytes()));
    written.map_err(|cause| cannot_create(path, cause))
}

/// Makes the folder that a file is to be in, if need be, and returns its real path.
pub fn make_folder_of(path: &Path) -> Result<PathBuf> {
    let folder = Path::new(".").join(path).with_file_name("");
    // A folder that is there already is no error, so `AlreadyExists` means that it is a file.
    let made = std::fs::create_dir_all(&folder).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
        _ => cause,
    });
    made.and_then(|()| folder.canonicalize())
        .map_err(|cause| cannot_create(path, cause))
}

pub fn cannot_create(path: &Path, cause: std::io::Error) -> Error {
    let name = path.display();
    let message = match cause.kind() {
        ErrorKind::AlreadyExists => format!("{name} already exists; give a new name"),
        _ => format!("cannot write {name}: {cause}"),
    };
    Error::caller(message).caused_by(cause)
}

pub fn schema() -> u8 {
    say(&file::json_schema());
    0
}
