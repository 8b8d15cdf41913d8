//! One scenario file: loading and checking it, what is known of it beforehand, and running it.
//!
//! Loading refuses every mistake that can be found without a lab, at its place in the file. Running
//! starts the lab, performs the `setup` as controls, and then performs the `steps` as checks.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::comparison::Comparison;
use super::find::unreadable;
use super::format::{self, Document};
use super::nodes;
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::lab::{Lab, Salt};
use crate::model::Topology;
use crate::progress::note;
use crate::release::{Spec, Version};
use crate::scenario::comparable::Redactor;
use crate::scenario::steps::sequence::{Reader, Runner, Step};
use crate::scenario::{StepOutput, Wrong};
use crate::text::printable;
use crate::yaml::{self, MAX_FILE_SIZE, Position, Problem};

const STANDARD_INPUT: &str = "-";
const OWN_LIST: &str = "known-bugs.toml";

/// A scenario file that has been read and checked.
pub struct ScenarioFile {
    /// The path as the user gave it, for messages.
    pub path: String,
    pub source: String,
    /// The known-bugs list in the same folder, if there is one.
    pub own_list: Option<PathBuf>,
    /// What the file allows, but its author is unlikely to mean. Each begins with its place.
    pub(super) warnings: Vec<String>,
    pub(super) title: Option<String>,
    since: Vec<Version>,
    pub(super) topology: Topology,
    setup: Vec<Step>,
    pub(super) steps: Vec<Step>,
}

impl ScenarioFile {
    /// Reads a file, or standard input if the path is `-`.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_lab(path)?.require_steps()
    }

    /// Reads a file that is compiled into the program, and so has no folder.
    pub fn built_in(bytes: &[u8], path: &str) -> Result<Self> {
        Self::from_bytes(bytes, path, None)?.require_steps()
    }

    /// Reads a file of which only the nodes and the set-up are wanted, so it may have no steps.
    pub fn load_lab(path: &Path) -> Result<Self> {
        let bytes = read_bytes(path).map_err(|cause| unreadable(path, cause))?;
        // A pipe has no folder that files could be brought in from.
        let folder = match path.parent() {
            Some(parent) if path != STANDARD_INPUT && path.is_file() => {
                Some(Path::new(".").join(parent))
            }
            _ => None,
        };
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
        let document = Document::parse(source)?;
        let title = document.full_title();
        let mut reader = Reader::planning(nodes::topology(&document.nodes, folder)?);
        for warning in nodes::mistyped_masters(&document.nodes) {
            reader.warn(warning);
        }
        let setup = reader.read(&document.setup)?;
        let steps = reader.read(&document.steps)?;
        Ok(Self {
            path: path.to_owned(),
            source: source.to_owned(),
            own_list: folder.and_then(known_bugs_in),
            warnings: reader.warnings(path),
            title,
            since: format::versions(&document.since)?,
            topology: reader.into_topology(),
            setup,
            steps,
        })
    }

    fn require_steps(self) -> Result<Self> {
        if !self.steps.is_empty() {
            return Ok(self);
        }
        let at = match self
            .source
            .lines()
            .position(|line| line.starts_with("steps"))
        {
            Some(index) => Position {
                line: index + 1,
                column: 1,
            },
            None => Position::START,
        };
        let message = "the file has no steps, so it would check nothing; add one under `steps:`";
        Err(at.problem(message).in_file(&self.path, &self.source))
    }

    /// Runs the scenario, and gives the first step that failed. With `outputs` to fill, it goes on
    /// after that step, so that every step can be compared.
    pub fn run(&self, salt: &Salt, outputs: Option<&mut Vec<StepOutput>>) -> Result<Option<Wrong>> {
        salt.needs_in(&self.topology, &self.since)?;
        let began = Timestamp::now();
        let mut runner = self.start_lab(salt)?;
        let failed = match outputs {
            None => runner.run("step", &self.steps)?,
            Some(outputs) => {
                let redactor = self.redactor(runner.lab(), began);
                Comparison::begin(runner, redactor, outputs)?.run(&self.steps)?
            }
        };
        Ok(failed.map(|step| Wrong::Step {
            number: step.number,
            came: step.came,
            culprit: step.wrong_part,
            report: step.report,
        }))
    }

    /// Starts the lab and performs the `setup`, and none of the `steps`.
    pub fn set_up(&self, salt: &Salt) -> Result<()> {
        self.start_lab(salt).map(drop)
    }

    fn start_lab(&self, salt: &Salt) -> Result<Runner<'_>> {
        let lab = self.topology.clone().start(salt)?;
        let mut runner = Runner::new(&self.path, lab);
        match runner.run("setup step", &self.setup)? {
            Some(failed) => Err(Error::control(failed.report)),
            None => Ok(runner),
        }
    }

    /// The redactor is given the scenario's own texts, since a key that stands in those is the same
    /// in every run, and so can be compared.
    fn redactor(&self, lab: &Lab, began: Timestamp) -> Redactor {
        let mut own_texts = Vec::new();
        for node in self.topology.distinct_nodes() {
            own_texts.extend(node.files.values().map(|file| file.content.as_slice()));
        }
        own_texts.push(self.source.as_bytes());
        Redactor::new(
            began,
            lab.plan().minion_ids(),
            lab.plan().install_folders(),
            own_texts,
        )
    }

    /// The releases that nodes are pinned to, or are upgraded to.
    pub fn pins(&self) -> Vec<Spec> {
        let mut pins = Vec::new();
        for node in &self.topology.nodes {
            pins.extend(node.upgrades.iter().flatten().cloned());
            pins.extend(node.release.clone());
        }
        pins
    }

    pub fn node_names(&self) -> Vec<String> {
        let nodes = &self.topology.nodes;
        nodes.iter().map(|node| node.name.clone()).collect()
    }

    /// A guess of two seconds for each daemon and one for each step. A wait seldom takes all of its
    /// time, so it counts for a quarter.
    pub fn likely_length(&self) -> Duration {
        let mut length = Duration::ZERO;
        for node in &self.topology.nodes {
            length += Duration::from_secs(2 * node.daemons().count() as u64);
        }
        for step in self.setup.iter().chain(&self.steps) {
            length += Duration::from_secs(1) + step.action.within() / 4;
        }
        length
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

    /// The file's name without its folder and its ending.
    pub fn name(&self) -> String {
        let stem = Path::new(&self.path)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        if self.path == STANDARD_INPUT {
            "stdin".to_owned()
        } else {
            stem.into_owned()
        }
    }

    /// The rule that the file checks: its title, or else its name.
    pub fn rule(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.name())
    }
}

/// Reads one byte more than a file may have, which is enough to see that it is too large.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> = if path == STANDARD_INPUT {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    input
        .take(MAX_FILE_SIZE as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn known_bugs_in(folder: &Path) -> Option<PathBuf> {
    // Collecting the components drops each `.` inside the path, which messages would show.
    let list: PathBuf = folder.join(OWN_LIST).components().collect();
    list.exists().then_some(list)
}
