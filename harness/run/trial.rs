//! Runs one scenario on one release, judges it, and saves the evidence.
//!
//! This is called a trial, and every way to run a scenario ends up here: `run`, `compare`, `bisect`
//! and `cargo test`. A trial has one attempt, or several with `--repeat`. It always gives a
//! [`Record`]: if something goes wrong on the way, the record has the verdict `error`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tracing::{info, info_span};

use super::layout::{TRANSCRIPT_FILE, evidence_folder};
use super::record::{FailedStep, Record};
use super::runner::Runner;
use crate::engine::HostLock;
use crate::error::Result;
use crate::interrupt::park_if_interrupted;
use crate::lab::{LabOptions, Salt, SharedLabs};
use crate::progress::Task;
use crate::release::{Lineup, Release, Spec};
use crate::salt::without_private_keys;
use crate::scenario::{Judgement, Outcome, Scenario, Verdict, Wrong, judge};
use crate::shell::quote;
use crate::text::abridge;
use crate::threads::lock;

/// How many bytes of a failed step's output a record keeps.
const LONGEST_STEP_OUTPUT: usize = 20_000;

impl Runner {
    /// Runs the scenario on the releases in `installed`, which is the outcome of installing those
    /// in `asked`. It may use, and add to, the labs in `shared`.
    pub fn trial(
        &self,
        scenario: &Scenario,
        asked: &Lineup<Spec>,
        installed: &Result<Lineup<Release>>,
        shared: &SharedLabs,
    ) -> Record {
        let _span = info_span!("trial", scenario = %scenario.name, salt = %asked.name).entered();
        let mut record = self.new_record(scenario, asked, installed.as_ref().ok());

        let mut judgements = Vec::new();
        for round in 1..=self.repeat {
            if self.repeat > 1 {
                info!("repeat {round} of {}", self.repeat);
            }
            let attempt = match installed {
                Ok(lineup) => self.attempt(scenario, lineup, round, shared, &mut record),
                Err(error) => Err(error.clone()),
            };
            judgements.push(attempt.unwrap_or_else(|error| Judgement::new(Verdict::Error, error)));
        }
        if let Some(judgement) = Judgement::of_repeats(judgements, self.strict) {
            record.judgement = judgement;
        }
        record.seconds = (record.seconds * 10.0).round() / 10.0;

        // A signal removes the labs under a running scenario. The errors that follow say nothing
        // about Salt, so they must not be reported.
        park_if_interrupted();
        info!(
            "the verdict is {}, after {:.1} s",
            record.judgement.verdict, record.seconds
        );
        record
    }

    /// Makes a record with all that is known before the scenario runs.
    pub(super) fn new_record(
        &self,
        scenario: &Scenario,
        asked: &Lineup<Spec>,
        installed: Option<&Lineup<Release>>,
    ) -> Record {
        let under_test = installed.map(|lineup| &lineup.under_test);
        let base = self.store.base.as_ref().unwrap_or(&self.store.node_image);
        let mut roles = BTreeMap::new();
        for (&role, spec) in &asked.roles {
            roles.insert(role, spec.to_string());
        }
        Record {
            scenario: scenario.name.clone(),
            salt: asked.name.clone(),
            roles,
            judgement: Judgement::new(Verdict::Error, "it was not run"),
            seconds: 0.0,
            rule: without_private_keys(&scenario.rule).into_owned(),
            doc: scenario.doc.clone(),
            python: under_test.map(|release| release.python.clone()),
            relaxed_pins: under_test
                .map(|release| release.relaxed_pins.clone())
                .unwrap_or_default(),
            base: base.clone(),
            seed: self.options.seed,
            rerun: format!(
                "salt-assay run {} {}{}",
                quote(&scenario.selector),
                asked.flags(),
                self.rerun_flags
            ),
            inputs: self.inputs(scenario, asked, installed),
            code: installed.map(unreleased_code).unwrap_or_default(),
            topology: Vec::new(),
            series: Vec::new(),
            evidence: None,
            from_earlier_run: false,
            kept_labs: Vec::new(),
            observed: None,
            failed_step: None,
            outputs: Vec::new(),
            reproduction: None,
        }
    }

    /// Runs the scenario once, adds what it saw to the record, and returns its judgement.
    fn attempt(
        &self,
        scenario: &Scenario,
        lineup: &Lineup<Release>,
        round: usize,
        shared: &SharedLabs,
        record: &mut Record,
    ) -> Result<Judgement> {
        info!("waiting for a free slot, out of {}", self.jobs);
        let _slot = HostLock::one_of("lab", self.jobs)?;
        info!("running the scenario");
        let _spinner = Task::start(format!("{} on {}", scenario.name, lineup.name));
        let started = Instant::now();

        let compares_output = self.comparing && !scenario.is_built_in_check();
        let run = |options| {
            let salt = Salt::new(
                &scenario.name,
                lineup,
                &self.store,
                &self.keys,
                options,
                shared,
            )
            .with_spares(self.spares.as_deref());
            let mut outputs = Vec::new();
            let outcome = scenario.run(&salt, compares_output.then_some(&mut outputs));
            park_if_interrupted();
            (salt, outcome, outputs)
        };
        let (mut salt, mut outcome, mut outputs) = run(self.options);
        // This does not give a failing scenario a second chance. The first outcome is dropped
        // without a look at it, whether it was right or wrong.
        if salt.has_outgrown_shortcut() {
            info!("a shortcut was not safe for this scenario, so it runs again on stock Salt");
            drop(salt);
            (salt, outcome, outputs) = run(LabOptions {
                stock: true,
                ..self.options
            });
        }

        let secrets = self.masks_pillar.then(|| salt.secrets()).flatten();
        let mask = |text: &str| secrets.as_ref().map_or(text.to_owned(), |it| it.mask(text));
        if !matches!(outcome, Outcome::CouldNotTell(_)) {
            for (at, output) in outputs.iter_mut().enumerate() {
                secrets.iter().for_each(|secrets| output.mask(secrets));
                record
                    .outputs
                    .get(at)
                    .iter()
                    .for_each(|earlier| output.mark_unsteady(earlier));
            }
            record.outputs = outputs;
        }
        let (bug_list, listed_names) = self.known_bugs.of(scenario);
        let mut judgement = judge(&outcome, &listed_names, &salt.tested(), bug_list);
        record.topology = salt.sketch();
        if self.keeps_reproductions
            && let Outcome::Wrong(wrong) = &outcome
        {
            record.reproduction = Some(scenario.reproduction(wrong, &salt, secrets.as_ref())?);
        }
        // Of several repeats, one that grew is the one to show.
        let series = salt.take_series();
        if !record.series.iter().any(|series| series.keeps_growing) {
            record.series = series;
        }

        let evidence = evidence_folder(&lineup.name, &scenario.name);
        let mut folder = PathBuf::from(&evidence);
        if self.repeat > 1 {
            folder.push(format!("repeat_{round}"));
        }
        let heading = format!("{} on {}", scenario.name, lineup.name);
        match self.save_evidence(&folder, &heading, &salt, &judgement, &mask) {
            Ok(()) => record.evidence = Some(evidence),
            Err(error) => judgement.detail += &format!("\nThe logs were not saved: {error}"),
        }
        judgement.detail = mask(&judgement.detail);
        record_what_was_wrong(outcome, record, &mask);

        let went_well = !matches!(judgement.verdict, Verdict::Fail | Verdict::Error);
        // A scenario that went wrong may have ended before it reached all that it would call.
        if went_well && let Some(calls) = &self.calls {
            match salt.calls() {
                Ok(lines) => lock(calls).add(scenario, &lines),
                Err(error) => judgement = Judgement::new(Verdict::Error, error),
            }
        }
        record.kept_labs.extend(salt.finish(went_well));
        record.seconds += started.elapsed().as_secs_f64();
        Ok(judgement)
    }

    /// Saves the transcript and, unless the scenario passed and no log level was asked for, each
    /// node's configs and logs.
    fn save_evidence(
        &self,
        folder: &Path,
        heading: &str,
        salt: &Salt,
        judgement: &Judgement,
        mask: &dyn Fn(&str) -> String,
    ) -> Result<()> {
        let save = |file: &Path, text: &str| {
            let text = mask(&without_private_keys(text));
            self.folder.write(&folder.join(file), text.as_bytes())
        };
        let transcript = format!(
            "{heading}\n\n{}\n{}\n{}\n",
            salt.take_transcript(),
            judgement.verdict,
            judgement.detail
        );
        save(Path::new(TRANSCRIPT_FILE), &transcript)?;
        if judgement.verdict != Verdict::Pass || self.options.log_level.is_some() {
            info!("saving the nodes' configs and logs");
            salt.collect_logs(save)?;
        }
        Ok(())
    }
}

/// Joins the fingerprints of the checkouts, sdists and git references in the lineup.
fn unreleased_code(lineup: &Lineup<Release>) -> String {
    let mut code = String::new();
    for release in lineup.members() {
        if !release.published && release.prefix().is_some() {
            code += &release.code;
        }
    }
    code
}

/// Keeps what a failing scenario saw, from which `propose` makes an entry for the known-bugs list.
fn record_what_was_wrong(outcome: Outcome, record: &mut Record, mask: &dyn Fn(&str) -> String) {
    match outcome {
        Outcome::Wrong(Wrong::Observation { seen, .. }) => record.observed = Some(mask(&seen)),
        Outcome::Wrong(Wrong::Step {
            number,
            came,
            culprit,
            ..
        }) => {
            let output = mask(&without_private_keys(&came));
            // A culprit that is no longer in the output was part of a secret.
            let culprit = culprit.filter(|culprit| output.contains(culprit));
            record.failed_step = Some(FailedStep {
                number,
                came: abridge(&output, LONGEST_STEP_OUTPUT),
                culprit,
            });
        }
        _ => {}
    }
}
