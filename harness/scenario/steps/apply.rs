//! `apply`: applies states to a node, and judges the result of each.
//!
//! The command is the one that an operator would use for that node, which `plan/route.rs` decides.
//! The keys of its `expect` are in [`ExpectedStates`].

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Miss, Seen, Unmet, times};
use super::expect::{CUT_OUTPUT, ExpectedJson, ExpectedStates, JsonValue, MAX_SEARCHED_BYTES};
use crate::error::{Error, Result};
use crate::lab::Lab;
use crate::model::{Daemon, Node};
use crate::plan::Route;
use crate::salt::{Output, StateResult, state_results};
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
        let (mut output, mut miss) = self.apply(context, ExpectedStates::miss_in_first_run)?;
        if miss.is_none() && self.expect.wants_second_run() {
            let (second_output, second_miss) =
                self.apply(context, ExpectedStates::miss_in_second_run)?;
            if second_miss.is_some() {
                (output, miss) = (second_output, second_miss);
            }
        }
        if let Some(miss) = miss.as_ref().filter(|_| !self.expect.wants_failure()) {
            let lab = &context.lab;
            lab.check_packages_listed(Some(&self.node), &miss.came)?;
        }
        Ok(Finding::new(miss, Seen::Command(output)))
    }
}

impl Apply {
    fn apply(
        &self,
        context: &Context,
        judge: fn(&ExpectedStates, &[StateResult]) -> Option<Miss>,
    ) -> Result<(Output, Option<Miss>)> {
        let (caller, mut words) = self.program(&context.lab)?;
        words.extend(["--out=json", "state.apply"].map(String::from));
        if !self.sls_names.is_empty() {
            words.push(self.sls_names.join(","));
        }
        if let Some(pillar) = self.pillar.as_ref().filter(|it| it.is_mapping_with_keys()) {
            let fill = |text: &str| context.saved.in_text(text);
            words.push(format!("pillar={}", pillar.yaml().to_flow_yaml(&fill)));
        }
        if self.is_dry_run {
            words.push("test=True".to_owned());
        }
        let command = context.lab.node(caller)?.sh(join(words));
        let output = command.timeout(self.timeout).output()?;

        let expected = if output.exit.is_none() {
            "an end before the timeout"
        } else if output.cut {
            return Err(Error::machine(CUT_OUTPUT));
        } else if let Some(states) = state_results(&output.stdout)? {
            let miss = judge(&self.expect, &states);
            return Ok((output, miss));
        } else {
            "a tree that compiles, and the results of its states"
        };
        let miss = Miss {
            unmet: vec![Unmet::new(expected)],
            came: output.describe(MAX_SEARCHED_BYTES),
        };
        Ok((output, Some(miss)))
    }

    /// The node on which the command runs, and the command's words before the function.
    fn program<'l>(&'l self, lab: &'l Lab) -> Result<(&'l str, Vec<String>)> {
        let plan = lab.plan();
        let node = plan.nodes.iter().position(|it| it.name == self.node);
        // By default `salt` gives up on a minion that is too busy to say that it is still at work.
        let patience = format!("--timeout={}", self.timeout.as_secs() + 1);
        let (caller, words) = match node.and_then(|node| plan.route_to(node)) {
            Some(Route::Master { masters, id }) => {
                let names = masters.iter().map(|it| plan.nodes[it.node].name.as_str());
                let names: Vec<_> = names.collect();
                // A scenario may have stopped a minion's first master on purpose.
                let runs = |name: &&str| lab.check_runs(name, Daemon::Master, "used").is_ok();
                let master = names.iter().copied().find(runs).unwrap_or(names[0]);
                (master, vec!["salt", "--static", &patience, "--list", id])
            }
            Some(Route::Ssh { client }) => (
                plan.nodes[client].name.as_str(),
                vec!["salt-ssh", "--static", &self.node],
            ),
            Some(Route::Masterless) => (self.node.as_str(), vec!["salt-call", "--local"]),
            None => return Err(Error::caller(unreachable(&self.node))),
        };
        Ok((caller, words.into_iter().map(String::from).collect()))
    }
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

fn unreachable(node: &str) -> String {
    format!("`{node}` has only sshd, and no node runs salt-ssh; add one with `salt_ssh: {{}}`")
}
