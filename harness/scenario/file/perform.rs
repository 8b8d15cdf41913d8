//! Carries out a file's steps in a lab.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use jiff::Timestamp;

use super::ScenarioFile;
use super::comparison::{Comparison, Seen};
use super::expect::{CUT_OUTPUT, Miss, Unmet};
use super::saved::{IN_TAG, Saved, names_in};
use super::steps::{Action, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::lab::{Lab, Salt};
use crate::model::Daemon;
use crate::salt::Output;
use crate::scenario::{StepOutput, Wrong};
use crate::text::{abridge, indent, last_lines};
use crate::wait::poll;

/// Linux allows 128 KiB for one environment variable.
const MAX_SAVED_BYTES: usize = 120 << 10;
const MAX_SHOWN_BYTES: usize = 6000;
/// How much of each stream is searched for a known bug's text.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// A file's steps, on their way through one lab.
struct Performance<'a> {
    path: &'a str,
    lab: Lab,
    saved: Saved,
    /// With one, a step that fails does not end the run.
    comparison: Option<Comparison<'a>>,
    seen: Option<Seen>,
    /// By node, the daemons that a step has told to end.
    told_to_end: HashSet<(String, Daemon)>,
}

impl ScenarioFile {
    pub fn run<'a>(
        &'a self,
        salt: &Salt,
        outputs: Option<&'a mut Vec<StepOutput>>,
    ) -> Result<Option<Wrong>> {
        salt.needs_in(&self.topology, &self.since)?;
        let began = Timestamp::now();
        let mut performance = self.performance(salt)?;
        if let Some(outputs) = outputs {
            performance.comparison =
                Some(Comparison::begin(self, &performance.lab, began, outputs)?);
        }
        performance.perform_all("step", &self.steps)
    }

    pub fn set_up(&self, salt: &Salt) -> Result<()> {
        self.performance(salt).map(drop)
    }

    fn performance(&self, salt: &Salt) -> Result<Performance<'_>> {
        let mut performance = Performance {
            path: &self.path,
            lab: self.topology.clone().start(salt)?,
            saved: Saved::default(),
            comparison: None,
            seen: None,
            told_to_end: HashSet::new(),
        };
        performance
            .perform_all("setup step", &self.setup)?
            .map_or(Ok(performance), |wrong| Err(Error::control(wrong)))
    }
}

impl Performance<'_> {
    fn perform_all(&mut self, kind: &str, steps: &[Step]) -> Result<Option<Wrong>> {
        let mut first_wrong = None;
        for (step, number) in steps.iter().zip(1..) {
            let heading = format!(
                "{}:{}: {kind} {number}, on {}",
                self.path, step.line, step.node
            );
            self.lab.note(&format!("# {heading}"));
            let heading = format!("{heading}\n{}", indent(&step.summary, 4));
            let miss = match (self.perform(step), &mut self.comparison) {
                (Ok(miss), _) => miss,
                // Only a comparison goes on after a failure. What that failure leads to must not outrank it.
                (Err(error), Some(comparison)) if first_wrong.is_some() => {
                    comparison.record_error(&heading, &error);
                    continue;
                }
                (Err(error), _) => return Err(error.below(&heading)),
            };
            self.lab.check_shortcut()?;
            if let Some(comparison) = &mut self.comparison {
                comparison.record(&self.lab, step, &heading, self.seen.take(), miss.as_ref())?;
            }
            first_wrong =
                first_wrong.or_else(|| miss.map(|miss| self.wrong(step, number, &heading, miss)));
            if first_wrong.is_some() && self.comparison.is_none() {
                break;
            }
        }
        Ok(first_wrong)
    }

    fn wrong(&self, step: &Step, number: usize, heading: &str, miss: Miss) -> Wrong {
        let (expected, Miss { unmet, mut came }) = (indent(&miss.expected(), 4), miss);
        let mut casualties = self.lab.dead_daemons();
        casualties.retain(|obituary| !came.contains(obituary));
        casualties
            .iter()
            .for_each(|obituary| came.extend(["\n", obituary]));
        let patience = if step.within.is_zero() {
            String::new()
        } else {
            format!(" within {} s", step.within.as_secs_f64())
        };
        let report = format!(
            "{heading}\nexpected{patience}:\n{expected}\ncame:\n{}",
            indent(&abridge(&came, MAX_SHOWN_BYTES), 4)
        );
        let culprit = unmet
            .into_iter()
            .filter_map(|unmet| unmet.culprit)
            .find(|culprit| came.contains(culprit));
        Wrong::Step {
            number,
            came,
            culprit,
            report,
        }
    }

    fn perform(&mut self, step: &Step) -> Result<Option<Miss>> {
        self.seen = None;
        let (Step { node, timeout, .. }, lab) = (step, self.lab.clone());
        match step.action {
            Action::Stop(daemon) | Action::Kill(daemon) => {
                self.told_to_end.insert((node.clone(), daemon));
            }
            Action::Start { daemon, .. } => drop(self.told_to_end.remove(&(node.clone(), daemon))),
            _ => {}
        }
        let done = |()| None;
        match &step.action {
            Action::Run {
                command,
                user,
                save,
            } => self.run(step, command, user, save.as_deref()),
            &Action::Start {
                daemon,
                stop_first,
                wait,
            } => {
                let stopped = if stop_first {
                    lab.stop(node, daemon, *timeout)
                } else {
                    Ok(())
                };
                let start = |()| {
                    if wait {
                        lab.start(node, daemon, *timeout)
                    } else {
                        lab.launch(node, daemon)
                    }
                };
                miss_if_salts_fault("a daemon that answers", stopped.and_then(start))
            }
            &Action::Stop(daemon) => {
                match miss_if_salts_fault("a running daemon", lab.check_runs(node, daemon))? {
                    None => {
                        miss_if_salts_fault("the daemon's exit", lab.stop(node, daemon, *timeout))
                    }
                    miss => Ok(miss),
                }
            }
            Action::Signal(daemon, signal) => {
                miss_if_salts_fault("a running daemon", lab.signal(node, *daemon, signal))
            }
            Action::Event { tag, absent } => self.event(step, tag, *absent),
            &Action::Processes(daemon) => self.processes(step, daemon),
            &Action::Log(daemon) => self.log(step, daemon),
            &Action::Kill(daemon) => {
                miss_if_salts_fault("a running daemon", lab.kill(node, daemon))
            }
            Action::Cut { from } => lab.cut(node, from).map(done),
            Action::Heal { with } => lab.heal(node, with).map(done),
            Action::Freeze => lab.freeze(node).map(done),
            Action::Thaw => lab.thaw(node).map(done),
            Action::Readdress => self.restart_node(step, || lab.readdress(node, *timeout)),
            Action::Upgrade { to } => {
                self.restart_node(step, || lab.upgrade(node, to.as_ref(), *timeout))
            }
        }
    }

    fn run(
        &mut self,
        step: &Step,
        script: &str,
        user: &str,
        save: Option<&str>,
    ) -> Result<Option<Miss>> {
        let command = self
            .lab
            .node(&step.node)?
            .sh(script)
            .user(user)
            .timeout(step.timeout);
        let command = self
            .saved
            .0
            .iter()
            .fold(command, |command, (name, value)| command.env(name, value));
        // Judging can be slow, so the judgement of the last attempt is kept.
        let judged = RefCell::new(None);
        let judge = |output: &Output| step.expect.unmet_by_output(output, &self.saved);
        let output = command.output_until(step.within, |output| {
            judged
                .borrow_mut()
                .insert(judge(output))
                .as_ref()
                .map_or(true, Vec::is_empty)
        })?;
        let unmet = judged.into_inner().unwrap_or_else(|| judge(&output))?;

        if output.cut && output.exit.is_some() && self.comparison.is_some() {
            return Err(Error::machine(CUT_OUTPUT));
        }
        if let Some(name) = save.filter(|_| unmet.is_empty()) {
            self.saved.0.insert(name.to_owned(), savable(&output)?);
        }
        let miss = Miss::unless_empty(unmet, || output.describe(MAX_SEARCHED_BYTES));
        self.seen = Some(Seen::Command(output));
        Ok(miss)
    }

    fn event(&mut self, step: &Step, tag: &str, absent: bool) -> Result<Option<Miss>> {
        self.saved.check_not_empty(names_in(&IN_TAG, tag))?;
        let (tag, lab) = (self.saved.in_tag(tag), &self.lab);
        let expected = format!(
            "{} event that matches {tag}",
            if absent { "no" } else { "an" }
        );
        let found = match lab.events(&step.node, &tag, step.within) {
            Err(error) if !absent => return miss_if_salts_fault(&expected, Err(error)),
            found => found?,
        };
        if absent && found.is_empty() {
            return lab.check_absence_proved(&step.node, &tag).map(|()| None);
        }
        if !absent && !found.is_empty() {
            return Ok(None);
        }
        // Which other events have passed by now is chance.
        self.seen = Some(Seen::Text(found.first().cloned().unwrap_or_default()));
        let unmet = vec![Unmet {
            expected,
            culprit: found.last().cloned(),
        }];
        let came = if absent {
            found
        } else {
            lab.tags_of_scenario(&step.node)?
        };
        let came = format!(
            "{} events, the last of them:\n{}",
            came.len(),
            indent(&last_lines(&came.join("\n"), 15), 4)
        );
        Ok(Some(Miss { unmet, came }))
    }

    fn processes(&mut self, step: &Step, daemon: Daemon) -> Result<Option<Miss>> {
        until_met(step.within, || {
            let processes = self.lab.node(&step.node)?.processes(&daemon.program())?;
            // Pids, and helpers that come and go, differ between any two runs.
            let owners: BTreeSet<_> = processes
                .iter()
                .map(|process| process.users.join("/"))
                .collect();
            self.seen = Some(Seen::Text(Vec::from_iter(owners).join("\n")));
            let lines: Vec<_> = processes
                .iter()
                .map(|it| format!("{} {} {}", it.pid, it.users.join("/"), it.command))
                .collect();
            let table = || {
                if lines.is_empty() {
                    "no process".to_owned()
                } else {
                    lines.join("\n")
                }
            };
            Ok(Miss::unless_empty(
                step.expect.unmet_by_processes(&processes),
                table,
            ))
        })
    }

    fn log(&mut self, step: &Step, daemon: Daemon) -> Result<Option<Miss>> {
        let mut last = Ok(None);
        poll(step.within, || {
            let log = self.lab.log_as_evidence(&step.node, daemon)?;
            // A log with a gap may yet get the text that is waited for.
            let unmet = step.expect.unmet_by_log(&log, &self.saved);
            last =
                unmet.map(|unmet| Miss::unless_empty(unmet, || format!("the log:\n{}", log.text)));
            Ok(matches!(last, Ok(None)).then_some(()))
        })?;
        let Some(miss) = last? else {
            return self.lab.check_has_log(&step.node, daemon).map(|()| None);
        };
        // No two logs are alike as a whole.
        let culprits: Vec<_> = miss
            .unmet
            .iter()
            .filter_map(|unmet| unmet.culprit.as_deref())
            .collect();
        self.seen = Some(Seen::Text(culprits.join("\n")));
        Ok(Some(miss))
    }

    /// `restart` brings back the daemons that ran. One that had crashed must come back too, or the step could not fail.
    fn restart_node(
        &self,
        step: &Step,
        restart: impl FnOnce() -> Result<()>,
    ) -> Result<Option<Miss>> {
        let mut crashed = self.lab.crashed_on(&step.node)?;
        crashed.retain(|&daemon| !self.told_to_end.contains(&(step.node.clone(), daemon)));
        let start_crashed = |()| {
            crashed
                .iter()
                .try_for_each(|&it| self.lab.start(&step.node, it, step.timeout))
        };
        miss_if_salts_fault("daemons that answer", restart().and_then(start_crashed))
    }
}

fn savable(output: &Output) -> Result<String> {
    let value = output.stdout.trim();
    if value.len() > MAX_SAVED_BYTES || value.contains('\0') || output.stdout_replaced.is_some() {
        let limit = MAX_SAVED_BYTES >> 10;
        return Err(Error::machine(format!(
            "a saved value holds up to {limit} KiB of UTF-8 and no NUL byte; keep this one in a file"
        )));
    }
    Ok(value.to_owned())
}

fn until_met(
    within: Duration,
    mut check: impl FnMut() -> Result<Option<Miss>>,
) -> Result<Option<Miss>> {
    let mut last = None;
    poll(within, || {
        last = check()?;
        Ok(last.is_none().then_some(()))
    })?;
    Ok(last)
}

fn miss_if_salts_fault(expected: &str, result: Result<()>) -> Result<Option<Miss>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Salt => Ok(Some(Miss {
            unmet: vec![Unmet::new(expected)],
            came: error.to_string(),
        })),
        other => other.map(|()| None),
    }
}
