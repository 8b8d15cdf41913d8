//! Spreads scenarios × releases over workers, keeping together those that may share a lab.

use std::collections::{HashSet, VecDeque};
use std::sync::{Mutex, OnceLock};

use super::{Record, Runner};
use crate::error::{Blame, Result};
use crate::release::{Lineup, Release, Spec};
use crate::scenario::Scenario;
use crate::topology::SharedLabs;
use crate::util::{in_parallel, lock};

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

/// Each release is installed when its turn comes. `results.json` is rewritten as results arrive.
pub fn run_all(
    runner: &Runner,
    scenarios: &[Scenario],
    lineups: &[Lineup<Spec>],
    on_result: impl Fn(&Record) + Sync,
) -> Result<Vec<Record>> {
    let releases: Vec<OnceLock<Result<Lineup<Release>>>> = lineups.iter().map(|_| OnceLock::new()).collect();
    let release = |index: usize| releases[index].get_or_init(|| lineups[index].install(&runner.store));
    // Read now: a checkout may be edited during the run, and a wrong path should stop it at once.
    let has_unreleased = |index: &usize| lineups[*index].members().any(|spec| !matches!(spec, Spec::Exact(_)));
    for index in (0..lineups.len()).filter(has_unreleased) {
        if let Some(mistake) = release(index).as_ref().err().filter(|error| error.blame == Blame::Caller) {
            return Err(mistake.clone());
        }
    }
    runner.folder.write_results(&[], false)?;

    let jobs = (0..lineups.len()).flat_map(|release| scenarios.iter().map(move |scenario| Job { release, scenario }));
    let queue = Mutex::new(Queue { waiting: jobs.collect(), begun: HashSet::new() });
    let records = Mutex::new(Vec::new());
    let next = |previous| lock(&queue).next(previous);
    let workers = in_parallel(0..runner.jobs.min(lineups.len() * scenarios.len()), |_| {
        let (mut shared, mut previous) = (SharedLabs::new(), None::<Job>);
        while let Some(job) = next(previous) {
            if previous.replace(job).is_some_and(|previous| previous.release != job.release) {
                shared = SharedLabs::new();
            }
            let record = runner.trial(job.scenario, &lineups[job.release], release(job.release), &shared);
            on_result(&record);
            let mut records = lock(&records);
            records.push(record);
            runner.folder.write_results(&records, false)?;
        }
        Ok(())
    });
    workers.into_iter().collect::<Result<()>>()?;

    let mut records = std::mem::take(&mut *lock(&records));
    records.sort_by_cached_key(|record| {
        let scenario = scenarios.iter().position(|scenario| scenario.name == record.scenario);
        (scenario, lineups.iter().position(|lineup| lineup.name == record.salt))
    });
    runner.folder.write_results(&records, true).map(|()| records)
}
