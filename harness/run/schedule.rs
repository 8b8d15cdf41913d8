//! Spreads scenarios × releases over workers, keeping together those that may share a lab.

use std::collections::{HashSet, VecDeque};
use std::sync::{Mutex, OnceLock};

use super::resume::still_holding;
use super::shard::Kinship;
use super::{Asked, Comparing, Record, Results, Runner, Shard};
use crate::error::{Blame, Result};
use crate::progress::{Tally, note};
use crate::release::{Lineup, Release, Spec};
use crate::scenario::Scenario;
use crate::topology::SharedLabs;
use crate::util::{in_parallel, lock};

pub struct Work<'a> {
    pub scenarios: &'a [Scenario],
    pub lineups: &'a [Lineup<Spec>],
    pub shard: Option<Shard>,
    pub strict: bool,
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
    fn family(self) -> (usize, &'a str) {
        (self.release, &self.scenario.family)
    }
}

struct Queue<'a> {
    waiting: VecDeque<Job<'a>>,
    begun: HashSet<(usize, &'a str)>,
}

impl<'a> Queue<'a> {
    /// More of the worker's own family, else a family that nobody has begun, else whatever is left.
    fn next(&mut self, previous: Option<Job<'a>>) -> Option<Job<'a>> {
        let same_family = |job: &Job| previous.is_some_and(|previous| previous.family() == job.family());
        let own = self.waiting.iter().position(same_family);
        let fresh = || self.waiting.iter().position(|job| !self.begun.contains(&job.family()));
        let job = self.waiting.remove(own.or_else(fresh).unwrap_or(0))?;
        self.begun.insert(job.family());
        Some(job)
    }
}

impl<'a> Work<'a> {
    fn jobs(&self) -> VecDeque<Job<'a>> {
        let (scenarios, lineups) = (self.scenarios, self.lineups);
        let all =
            || (0..lineups.len()).flat_map(|release| scenarios.iter().map(move |scenario| Job { release, scenario }));
        let kinship = |job: Job| Kinship {
            install: lineups[job.release].under_test.to_string(),
            labs: format!("{} {}", lineups[job.release].name, job.scenario.family),
        };
        let share = self.shard.map(|shard| shard.share(all().map(kinship)));
        all().filter(|&job| share.as_ref().is_none_or(|share| share.contains(&kinship(job)))).collect()
    }
}

/// Each release is installed when its turn comes. `results.json` is rewritten as results arrive.
pub fn run_all<'a>(
    runner: &Runner,
    work: Work<'a>,
    on_start: impl FnOnce(),
    on_result: impl Fn(&Record) + Sync,
) -> Result<Results> {
    let (mut jobs, Work { scenarios, lineups, shard, strict, compare, earlier }) = (work.jobs(), work);
    let releases: Vec<OnceLock<Result<Lineup<Release>>>> = lineups.iter().map(|_| OnceLock::new()).collect();
    let release = |index: usize| releases[index].get_or_init(|| lineups[index].install(&runner.store));
    // Read now: a checkout may be edited during the run, and a wrong path should stop it at once.
    for job in jobs.iter().filter(|job| lineups[job.release].members().any(|spec| !matches!(spec, Spec::Exact(_)))) {
        if let Some(mistake) = release(job.release).as_ref().err().filter(|error| error.blame == Blame::Caller) {
            return Err(mistake.clone());
        }
    }

    let asked = Asked {
        scenarios: scenarios.iter().map(|scenario| scenario.name.clone()).collect(),
        releases: lineups.iter().map(|lineup| lineup.name.clone()).collect(),
        flags: runner.rerun_flags.trim().to_owned(),
        strict,
        compare,
    };
    let mut results = Results::begin(asked, shard);
    if let Some(earlier) = earlier {
        let cell = |job: &Job<'a>| (job.scenario.name.as_str(), lineups[job.release].name.as_str());
        let inputs = |job: &Job| {
            let installed = releases[job.release].get().and_then(|lineup| lineup.as_ref().ok());
            runner.inputs(job.scenario, &lineups[job.release], installed)
        };
        results.records = still_holding(earlier, &jobs.iter().map(|job| (cell(job), inputs(job))).collect())?;
        let kept = results.by_cell();
        jobs.retain(|job| !kept.contains_key(&cell(job)));
        note(&format!("resuming: {} results kept, {} to run", kept.len(), jobs.len()));
    }
    on_start();
    runner.folder.write_results(&results)?;

    let (tally, worker_count) = (Tally::start(jobs.len()), runner.jobs.min(jobs.len()));
    let (queue, shared_results) =
        (Mutex::new(Queue { waiting: jobs, begun: HashSet::new() }), Mutex::new(&mut results));
    let next = |previous| lock(&queue).next(previous);
    let workers = in_parallel(0..worker_count, |_| {
        let (mut shared, mut previous) = (SharedLabs::new(), None::<Job>);
        while let Some(job) = next(previous) {
            if previous.replace(job).is_some_and(|previous| previous.release != job.release) {
                shared = SharedLabs::new();
            }
            let record = runner.trial(job.scenario, &lineups[job.release], release(job.release), &shared);
            let mut results = lock(&shared_results);
            results.records.push(record.clone());
            let written = runner.folder.write_results(&results);
            tally.advance();
            on_result(&record);
            written?;
        }
        Ok(())
    });
    workers.into_iter().collect::<Result<()>>()?;

    runner.folder.finish(&mut results).map(|()| results)
}
