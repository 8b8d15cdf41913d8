//! The `issue` command: runs one scenario, and prints its failure as a report for Salt's tracker.
//!
//! Progress goes to stderr, so that stdout is nothing but the report. Nothing is sent anywhere.

use super::args::Issue;
use super::running::{only_scenario, run_and_report};
use super::setup::prepare;
use crate::error::Result;
use crate::progress::{note, say};
use crate::release::{Lineup, Version};
use crate::report::{self, terminal};
use crate::run::Work;
use crate::scenario::{Catalog, Verdict};

pub fn issue(catalog: &Catalog, call: &Issue) -> Result<u8> {
    let scenarios = [only_scenario(
        catalog,
        &call.name,
        &call.trials,
        "a report is about",
    )?];
    let (mut runner, specs) = prepare(catalog, &call.trials, &scenarios, &call.salt, None)?;
    // A reader will try it on stock Salt.
    runner.options.stock = true;
    runner.masks_pillar = !call.secrets.show_secrets;
    runner.keeps_reproductions = true;

    let lineups: Vec<_> = specs.into_iter().map(Lineup::only).collect();
    let work = Work {
        scenarios: &scenarios,
        lineups: &lineups,
        ..Work::default()
    };
    let results = run_and_report(&runner, work, note)?;
    let mut status = 1;
    for record in results
        .records
        .iter()
        .filter(|it| it.judgement.verdict == Verdict::Error)
    {
        note(&terminal::explanation(record, &runner.folder.path));
        status = 125;
    }

    // Salt's maintainers ask for the newest release that has the bug.
    let wrong = results
        .records
        .iter()
        .filter_map(|it| Some((it, it.reproduction.as_ref()?)));
    let Some((shown, reproduction)) = wrong.max_by_key(|(it, _)| Version::leading(&it.salt)) else {
        note(
            "There is nothing to report, since none of these releases was seen to fail. Give --salt one that does.",
        );
        return Ok(status);
    };
    note(&format!(
        "results in {}; the rest is Markdown. Read it for secrets before you paste it.\n",
        runner.folder.path.display()
    ));
    say(&report::issue::markdown(
        &results.records,
        shown,
        reproduction,
    ));
    Ok(0)
}
