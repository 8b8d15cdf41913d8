//! Reads the source of an installed release: a fingerprint of each file, and of each function.
//!
//! `containers/outline.py` does the parsing. Paths begin with `salt/`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::helper::Helper;
use super::installed::Release;
use crate::engine::Engine;
use crate::error::{Doing, Result};
use crate::shell::Script;

const OUTLINE: &str = include_str!("../../containers/outline.py");
const MODULE_HEADERS: &str = include_str!("../../containers/module-headers.awk");

#[derive(Clone, Default, Deserialize)]
pub struct Fingerprints {
    /// Of each file in the `salt` package, by its path.
    pub files: BTreeMap<String, String>,
    /// Of what is installed around the package: Python, the dependencies and Salt's commands.
    pub environment: String,
}

/// The parts of one Python file. Comments and layout do not enter their fingerprints.
#[derive(Clone, Default, Deserialize)]
pub struct Outline {
    /// A fingerprint of all that is not the body of a function.
    pub module_level: String,
    /// By their names, such as `State.call`.
    pub functions: BTreeMap<String, Function>,
}

#[derive(Clone, Deserialize)]
pub struct Function {
    pub fingerprint: String,
    /// The line on which each function of this name begins, with its decorators.
    pub lines: Vec<u32>,
}

/// A container in which one release's source can be read.
pub struct Source {
    helper: Helper,
    python: String,
    site_packages: String,
}

impl Source {
    /// Gives `None` for a user's image, since Salt may be anywhere in that.
    pub fn open(engine: &'static Engine, release: &Release) -> Result<Option<Self>> {
        let (Some(prefix), Some(site_packages)) = (release.prefix(), release.site_packages())
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            helper: Helper::offline(engine, &release.image, release.mounts.clone())?,
            python: format!("{prefix}/bin/python"),
            site_packages,
        }))
    }

    pub fn fingerprints(&self) -> Result<Fingerprints> {
        self.ask(&[])
    }

    /// The outline of each of these Python files, by its path.
    pub fn outlines(&self, files: &[&str]) -> Result<BTreeMap<String, Outline>> {
        match files {
            [] => Ok(BTreeMap::new()),
            files => self.ask(files),
        }
    }

    /// The lines that name the modules in these folders of the package, and their functions.
    pub fn module_headers<'a>(&self, folders: impl Iterator<Item = &'a str>) -> Result<String> {
        let code = r#"cd "$1/salt" || exit; shopt -s nullglob
            for folder in "${@:3}"; do awk "$2" "$folder"/*.py "$folder"/*/__init__.py </dev/null || exit; done"#;
        let mut args = vec![self.site_packages.as_str(), MODULE_HEADERS];
        folders.for_each(|folder| args.push(folder));
        let request = self.helper.long_request(Script::with_args(code, args));
        self.helper.run("list Salt's modules", &request, "")
    }

    fn ask<T: DeserializeOwned>(&self, files: &[&str]) -> Result<T> {
        let operation = "read Salt's source";
        let command = [&self.python, "-c", OUTLINE, &self.site_packages];
        let script = Script::command(command.iter().chain(files));
        let request = self.helper.long_request(script);
        serde_json::from_str(&self.helper.run(operation, &request, "")?).doing(operation)
    }
}
