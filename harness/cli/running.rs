//! `run`, `bisect` and `compare`.

use std::collections::HashMap;
use std::time::Duration;

use super::args::{Bisect, Compare, DEFAULT_SEED, Installs, Run, Trials};
use crate::engine::{Engine, clean_up_on_signal};
use crate::error::{Error, Result};
use crate::lab::{LabOptions, SharedLabs};
use crate::progress::{note, say};
use crate::release::{Lineup, Role, Spec, Store};
use crate::report::compare::{Change, changes, tally};
use crate::report::{self, terminal};
use crate::run::{
    self, Asked, Behaviour, Claim, Comparing, Conclusion, Results, RunFolder, Runner, Work,
    default_jobs,
};
use crate::scenario::{Body, BugLists, Catalog, Scenario, Verdict};
use crate::shell::quote;

/// Each holds its memory until it expires.
const MAX_KEPT_LABS: usize = 12;

pub fn run(catalog: &Catalog, call: &Run) -> Result<u8> {
    let scenarios = catalog.select(&call.names)?;
    let (runner, specs) = prepare(
        catalog,
        &call.trials,
        &scenarios,
        &call.salt,
        call.keep.then_some(call.ttl),
    )?;
    let runner = Runner {
        strict: call.strict,
        ..runner
    };
    let roles = [
        (Role::Master, &call.master),
        (Role::Syndic, &call.syndic),
        (Role::Minion, &call.minion),
    ];
    let choices = roles.map(|(role, specs)| Ok((role, runner.store.expand(specs)?)));
    let lineups = Lineup::combinations(&specs, &choices.into_iter().collect::<Result<Vec<_>>>()?);
    let lab_count = scenarios.len() * lineups.len() * runner.repeat;
    if call.keep && lab_count > MAX_KEPT_LABS {
        return Err(Error::caller(format!(
            "--keep would leave {lab_count} labs running; name scenarios and releases for at most {MAX_KEPT_LABS}"
        )));
    }
    let earlier = if call.resume {
        runner.folder.read_results()?
    } else {
        None
    };
    let work = Work {
        scenarios: &scenarios,
        lineups: &lineups,
        shard: call.shard,
        invert: call.invert,
        compare: None,
        earlier,
    };
    let results = run_and_report(&runner, work, say)?;
    say(&terminal::summary(&results, &runner.folder.path));
    for record in &results.records {
        for lab in &record.kept_labs {
            note(&super::labs::kept_notice(lab, call.ttl));
        }
    }
    Ok(report::exit_status(&results))
}

/// Runs the work, and makes its reports.
fn run_and_report(runner: &Runner, work: Work, print: fn(&str)) -> Result<Results> {
    let results = run::run_all(runner, work, |record| print(&terminal::result_line(record)))?;
    report::write_files(&results, &runner.folder).map(|()| results)
}

pub fn bisect(catalog: &Catalog, call: &Bisect) -> Result<u8> {
    let scenarios = catalog.select(std::slice::from_ref(&call.name))?;
    let [scenario] = scenarios.as_slice() else {
        let (name, count) = (&call.name, scenarios.len());
        return Err(Error::caller(format!(
            "`{name}` is {count} scenarios, and a bisect follows one; `salt-assay list {name}` names them"
        )));
    };
    if !call.salt.is_range() || matches!(call.salt, Spec::Between(first, last) if first == last) {
        return Err(Error::caller(
            "a bisect needs a range of releases, as in --salt 3006.7..3006.30",
        ));
    }
    let (runner, _) = prepare(
        catalog,
        &call.trials,
        &scenarios,
        std::slice::from_ref(&call.salt),
        None,
    )?;

    let mut trials = Vec::new();
    let mut results = Results::begin(Asked::default(), None);
    let releases = runner.store.releases(&call.salt)?;
    let evidence = releases
        .iter()
        .map(|release| Runner::evidence_of(scenario, &release.to_string()));
    runner.folder.claim(&Claim {
        results: evidence.collect(),
        ..Claim::default()
    })?;
    let lines = run::search(&releases, |version| {
        let lineup = Lineup::only(Spec::Exact(version));
        let record = runner.trial(
            scenario,
            &lineup,
            &lineup.install(&runner.store),
            &SharedLabs::new(),
        );
        let behaviour = Behaviour::of(record.judgement.verdict);
        note(&match behaviour {
            Some(_) => terminal::result_line(&record),
            None => format!(
                "{}\nstepping over {version}",
                terminal::explanation(&record, &runner.folder.path)
            ),
        });
        results.records.push(record.clone());
        trials.push((version, record));
        runner.folder.write_results(&results).map(|()| behaviour)
    })?;
    runner.folder.finish(&mut results)?;
    report::write_files(&results, &runner.folder)?;
    note(&format!(
        "results in {}; the rest is Markdown, to paste into the issue\n",
        runner.folder.path.display()
    ));

    let command = format!(
        "salt-assay bisect {} --salt {}{}",
        quote(&call.name),
        call.salt,
        runner.rerun_flags
    );
    let is_skipped = |release| {
        trials
            .iter()
            .any(|it| it.0 == release && it.1.judgement.verdict == Verdict::Skip)
    };
    let conclusion = run::conclude(&lines, is_skipped);
    say(&report::bisect::markdown(
        scenario,
        &command,
        &lines,
        &conclusion,
        &trials,
    ));
    Ok(
        if matches!(
            conclusion,
            Conclusion::FirstChanged(_) | Conclusion::NoChange
        ) {
            0
        } else {
            125
        },
    )
}

pub fn compare(catalog: &Catalog, call: &Compare) -> Result<u8> {
    if call.salt.len() != 2 || call.salt.iter().any(Spec::is_range) {
        return Err(Error::caller(
            "a comparison needs two releases, as in --salt 3006.x,3008.x",
        ));
    }
    let scenarios = catalog.select(&call.names)?;
    let (runner, specs) = prepare(catalog, &call.trials, &scenarios, &call.salt, None)?;
    let runner = Runner {
        comparing: true,
        ..runner
    };
    let mut lineups: Vec<_> = specs.into_iter().map(Lineup::only).collect();
    if let [only] = lineups.as_slice() {
        lineups.push(Lineup {
            name: format!("{}-again", only.name),
            ..only.clone()
        });
    }
    let compare = Some(Comparing {
        allow_fixes: call.allow_fixes,
    });
    let work = Work {
        scenarios: &scenarios,
        lineups: &lineups,
        shard: None,
        invert: false,
        compare,
        earlier: None,
    };
    let results = run_and_report(&runner, work, note)?;

    let changes = changes(&results);
    for (_, change) in &changes {
        let print = if matches!(change, Change::Different { .. }) {
            say
        } else {
            note
        };
        change
            .account(Some(&runner.folder.path))
            .inspect(|account| print(&format!("{account}\n")));
    }
    note(&format!(
        "{}; results in {}",
        tally(&changes),
        runner.folder.path.display()
    ));
    Ok(report::exit_code(&results))
}

/// Finds every mistake in the call before anything is run or written.
fn prepare(
    catalog: &Catalog,
    trials: &Trials,
    scenarios: &[Scenario],
    specs: &[Spec],
    keep_for: Option<Duration>,
) -> Result<(Runner, Vec<Spec>)> {
    let known_bugs = catalog.bug_lists(trials.known_bugs.as_deref(), scenarios)?;
    let store = open_store(&trials.nodes.installs)?;
    let specs = store.expand(specs)?;
    let mut pins = HashMap::new();
    for scenario in scenarios {
        if let Body::File(file) = &scenario.body {
            let releases = file
                .pins()
                .into_iter()
                .map(|pin| store.expand(&[pin]))
                .collect::<Result<Vec<_>>>();
            pins.insert(
                scenario.selector.clone(),
                releases.map_err(|error| error.within(&file.path))?.concat(),
            );
        }
    }
    Ok((
        Runner {
            pins,
            ..runner(store, known_bugs, trials, keep_for)?
        },
        specs,
    ))
}

pub fn runner(
    store: Store,
    known_bugs: BugLists,
    trials: &Trials,
    keep_for: Option<Duration>,
) -> Result<Runner> {
    let flags = [
        trials
            .nodes
            .installs
            .base
            .as_ref()
            .map(|base| format!(" --base {}", quote(base))),
        trials.nodes.stock.then(|| " --stock".to_owned()),
        trials
            .known_bugs
            .as_ref()
            .map(|list| format!(" --known-bugs {}", quote(&list.to_string_lossy()))),
        (trials.seed != DEFAULT_SEED).then(|| format!(" --seed {}", trials.seed)),
        (trials.repeat.get() > 1).then(|| format!(" --repeat {}", trials.repeat)),
    ];
    Ok(Runner {
        store,
        known_bugs,
        options: LabOptions {
            stock: trials.nodes.stock,
            seed: trials.seed,
            keep_for,
        },
        folder: RunFolder::open(trials.out.as_deref())?,
        jobs: trials.jobs.map_or_else(default_jobs, usize::from),
        comparing: false,
        strict: false,
        pins: HashMap::new(),
        repeat: trials.repeat.get(),
        rerun_flags: flags.into_iter().flatten().collect(),
    })
}

/// From here on, an interrupt removes what this process has made.
pub fn open_store(installs: &Installs) -> Result<Store> {
    clean_up_on_signal(Engine::get()?)?;
    Store::open(installs.base.as_deref(), installs.cache.as_deref())
}
