//! The groups of flags that several commands take. The doc comments are the help that users read.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::release::Spec;

// The flags with which `run` and `compare` gate a change.
#[derive(Args)]
pub struct Gate {
    /// Run only what can notice how the code under test differs from this SPEC, likeliest first
    #[arg(long, value_name = "BASE")]
    pub affected_by: Option<Spec>,
    /// The map for --affected-by, as `coverage` wrote it [default: the built-in one]
    #[arg(long, requires = "affected_by", value_name = "FILE")]
    pub coverage: Option<PathBuf>,
    /// Stop at the first result that gives exit 1
    #[arg(long)]
    pub fail_fast: bool,
}

// The flags of every command that runs scenarios.
#[derive(Args)]
pub struct Trials {
    /// The folder for results.json, reports and logs [default: a new one in salt-assay-out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many labs may be at work at once, over all your runs [default: three per two cores, up
    /// to 8]
    #[arg(long, env = "SALT_ASSAY_JOBS", value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Run each scenario this often; repeats that disagree are `flaky`
    #[arg(long, default_value = "1", value_name = "N")]
    pub repeat: NonZeroUsize,
    /// Judge by this list [default: a known-bugs.toml beside a scenario file, else the built-in
    /// one]
    #[arg(long, value_name = "FILE")]
    pub known_bugs: Option<PathBuf>,
    /// The seed for generated cases and the inputs of property tests; any but 0 also shuffles each file's checks
    #[arg(long, env = "SALT_ASSAY_SEED", default_value_t = DEFAULT_SEED, value_name = "N")]
    pub seed: u64,
    #[command(flatten)]
    pub nodes: Nodes,
}

// The flags of every command that may install a release.
#[derive(Args)]
pub struct Installs {
    /// Build nodes on this Debian or Ubuntu image
    #[arg(long, env = "SALT_ASSAY_BASE", value_name = "IMAGE")]
    pub base: Option<String>,
    /// Keep copies of installed releases here, and restore those that the engine lacks
    #[arg(long, env = "SALT_ASSAY_CACHE", value_name = "DIR")]
    pub cache: Option<PathBuf>,
}

// The flags of every command that starts nodes.
#[derive(Args)]
pub struct Nodes {
    #[command(flatten)]
    pub installs: Installs,
    /// Leave out what only saves time: a master with one worker, shared files, shared or spare
    /// labs, and kept results
    #[arg(long)]
    pub stock: bool,
    /// Fill what configs leave out as Salt's Debian packages do: a master runs as `salt`
    #[arg(long, value_name = "KIND")]
    pub defaults: Option<Defaults>,
    /// The level of every daemon's log file; the logs are then kept after a pass too
    #[arg(long, value_name = "LEVEL", value_parser = log_level())]
    pub log_level: Option<&'static str>,
    #[command(flatten)]
    pub root: RootFlag,
}

#[derive(Args)]
pub struct PatchFlag {
    /// Apply this diff, such as a pull request's, to the release under test
    #[arg(id = "patch", long, value_name = "FILE")]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct SecretsFlag {
    /// Do not mask the values that come from your pillar folders
    #[arg(long)]
    pub show_secrets: bool,
}

#[derive(Args)]
pub struct RootFlag {
    /// Let a file's `folders` read anything below this folder, and not only below its own
    #[arg(id = "root", long, value_name = "DIR", value_parser = root_folder)]
    pub folder: Option<RootFolder>,
}

#[derive(Clone)]
pub struct RootFolder {
    pub given: String,
    canonical: PathBuf,
}

impl RootFlag {
    pub fn get(&self) -> Option<&Path> {
        self.folder.as_ref().map(|it| it.canonical.as_path())
    }
}

fn root_folder(given: &str) -> Result<RootFolder, &'static str> {
    let canonical = Path::new(given)
        .canonicalize()
        .ok()
        .filter(|it| it.is_dir());
    Ok(RootFolder {
        given: given.to_owned(),
        canonical: canonical.ok_or("there is no such folder")?,
    })
}

fn log_level() -> impl TypedValueParser<Value = &'static str> {
    const LEVELS: [&str; 10] = [
        "all", "garbage", "trace", "debug", "profile", "info", "warning", "error", "critical",
        "quiet",
    ];
    let as_constant = |given: String| {
        LEVELS
            .into_iter()
            .find(|&it| it == given)
            .unwrap_or_default()
    };
    PossibleValuesParser::new(LEVELS).map(as_constant)
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Defaults {
    Package,
}

impl Nodes {
    pub fn has_package_defaults(&self) -> bool {
        self.defaults == Some(Defaults::Package)
    }
}

pub const DEFAULT_SEED: u64 = 0;
pub const DEFAULT_TTL: &str = "2h";
const LONGEST_TTL: Duration = Duration::from_secs(30 * 24 * 3600);

pub fn time_to_live(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse::<jiff::SignedDuration>()
        .ok()
        .and_then(|time| Duration::try_from(time).ok());
    time.filter(|time| (Duration::from_secs(1)..=LONGEST_TTL).contains(time))
        .ok_or("give a time such as 90s, 30m or 8h, up to 720h")
}
