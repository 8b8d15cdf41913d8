//! `apply`: applies states to a node, and judges the result of each.
//!
//! The command is the one that an operator would use for that node, which `plan/route.rs` decides.
//! The keys of its `expect` are in [`ExpectedStates`].

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{
    Action, Checker, Context, Finding, Hang, Miss, Saved, Seen, Shell, Unmet, times,
};
use super::expect::{CUT_OUTPUT, ExpectedJson, ExpectedStates, JsonValue, MAX_SEARCHED_BYTES};
use crate::error::{Error, Result};
use crate::lab::route::unreachable;
use crate::model::{Daemon, Node};
use crate::plan::LabPlan;
use crate::salt::{Output, StateResult, state_results};
use crate::scenario::effects::{Effects, Fact, FactKind};
use crate::shell::join;
use crate::yaml::values::{OneOrMany, Seconds, Text};
use crate::yaml::{Located, Problem};

const HIGHSTATE: &str = "highstate";

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// An SLS, a list of them, or `highstate`.
    apply: OneOrMany<Located<Text>>,
    /// Where to apply the states. Default: the first node.
    node: Option<Located<Text>>,
    /// Pillar data for this apply alone.
    pillar: Option<Located<JsonValue>>,
    /// `true` makes it a dry run.
    test: Option<bool>,
    /// Seconds after which the step fails. Default 60.
    timeout: Option<Located<Seconds>>,
    expect: Option<Located<ExpectedStates>>,
}

pub struct Apply {
    node: String,
    /// This is empty for the highstate.
    sls_names: Vec<String>,
    pillar: Option<JsonValue>,
    is_dry_run: bool,
    /// The limit for each apply.
    timeout: Duration,
    expect: ExpectedStates,
}

impl Action for Apply {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let at = checker.step_position();
        let node = checker.node_or_first(keys.node.as_ref())?;
        check_reachable(checker.nodes(), &node).map_err(|problem| problem.or_at(at))?;
        let has_minion = |node: &Node| node.has(Daemon::Minion);
        let first = &checker.nodes()[0];
        if keys.node.is_none() && !has_minion(first) && checker.nodes().iter().any(has_minion) {
            checker.warn(at.problem(format!(
                "this applies on `{node}`, the first node, which has no minion; \
                 say which `node` is meant"
            )));
        }
        if let Some(pillar) = &keys.pillar {
            if pillar.yaml().entries().is_err() {
                let message = "expected a mapping of pillar data, such as `{port: 80}`";
                return Err(pillar.at.problem(message));
            }
            ExpectedJson::including(pillar).validate(checker.names())?;
        }
        let is_dry_run = keys.test == Some(true);
        let expect: ExpectedStates = checker.expectation(keys.expect)?;
        if is_dry_run && expect.wants_second_run() {
            return Err(at.problem(
                "a dry run changes nothing, so it cannot show `idempotent`; leave `test` out",
            ));
        }
        Ok(Self {
            node,
            sls_names: sls_names(&keys.apply.0)?,
            pillar: keys.pillar.map(|pillar| pillar.value),
            is_dry_run,
            timeout: times::timeout(keys.timeout)?,
            expect,
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn leaves_lab_as_found(&self) -> bool {
        true
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        let machine = context.lab.node(&self.node)?;
        if context.is_compared {
            machine.begin_survey()?;
        }
        let mut run = self.apply(context, ExpectedStates::miss_in_first_run)?;
        let mut effects = None;
        if let Some(states) = run.states.as_ref().filter(|_| context.is_compared) {
            let mut facts = Fact::of_states(FactKind::State, states);
            facts.extend(machine.finish_survey::<Vec<Fact>>(&paths_named_by(states))?);
            effects = Some(Effects {
                facts,
                second_apply: false,
            });
        }
        if run.miss.is_none() && self.expect.wants_second_run() {
            let second = self.apply(context, ExpectedStates::miss_in_second_run)?;
            if let (Some(effects), Some(states)) = (&mut effects, &second.states) {
                effects
                    .facts
                    .extend(Fact::of_states(FactKind::Repeated, states));
                effects.second_apply = true;
            }
            if second.miss.is_some() {
                effects.take_if(|_| second.states.is_none());
                run = second;
            }
        }
        if let Some(miss) = run.miss.as_ref().filter(|_| !self.expect.wants_failure()) {
            let lab = &context.lab;
            lab.check_packages_listed(Some(&self.node), &miss.came)?;
        }
        let hang = run.output.hang.clone().map(Hang::OfCommand);
        let seen = match effects {
            Some(effects) => Seen::Apply(run.output, effects),
            None => Seen::Command(run.output),
        };
        Ok(Finding {
            hang,
            ..Finding::new(run.miss, seen)
        })
    }

    fn as_shell(&self, plan: &LabPlan) -> Shell {
        let node = plan.nodes.iter().position(|it| it.name == self.node);
        let command = node.and_then(|node| plan.salt_command(node, self.timeout, |_| true));
        let (caller, mut words) = command.unwrap_or((&self.node, Vec::new()));
        words.extend(self.function_and_arguments(&Saved::default()));
        let times = if self.expect.wants_second_run() { 2 } else { 1 };
        Shell::on(caller, vec![join(words); times].join("\n"))
    }
}

/// One run of the states.
struct StateRun {
    output: Output,
    /// `None` if the tree did not compile, or the command did not end.
    states: Option<Vec<StateResult>>,
    miss: Option<Miss>,
}

impl Apply {
    fn apply(
        &self,
        context: &Context,
        judge: fn(&ExpectedStates, &[StateResult]) -> Option<Miss>,
    ) -> Result<StateRun> {
        let lab = &context.lab;
        let (caller, mut words) = lab.salt_command(&self.node, self.timeout)?;
        words.push("--out=json".to_owned());
        words.extend(self.function_and_arguments(&context.saved));
        let command = lab.node(caller)?.sh(join(words)).timeout(self.timeout);
        let output = command
            .on_hang(|pid| Some(lab.describe_hang(&self.node, Some((caller, pid)))))
            .output()?;

        let expected = if output.exit.is_none() {
            "an end before the timeout"
        } else if output.cut {
            return Err(Error::machine(CUT_OUTPUT));
        } else if let Some(states) = state_results(&output.stdout)? {
            let miss = judge(&self.expect, &states);
            return Ok(StateRun {
                output,
                states: Some(states),
                miss,
            });
        } else {
            "a tree that compiles, and the results of its states"
        };
        let miss = Miss {
            unmet: vec![Unmet::new(expected)],
            came: output.describe(MAX_SEARCHED_BYTES),
        };
        Ok(StateRun {
            output,
            states: None,
            miss: Some(miss),
        })
    }

    fn function_and_arguments(&self, saved: &Saved) -> Vec<String> {
        let mut words = vec!["state.apply".to_owned()];
        if !self.sls_names.is_empty() {
            words.push(self.sls_names.join(","));
        }
        if let Some(pillar) = self.pillar.as_ref().filter(|it| it.is_mapping_with_keys()) {
            let fill = |text: &str| saved.in_text(text);
            words.push(format!("pillar={}", pillar.yaml().to_flow_yaml(&fill)));
        }
        if self.is_dry_run {
            words.push("test=True".to_owned());
        }
        words
    }
}

fn paths_named_by(states: &[StateResult]) -> Vec<String> {
    let is_about_a_path = |state: &&StateResult| {
        let module = state.function.split('.').next().unwrap_or_default();
        ["file", "archive", "ini"].contains(&module)
            && state.name.starts_with('/')
            && !state.name.contains('\0')
    };
    states
        .iter()
        .filter(is_about_a_path)
        .map(|state| {
            let is_tree = ["file.recurse", "archive.extracted"].contains(&state.function.as_str());
            format!(
                "{}{}",
                state.name.trim_end_matches('/'),
                if is_tree { "/" } else { "" }
            )
        })
        .filter(|path| !path.is_empty())
        .collect()
}

fn sls_names(written: &[Located<Text>]) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    for name in written {
        let text = name.0.trim();
        if text == HIGHSTATE && written.len() == 1 {
            break;
        }
        if text == HIGHSTATE {
            let message = "`highstate` cannot be applied together with an SLS; give it a step";
            return Err(name.at.problem(message));
        }
        // Salt would take any of these for an option or for another argument.
        if text.is_empty() || text.starts_with('-') || text.contains(['=', '\n']) {
            return Err(name.at.problem(
                "expected the name of an SLS, such as `web.config`; \
                 `pillar` and `test` are keys of the step",
            ));
        }
        names.push(text.to_owned());
    }
    Ok(names)
}

fn check_reachable(nodes: &[Node], name: &str) -> Result<(), Problem> {
    let can_reach = |node: &Node| {
        let runs_salt_ssh = node.ssh_client.is_some() || node.has(Daemon::Master);
        runs_salt_ssh || (node.name == name && node.has_salt())
    };
    match nodes.iter().any(can_reach) {
        true => Ok(()),
        false => Err(Problem::unplaced(unreachable(name))),
    }
}
