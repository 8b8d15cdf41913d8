//! Spreads scenarios × releases over workers, keeping together those that may share a lab.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::sync::{Mutex, OnceLock, mpsc};
use std::time::Duration;

use indexmap::IndexMap;

use super::queue::Queue;
use super::recorder::Recorder;
use super::resume::still_holding;
use super::shard::Kinship;
use super::{Asked, Claim, Comparing, EarlierResults, Record, Results, Runner, Shard};
use crate::error::{ErrorKind, Result};
use crate::lab::SharedLabs;
use crate::progress::{Tally, note};
use crate::release::{Lineup, Release, Spec};
use crate::scenario::{Body, Scenario};
use crate::threads::{in_parallel, lock};

pub struct Work<'a> {
    pub scenarios: &'a [Scenario],
    pub lineups: &'a [Lineup<Spec>],
    pub shard: Option<Shard>,
    pub invert: bool,
    pub compare: Option<Comparing>,
    /// The results of a run that is being resumed.
    pub earlier: Option<Results>,
}

#[derive(Clone, Copy)]
struct Job<'a> {
    release: usize,
    scenario: &'a Scenario,
}

impl<'a> Job<'a> {
    fn batch(self) -> (usize, &'a str) {
        (self.release, self.scenario.batch())
    }
}

/// Release by release and, so that no worker ends long after the others, the longest batches first.
fn queue(jobs: Vec<Job>, workers: usize) -> Queue<Job> {
    let mut batches: IndexMap<_, VecDeque<_>> = IndexMap::new();
    jobs.into_iter()
        .for_each(|job| batches.entry(job.batch()).or_default().push_back(job));
    if workers > 1 {
        batches.sort_by_cached_key(|&(release, _), jobs| {
            (
                release,
                Reverse(
                    jobs.iter()
                        .map(|job| job.scenario.likely_length())
                        .sum::<Duration>(),
                ),
            )
        });
    }
    Queue::new(batches.into_values(), workers)
}

impl<'a> Work<'a> {
    fn jobs(&self) -> Vec<Job<'a>> {
        let (scenarios, lineups) = (self.scenarios, self.lineups);
        let all = || {
            (0..lineups.len()).flat_map(|release| {
                scenarios
                    .iter()
                    .map(move |scenario| Job { release, scenario })
            })
        };
        let kinship = |job: Job| Kinship {
            install: lineups[job.release].under_test.to_string(),
            labs: format!("{} {}", lineups[job.release].name, job.scenario.family),
        };
        let share = self.shard.map(|shard| shard.share(all().map(kinship)));
        all()
            .filter(|&job| {
                share
                    .as_ref()
                    .is_none_or(|share| share.contains(&kinship(job)))
            })
            .collect()
    }
}

/// `results.json` follows the results as they arrive.
pub fn run_all<'a>(
    runner: &Runner,
    work: Work<'a>,
    on_result: impl Fn(&Record) + Sync,
) -> Result<Results> {
    let (
        mut jobs,
        Work {
            scenarios,
            lineups,
            shard,
            invert,
            compare,
            earlier,
        },
    ) = (work.jobs(), work);
    let releases: Vec<OnceLock<Result<Lineup<Release>>>> =
        lineups.iter().map(|_| OnceLock::new()).collect();
    let release =
        |index: usize| releases[index].get_or_init(|| lineups[index].install(&runner.store));
    // Read now: a checkout may be edited during the run, and a wrong path should stop it at once.
    for job in jobs.iter().filter(|job| {
        lineups[job.release]
            .members()
            .any(|spec| !matches!(spec, Spec::Exact(_)))
    }) {
        if let Some(mistake) = release(job.release)
            .as_ref()
            .err()
            .filter(|error| error.kind() == ErrorKind::Caller)
        {
            return Err(mistake.clone());
        }
    }

    let asked = Asked {
        scenarios: scenarios
            .iter()
            .map(|scenario| scenario.name.clone())
            .collect(),
        releases: lineups.iter().map(|lineup| lineup.name.clone()).collect(),
        flags: runner.rerun_flags.trim().to_owned(),
        strict: runner.strict,
        invert,
        compare,
    };
    let mut results = Results::begin(asked, shard);
    let earlier_results = if earlier.is_some() {
        EarlierResults::CarriedOn
    } else {
        EarlierResults::Replaced
    };
    if let Some(earlier) = earlier {
        let cell = |job: &Job<'a>| {
            (
                job.scenario.name.as_str(),
                lineups[job.release].name.as_str(),
            )
        };
        let inputs = |job: &Job| {
            let installed = releases[job.release]
                .get()
                .and_then(|lineup| lineup.as_ref().ok());
            (
                runner.inputs(job.scenario, &lineups[job.release], installed),
                matches!(job.scenario.body, Body::Rust { .. }),
            )
        };
        results.records = still_holding(
            earlier,
            &jobs.iter().map(|job| (cell(job), inputs(job))).collect(),
        )?;
        let kept = results.by_cell();
        jobs.retain(|job| !kept.contains_key(&cell(job)));
        note(&format!(
            "resuming: {} results kept, {} to run",
            kept.len(),
            jobs.len()
        ));
    }
    runner.folder.claim(&Claim {
        results: jobs
            .iter()
            .map(|job| Runner::evidence_of(job.scenario, &lineups[job.release].name))
            .collect(),
        staying: results.records.iter().collect(),
        earlier_results,
        ..Claim::default()
    })?;
    let recorder = Recorder::start(&runner.folder, results)?;
    perform(runner, jobs, lineups, release, |record| {
        let recorded = recorder.add(record.clone());
        on_result(record);
        recorded
    })?;
    recorder.finish()
}

/// Each release is installed while the one before it is tested.
fn perform<'a>(
    runner: &Runner,
    jobs: Vec<Job>,
    lineups: &[Lineup<Spec>],
    release: impl Fn(usize) -> &'a Result<Lineup<Release>> + Sync,
    on_result: impl Fn(&Record) -> Result<()> + Sync,
) -> Result<()> {
    let mut releases_to_come: BTreeSet<_> = jobs.iter().map(|job| job.release).collect();
    let (tally, workers) = (Tally::start(jobs.len()), runner.jobs.min(jobs.len()));
    let queue = Mutex::new(queue(jobs, workers));
    let next = |worker| lock(&queue).next(worker);
    let (now_testing, being_tested) = mpsc::channel::<usize>();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for current in being_tested {
                if releases_to_come.remove(&current) {
                    releases_to_come
                        .range(current..)
                        .next()
                        .map(|&following| release(following));
                }
            }
        });
        let outcomes = in_parallel(0..workers, |worker| {
            let (mut shared, mut batch) = (SharedLabs::new(), None);
            while let Some(job) = next(worker) {
                if batch.replace(job.batch()) != batch {
                    shared = SharedLabs::new();
                }
                let installed = release(job.release);
                let _ = now_testing.send(job.release);
                let record = runner.trial(job.scenario, &lineups[job.release], installed, &shared);
                tally.advance();
                on_result(&record)?;
            }
            Ok(())
        });
        drop(now_testing);
        outcomes.into_iter().collect()
    })
}
