//! Runs one scenario of a file.
//!
//! A file with `steps` starts its lab, performs the `setup` as controls, and then the `steps`. A
//! file with `checks` does the first two once, and each check that passes leaves the lab to the
//! next.

use jiff::Timestamp;

use super::check::Check;
use super::comparison::Comparison;
use super::scenario_file::ScenarioFile;
use crate::error::{Error, Result};
use crate::lab::{History, Lab, Salt, SpareLabs};
use crate::plan::LabPlan;
use crate::scenario::comparable::Redactor;
use crate::scenario::steps::common::Shell;
use crate::scenario::steps::sequence::{FailedStep, Runner, Step};
use crate::scenario::{StepOutput, Wrong};

impl ScenarioFile {
    /// Runs the scenario, and gives the first step that failed. With `outputs` to fill, it goes on
    /// after that step, so that every step can be compared.
    pub fn run(
        &self,
        check: &Check,
        salt: &Salt,
        outputs: Option<&mut Vec<StepOutput>>,
    ) -> Result<Option<Wrong>> {
        salt.needs_in(&self.topology, &self.since)?;
        salt.needs_in(&self.topology, &check.since)?;
        let failed = match &check.name {
            Some(name) => self.run_in_shared_lab(name, check, salt, outputs)?,
            None => {
                let began = Timestamp::now();
                let runner = self.start_lab(salt, &check.steps)?;
                self.perform(runner, &check.steps, began, outputs)?
            }
        };
        Ok(failed.map(|step| Wrong::Step {
            number: step.number,
            came: step.came,
            culprit: step.wrong_part,
            report: step.report,
            halves: [step.expected, step.actual],
        }))
    }

    /// Starts the lab and performs the file's `setup`, and no other step.
    pub fn set_up(&self, salt: &Salt) -> Result<Lab> {
        Ok(self.start_lab(salt, &[])?.lab().clone())
    }

    pub fn start_spare(&self, salt: &Salt, spares: &SpareLabs) -> Result<()> {
        salt.start_spare(&self.topology, spares)
    }

    /// Performs the file's `steps` in a lab that has its nodes, and gives the first that failed.
    pub fn run_steps_in(&self, lab: &Lab) -> Result<Option<FailedStep>> {
        let (mut runner, steps) = (Runner::new(&self.path, lab.clone()), &self.checks[0].steps);
        runner.prepare(steps)?;
        runner.run("step", steps)
    }

    /// The controls of a check, and its steps up to the one of this number.
    pub fn as_shell(&self, check: &Check, last: usize, plan: &LabPlan) -> Vec<Shell> {
        let steps = self
            .setup
            .iter()
            .chain(&check.setup)
            .chain(check.steps.iter().take(last));
        steps.map(|step| step.action.as_shell(plan)).collect()
    }

    fn run_in_shared_lab(
        &self,
        name: &str,
        check: &Check,
        salt: &Salt,
        outputs: Option<&mut Vec<StepOutput>>,
    ) -> Result<Option<FailedStep>> {
        let (lab, mut history) = self.lab_for(name, salt)?;
        let mut runner = Runner::new(&self.path, lab.clone());
        runner.begin_check(history.saved.clone())?;
        runner.prepare(check.all_steps())?;
        perform_controls(&mut runner, &check.setup)?;

        if let Some(mut failed) = self.perform(runner, &check.steps, history.began, outputs)? {
            if let Some(previous) = history.checks.last() {
                failed.report += &format!(
                    "\nThe lab had been used by other checks, last by `{previous}`. \
                     If this one passes alone, they left something behind."
                );
            }
            return Ok(Some(failed));
        }
        let is_as_found = |step: &Step| step.action.leaves_lab_as_found();
        if check.all_steps().all(is_as_found) && lab.dead_daemons().is_empty() {
            history.checks.push(name.to_owned());
            salt.leave_lab_to_later_checks(history);
        }
        Ok(None)
    }

    /// A lab in which the file's `setup` has been performed: that of earlier checks, or a new one.
    fn lab_for(&self, check: &str, salt: &Salt) -> Result<(Lab, History)> {
        let file = self.fingerprint();
        if let Some(used) = salt.lab_of_earlier_checks(&self.topology, file, check)? {
            return Ok(used);
        }
        let began = Timestamp::now();
        let runner = salt.start_for_checks(file, || self.start_lab(salt, &[]))?;
        let history = History {
            file: file.to_owned(),
            began,
            saved: runner.saved().clone(),
            checks: Vec::new(),
        };
        Ok((runner.lab().clone(), history))
    }

    /// `later_steps` are those that the same runner will perform after the `setup`.
    fn start_lab(&self, salt: &Salt, later_steps: &[Step]) -> Result<Runner<'_>> {
        let lab = self.topology.clone().start(salt)?;
        let mut runner = Runner::new(&self.path, lab);
        runner.prepare(self.setup.iter().chain(later_steps))?;
        perform_controls(&mut runner, &self.setup)?;
        Ok(runner)
    }

    fn perform(
        &self,
        mut runner: Runner,
        steps: &[Step],
        lab_began: Timestamp,
        outputs: Option<&mut Vec<StepOutput>>,
    ) -> Result<Option<FailedStep>> {
        let Some(outputs) = outputs else {
            return runner.run("step", steps);
        };
        let redactor = self.redactor(runner.lab(), lab_began);
        Comparison::begin(runner, redactor, outputs)?.run(steps)
    }

    /// The redactor is given the scenario's own texts, since a key that stands in those is the same
    /// in every run, and so can be compared.
    fn redactor(&self, lab: &Lab, began: Timestamp) -> Redactor {
        let mut own_texts = Vec::new();
        for node in self.topology.distinct_nodes() {
            own_texts.extend(node.files.values().map(|file| file.content.as_slice()));
        }
        own_texts.push(self.source.as_bytes());
        Redactor::new(
            began,
            lab.plan().minion_ids(),
            lab.plan().install_folders(),
            own_texts,
        )
    }
}

fn perform_controls(runner: &mut Runner, steps: &[Step]) -> Result<()> {
    match runner.run("setup step", steps)? {
        Some(failed) => Err(Error::control(failed.report)),
        None => Ok(()),
    }
}
