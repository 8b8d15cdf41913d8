//! Carries out a file's steps in a lab.

use std::time::Duration;

use super::ScenarioFile;
use super::expect::Saved;
use super::steps::{Action, Step};
use crate::error::{Blame, Error, Result};
use crate::salt::Output;
use crate::scenario::Wrong;
use crate::topology::{Lab, Salt};
use crate::util::{abridge, indent, last_lines, poll};

/// Linux allows 128 KiB for one environment variable.
const MAX_SAVED_BYTES: usize = 120 << 10;
const MAX_SHOWN_BYTES: usize = 6000;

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

impl ScenarioFile {
    pub fn run(&self, salt: &Salt) -> Result<Option<Wrong>> {
        salt.needs_one_of("the feature", &self.since)?;
        let (lab, mut saved) = self.set_up(salt)?;
        self.perform_all("step", &self.steps, &lab, &mut saved)
    }

    pub fn set_up(&self, salt: &Salt) -> Result<(Lab, Saved)> {
        let (lab, mut saved) = (self.topology.clone().start(salt)?, Saved::default());
        match self.perform_all("setup step", &self.setup, &lab, &mut saved)? {
            Some(wrong) => Err(Error::control(wrong)),
            None => Ok((lab, saved)),
        }
    }

    fn perform_all(&self, kind: &str, steps: &[Step], lab: &Lab, saved: &mut Saved) -> Result<Option<Wrong>> {
        for (step, number) in steps.iter().zip(1..) {
            let heading = format!("{}:{}: {kind} {number}, on {}", self.path, step.line, step.node);
            lab.note(&format!("# {heading}"));
            let heading = format!("{heading}\n{}", indent(&step.summary, 4));
            let miss = perform(step, lab, saved).map_err(|error| Error::control(format!("{heading}\n{error}")))?;
            if let Some(Miss { expected, came }) = miss {
                let mut casualties = lab.casualties();
                casualties.retain(|obituary| !came.contains(obituary));
                let came = [vec![came], casualties].concat().join("\n");
                let patience = if step.within.is_zero() {
                    String::new()
                } else {
                    format!(" within {} s", step.within.as_secs_f64())
                };
                let (expected, shown) = (indent(&expected.join("\n"), 4), indent(&abridge(&came, MAX_SHOWN_BYTES), 4));
                let report = format!("{heading}\nexpected{patience}:\n{expected}\ncame:\n{shown}");
                return Ok(Some(Wrong::Step { number, came, report }));
            }
        }
        Ok(None)
    }
}

fn perform(step: &Step, lab: &Lab, saved: &mut Saved) -> Result<Option<Miss>> {
    let Step { node, expect, timeout, .. } = step;
    match &step.action {
        Action::Run { command, user, save } => run(step, command, user, save.as_deref(), lab, saved),
        &Action::Start { daemon, stop_first, wait } => {
            let stopped = if stop_first { lab.stop(node, daemon, *timeout) } else { Ok(()) };
            let start = |()| if wait { lab.start(node, daemon, *timeout) } else { lab.launch(node, daemon) };
            miss_if_salts_fault("a daemon that answers", stopped.and_then(start))
        }
        &Action::Stop(daemon) => miss_if_salts_fault("the daemon's exit", lab.stop(node, daemon, *timeout)),
        Action::Signal(daemon, signal) => miss_if_salts_fault("a running daemon", lab.signal(node, *daemon, signal)),
        Action::Event { tag, absent } => event(step, &saved.in_tag(tag), *absent, lab),
        &Action::Processes(daemon) => until_met(step.within, || {
            let processes = lab.node(node)?.processes(&daemon.program())?;
            let lines: Vec<_> =
                processes.iter().map(|it| format!("{} {} {}", it.pid, it.users.join("/"), it.command)).collect();
            let table = || if lines.is_empty() { "no process".to_owned() } else { lines.join("\n") };
            Ok(Miss::unless_empty(expect.unmet_by_processes(&processes), table))
        }),
        &Action::Log(daemon) => until_met(step.within, || {
            let log = lab.log(node, daemon)?;
            Ok(Miss::unless_empty(expect.unmet_by_text(&[&log], saved), || format!("the log:\n{log}")))
        }),
    }
}

fn run(
    step: &Step,
    script: &str,
    user: &str,
    save: Option<&str>,
    lab: &Lab,
    saved: &mut Saved,
) -> Result<Option<Miss>> {
    let command = lab.node(&step.node)?.sh(script).user(user).timeout(step.timeout);
    let command = saved.0.iter().fold(command, |command, (name, value)| command.env(name, value));
    let output = command.output_until(step.within, |output| step.expect.unmet_by_output(output, saved).is_empty())?;
    let unmet = step.expect.unmet_by_output(&output, saved);

    let needs_all_output = step.expect.keys().any(|key| match key {
        "exit" => false,
        "contains" | "matches" => !unmet.is_empty(),
        _ => true,
    });
    if output.cut && output.exit.is_some() && needs_all_output {
        return Err(Error::machine(
            "the command printed more than is kept, so `expect` cannot be judged; filter its output",
        ));
    }
    if let Some(name) = save.filter(|_| unmet.is_empty()) {
        saved.0.insert(name.to_owned(), savable(&output)?);
    }
    Ok(Miss::unless_empty(unmet, || output.describe(usize::MAX)))
}

fn savable(output: &Output) -> Result<String> {
    let value = output.stdout.trim();
    if value.len() > MAX_SAVED_BYTES || value.contains('\0') {
        let limit = MAX_SAVED_BYTES >> 10;
        return Err(Error::machine(format!(
            "a saved value holds up to {limit} KiB and no NUL byte; keep this one in a file"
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
