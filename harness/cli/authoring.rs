//! `list`, `check`, `new` and `schema`: the commands that need no engine.

use std::collections::HashSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::progress::{note, say};
use crate::scenario::Catalog;
use crate::scenario::file::{self, STARTER, ScenarioFile};
use crate::shell::quote;
use crate::text::printable;

pub fn list(catalog: &Catalog, names: &[String], as_json: bool) -> Result<u8> {
    let scenarios = catalog.select(names)?;
    if as_json {
        let entries: Value = scenarios
            .iter()
            .map(|scenario| json!({"name": scenario.name, "rule": scenario.rule}))
            .collect();
        say(&format!("{entries:#}"));
        return Ok(0);
    }
    for variations in scenarios.chunk_by(|a, b| a.rule == b.rule) {
        let names: String = variations
            .iter()
            .map(|scenario| format!("{}\n", scenario.name))
            .collect();
        say(&printable(&format!("{names}    {}", variations[0].rule)));
    }
    Ok(0)
}

/// Goes on after a bad file, so that one call reports on all of them.
pub fn check(catalog: &Catalog, paths: &[PathBuf]) -> u8 {
    let (mut code, mut lists) = (0, HashSet::new());
    let files = paths.iter().flat_map(|path| {
        file::find(path).map_or_else(
            |error| vec![Err(error)],
            |files| files.into_iter().map(Ok).collect(),
        )
    });
    for file in files {
        let loaded = file
            .and_then(|path| ScenarioFile::load(&path))
            .inspect(ScenarioFile::print_warnings);
        let own_list = loaded.as_ref().ok().and_then(|file| file.own_list.clone());
        let own_list = own_list.filter(|list| lists.insert(list.clone()));
        let checked_list = own_list.map(|list| {
            catalog
                .known_bugs(Some(&list))
                .map(|_| list.display().to_string())
        });
        for checked in std::iter::once(loaded.map(|file| file.path)).chain(checked_list) {
            match checked {
                Ok(path) => say(&printable(&format!("{path}: ok"))),
                Err(error) => {
                    note(&format!("error: {}", printable(&error.to_string())));
                    code = error.exit_code();
                }
            }
        }
    }
    code
}

pub fn new(path: &Path) -> Result<u8> {
    let name = path.display().to_string();
    std::fs::File::create_new(path)
        .and_then(|mut file| file.write_all(STARTER.as_bytes()))
        .map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => {
                Error::caller(format!("{name} already exists; give a new name"))
            }
            _ => Error::caller(format!("cannot write {name}: {cause}")),
        })?;
    say(&format!(
        "Wrote {name}. Try it with: salt-assay run {}",
        quote(&name)
    ));
    Ok(0)
}

pub fn schema() -> u8 {
    say(&file::json_schema());
    0
}
