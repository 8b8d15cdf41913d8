//! The modules that a release has, or that a tree brings with it, as their source shows them.
//!
//! No module is loaded, so it does not matter whether its library or its system is at hand.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::files::{Role, TreeFile};
use super::kind::Kind;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::release::{Release, Source};

static QUOTED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"['"]([A-Za-z0-9_-]+)(\.[A-Za-z0-9_]+)?['"]"#).expect("the pattern is valid")
});

/// All the files that load under one name, such as those of `pkg` for each system.
#[derive(Clone, Default)]
pub struct Module {
    pub functions: HashSet<String>,
    /// The other words that may be functions of it, since it imports or assigns them.
    other_names: HashSet<String>,
    /// For each file, the execution modules that it asks for before it loads.
    pub conditions: Vec<Vec<String>>,
}

impl Module {
    /// One that defines no function must get them in some way that cannot be seen.
    pub fn may_have(&self, function: &str) -> bool {
        self.functions.is_empty()
            || self.functions.contains(function)
            || self.other_names.contains(function)
    }
}

#[derive(Default)]
pub struct Inventory(HashMap<Kind, HashMap<String, Module>>);

impl Inventory {
    pub fn of_release(engine: &'static Engine, release: &Release) -> Result<Self> {
        let Some(source) = Source::open(engine, release)? else {
            return Err(Error::caller(format!(
                "the modules of {} cannot be listed; give a release, a checkout or an sdist",
                release.name
            )));
        };
        let headers = source.module_headers(Kind::all().map(|kind| kind.0))?;
        let mut inventory = Self::default();
        for file in headers.split("\n=== ") {
            let (path, text) = file.split_once('\n').unwrap_or((file, ""));
            inventory.add(Path::new(path.trim_start_matches("=== ")), "", text);
        }
        Ok(inventory)
    }

    /// Those in folders such as `_modules` and `_states`.
    pub fn of_tree(files: &[TreeFile]) -> Self {
        let mut inventory = Self::default();
        for file in files.iter().filter(|file| file.role == Role::Python) {
            inventory.add(&file.path, "_", &file.text);
        }
        inventory
    }

    pub fn get(&self, kind: Kind, name: &str) -> Option<&Module> {
        self.0.get(&kind)?.get(name)
    }

    /// A file is a module if its folder is named after a kind, with `prefix` before that.
    fn add(&mut self, path: &Path, prefix: &str, text: &str) {
        let path = path.with_extension("");
        let mut parts = path
            .iter()
            .rev()
            .filter_map(|it| it.to_str())
            .skip_while(|&it| it == "__init__");
        let (stem, folder) = (
            parts.next().unwrap_or_default(),
            parts.next().unwrap_or_default(),
        );
        let Some(kind) = folder.strip_prefix(prefix).and_then(Kind::in_folder) else {
            return;
        };

        let (mut names, mut needed, mut read) = (vec![stem], Vec::new(), Module::default());
        // The line with which the present statement or function began.
        let mut opening = "";
        for line in text.lines() {
            if line.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                opening = line;
            }
            let is_in_virtual = opening.starts_with("def __virtual__");
            let gives_a_name = (is_in_virtual && line.trim_start().starts_with("return "))
                || line.starts_with("__virtualname__")
                || opening.starts_with("__virtual_aliases__");
            if is_in_virtual || gives_a_name {
                for quoted in QUOTED_NAME.captures_iter(line) {
                    let name = quoted.get(1).map_or("", |it| it.as_str());
                    match quoted.get(2) {
                        Some(_) if line.contains("__salt__") => needed.push(name.to_owned()),
                        None if gives_a_name && !line.contains("False,") => names.push(name),
                        _ => {}
                    }
                }
            }
            let mut words = line
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|it| !it.is_empty());
            // A function whose name Python has taken is written with an underscore after it.
            let plain = |word: &str| word.trim_end_matches('_').to_owned();
            if line.starts_with("def ") {
                read.functions.extend(words.nth(1).map(plain));
            } else if line.contains("def ") {
                read.other_names.extend(words.take(3).map(plain));
            } else if !is_in_virtual {
                read.other_names.extend(words.map(plain));
            }
        }
        // A config may name one of Salt's modules by its file, but a tree's own loads under its virtual name alone.
        if !prefix.is_empty() && names.len() > 1 && text.contains("def __virtual__") {
            names.remove(0);
        }
        for name in HashSet::<&str>::from_iter(names) {
            let module = self
                .0
                .entry(kind)
                .or_default()
                .entry(name.to_owned())
                .or_default();
            module.functions.extend(read.functions.iter().cloned());
            module.other_names.extend(read.other_names.iter().cloned());
            module.conditions.push(needed.clone());
        }
    }
}
