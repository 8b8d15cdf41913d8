//! Scenario files: YAML that holds the machines, the commands and the right result.

mod comparison;
mod expect;
mod folders;
mod format;
mod names;
mod node_keys;
mod nodes;
mod perform;
mod saved;
mod steps;
#[cfg(test)]
mod tests;
mod values;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Body, Scenario};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::model::Topology;
use crate::progress::note;
use crate::release::{Spec, Version};
use crate::text::printable;
use crate::yaml::{self, MAX_FILE_SIZE, Position, Problem, Value, Yaml};
use format::Document;
use steps::Step;

pub const STARTER: &str = include_str!("starter.yaml");
const OWN_LIST: &str = "known-bugs.toml";

pub struct ScenarioFile {
    pub path: String,
    pub source: String,
    /// The known-bugs list in the same folder, if there is one.
    pub own_list: Option<PathBuf>,
    /// What the file allows, but its author is unlikely to mean. Each begins with its place.
    warnings: Vec<String>,
    title: Option<String>,
    since: Vec<Version>,
    topology: Topology,
    setup: Vec<Step>,
    steps: Vec<Step>,
}

impl ScenarioFile {
    /// `-` is standard input.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_lab(path)?.with_steps()
    }

    pub fn built_in(bytes: &[u8], path: &str) -> Result<Self> {
        Self::from_bytes(bytes, path, None)?.with_steps()
    }

    /// For a file of which only the nodes and the set-up are wanted.
    pub fn load_lab(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let from_stdin = path == Path::new("-");
        let input: std::io::Result<Box<dyn Read>> = if from_stdin {
            Ok(Box::new(std::io::stdin()))
        } else {
            std::fs::File::open(path).map(|file| Box::new(file) as _)
        };
        input
            .and_then(|input| input.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::caller(format!("cannot read {}: {cause}", path.display())))?;
        let folder = path
            .parent()
            .filter(|_| !from_stdin && path.is_file())
            .map(|folder| Path::new(".").join(folder));
        Self::from_bytes(&bytes, &path.display().to_string(), folder.as_deref())
    }

    fn from_bytes(bytes: &[u8], path: &str, folder: Option<&Path>) -> Result<Self> {
        if bytes.len() > MAX_FILE_SIZE {
            let limit = MAX_FILE_SIZE >> 20;
            return Err(Error::caller(format!(
                "{path} is over {limit} MiB; bring large content in with `folders`"
            )));
        }
        let source = yaml::decode(bytes)
            .map_err(|problem| problem.in_file(path, &String::from_utf8_lossy(bytes)))?;
        Self::parse(&source, path, folder).map_err(|problem| problem.in_file(path, &source))
    }

    fn parse(source: &str, path: &str, folder: Option<&Path>) -> Result<Self, Problem> {
        let mut tree = yaml::parse(source)?;
        if let Value::Map(entries) = &mut tree.value {
            let is_for_anchors = |key: &Yaml| key.text().is_some_and(|key| key.starts_with("x-"));
            *entries = entries
                .iter()
                .filter(|(key, _)| !is_for_anchors(key))
                .cloned()
                .collect();
        }
        let document: Document = tree.read()?;
        let mut topology = nodes::topology(document.nodes, folder)?;
        let mut reader = steps::Reader::new(&mut topology);
        let (setup, steps) = (reader.read(document.setup)?, reader.read(document.steps)?);
        let warnings = reader.into_warnings().into_iter().map(|warning| {
            let Position { line, column } = warning.at.unwrap_or(Position::START);
            format!("{path}:{line}:{column}: {warning}")
        });
        // An alias repeats its anchor's warnings.
        let warnings = warnings
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect();
        let since = document
            .since
            .0
            .iter()
            .map(|text| text.0.parse().map_err(|error| text.at.problem(error)));
        Ok(Self {
            path: path.to_owned(),
            source: source.to_owned(),
            own_list: folder
                .map(|folder| folder.join(OWN_LIST).components().collect::<PathBuf>())
                .filter(|list| list.exists()),
            title: document
                .title
                .filter(|title| !title.0.trim().is_empty())
                .map(|title| match document.issue {
                    Some(issue) => format!("{} (Salt #{issue})", title.0.trim()),
                    None => title.0.trim().to_owned(),
                }),
            warnings,
            since: since.collect::<Result<_, _>>()?,
            topology,
            setup,
            steps,
        })
    }

    fn with_steps(self) -> Result<Self> {
        if self.steps.is_empty() {
            let line = self
                .source
                .lines()
                .position(|line| line.starts_with("steps"))
                .unwrap_or(0)
                + 1;
            let problem = Position { line, column: 1 }.problem(
                "the file has no steps, so it would check nothing; add one under `steps:`",
            );
            return Err(problem.in_file(&self.path, &self.source));
        }
        Ok(self)
    }

    /// The releases that nodes are pinned to, or are upgraded to.
    pub fn pins(&self) -> Vec<Spec> {
        self.topology
            .nodes
            .iter()
            .flat_map(|node| node.upgrades.iter().chain([&node.release]))
            .flatten()
            .cloned()
            .collect()
    }

    pub fn node_names(&self) -> Vec<String> {
        self.topology
            .nodes
            .iter()
            .map(|node| node.name.clone())
            .collect()
    }

    /// A second for each step and two for each daemon. A wait seldom takes all its time.
    pub fn likely_length(&self) -> Duration {
        let daemons = self
            .topology
            .nodes
            .iter()
            .flat_map(|node| node.daemons())
            .map(|_| Duration::from_secs(2));
        let steps = self
            .setup
            .iter()
            .chain(&self.steps)
            .map(|step| Duration::from_secs(1) + step.within / 4);
        daemons.chain(steps).sum()
    }

    /// Changes with the file's text, and with anything that its `folders` bring in.
    pub fn fingerprint(&self) -> String {
        let mut parts = vec![fingerprint([&self.source])];
        for node in self.topology.distinct_nodes() {
            for (path, file) in node.files.iter() {
                parts.push(fingerprint([
                    node.name.as_bytes(),
                    path.as_bytes(),
                    &file.mode.to_le_bytes(),
                    &file.content,
                ]));
            }
            parts.extend(
                node.empty_folders
                    .iter()
                    .map(|path| fingerprint([&node.name, path])),
            );
        }
        fingerprint(parts)
    }

    pub fn print_warnings(&self) {
        for warning in &self.warnings {
            note(&format!("warning: {}", printable(warning)));
        }
    }

    pub fn name(&self) -> String {
        let stem = Path::new(&self.path)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        if self.path == "-" {
            "stdin".to_owned()
        } else {
            stem.into_owned()
        }
    }

    pub fn into_scenario(self) -> Scenario {
        Scenario {
            name: self.name(),
            rule: self.title.clone().unwrap_or_else(|| self.name()),
            selector: self.path.clone(),
            family: self.path.clone(),
            body: Body::File(Arc::new(self)),
        }
    }
}

/// The file itself, or the `.yaml` and `.yml` files directly in a folder. Subfolders hold their data.
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path
        .read_dir()
        .map_err(|cause| Error::caller(format!("cannot read {}: {cause}", path.display())))?;
    let mut files: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| is_yaml(path))
        .collect();
    files.sort();
    if files.is_empty() {
        return Err(Error::caller(format!(
            "{} has no .yaml file; `salt-assay new FILE` writes one",
            path.display()
        )));
    }
    Ok(files)
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
    })
}

pub fn json_schema() -> String {
    let schema = schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<Document>();
    format!("{:#}", schema.as_value())
}
