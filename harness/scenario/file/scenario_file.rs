//! One scenario file: loading and checking it, and what is known of it before it runs.
//!
//! Loading refuses every mistake that can be found without a lab, at its place in the file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use include_dir::Dir;

use super::check::Check;
use super::find::unreadable;
use super::folders::{Folder, Importer};
use super::format::{self, Document};
use super::nodes;
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::model::Topology;
use crate::progress::note;
use crate::release::{Spec, Version};
use crate::scenario::steps::sequence::{Reader, Step};
use crate::text::printable;
use crate::yaml::{self, MAX_FILE_SIZE, Position, Problem};

const STANDARD_INPUT: &str = "-";
const OWN_LIST: &str = "known-bugs.toml";

/// A scenario file that has been read and checked.
pub struct ScenarioFile {
    /// The path as the user gave it, for messages.
    pub path: String,
    pub source: String,
    pub is_built_in: bool,
    /// The known-bugs list in the same folder, if there is one.
    pub own_list: Option<PathBuf>,
    /// What its `folders` and `pip` have read on this host.
    pub imported: Vec<PathBuf>,
    /// What the file allows, but its author is unlikely to mean. Each begins with its place.
    pub(super) warnings: Vec<String>,
    pub(super) since: Vec<Version>,
    pub(super) topology: Topology,
    pub(super) setup: Vec<Step>,
    /// There is always at least one.
    pub checks: Vec<Check>,
    /// Every check asks for this, and the file's `folders` can be large.
    fingerprint: OnceLock<String>,
}

impl ScenarioFile {
    /// Reads a file, or standard input if the path is `-`. `root` is the canonical path of `--root`.
    pub fn load(path: &Path, root: Option<&Path>) -> Result<Self> {
        Self::load_lab(path, root)?.require_steps()
    }

    /// Reads a file that is compiled into the program by itself.
    pub fn built_in(bytes: &[u8], path: &str) -> Result<Self> {
        Self::built_in_with(&Dir::new("", &[]), bytes, path)
    }

    /// Reads a file that is compiled into the program with its folder.
    pub fn built_in_with<'a>(folder: &'a Dir<'a>, bytes: &[u8], path: &str) -> Result<Self> {
        let mut file = Self::from_bytes(bytes, path, Folder::BuiltIn(folder))?.require_steps()?;
        file.is_built_in = true;
        Ok(file)
    }

    /// Reads a file of which only the nodes and the set-up are wanted, so it may have no steps.
    pub fn load_lab(path: &Path, root: Option<&Path>) -> Result<Self> {
        let bytes = read_bytes(path).map_err(|cause| unreadable(path, cause))?;
        // A pipe has no folder that files could be brought in from.
        let folder = match path.parent() {
            Some(parent) if path != STANDARD_INPUT && path.is_file() => {
                Some(Path::new(".").join(parent))
            }
            _ => None,
        };
        let own_folder = folder
            .as_deref()
            .map_or(Folder::None, |it| Folder::OnHost(it, root));
        let mut file = Self::from_bytes(&bytes, &path.display().to_string(), own_folder)?;
        file.own_list = folder.as_deref().and_then(known_bugs_in);
        Ok(file)
    }

    /// Reads the nodes of a file that is yet to be written into `folder`.
    pub fn drafted(text: &str, path: &str, folder: &Path, root: &Path) -> Result<Self> {
        Self::from_bytes(text.as_bytes(), path, Folder::OnHost(folder, Some(root)))
    }

    fn from_bytes(bytes: &[u8], path: &str, folder: Folder) -> Result<Self> {
        if bytes.len() > MAX_FILE_SIZE {
            let limit = MAX_FILE_SIZE >> 20;
            return Err(Error::caller(format!(
                "{path} is over {limit} MiB; bring large content in with `folders`"
            )));
        }
        let source = yaml::decode(bytes)
            .map_err(|problem| problem.in_file(path, &String::from_utf8_lossy(bytes)))?;
        let mut importer = Importer::new(folder);
        Self::parse(&source, path, &mut importer).map_err(|problem| {
            let missing = importer.sources.into_iter().find(|it| !it.exists());
            problem.in_file(path, &source).with_missing_path(missing)
        })
    }

    fn parse(source: &str, path: &str, importer: &mut Importer) -> Result<Self, Problem> {
        let document = Document::parse(source)?;
        let mut topology = nodes::topology(&document.nodes, path, importer)?;
        if document.defaults.is_some() {
            topology = topology.package_defaults();
        }
        if document.ipv6 {
            topology = topology.ipv6();
        }
        nodes::check_addresses(source, &topology)?;
        let mut reader = Reader::planning(topology);
        for warning in nodes::mistyped_masters(&document.nodes) {
            reader.warn(warning);
        }
        let setup = reader.read(&document.setup)?;
        let checks = Check::read_all(&document, &mut reader)?;
        Ok(Self {
            path: path.to_owned(),
            source: source.to_owned(),
            is_built_in: false,
            own_list: None,
            imported: importer.sources.clone(),
            warnings: reader.warnings(path),
            since: format::versions(&document.since)?,
            topology: reader.into_topology(),
            setup,
            checks,
            fingerprint: OnceLock::new(),
        })
    }

    fn require_steps(self) -> Result<Self> {
        if !self.checks[0].steps.is_empty() {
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

    /// The releases that nodes are pinned to, or are upgraded to.
    pub fn pins(&self) -> Vec<Spec> {
        let mut pins = Vec::new();
        for node in &self.topology.nodes {
            pins.extend(node.upgrades.iter().flatten().cloned());
            pins.extend(node.release.clone());
        }
        pins
    }

    /// Whether a release has the feature that one of the checks is about.
    pub fn is_claimed_by(&self, check: &Check, version: Version) -> bool {
        [&self.since, &check.since]
            .iter()
            .all(|it| version.falls_short_of(it).is_none())
    }

    pub fn node_names(&self) -> Vec<String> {
        let nodes = &self.topology.nodes;
        nodes.iter().map(|node| node.name.clone()).collect()
    }

    /// A guess of two seconds for each daemon and one for each step. A wait seldom takes all of its
    /// time, so it counts for a quarter. The checks of a file share the time of its lab.
    pub fn likely_length(&self, check: &Check) -> Duration {
        let of_step = |step: &Step| Duration::from_secs(1) + step.action.within() / 4;
        let mut of_lab: Duration = self.setup.iter().map(of_step).sum();
        for node in &self.topology.nodes {
            of_lab += Duration::from_secs(2 * node.daemons().count() as u64);
        }
        let own: Duration = check.all_steps().map(of_step).sum();
        own + of_lab.div_f64(self.checks.len() as f64)
    }

    /// Changes with the file's text, and with anything that its `folders` or `pip` bring in.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| self.make_fingerprint())
    }

    fn make_fingerprint(&self) -> String {
        let mut parts = vec![fingerprint([&self.source])];
        for node in self.topology.distinct_nodes() {
            for (path, file) in node.files.iter().chain(&node.software.python_sources) {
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
}

/// Reads one byte more than a file may have, which is enough to see that it is too large.
pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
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
