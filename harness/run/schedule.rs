//! Runs every scenario on every release, on several worker threads.
//!
//! [`run_all`] is the body of `salt-assay run` and `salt-assay compare`. It lists the jobs, leaves
//! out those of other shards and those that a resumed run has already done, claims the run's
//! folder, and starts the workers. Scenarios that can share a lab are kept together, and each
//! release is installed while the one before it is tested.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use indexmap::IndexMap;
use tracing::info;

use super::folder::{Claim, EarlierResults};
use super::installs::Installs;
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
use crate::release::{Lineup, Release, Spec};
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
    /// How long scenarios are known to take, by their names. Shards are balanced by this.
    pub times: HashMap<String, Duration>,
    pub invert: bool,
    pub compare: Option<Comparing>,
    /// The results so far, if a run is being resumed.
    pub earlier: Option<Results>,
    pub kept_base: Option<KeptBase>,
}

/// Results of a comparison's first release that an earlier run has kept.
pub struct KeptBase {
    /// By the name of the scenario.
    pub records: HashMap<String, Record>,
    /// Whether a kept result and one on the second release are the same. If they are not, the
    /// scenario is run on the first release too.
    pub agree: fn(&Record, &Record) -> bool,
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
            let time_of = |it: &Scenario| match self.times.get(&it.name) {
                Some(&time) => time,
                None => it.likely_length(),
            };
            let own = shard.share(jobs.iter().map(|job| (job.group(), time_of(job.scenario))));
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

/// Does the work, and calls `on_result` with each result as it arrives. `results.json` is kept up
/// to date meanwhile.
pub fn run_all<'a>(
    runner: &Runner,
    mut work: Work<'a>,
    on_result: impl Fn(&Record) + Sync,
) -> Result<Results> {
    let mut jobs = work.jobs();
    let installs = Installs::new(work.lineups, &work.installed, &runner.store);
    install_unreleased_code(&jobs, &installs)?;

    let mut results = Results::begin(work.asked(runner), work.shard);
    let mut earlier_results = EarlierResults::Replaced;
    if let Some(earlier) = work.earlier.take() {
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
        files: std::mem::take(&mut work.further_files),
        earlier_results,
    })?;

    let ends_run = |record: &Record| work.ends_run.is_some_and(|ends_run| ends_run(record));
    let expected = results.records.len() + jobs.len();
    if results.records.iter().any(ends_run) {
        jobs.clear();
    }
    let recorder = Recorder::start(&runner.folder, results)?;
    run_jobs(runner, &work, jobs, &installs, |record| {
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
    work: &Work,
    mut jobs: Vec<Job>,
    installs: &Installs,
    on_result: impl Fn(&Record) -> Result<bool> + Sync,
) -> Result<()> {
    let releases: BTreeSet<_> = jobs.iter().map(|job| job.release).collect();
    let tally = Tally::start(jobs.len());
    let kept_for = |job: &Job| {
        let base = work.kept_base.as_ref()?;
        Some((base.records.get(&job.scenario.name)?, base.agree))
    };
    jobs.retain(|job| job.release > 0 || kept_for(job).is_none());
    let workers = runner.jobs.min(jobs.len());
    info!("running {} trials on {workers} workers", jobs.len());

    let queue = Mutex::new(queue(jobs, work.keeps_order, workers, runner.options));
    // In a closure, the lock is released before the job runs. In `while let` it would not be.
    let next_job = |worker| lock(&queue).next(worker);
    let (now_testing, being_tested) = mpsc::channel();

    std::thread::scope(|scope| {
        scope.spawn(|| installs.install_ahead(releases, being_tested));
        let outcomes = in_parallel(0..workers, |worker| {
            let (mut shared, mut shared_by_base) = Default::default();
            let mut batch = None;
            while let Some(job) = next_job(worker) {
                if batch != Some(job.batch()) {
                    // The last batch's labs are of no further use, and dropping them removes them.
                    (shared, shared_by_base) = (SharedLabs::new(), SharedLabs::new());
                    batch = Some(job.batch());
                }
                let installed = installs.install(job.release);
                let _ = now_testing.send(job.release);
                let record = runner.trial(job.scenario, job.lineup, installed, &shared);
                let on_base = kept_for(&job).map(|(kept, agree)| {
                    if agree(kept, &record) {
                        return kept.clone();
                    }
                    let (base, installed) = (&work.lineups[0], installs.install(0));
                    runner.trial(job.scenario, base, installed, &shared_by_base)
                });
                for record in on_base.iter().chain([&record]) {
                    tally.advance();
                    if on_result(record)? {
                        lock(&queue).clear();
                    }
                }
            }
            Ok(())
        });
        // Closing the channel ends the thread that installs ahead.
        drop(now_testing);
        outcomes.into_iter().collect()
    })
}
