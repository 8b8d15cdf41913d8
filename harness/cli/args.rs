//! The commands and flags of the command line, as clap parses them.
//!
//! The doc comments in this file are the help that users read, so a change to one changes the
//! output. `flags` has those that commands share, and `examples` the text that ends each help.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use super::examples;
use super::flags::{
    DEFAULT_TTL, Gate, Installs, Nodes, PatchFlag, RootFlag, SecretsFlag, Trials, time_to_live,
};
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
    /// List the modules that your states and configs use, and that an upgrade takes away
    #[command(after_help = examples::MODULES)]
    Modules(Modules),
    /// List the known bugs that an upgrade ends and brings, with no engine
    #[command(after_help = examples::BUGS)]
    Bugs(Bugs),
    /// Print a scenario's failure as a report for Salt's tracker
    #[command(after_help = examples::ISSUE)]
    Issue(Issue),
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
        #[command(flatten)]
        root: RootFlag,
    },
    /// Write a scenario file to start from, or one that applies your states
    #[command(after_help = examples::NEW)]
    New(New),
    /// Check scenario files, with no engine
    #[command(after_help = examples::FILES)]
    Check {
        #[arg(required = true, value_name = "FILE|DIR")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        root: RootFlag,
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
    /// Install releases ahead of a run, or again if they are damaged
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
        /// Also kept labs and results, installed releases, downloads and images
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
    pub patch: PatchFlag,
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
    /// Keep the results for `compare --affected-by`, which then need not run this release again
    #[arg(long, conflicts_with_all = ["stock", "repeat", "log_level", "master", "syndic", "minion"])]
    pub as_base: bool,
    /// Exit 1 on a known bug too
    #[arg(long)]
    pub strict: bool,
    /// Swap exit 0 and 1, for a `git bisect run` that looks for a fix
    #[arg(long)]
    pub invert: bool,
    /// Run again whenever a file, its folders, the patch or the checkout is saved
    #[arg(long, conflicts_with_all = ["keep", "resume", "shard", "invert"])]
    pub watch: bool,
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
    /// The two releases; with --patch, one is enough, and NEW gets the diff
    #[arg(
        long,
        required_unless_present = "patch",
        value_delimiter = ',',
        value_name = "OLD,NEW"
    )]
    pub salt: Vec<Spec>,
    #[command(flatten)]
    pub patch: PatchFlag,
    #[command(flatten)]
    pub secrets: SecretsFlag,
    /// Do not exit 1 for a scenario that is wrong on OLD and right on NEW
    #[arg(long)]
    pub allow_fixes: bool,
    #[command(flatten)]
    pub trials: Trials,
    #[command(flatten)]
    pub gate: Gate,
}

#[derive(Args)]
pub struct Modules {
    /// Folders with states, pillar, reactors or configs, or single files
    #[arg(required = true, value_name = "DIR")]
    pub trees: Vec<PathBuf>,
    /// The two releases
    #[arg(long, required = true, value_delimiter = ',', value_name = "OLD,NEW")]
    pub salt: Vec<Spec>,
    #[command(flatten)]
    pub installs: Installs,
}

#[derive(Args)]
pub struct Bugs {
    /// The two releases; 3006.x and `latest` are the newest that the list has checked
    #[arg(long, required = true, value_delimiter = ',', value_name = "OLD,NEW")]
    pub salt: Vec<Spec>,
    /// Read this list in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub known_bugs: Option<PathBuf>,
}

#[derive(Args)]
pub struct Issue {
    /// One scenario
    #[arg(value_name = "NAME|FILE")]
    pub name: String,
    /// The releases to try it on
    #[arg(long, env = "SALT_ASSAY_SALT", value_name = "SPEC")]
    #[arg(value_delimiter = ',', default_value = DEFAULT_RELEASE)]
    pub salt: Vec<Spec>,
    #[command(flatten)]
    pub secrets: SecretsFlag,
    #[command(flatten)]
    pub trials: Trials,
}

#[derive(Args)]
pub struct New {
    /// The file to write [default with --from: my-states.yaml]
    #[arg(required_unless_present = "from")]
    file: Option<PathBuf>,
    /// Apply the state tree or the formula in this folder
    #[arg(long, value_name = "DIR")]
    pub from: Option<PathBuf>,
    /// The release that renders the states, to find their packages; give the one that you run
    #[arg(
        long,
        requires = "from",
        default_value = "3006.30",
        value_name = "SPEC"
    )]
    pub salt: Spec,
    #[command(flatten)]
    pub root: RootFlag,
    #[command(flatten)]
    pub installs: Installs,
}

impl New {
    pub fn file(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("my-states.yaml"))
    }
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
    #[command(flatten)]
    pub patch: PatchFlag,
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
