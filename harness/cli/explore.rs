//! The `explore` command: searches generated cases, and confirms each finding in a fresh lab.
//!
//! A finding's file and its result are written as soon as it is confirmed, so that an interrupt
//! loses nothing.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tracing::info;

use super::args::{Explore, ExplorerName};
use super::setup::prepare;
use crate::error::{Error, Result};
use crate::explore::{Explorer, Faults, Finding, Limit, Requisites, Search, States, Targeting};
use crate::interrupt::park_if_interrupted;
use crate::lab::{Salt, SharedLabs};
use crate::progress::{Task, note, say};
use crate::release::{Lineup, Release, Spec};
use crate::report::{self, terminal};
use crate::run::{Asked, Claim, Record, Results, Runner};
use crate::scenario::file::ScenarioFile;
use crate::scenario::{Catalog, Scenario, Verdict};
use crate::threads::{in_parallel, lock};

const FINDINGS_FOLDER: &str = "findings";
const TIME_BETWEEN_NOTES: Duration = Duration::from_secs(10);

pub fn explore(catalog: &Catalog, call: &Explore) -> Result<u8> {
    match call.explorer {
        ExplorerName::States => {
            let states = States::new(&call.only)?;
            let run = Exploration::open(catalog, call)?;
            run.search(&states.on_line(run.oldest_line()))
        }
        ExplorerName::Requisites => {
            let requisites = Requisites::new(&call.only)?;
            Exploration::open(catalog, call)?.search(&requisites)
        }
        ExplorerName::Targeting => {
            let targeting = Targeting::new(&call.only)?;
            Exploration::open(catalog, call)?.search(&targeting)
        }
        ExplorerName::Faults => {
            let faults = Faults::new(&call.only)?;
            let run = Exploration::open(catalog, call)?;
            run.search(&faults.on_line(run.oldest_line())?)
        }
    }
}

/// One of the releases that the cases run on.
struct Side {
    asked: Lineup<Spec>,
    installed: Lineup<Release>,
}

impl Side {
    fn release(&self) -> &Release {
        &self.installed.under_test
    }
}

struct Exploration<'a> {
    call: &'a Explore,
    runner: Runner,
    own: Side,
    against: Option<Side>,
    results: Mutex<Results>,
}

impl<'a> Exploration<'a> {
    fn open(catalog: &Catalog, call: &'a Explore) -> Result<Self> {
        let specs = Vec::from_iter([&call.salt].into_iter().chain(&call.against).cloned());
        if let Some(range) = specs.iter().find(|spec| spec.is_range()) {
            return Err(Error::caller(format!(
                "`{range}` is several releases; give just one here"
            )));
        }
        let (runner, specs) = prepare(catalog, &call.trials, &[], &specs, None)?;
        let mut sides = Vec::new();
        for spec in specs {
            let asked = Lineup::only(spec);
            sides.push(Side {
                installed: asked.install(&runner.store)?,
                asked,
            });
        }
        let mut sides = sides.into_iter();
        let (own, against) = (sides.next(), sides.next());
        let Some(own) = own.filter(|_| against.is_some() == call.against.is_some()) else {
            return Err(Error::caller(
                "--against is the release under test; give another",
            ));
        };
        runner.folder.claim(&Claim::default())?;
        let results = Mutex::new(Results::begin(Asked::default(), None));
        Ok(Self {
            call,
            runner,
            own,
            against,
            results,
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Side> {
        [&self.own].into_iter().chain(&self.against)
    }

    fn oldest_line(&self) -> u32 {
        let lines = self.sides().map(|side| side.release().version.line);
        lines.min().unwrap_or_default()
    }

    fn search<E: Explorer>(&self, explorer: &E) -> Result<u8> {
        let Self { call, runner, .. } = self;
        let cases = call.cases.map_or(E::USUAL_CASES, usize::from);
        let limit = call.time.map_or(Limit::Cases(cases), Limit::Time);
        let search = Search::new(explorer, call.trials.seed, limit);
        let (began, task) = (Instant::now(), Task::start("exploring"));
        let progress = || {
            let (cases, found) = (search.cases_done(), lock(&self.results).records.len());
            format!(
                "{cases} cases and {found} findings in {} s",
                began.elapsed().as_secs()
            )
        };
        let last_note = Mutex::new(began);
        let after_batch = |findings: Vec<Finding>| {
            findings
                .iter()
                .try_for_each(|finding| self.confirm(finding))?;
            let mut last_note = lock(&last_note);
            if last_note.elapsed() > TIME_BETWEEN_NOTES {
                task.stage(&progress());
                *last_note = Instant::now();
            }
            Ok(())
        };

        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers = if E::WAITS {
            runner.jobs
        } else {
            runner.jobs.min(cores)
        };
        let outcomes = in_parallel(0..workers, |_| {
            let shared = SharedLabs::new();
            let salts = Vec::from_iter(self.sides().map(|side| {
                Salt::new(
                    "explore",
                    &side.installed,
                    &runner.store,
                    &runner.keys,
                    runner.options,
                    &shared,
                )
            }));
            let outcome = search.work(&salts[0], salts.get(1), runner.jobs, after_batch);
            // Else the error would not be shown until the other workers had used up `--for`.
            outcome.inspect_err(|_| search.stop())
        });
        park_if_interrupted();
        let (outcome, done) = (outcomes.into_iter().collect::<Result<()>>(), progress());
        drop(task);

        let mut results = lock(&self.results);
        runner.folder.finish(&mut results, outcome.is_ok())?;
        report::write_files(&results, &runner.folder)?;
        outcome?;
        say(&done);
        if !results.records.is_empty() {
            say(&terminal::summary(&results, &runner.folder.path));
        }
        Ok(report::exit_status(&results))
    }

    /// Keeps a finding if its scenario fails on an untouched Salt, and passes on the other release.
    fn confirm(&self, finding: &Finding) -> Result<()> {
        let Finding {
            name,
            scenario: text,
        } = finding;
        let folder = &self.runner.folder;
        let file = Path::new(FINDINGS_FOLDER).join(format!("{name}.yaml"));
        let path = folder.path.join(&file).display().to_string();
        let scenario = ScenarioFile::built_in(text.as_bytes(), &path)?;
        let scenario = Scenario::all_in(scenario, name, &path).remove(0);

        let record = self.trial(&scenario, &self.own);
        let is_confirmed = match (record.judgement.verdict, &self.against) {
            (Verdict::Fail | Verdict::Known, None) | (Verdict::Error, _) => true,
            (Verdict::Fail, Some(other)) => {
                self.trial(&scenario, other).judgement.verdict != Verdict::Fail
            }
            _ => false,
        };
        if !is_confirmed {
            info!("dropping {name}, which Salt's own commands do not show:\n{text}");
            return Ok(());
        }
        folder.write(&file, text.as_bytes())?;
        note(&terminal::result_line(&record));
        let mut results = lock(&self.results);
        results.records.push(record);
        folder.write_results(&results)
    }

    fn trial(&self, scenario: &Scenario, side: &Side) -> Record {
        let installed = Ok(side.installed.clone());
        self.runner
            .trial(scenario, &side.asked, &installed, &SharedLabs::new())
    }
}
