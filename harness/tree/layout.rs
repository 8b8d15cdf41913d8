//! Finds the states, the formulas and the pillar in a repository.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::files::{Role, TreeFile, is_in_pillar, unreadable, walk};
use super::outline::Outline;
use super::states::declarations;
use crate::disk::read_text;
use crate::error::{Error, Result};

/// The folders of a formula that have no states of it.
const NOT_STATES: [&str; 6] = ["doc", "docs", "example", "examples", "test", "tests"];
/// What a repository with no top file may call the folder of its states.
const STATE_FOLDERS: [&str; 3] = ["salt", "states", "srv/salt"];

/// Every path is canonical.
#[derive(Default)]
pub struct Layout {
    pub states: Roots,
    pub pillar: Roots,
    /// Further folders of states, for every environment.
    pub formulas: Vec<PathBuf>,
    /// These are given where there is no top file, of states or of pillar.
    pub sls_names: Vec<String>,
    pub pillar_files: Vec<PathBuf>,
    /// These are as the tree names them.
    pub unused_tops: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Roots {
    /// The folder of each environment.
    pub folders: BTreeMap<String, PathBuf>,
    /// The text of the top file, if there is one.
    pub top: Option<String>,
}

impl Layout {
    /// `reach` is the folder within which a pillar beside the tree may be taken too.
    pub fn of(tree: &Path, reach: &Path) -> Result<Self> {
        let shown = tree.display().to_string();
        let tree = tree
            .canonicalize()
            .map_err(|cause| unreadable(tree, cause))?;
        let mut paths = Vec::new();
        for entry in walk(&tree) {
            paths.extend(entry?.path().strip_prefix(&tree).map(Path::to_owned));
        }
        paths.retain(|it| !NOT_STATES.iter().any(|name| it.starts_with(name)));
        // The likeliest top file comes first.
        paths.sort_by_key(|path| {
            let is_usual =
                path == Path::new("top.sls") || STATE_FOLDERS.iter().any(|it| path.starts_with(it));
            (
                !is_usual,
                path.iter().count(),
                !path.iter().any(|it| it == "base"),
            )
        });

        let mut layout = Self::default();
        let is_formula = |folder: &Path| {
            let in_formulas = folder.parent().is_some_and(|it| it.ends_with("formulas"));
            let is_called_so = folder.to_string_lossy().ends_with("-formula")
                || tree.join(folder).join("FORMULA").exists();
            folder != Path::new("")
                && (is_called_so || (in_formulas && !tree.join(folder).join("init.sls").exists()))
        };
        let (mut own, mut formulas) = (Vec::new(), BTreeSet::new());
        for path in paths
            .iter()
            .filter(|it| it.extension().is_some_and(|it| it == "sls"))
        {
            let formula = path.ancestors().skip(1).filter(|it| is_formula(it)).last();
            match formula.or(path
                .starts_with("formulas")
                .then_some(Path::new("formulas")))
            {
                Some(formula) => formulas.extend([tree.join(formula)]),
                None => own.push(path),
            }
        }
        let (pillar, states): (Vec<_>, Vec<_>) = own.into_iter().partition(|it| is_in_pillar(it));
        let top = |files: &[&PathBuf]| {
            files
                .iter()
                .find(|it| it.ends_with("top.sls"))
                .map(|it| tree.join(it))
        };

        if let Some(top) = top(&states) {
            layout.states = Roots::with_top(&top)?;
        } else {
            let has_states = |folder: &PathBuf| {
                !sls_names_in(folder).is_empty() && !folder.join("init.sls").exists()
            };
            let folder = STATE_FOLDERS
                .iter()
                .map(|it| tree.join(it))
                .find(has_states)
                .unwrap_or(tree.clone());
            layout.sls_names = sls_names_in(&folder);
            if folder.join("init.sls").exists()
                && let (Some(parent), Some(name)) = (folder.parent(), folder.file_name())
            {
                layout.sls_names = vec![name.to_string_lossy().into_owned()];
                layout
                    .states
                    .folders
                    .insert("base".to_owned(), parent.to_owned());
            } else {
                layout.states.folders.insert("base".to_owned(), folder);
            }
            if layout.sls_names.is_empty() {
                layout.sls_names = formulas.iter().flat_map(|it| sls_names_in(it)).collect();
            }
            if layout.sls_names.is_empty() {
                return Err(Error::caller(format!(
                    "{shown} has no top.sls and no states; give the folder of a state tree or of a formula"
                )));
            }
        }

        let beside = Some(tree.with_file_name("pillar").join("top.sls"))
            .filter(|it| it.exists() && it.starts_with(reach));
        if let Some(top) = top(&pillar).or(beside) {
            layout.pillar = Roots::with_top(&top)?;
        } else {
            let holders = layout
                .states
                .folders
                .values()
                .chain([&tree])
                .chain(&formulas);
            let examples = BTreeSet::from_iter(
                holders
                    .map(|it| it.join("pillar.example"))
                    .filter(|it| it.is_file()),
            );
            let own = pillar
                .iter()
                .filter(|it| it.starts_with("pillar"))
                .map(|it| tree.join(it));
            layout.pillar_files = examples.into_iter().chain(own).collect();
        }
        let served = Vec::from_iter(
            layout
                .states
                .folders
                .values()
                .chain(layout.pillar.folders.values()),
        );
        let is_unused = |path: &&&PathBuf| {
            path.ends_with("top.sls") && !served.iter().any(|it| tree.join(path).starts_with(it))
        };
        layout.unused_tops = states
            .iter()
            .chain(&pillar)
            .filter(is_unused)
            .map(|it| it.to_path_buf())
            .collect();
        layout.formulas = formulas.into_iter().collect();
        Ok(layout)
    }

    /// The name of each SLS that has states, apart from those of the formulas beside the tree.
    pub fn all_sls_names(&self, files: &[TreeFile]) -> BTreeSet<String> {
        let name = |file: &TreeFile| {
            let path = file.path.canonicalize().ok()?.with_extension("");
            let within = self
                .states
                .folders
                .values()
                .filter_map(|it| path.strip_prefix(it).ok());
            let within = within.min_by_key(|it| it.iter().count())?;
            let is_other = NOT_STATES.iter().any(|it| within.starts_with(it))
                || self.formulas.iter().any(|it| path.starts_with(it));
            (!is_other).then(|| {
                within
                    .to_string_lossy()
                    .replace('/', ".")
                    .trim_end_matches(".init")
                    .to_owned()
            })
        };
        let has_states = |file: &&TreeFile| {
            file.role == Role::States && !declarations(&Outline::of(&file.text)).is_empty()
        };
        files.iter().filter(has_states).filter_map(name).collect()
    }
}

impl Roots {
    /// An environment has the folder of its name beside the top file's, or else below that.
    fn with_top(top: &Path) -> Result<Self> {
        let read = |top: &Path| read_text(top).map_err(|cause| unreadable(top, cause));
        let (mut text, home) = (read(top)?, top.parent().unwrap_or(top));
        // Salt merges the top files of all environments.
        let siblings = home
            .parent()
            .filter(|_| home.ends_with("base"))
            .and_then(|it| it.read_dir().ok());
        let siblings = siblings
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path().join("top.sls"));
        for other in BTreeSet::from_iter(siblings.filter(|it| it != top && it.is_file())) {
            text = format!("{text}\n{}", read(&other)?);
        }
        let mut folders = BTreeMap::from([("base".to_owned(), home.to_owned())]);
        for environment in Outline::of(&text).top().map(|it| &it.text) {
            if environment != "base"
                && environment
                    .chars()
                    .all(|c| c.is_lowercase() || c.is_numeric() || "-_".contains(c))
            {
                let beside = home
                    .ends_with("base")
                    .then(|| home.with_file_name(environment));
                let folder = beside
                    .into_iter()
                    .chain([home.join(environment)])
                    .find(|it| it.is_dir());
                folders.insert(environment.clone(), folder.unwrap_or(home.to_owned()));
            }
        }
        Ok(Self {
            folders,
            top: Some(text),
        })
    }
}

/// The SLS that `state.apply NAME` would find right in this folder.
pub fn sls_names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_other = name.starts_with('.')
            || ["pillar", "pillars"].contains(&&*name)
            || NOT_STATES.contains(&&*name);
        if !is_other && entry.path().join("init.sls").is_file() {
            names.push(name);
        } else if !is_other {
            names.extend(name.strip_suffix(".sls").map(str::to_owned));
        }
    }
    names.sort();
    names
}
