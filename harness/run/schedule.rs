//! Runs every scenario on every release, on several worker threads.
//!
//! [`run_all`] is the body of `salt-assay run` and `salt-assay compare`. It lists the jobs, leaves
//! out those of other shards and those that a resumed run has already done, claims the run's
//! folder, and starts the workers. Scenarios that can share a lab are kept together, and each
//! release is installed while the one before it is tested.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, mpsc};
use std::time::Duration;

use indexmap::IndexMap;
use tracing::info;

use super::folder::{Claim, EarlierResults};
use super::queue::Queue;
use super::record::Record;
use super::recorder::Recorder;
use super::results::{Asked, Comparing, Results};
use super::resume::{PlannedTrial, reusable_records};
use super::runner::Runner;
use super::shard::{Group, Shard};
use crate::coverage::Scope;
use crate::error::{ErrorKind, Result};
use crate::lab::{LabOptions, SharedLabs};
use crate::progress::{Tally, note};
use crate::release::{Lineup, Release, Spec, Store};
use crate::scenario::{Body, Scenario};
use crate::threads::{in_parallel, lock};

/// What a run is to do.
#[derive(Default)]
pub struct Work<'a> {
    pub scenarios: &'a [Scenario],
    pub lineups: &'a [Lineup<Spec>],
    /// The releases of the first lineups, if the caller has installed them already.
    pub installed: Vec<Lineup<Release>>,
    /// How `--affected-by` chose the scenarios.
    pub scope: Option<Scope>,
    /// Whether each scenario runs on every release before the next begins.
    pub keeps_order: bool,
    /// Says whether no further trial should begin after this result.
    pub ends_run: Option<&'a (dyn Fn(&Record) -> bool + Sync)>,
    /// What the caller will write at the top of the folder, apart from the reports.
    pub further_files: Vec<PathBuf>,
    pub shard: Option<Shard>,
    pub invert: bool,
    pub compare: Option<Comparing>,
    /// The results so far, if a run is being resumed.
    pub earlier: Option<Results>,
}

impl<'a> Work<'a> {
    /// Lists the jobs of this shard, release by release.
    fn jobs(&self) -> Vec<Job<'a>> {
        let mut jobs = Vec::new();
        for (release, lineup) in self.lineups.iter().enumerate() {
            for (place, scenario) in self.scenarios.iter().enumerate() {
                jobs.push(Job {
                    scenario,
                    place,
                    lineup,
                    release,
                });
            }
        }
        if let Some(shard) = self.shard {
            let total = jobs.len();
            let own = shard.share(jobs.iter().map(Job::group));
            jobs.retain(|job| own.contains(&job.group()));
            info!("shard {shard} has {} of {total} trials", jobs.len());
        }
        jobs
    }

    /// Describes the whole run, including the parts of other shards, for `results.json`.
    fn asked(&self, runner: &Runner) -> Asked {
        Asked {
            scenarios: self.scenarios.iter().map(|it| it.name.clone()).collect(),
            releases: self.lineups.iter().map(|it| it.name.clone()).collect(),
            flags: runner.rerun_flags.trim().to_owned(),
            strict: runner.strict,
            invert: self.invert,
            compare: self.compare,
            affected_by: self.scope.iter().cloned().collect(),
        }
    }
}

/// A trial that is still to be run.
#[derive(Clone, Copy)]
struct Job<'a> {
    scenario: &'a Scenario,
    /// The index of `scenario` in [`Work::scenarios`].
    place: usize,
    lineup: &'a Lineup<Spec>,
    /// The index of `lineup` in [`Work::lineups`].
    release: usize,
}

impl<'a> Job<'a> {
    /// Returns what [`Record::cell`] will return for this job's result.
    fn cell(&self) -> (&'a str, &'a str) {
        (&self.scenario.name, &self.lineup.name)
    }

    /// Jobs for which this is equal can share labs.
    fn batch(&self) -> (usize, &'a str) {
        (self.release, self.scenario.batch())
    }

    /// Jobs for which this is equal go to the same shard.
    fn group(&self) -> Group {
        Group {
            install: self.lineup.under_test.to_string(),
            labs: format!("{} {}", self.lineup.name, self.scenario.family),
        }
    }
}

/// The releases of a run. Each is installed once, by the first thread that needs it.
struct Installs<'a> {
    lineups: &'a [Lineup<Spec>],
    store: &'a Store,
    outcomes: Vec<OnceLock<Result<Lineup<Release>>>>,
}

impl<'a> Installs<'a> {
    fn new(work: &Work<'a>, store: &'a Store) -> Self {
        let installed = work.installed.iter().cloned();
        let mut outcomes: Vec<_> = installed.map(|it| OnceLock::from(Ok(it))).collect();
        outcomes.resize_with(work.lineups.len(), OnceLock::new);
        Self {
            lineups: work.lineups,
            store,
            outcomes,
        }
    }

    /// Installs the release, or waits for the thread that is doing so.
    fn install(&self, release: usize) -> &Result<Lineup<Release>> {
        let outcome = &self.outcomes[release];
        let lineup = &self.lineups[release];
        if outcome.get().is_none() {
            info!("waiting until {} is installed", lineup.name);
        }
        outcome.get_or_init(|| lineup.install(self.store))
    }

    /// Returns the release if it has been installed already.
    fn installed(&self, release: usize) -> Option<&Lineup<Release>> {
        self.outcomes[release].get()?.as_ref().ok()
    }
}

/// Does the work, and calls `on_result` with each result as it arrives. `results.json` is kept up
/// to date meanwhile.
pub fn run_all<'a>(
    runner: &Runner,
    work: Work<'a>,
    on_result: impl Fn(&Record) + Sync,
) -> Result<Results> {
    let mut jobs = work.jobs();
    let installs = Installs::new(&work, &runner.store);
    install_unreleased_code(&jobs, &installs)?;

    let mut results = Results::begin(work.asked(runner), work.shard);
    let mut earlier_results = EarlierResults::Replaced;
    if let Some(earlier) = work.earlier {
        earlier_results = EarlierResults::CarriedOn;
        results.records = reusable_records(earlier, &planned_trials(runner, &jobs, &installs))?;
        let kept = results.by_cell();
        jobs.retain(|job| !kept.contains_key(&job.cell()));
        note(&format!(
            "resuming: {} results kept, {} to run",
            kept.len(),
            jobs.len()
        ));
    }

    runner.folder.claim(&Claim {
        results: jobs
            .iter()
            .map(|job| Runner::evidence_of(job.scenario, &job.lineup.name))
            .collect(),
        staying: results.records.iter().collect(),
        files: work.further_files,
        earlier_results,
    })?;

    let ends_run = |record: &Record| work.ends_run.is_some_and(|ends_run| ends_run(record));
    let expected = results.records.len() + jobs.len();
    if results.records.iter().any(ends_run) {
        jobs.clear();
    }
    let recorder = Recorder::start(&runner.folder, results)?;
    run_jobs(runner, jobs, work.keeps_order, &installs, |record| {
        let recorded = recorder.add(record.clone());
        on_result(record);
        recorded.map(|()| ends_run(record))
    })?;
    recorder.finish(expected)
}

/// Installs checkouts and other unreleased code before anything is run. A checkout may be edited
/// during the run, and a wrong path should stop the run at once.
///
/// An install that fails for another reason does not stop the run. Its trials give `error`.
fn install_unreleased_code(jobs: &[Job], installs: &Installs) -> Result<()> {
    for job in jobs {
        let is_published = |spec: &Spec| matches!(spec, Spec::Exact(_));
        if job.lineup.members().all(is_published) {
            continue;
        }
        if let Err(error) = installs.install(job.release)
            && error.kind() == ErrorKind::Caller
        {
            return Err(error.clone());
        }
    }
    Ok(())
}

fn planned_trials<'a>(
    runner: &Runner,
    jobs: &[Job<'a>],
    installs: &Installs,
) -> HashMap<(&'a str, &'a str), PlannedTrial> {
    let mut planned = HashMap::new();
    for job in jobs {
        let trial = PlannedTrial {
            inputs: runner.inputs(job.scenario, job.lineup, installs.installed(job.release)),
            is_rust: matches!(job.scenario.body, Body::Rust { .. }),
        };
        planned.insert(job.cell(), trial);
    }
    planned
}

/// Groups the jobs into batches, release by release.
///
/// With several workers, the longest batches of each release go first, so that no worker ends long
/// after the others. With `keeps_order`, they go scenario by scenario instead.
fn queue(mut jobs: Vec<Job>, keeps_order: bool, workers: usize, options: LabOptions) -> Queue<Job> {
    if keeps_order {
        jobs.sort_by_key(|job| job.place);
    }
    let mut batches: IndexMap<_, VecDeque<_>> = IndexMap::new();
    for job in jobs {
        batches.entry(job.batch()).or_default().push_back(job);
    }
    if options.seed != 0 {
        for jobs in batches.values_mut() {
            if jobs[0].scenario.check_name().is_some() {
                fastrand::Rng::with_seed(options.seed).shuffle(jobs.make_contiguous());
            }
        }
    }
    if workers > 1 && !keeps_order {
        batches.sort_by_cached_key(|&(release, _), jobs| {
            let length: Duration = jobs.iter().map(|job| job.scenario.likely_length()).sum();
            (release, Reverse(length))
        });
    }
    // Most checks take far less time than a second lab would, and their order must follow from the
    // seed alone, so that a run can be repeated.
    let may_move: fn(&Job) -> bool = match options.allow_sharing() {
        true => |job| job.scenario.check_name().is_none(),
        false => |_| true,
    };
    Queue::new(batches.into_values(), workers, may_move)
}

/// Starts the workers, and waits for them. A worker stops early if `on_result` fails, and all of
/// them do once it gives `true`.
fn run_jobs(
    runner: &Runner,
    jobs: Vec<Job>,
    keeps_order: bool,
    installs: &Installs,
    on_result: impl Fn(&Record) -> Result<bool> + Sync,
) -> Result<()> {
    let releases: BTreeSet<_> = jobs.iter().map(|job| job.release).collect();
    let tally = Tally::start(jobs.len());
    let workers = runner.jobs.min(jobs.len());
    info!("running {} trials on {workers} workers", jobs.len());

    let queue = Mutex::new(queue(jobs, keeps_order, workers, runner.options));
    // In a closure, the lock is released before the job runs. In `while let` it would not be.
    let next_job = |worker| lock(&queue).next(worker);
    let (now_testing, being_tested) = mpsc::channel();

    std::thread::scope(|scope| {
        scope.spawn(|| install_ahead(installs, releases, being_tested));
        let outcomes = in_parallel(0..workers, |worker| {
            let mut shared = SharedLabs::new();
            let mut batch = None;
            while let Some(job) = next_job(worker) {
                if batch != Some(job.batch()) {
                    // The last batch's labs are of no further use, and dropping them removes them.
                    shared = SharedLabs::new();
                    batch = Some(job.batch());
                }
                let installed = installs.install(job.release);
                let _ = now_testing.send(job.release);
                let record = runner.trial(job.scenario, job.lineup, installed, &shared);
                tally.advance();
                if on_result(&record)? {
                    lock(&queue).clear();
                }
            }
            Ok(())
        });
        // Closing the channel ends the thread that installs ahead.
        drop(now_testing);
        outcomes.into_iter().collect()
    })
}

/// Each time that the workers begin on a release, installs the next one that they will need.
fn install_ahead(
    installs: &Installs,
    mut not_begun: BTreeSet<usize>,
    being_tested: mpsc::Receiver<usize>,
) {
    for current in being_tested {
        if not_begun.remove(&current)
            && let Some(&next) = not_begun.range(current..).next()
        {
            // A failure is stored, and the trials on that release report it.
            let _ = installs.install(next);
        }
    }
}
