//! Carries out a file's steps in a lab.

use std::time::Duration;

use super::ScenarioFile;
use super::expect::Saved;
use super::steps::{Action, Step};
use crate::error::{Blame, Error, Result};
use crate::salt::{KILLED_AT_DEADLINE, Output};
use crate::scenario::{StepOutput, Wrong, comparable};
use crate::topology::{Lab, Salt};
use crate::util::{abridge, indent, last_lines, poll};

/// Linux allows 128 KiB for one environment variable.
const MAX_SAVED_BYTES: usize = 120 << 10;
const MAX_SHOWN_BYTES: usize = 6000;
/// How much of each stream is searched for a known bug's text.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// A step that did not hold.
struct Miss {
    expected: Vec<String>,
    came: String,
}

impl Miss {
    fn unless_empty(expected: Vec<String>, came: impl FnOnce() -> String) -> Option<Self> {
        (!expected.is_empty()).then(|| Self { expected, came: came() })
    }
}

/// A file's steps, on their way through one lab.
struct Performance<'a> {
    path: &'a str,
    lab: Lab,
    saved: Saved,
    /// If given, it receives every step's output, and a step that fails does not end the run.
    outputs: Option<&'a mut Vec<StepOutput>>,
    last_command: Option<Output>,
}

impl ScenarioFile {
    pub fn run<'a>(&'a self, salt: &Salt, outputs: Option<&'a mut Vec<StepOutput>>) -> Result<Option<Wrong>> {
        salt.needs_in(&self.topology, &self.since)?;
        Performance { outputs, ..self.performance(salt)? }.perform_all("step", &self.steps)
    }

    pub fn set_up(&self, salt: &Salt) -> Result<()> {
        self.performance(salt).map(drop)
    }

    fn performance(&self, salt: &Salt) -> Result<Performance<'_>> {
        let lab = self.topology.clone().start(salt)?;
        let mut performance =
            Performance { path: &self.path, lab, saved: Saved::default(), outputs: None, last_command: None };
        performance.perform_all("setup step", &self.setup)?.map_or(Ok(performance), |wrong| Err(Error::control(wrong)))
    }
}

impl Performance<'_> {
    fn perform_all(&mut self, kind: &str, steps: &[Step]) -> Result<Option<Wrong>> {
        let mut first_wrong = None;
        for (step, number) in steps.iter().zip(1..) {
            let heading = format!("{}:{}: {kind} {number}, on {}", self.path, step.line, step.node);
            self.lab.note(&format!("# {heading}"));
            let heading = format!("{heading}\n{}", indent(&step.summary, 4));
            let miss = self.perform(step).map_err(|error| error.below(&heading))?;
            self.record(&heading, miss.as_ref());
            first_wrong = first_wrong.or_else(|| miss.map(|miss| self.wrong(step, number, &heading, miss)));
            if first_wrong.is_some() && self.outputs.is_none() {
                break;
            }
        }
        Ok(first_wrong)
    }

    fn record(&mut self, heading: &str, miss: Option<&Miss>) {
        let Some(outputs) = &mut self.outputs else { return };
        let output = match (self.last_command.take(), miss) {
            // How far a flood got before its deadline is chance.
            (Some(output), _) if output.cut => format!("printed without end\n{KILLED_AT_DEADLINE}"),
            (Some(output), _) => comparable::output(&output),
            (None, Some(miss)) => format!("expected, and not seen: {}", comparable::text(&miss.expected.join(", "))),
            (None, None) => "as expected".to_owned(),
        };
        outputs.push(StepOutput { of: heading.to_owned(), output });
    }

    fn wrong(&self, step: &Step, number: usize, heading: &str, Miss { expected, mut came }: Miss) -> Wrong {
        let mut casualties = self.lab.casualties();
        casualties.retain(|obituary| !came.contains(obituary));
        casualties.iter().for_each(|obituary| came.extend(["\n", obituary]));
        let patience =
            if step.within.is_zero() { String::new() } else { format!(" within {} s", step.within.as_secs_f64()) };
        let (expected, shown) = (indent(&expected.join("\n"), 4), indent(&abridge(&came, MAX_SHOWN_BYTES), 4));
        Wrong::Step { number, came, report: format!("{heading}\nexpected{patience}:\n{expected}\ncame:\n{shown}") }
    }

    fn perform(&mut self, step: &Step) -> Result<Option<Miss>> {
        self.last_command = None;
        let (Step { node, expect, timeout, .. }, Self { lab, saved, .. }) = (step, &*self);
        let done = |()| None;
        match &step.action {
            Action::Run { command, user, save } => self.run(step, command, user, save.as_deref()),
            &Action::Start { daemon, stop_first, wait } => {
                let stopped = if stop_first { lab.stop(node, daemon, *timeout) } else { Ok(()) };
                let start = |()| if wait { lab.start(node, daemon, *timeout) } else { lab.launch(node, daemon) };
                miss_if_salts_fault("a daemon that answers", stopped.and_then(start))
            }
            &Action::Stop(daemon) => miss_if_salts_fault("the daemon's exit", lab.stop(node, daemon, *timeout)),
            Action::Signal(daemon, signal) => {
                miss_if_salts_fault("a running daemon", lab.signal(node, *daemon, signal))
            }
            Action::Event { tag, absent } => event(step, &saved.in_tag(tag), *absent, lab),
            &Action::Processes(daemon) => until_met(step.within, || {
                let processes = lab.node(node)?.processes(&daemon.program())?;
                let lines: Vec<_> =
                    processes.iter().map(|it| format!("{} {} {}", it.pid, it.users.join("/"), it.command)).collect();
                let table = || if lines.is_empty() { "no process".to_owned() } else { lines.join("\n") };
                Ok(Miss::unless_empty(expect.unmet_by_processes(&processes), table))
            }),
            &Action::Log(daemon) => {
                let miss = until_met(step.within, || {
                    let log = lab.log(node, daemon)?;
                    Ok(Miss::unless_empty(expect.unmet_by_text(&[&log], saved), || format!("the log:\n{log}")))
                })?;
                miss.map_or_else(|| lab.check_has_log(node, daemon).map(done), |miss| Ok(Some(miss)))
            }
            &Action::Kill(daemon) => miss_if_salts_fault("a running daemon", lab.kill(node, daemon)),
            Action::Cut { from } => lab.cut(node, from).map(done),
            Action::Heal { with } => lab.heal(node, with).map(done),
            Action::Freeze => lab.freeze(node).map(done),
            Action::Thaw => lab.thaw(node).map(done),
            Action::Readdress => miss_if_salts_fault("daemons that answer", lab.readdress(node, *timeout)),
            Action::Upgrade { to } => {
                miss_if_salts_fault("daemons that answer", lab.upgrade(node, to.as_ref(), *timeout))
            }
        }
    }

    fn run(&mut self, step: &Step, script: &str, user: &str, save: Option<&str>) -> Result<Option<Miss>> {
        let command = self.lab.node(&step.node)?.sh(script).user(user).timeout(step.timeout);
        let command = self.saved.0.iter().fold(command, |command, (name, value)| command.env(name, value));
        let unmet_by = |output: &Output| step.expect.unmet_by_output(output, &self.saved);
        let output = command.output_until(step.within, |output| unmet_by(output).is_empty())?;
        let unmet = unmet_by(&output);

        let needs_all_output = step.expect.keys().any(|key| match key {
            "exit" => false,
            "contains" | "matches" => !unmet.is_empty(),
            _ => true,
        });
        if output.cut && output.exit.is_some() && (needs_all_output || self.outputs.is_some()) {
            return Err(Error::machine(
                "the command printed more than is kept, so it cannot be judged; filter its output",
            ));
        }
        if let Some(name) = save.filter(|_| unmet.is_empty()) {
            self.saved.0.insert(name.to_owned(), savable(&output)?);
        }
        let miss = Miss::unless_empty(unmet, || output.describe(MAX_SEARCHED_BYTES));
        self.last_command = Some(output);
        Ok(miss)
    }
}

fn savable(output: &Output) -> Result<String> {
    let value = output.stdout.trim();
    if value.len() > MAX_SAVED_BYTES || value.contains('\0') || !output.stdout_is_text {
        let limit = MAX_SAVED_BYTES >> 10;
        return Err(Error::machine(format!(
            "a saved value holds up to {limit} KiB of UTF-8 and no NUL byte; keep this one in a file"
        )));
    }
    Ok(value.to_owned())
}

fn event(step: &Step, tag: &str, absent: bool, lab: &Lab) -> Result<Option<Miss>> {
    let expected = format!("{} event that matches {tag}", if absent { "no" } else { "an" });
    let found = match lab.events(&step.node, tag, step.within) {
        Err(error) if !absent => return miss_if_salts_fault(&expected, Err(error)),
        found => found?,
    };
    if found.is_empty() == absent {
        return Ok(None);
    }
    let came = if absent { found } else { lab.tags_of_scenario(&step.node)? };
    let came = format!("{} events, the last of them:\n{}", came.len(), indent(&last_lines(&came.join("\n"), 15), 4));
    Ok(Some(Miss { expected: vec![expected], came }))
}

fn until_met(within: Duration, mut check: impl FnMut() -> Result<Option<Miss>>) -> Result<Option<Miss>> {
    let mut last = None;
    poll(within, || {
        last = check()?;
        Ok(last.is_none().then_some(()))
    })?;
    Ok(last)
}

fn miss_if_salts_fault(expected: &str, result: Result<()>) -> Result<Option<Miss>> {
    match result {
        Err(error) if error.blame == Blame::Salt => {
            Ok(Some(Miss { expected: vec![expected.to_owned()], came: error.to_string() }))
        }
        other => other.map(|()| None),
    }
}
