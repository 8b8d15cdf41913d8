//! `steady`: repeats a command, and holds if what a daemon holds does not keep growing.
//!
//! The daemon is measured after each repeat, and `trend.rs` judges each series.

mod trend;

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Miss, Seen, Shell, Unmet, times};
use super::expect::MAX_SEARCHED_BYTES;
use crate::error::{Error, Result};
use crate::lab::{Series, Usage};
use crate::plan::LabPlan;
use crate::wait::poll;
use crate::yaml::values::{OneOrMany, Seconds, Text};
use crate::yaml::{Located, Problem};
use trend::FEWEST_VALUES;

const USUAL_TIMES: usize = 12;
const MOST_TIMES: usize = 10_000;
/// How long the last repeats get to finish their work, before what they hold counts as leaked.
const TIME_TO_SETTLE: Duration = Duration::from_secs(15);
const RESTARTED: &str = "the daemon was restarted, which hides any growth; restart only its peers";

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` that must not keep growing while `repeat` runs.
    steady: Located<Text>,
    /// A bash command that gives the daemon work. It must exit 0.
    repeat: Option<Located<Text>>,
    /// Where to run the command. Default: the first node.
    node: Option<Located<Text>>,
    /// How often to run it after the warm-up. Default 12.
    times: Option<Located<u32>>,
    /// What to judge. Default: all four.
    of: Option<Located<OneOrMany<Measure>>>,
    /// Seconds that each repeat may take. Default 60.
    timeout: Option<Located<Seconds>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Measure {
    Descriptors,
    Threads,
    Processes,
    Memory,
}

impl Measure {
    const ALL: [Self; 4] = [
        Self::Descriptors,
        Self::Threads,
        Self::Processes,
        Self::Memory,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Descriptors => "descriptors",
            Self::Threads => "threads",
            Self::Processes => "processes",
            Self::Memory => "memory in KiB",
        }
    }

    fn of(self, usage: &Usage) -> u64 {
        match self {
            Self::Descriptors => usage.descriptors,
            Self::Threads => usage.threads,
            Self::Processes => usage.processes,
            Self::Memory => usage.memory,
        }
    }

    /// The least rise that counts. Python takes memory from the system in arenas of up to 1 MiB.
    fn step(self) -> u64 {
        if self == Self::Memory { 2048 } else { 1 }
    }
}

pub struct Steady {
    node: String,
    daemon: String,
    command: String,
    command_node: String,
    times: usize,
    measures: Vec<Measure>,
    timeout: Duration,
}

impl Action for Steady {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(&keys.steady)?;
        let Some(command) = keys.repeat else {
            let message = "say what gives the daemon work, as in `repeat: salt web test.ping`";
            return Err(checker.step_position().problem(message));
        };
        checker.names().check_command(&command)?;
        if let Some(times) = &keys.times
            && !(FEWEST_VALUES..=MOST_TIMES).contains(&(times.value as usize))
        {
            return Err(times.at.problem(format!(
                "a trend needs from {FEWEST_VALUES} to {MOST_TIMES} repeats; give such a number"
            )));
        }
        let mut measures = Vec::from(Measure::ALL);
        if let Some(of) = &keys.of {
            measures.retain(|measure| of.0.contains(measure));
            if measures.is_empty() {
                let message = "this would judge nothing; name a measure, or leave `of` out";
                return Err(of.at.problem(message));
            }
        }
        Ok(Self {
            node,
            daemon,
            command: command.value.0,
            command_node: checker.node_or_first(keys.node.as_ref())?,
            times: keys.times.map_or(USUAL_TIMES, |it| it.value as usize),
            measures,
            timeout: times::timeout(keys.timeout)?,
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        let (program, command) = (Shell::program(&self.daemon), self.command.trim_end());
        let remark = format!(
            "# Meanwhile, watch the memory, threads and open files of {program} on {}.",
            self.node
        );
        Shell::on(
            &self.command_node,
            format!(
                "{remark}\nfor _ in $(seq {}); do\n{command}\ndone",
                self.times
            ),
        )
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let warm_up = self.times.div_ceil(3);
        let mut samples: Vec<Usage> = Vec::new();
        for number in 1..=warm_up + self.times {
            let command = context.command(&self.command_node, &self.command)?;
            let output = command.timeout(self.timeout).output()?;
            let Some(usage) = context.lab.usage(&self.node, &self.daemon)? else {
                let running = context.lab.check_runs(&self.node, &self.daemon, "measured");
                if running.is_ok() {
                    return Err(Error::control(RESTARTED));
                }
                return Finding::of_call("a running daemon", running);
            };
            if output.exit != Some(0) {
                let miss = Miss {
                    unmet: vec![Unmet::new(format!("exit 0 from repeat {number}"))],
                    came: output.describe(MAX_SEARCHED_BYTES),
                };
                return Ok(Finding::new(Some(miss), Seen::Command(output)));
            }
            if samples
                .last()
                .is_some_and(|it| it.main_process != usage.main_process)
            {
                return Err(Error::control(RESTARTED));
            }
            samples.push(usage);
        }
        self.judge(context, &samples, warm_up)
    }
}

impl Steady {
    fn judge(&self, context: &Context, samples: &[Usage], warm_up: usize) -> Result<Finding> {
        let values = |measure: Measure| Vec::from_iter(samples.iter().map(|it| measure.of(it)));
        let mut growing = Vec::new();
        for &measure in &self.measures {
            let threshold = trend::threshold(&values(measure)[warm_up..], measure.step());
            growing.extend(threshold.map(|threshold| (measure, threshold)));
        }
        // On a busy machine, jobs can pile up. What they hold comes back, and a leak does not.
        poll(TIME_TO_SETTLE, || {
            if let Some(now) = context.lab.usage(&self.node, &self.daemon)? {
                growing.retain(|(measure, threshold)| measure.of(&now) >= *threshold);
            }
            Ok(growing.is_empty().then_some(()))
        })?;

        let daemon = format!("{}/{}", self.node, self.daemon);
        let (mut unmet, mut lines, mut growths) = (Vec::new(), Vec::new(), Vec::new());
        for &measure in &self.measures {
            let series = Series {
                daemon: daemon.clone(),
                measure: measure.name().to_owned(),
                values: values(measure),
                warm_up,
                keeps_growing: growing.iter().any(|(it, _)| *it == measure),
            };
            if series.keeps_growing {
                let growth = format!("{daemon} keeps growing in {}", measure.name());
                unmet.push(Unmet {
                    expected: format!("no lasting growth in {}", measure.name()),
                    wrong_part: Some(growth.clone()),
                    difference: None,
                });
                growths.push(growth);
            }
            lines.push(describe(&series));
            context.lab.add_series(series);
        }
        context.lab.note(&(lines.join("\n") + "\n"));
        let came = || [growths.join("\n"), lines.join("\n")].join("\n");
        let miss = Miss::unless_empty(unmet, came);
        // The numbers differ between any two runs, so only what grows is compared.
        Ok(Finding::new(miss, Seen::Text(growths.join("\n"))))
    }
}

fn describe(series: &Series) -> String {
    let numbers = |part: &[u64]| Vec::from_iter(part.iter().map(u64::to_string)).join(" ");
    let (warm_up, judged) = series.values.split_at(series.warm_up);
    let (warm_up, judged) = (numbers(warm_up), numbers(judged));
    format!("{}: (warm-up: {warm_up}) {judged}", series.measure)
}
