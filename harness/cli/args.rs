//! The commands and flags of the command line, as clap parses them.
//!
//! The doc comments in this file are the help that users read, so a change to one changes the
//! output. `examples` has the text that ends each command's help.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use super::examples;
use crate::release::{DEFAULT_RELEASE, Spec};
use crate::run::Shard;

/// Runs real Salt releases in containers, and says what works, what is a known bug and what is new.
#[derive(Parser)]
#[command(name = "salt-assay", version, after_help = examples::ALL)]
pub struct CommandLine {
    #[command(subcommand)]
    pub call: Call,
    /// Show on stderr what is being done and waited for; -vv shows more
    #[arg(short, long, global = true, action = ArgAction::Count, display_order = 100)]
    pub verbose: u8,
}

#[derive(Subcommand)]
pub enum Call {
    /// Run scenarios on releases
    #[command(after_help = examples::RUN)]
    Run(Run),
    /// Find the release in which a scenario's result changes
    #[command(after_help = examples::BISECT)]
    Bisect(Bisect),
    /// Run scenarios on two releases, and show only what differs
    #[command(after_help = examples::COMPARE)]
    Compare(Compare),
    /// Record which of Salt's functions each scenario runs, and list those that none runs
    #[command(after_help = examples::COVERAGE)]
    Coverage(Coverage),
    /// Look for Salt's faults in generated cases, and write a scenario file for each
    #[command(after_help = examples::EXPLORE)]
    Explore(Explore),
    /// Merge results, as of shards, and make their reports
    #[command(after_help = examples::REPORT)]
    Report(Report),
    /// Print known-bugs entries for the failures in some results
    #[command(after_help = examples::PROPOSE)]
    Propose {
        #[arg(required = true, value_name = "RESULTS.json")]
        results: Vec<PathBuf>,
    },
    /// Show the scenarios and their rules
    #[command(after_help = examples::LIST)]
    List {
        /// Suites, scenarios, files, folders, or `all` [default: the suites that `run` takes by
        /// default]
        #[arg(value_name = "NAME|FILE|DIR")]
        names: Vec<String>,
        /// As JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a scenario file to start from
    #[command(after_help = examples::FILES)]
    New { file: PathBuf },
    /// Check scenario files, with no engine
    #[command(after_help = examples::FILES)]
    Check {
        #[arg(required = true, value_name = "FILE|DIR")]
        files: Vec<PathBuf>,
    },
    /// Print the JSON Schema of scenario files
    Schema,
    /// Start a file's nodes, run its setup, and print the lab's name
    #[command(after_help = examples::LABS)]
    Up(Up),
    /// Run a command, or a shell, on a node of a lab
    #[command(after_help = examples::LABS)]
    Exec {
        lab: String,
        node: String,
        /// The account to run as
        #[arg(long, short, default_value = "root")]
        user: String,
        /// The program and its arguments [default: bash]
        #[arg(last = true)]
        command: Vec<String>,
    },
    /// Print the daemons' logs
    #[command(after_help = examples::LABS)]
    Logs { lab: String, node: Option<String> },
    /// Remove a lab
    #[command(after_help = examples::LABS)]
    Down {
        #[arg(required = true, value_name = "LAB")]
        labs: Vec<String>,
    },
    /// List the labs that are kept
    Labs,
    /// Install releases ahead of a run
    #[command(after_help = examples::INSTALL)]
    Install {
        #[arg(required = true, value_delimiter = ',', value_name = "SPEC")]
        specs: Vec<Spec>,
        #[command(flatten)]
        installs: Installs,
    },
    /// Print the releases that specs stand for, as --salt takes them
    #[command(after_help = examples::RELEASES)]
    Releases {
        #[arg(required = true, value_delimiter = ',', value_name = "SPEC")]
        specs: Vec<Spec>,
        #[command(flatten)]
        installs: Installs,
    },
    /// Check that this machine can run labs, and show what is cached
    Doctor,
    /// Remove what killed runs left
    Clean {
        /// Also kept labs, installed releases, downloads and images
        #[arg(long)]
        all: bool,
    },
    /// Print a shell's completions
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: Shell },
}

// This is a parser of its own because `cargo test` reads its variables and defaults through it.
#[derive(Parser)]
pub struct Run {
    /// Suites, scenarios, files, folders, or `all` [default: the main suites; see `list`]
    #[arg(value_name = "NAME|FILE|DIR")]
    pub names: Vec<String>,
    /// The releases to test
    #[arg(long, env = "SALT_ASSAY_SALT", value_name = "SPEC")]
    #[arg(value_delimiter = ',', default_value = DEFAULT_RELEASE)]
    pub salt: Vec<Spec>,
    /// Other releases for masters; each is run with each of --salt
    #[arg(long, value_delimiter = ',', value_name = "SPEC")]
    pub master: Vec<Spec>,
    /// Other releases for syndics, with the master beside each
    #[arg(long, value_delimiter = ',', value_name = "SPEC")]
    pub syndic: Vec<Spec>,
    /// Other releases for minions and proxies
    #[arg(long, value_delimiter = ',', value_name = "SPEC")]
    pub minion: Vec<Spec>,
    #[command(flatten)]
    pub trials: Trials,
    #[command(flatten)]
    pub gate: Gate,
    /// Run only the I-th of N parts; `report` merges them
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Keep the results in --out that still hold, and run the rest
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// Exit 1 on a known bug too
    #[arg(long)]
    pub strict: bool,
    /// Swap exit 0 and 1, for a `git bisect run` that looks for a fix
    #[arg(long)]
    pub invert: bool,
    /// Leave the labs running, for `exec` and `logs`
    #[arg(long)]
    pub keep: bool,
    /// With --keep, how long until they remove themselves
    #[arg(long, requires = "keep", value_name = "TIME")]
    #[arg(default_value = DEFAULT_TTL, value_parser = time_to_live)]
    pub ttl: Duration,
}

#[derive(Args)]
pub struct Bisect {
    /// One scenario
    #[arg(value_name = "NAME|FILE")]
    pub name: String,
    /// The releases to search
    #[arg(long, value_name = "A..B")]
    pub salt: Spec,
    #[command(flatten)]
    pub trials: Trials,
}

#[derive(Args)]
pub struct Compare {
    /// Suites, scenarios, files, folders, or `all` [default: the main suites; see `list`]
    #[arg(value_name = "NAME|FILE|DIR")]
    pub names: Vec<String>,
    /// The two releases
    #[arg(long, required = true, value_delimiter = ',', value_name = "OLD,NEW")]
    pub salt: Vec<Spec>,
    /// Do not exit 1 for a scenario that is wrong on OLD and right on NEW
    #[arg(long)]
    pub allow_fixes: bool,
    #[command(flatten)]
    pub trials: Trials,
    #[command(flatten)]
    pub gate: Gate,
}

#[derive(Args)]
pub struct Coverage {
    /// Suites, scenarios, files, folders, or `all` [default: the main suites; see `list`]
    #[arg(value_name = "NAME|FILE|DIR")]
    pub names: Vec<String>,
    /// The release to trace
    #[arg(long, env = "SALT_ASSAY_SALT", default_value = DEFAULT_RELEASE, value_name = "SPEC")]
    pub salt: Spec,
    /// Start from this map of the same code, and run only what it lacks or has been edited since
    #[arg(long, value_name = "FILE")]
    pub update: Option<PathBuf>,
    #[command(flatten)]
    pub trials: Trials,
}

#[derive(Args)]
pub struct Explore {
    /// What to generate
    pub explorer: ExplorerName,
    /// The release to test
    #[arg(long, env = "SALT_ASSAY_SALT", default_value = DEFAULT_RELEASE, value_name = "SPEC")]
    pub salt: Spec,
    /// Look for what differs from this release, in place of broken laws
    #[arg(long, value_name = "SPEC")]
    pub against: Option<Spec>,
    /// How many cases to generate [default: 2000, or 20 for `faults`]
    #[arg(long, value_name = "N")]
    pub cases: Option<NonZeroUsize>,
    /// Go on for this long instead, such as 90s or 10m
    #[arg(long = "for", conflicts_with = "cases", value_parser = time_to_live, value_name = "TIME")]
    pub time: Option<Duration>,
    /// Only these functions, requisites, matchers, or topologies, transports and faults
    #[arg(long, value_delimiter = ',', value_name = "WORD")]
    pub only: Vec<String>,
    #[command(flatten)]
    pub trials: Trials,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExplorerName {
    /// One state with a mix of its arguments, among files of every kind
    States,
    /// Graphs of states with requisites between them
    Requisites,
    /// A fleet's ids, grains, pillar and nodegroups, and targets that pick among them
    Targeting,
    /// Jobs, key changes and pillar changes among restarts, kills, cuts and freezes
    Faults,
}

#[derive(Args)]
pub struct Report {
    /// Each a results.json, or the folder that has one
    #[arg(required = true, value_name = "RESULTS.json")]
    pub results: Vec<PathBuf>,
    /// The folder for the merged results, their logs and the reports
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Count a known bug as a failure, even if the run did not
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Up {
    /// A scenario file, which needs no steps; `-` is standard input
    pub file: PathBuf,
    /// The release to start
    #[arg(long, env = "SALT_ASSAY_SALT", default_value = DEFAULT_RELEASE, value_name = "SPEC")]
    pub salt: Spec,
    /// How long until the lab removes itself
    #[arg(long, default_value = DEFAULT_TTL, value_parser = time_to_live, value_name = "TIME")]
    pub ttl: Duration,
    /// Wait while this many labs are at work, over all your runs [default: three per two cores, up
    /// to 8]
    #[arg(long, env = "SALT_ASSAY_JOBS", value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub nodes: Nodes,
}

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
    /// Leave out what only saves time: a master with one worker, and shared labs
    #[arg(long)]
    pub stock: bool,
    /// Fill what configs leave out as Salt's Debian packages do: a master runs as `salt`
    #[arg(long, value_name = "KIND")]
    pub defaults: Option<Defaults>,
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
const DEFAULT_TTL: &str = "2h";
const LONGEST_TTL: Duration = Duration::from_secs(30 * 24 * 3600);

fn time_to_live(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse::<jiff::SignedDuration>()
        .ok()
        .and_then(|time| Duration::try_from(time).ok());
    time.filter(|time| (Duration::from_secs(1)..=LONGEST_TTL).contains(time))
        .ok_or("give a time such as 90s, 30m or 8h, up to 720h")
}
