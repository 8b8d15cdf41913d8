//! Runs one scenario on one release, judges it, and keeps the evidence.

use std::time::Instant;

use super::{Record, RunFolder};
use crate::engine::{HostLock, park_if_interrupted};
use crate::error::Result;
use crate::progress::Task;
use crate::release::{Release, Spec, Store};
use crate::scenario::{Judgement, KnownBugs, Outcome, Scenario, Verdict, Wrong, judge};
use crate::topology::{LabOptions, Salt, SharedLabs};
use crate::util::quote;

pub struct Runner {
    pub store: Store,
    pub known_bugs: KnownBugs,
    pub options: LabOptions,
    pub folder: RunFolder,
    /// How many scenarios may run at once, counting those of this user's other processes.
    pub jobs: usize,
    pub repeat: usize,
    /// The flags that a command to run a scenario again needs, each after a space.
    pub rerun_flags: String,
}

/// A starting lab keeps a core busy, and more labs than that only make each other late.
pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(8)
}

impl Runner {
    pub fn trial(&self, scenario: &Scenario, spec: &Spec, release: &Result<Release>, shared: &SharedLabs) -> Record {
        let salt = spec.to_string();
        let mut record = Record {
            scenario: scenario.name.clone(),
            judgement: Judgement::new(Verdict::Error, "it was not run"),
            seconds: 0.0,
            rule: scenario.rule.clone(),
            python: release.as_ref().ok().map(|release| release.python.clone()),
            relaxed_pins: release.as_ref().map(|release| release.relaxed_pins.clone()).unwrap_or_default(),
            base: self.store.base.clone().unwrap_or_else(|| self.store.node_image.clone()),
            seed: self.options.seed,
            rerun: format!("salt-assay run {} --salt {}{}", quote(&scenario.selector), quote(&salt), self.rerun_flags),
            evidence: None,
            kept_labs: Vec::new(),
            observed: None,
            salt,
        };
        let repeats = (1..=self.repeat).map(|round| {
            let attempt = release
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|release| self.attempt(scenario, release, round, shared, &mut record));
            attempt.unwrap_or_else(|error| Judgement::new(Verdict::Error, error))
        });
        if let Some(judgement) = Judgement::of_repeats(repeats.collect()) {
            record.judgement = judgement;
        }
        record.seconds = (record.seconds * 10.0).round() / 10.0;
        park_if_interrupted();
        record
    }

    fn attempt(
        &self,
        scenario: &Scenario,
        release: &Release,
        round: usize,
        shared: &SharedLabs,
        record: &mut Record,
    ) -> Result<Judgement> {
        let _turn = HostLock::one_of("lab", self.jobs)?;
        let _spinner = Task::start(format!("{} on {}", scenario.name, release.name));
        let started = Instant::now();
        let salt = Salt::new(&scenario.name, release, &self.store, self.options, shared);
        let outcome = scenario.run(&salt);
        park_if_interrupted();
        let mut judgement = judge(&outcome, &scenario.name, release, &self.known_bugs);

        if judgement.verdict != Verdict::Pass {
            let evidence = RunFolder::evidence_of(&release.name, &scenario.name);
            let mut folder = self.folder.path.join(&evidence);
            if self.repeat > 1 {
                folder.push(format!("repeat_{round}"));
            }
            match salt.save_evidence(&folder, &format!("{}\n{}", judgement.verdict, judgement.detail)) {
                Ok(()) => record.evidence = Some(evidence),
                Err(error) => judgement.detail += &format!("\nThe logs were not saved: {error}"),
            }
        }
        if let Outcome::Wrong(Wrong::Observation { seen, .. }) = outcome {
            record.observed = Some(seen);
        }
        record.kept_labs.extend(salt.finish(!matches!(judgement.verdict, Verdict::Fail | Verdict::Error)));
        record.seconds += started.elapsed().as_secs_f64();
        Ok(judgement)
    }
}
