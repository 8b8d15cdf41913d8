//! Runs one scenario on one release, judges it, and keeps the evidence.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::folder::evidence_folder;
use super::record::FailedStep;
use super::{Record, RunFolder, TRANSCRIPT_FILE};
use crate::engine::HostLock;
use crate::error::Result;
use crate::interrupt::park_if_interrupted;
use crate::lab::{LabOptions, Salt, SharedLabs};
use crate::progress::Task;
use crate::release::{Lineup, Release, Spec, Store};
use crate::salt::without_private_keys;
use crate::scenario::{BugLists, Judgement, Outcome, Scenario, Verdict, Wrong, judge};
use crate::shell::quote;
use crate::text::abridge;

pub struct Runner {
    pub store: Store,
    pub known_bugs: BugLists,
    pub options: LabOptions,
    pub folder: RunFolder,
    /// How many scenarios may run at once, counting those of this user's other processes.
    pub jobs: usize,
    pub repeat: usize,
    /// Whether results get the output of every step.
    pub comparing: bool,
    /// Whether a known bug counts as a failure.
    pub strict: bool,
    /// By a scenario file's selector, the releases that its pins stand for today.
    pub pins: HashMap<String, Vec<Spec>>,
    /// The flags that a command to run a scenario again needs, each after a space.
    pub rerun_flags: String,
}

/// A lab waits on Salt's own timers for about a third of its time. More labs than this only make each other late.
pub fn default_jobs() -> usize {
    (std::thread::available_parallelism().map_or(1, usize::from) * 3 / 2).min(8)
}

impl Runner {
    /// Where a trial will put its evidence, and for which nodes as far as is known.
    pub fn evidence_of(scenario: &Scenario, release: &str) -> (String, Vec<String>) {
        (
            evidence_folder(release, &scenario.name),
            scenario.node_names(),
        )
    }

    pub fn trial(
        &self,
        scenario: &Scenario,
        asked: &Lineup<Spec>,
        installed: &Result<Lineup<Release>>,
        shared: &SharedLabs,
    ) -> Record {
        let release = installed.as_ref().ok().map(|lineup| &lineup.under_test);
        let mut record = Record {
            scenario: scenario.name.clone(),
            judgement: Judgement::new(Verdict::Error, "it was not run"),
            seconds: 0.0,
            rule: without_private_keys(&scenario.rule).into_owned(),
            python: release.map(|release| release.python.clone()),
            relaxed_pins: release
                .map(|release| release.relaxed_pins.clone())
                .unwrap_or_default(),
            base: self
                .store
                .base
                .clone()
                .unwrap_or_else(|| self.store.node_image.clone()),
            seed: self.options.seed,
            rerun: format!(
                "salt-assay run {} {}{}",
                quote(&scenario.selector),
                asked.flags(),
                self.rerun_flags
            ),
            inputs: self.inputs(scenario, asked, installed.as_ref().ok()),
            code: installed
                .iter()
                .flat_map(Lineup::members)
                .filter(|it| !it.published && it.prefix().is_some())
                .map(|it| it.code.as_str())
                .collect(),
            topology: Vec::new(),
            evidence: None,
            kept_labs: Vec::new(),
            observed: None,
            failed_step: None,
            outputs: Vec::new(),
            salt: asked.name.clone(),
            roles: asked
                .roles
                .iter()
                .map(|(&role, spec)| (role, spec.to_string()))
                .collect(),
        };
        let repeats = (1..=self.repeat).map(|round| {
            let attempt = installed
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|lineup| self.attempt(scenario, lineup, round, shared, &mut record));
            attempt.unwrap_or_else(|error| Judgement::new(Verdict::Error, error))
        });
        if let Some(judgement) = Judgement::of_repeats(repeats.collect(), self.strict) {
            record.judgement = judgement;
        }
        record.seconds = (record.seconds * 10.0).round() / 10.0;
        park_if_interrupted();
        record
    }

    fn attempt(
        &self,
        scenario: &Scenario,
        lineup: &Lineup<Release>,
        round: usize,
        shared: &SharedLabs,
        record: &mut Record,
    ) -> Result<Judgement> {
        let _turn = HostLock::one_of("lab", self.jobs)?;
        let _spinner = Task::start(format!("{} on {}", scenario.name, lineup.name));
        let started = Instant::now();
        let run = |options| {
            let (salt, mut outputs) = (
                Salt::new(&scenario.name, lineup, &self.store, options, shared),
                Vec::new(),
            );
            let outcome = scenario.run(&salt, self.comparing.then_some(&mut outputs));
            park_if_interrupted();
            (salt, outcome, outputs)
        };
        let (mut salt, mut outcome, mut outputs) = run(self.options);
        // This is no second chance: the first outcome is dropped unseen, whether it was right or wrong.
        if salt.has_outgrown_shortcut() {
            drop(salt);
            (salt, outcome, outputs) = run(LabOptions {
                stock: true,
                ..self.options
            });
        }
        if !matches!(outcome, Outcome::CouldNotTell(_)) {
            for (output, earlier) in outputs.iter_mut().zip(&record.outputs) {
                output.is_unsteady |= earlier.is_unsteady || earlier.output != output.output;
            }
            record.outputs = outputs;
        }
        let (list, listed_names) = self.known_bugs.of(scenario);
        let mut judgement = judge(&outcome, &listed_names, &salt.tested(), list);
        record.topology = salt.sketch();

        let evidence = evidence_folder(&lineup.name, &scenario.name);
        let mut folder = PathBuf::from(&evidence);
        if self.repeat > 1 {
            folder.push(format!("repeat_{round}"));
        }
        let save = |file: &Path, text: &str| {
            self.folder
                .write(&folder.join(file), without_private_keys(text).as_bytes())
        };
        let Judgement {
            verdict, detail, ..
        } = &judgement;
        let transcript = format!(
            "{} on {}\n\n{}\n{verdict}\n{detail}\n",
            scenario.name,
            lineup.name,
            salt.take_transcript()
        );
        let mut saved = save(Path::new(TRANSCRIPT_FILE), &transcript);
        if judgement.verdict != Verdict::Pass {
            saved = saved.and_then(|()| salt.collect_logs(save));
        }
        match saved {
            Ok(()) => record.evidence = Some(evidence),
            Err(error) => judgement.detail += &format!("\nThe logs were not saved: {error}"),
        }
        match outcome {
            Outcome::Wrong(Wrong::Observation { seen, .. }) => record.observed = Some(seen),
            Outcome::Wrong(Wrong::Step {
                number,
                came,
                culprit,
                ..
            }) => {
                let came = without_private_keys(&came);
                let culprit = culprit.filter(|culprit| came.contains(culprit));
                record.failed_step = Some(FailedStep {
                    number,
                    came: abridge(&came, 20_000),
                    culprit,
                });
            }
            _ => {}
        }
        record
            .kept_labs
            .extend(salt.finish(!matches!(judgement.verdict, Verdict::Fail | Verdict::Error)));
        record.seconds += started.elapsed().as_secs_f64();
        Ok(judgement)
    }
}
