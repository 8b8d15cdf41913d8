//! Sets the run of a graph against the model, or against another run.

use serde_json::{Value, json};

use super::graph::{Graph, Kind, Trait, id};
use super::model::{Action, End, Model};
use crate::explore::applying::{Run, StateResult};
use crate::explore::draft::Step;
use crate::explore::explorer::{Law, Violation, law};

const FINISHES: Law = law("finishes", "Every state gets a result");
const RUNS: Law = law("runs", "A state runs when its requisites are met");
const SKIPS: Law = law(
    "skips",
    "A state does not run when its requisites are not met",
);
const RESULT: Law = law(
    "result",
    "A skipped state fails just if a requirement has failed",
);
const REACTS: Law = law(
    "reacts",
    "mod_watch is called just if a watched state has changed",
);
const LISTENS: Law = law("listens", "A listener runs just if its target has changed");
const ORDER: Law = law("order", "States run in the order that is asked for");
const FAILHARD: Law = law(
    "failhard",
    "No state runs after one with failhard has failed",
);
const MIRROR: Law = law(
    "mirror",
    "A requisite's _in form does what the plain form does",
);
const SAME_ENDS: Law = law("same_results", "The states end as on the other release");
const SAME_ORDER: Law = law("same_order", "The states run in the other release's order");

const RAN: &str = "Success!|Failure!";
const REACTED: &str = "Watch statement fired";
/// A jq filter that gives what [`summary`] does.
const SUMMARY: &str = r#"map("\(.__id__) \(.result) \(.changes != {}) \(.comment | test("Success!|Failure!|Watch statement"))") | sort[]"#;

/// `mirrored` is the run of the graph's mirror, if it has one.
pub fn violations(graph: &Graph, run: &Run, mirrored: Option<&Run>) -> Vec<Violation> {
    let results = Vec::from_iter((0..graph.states.len()).map(|it| result_of(run, &id(it))));
    let ended_hard = |&state: &usize| {
        graph.has(state, Trait::Failhard) && results[state].is_some_and(|it| !end(it).succeeded)
    };
    let hard_failures = Vec::from_iter((0..results.len()).filter(ended_hard));
    if !hard_failures.is_empty() {
        return Vec::from_iter(run_after_failhard(graph, &results, &hard_failures));
    }
    let Some(results) = results.into_iter().collect::<Option<Vec<_>>>() else {
        // A release that is right may leave states out after a hard failure.
        if graph.any_has(Trait::Failhard) {
            return vec![violation(FINISHES, "any(.__id__)", json!({"json": true}))];
        }
        let filter = r#"map(.__id__ | select(length == 1)) | sort | join(" ")"#;
        let ids = Vec::from_iter((0..graph.states.len()).map(id)).join(" ");
        return vec![violation(FINISHES, filter, json!({"stdout": ids}))];
    };

    let ends = Vec::from_iter(results.iter().map(|it| end(it)));
    let model = Model { graph, ends: &ends };
    let mut violations = Vec::new();
    for state in 0..ends.len() {
        violations.extend(wrong_end(&model, state));
        let listener = format!("listener_{}", id(state));
        let has_listened = result_of(run, &listener).is_some();
        if model.should_listen(state) == Some(!has_listened) {
            let filter = format!(r#"any(.__id__ == "{listener}")"#);
            violations.push(violation(LISTENS, &filter, json!({"json": !has_listened})));
        }
    }
    for (earlier, later) in ordered_pairs(graph) {
        let both_ran = [earlier, later].map(|it| ends[it].action != Action::Skipped) == [true; 2];
        if both_ran && results[earlier].number > results[later].number {
            violations.push(wrong_order(ORDER, &[id(earlier), id(later)]));
        }
    }
    // With failhard, what runs depends on the order of unrelated states, which may differ.
    if mirrored.is_some_and(|it| summary(it) != summary(run)) && !graph.any_has(Trait::Failhard) {
        let [own, mirror] = ["case", "mirror"].map(|sls| query(sls, SUMMARY));
        // Salt refuses a run while another is going on, so the two take turns.
        let step = Step::new(
            format!("{own} >own\n{mirror} >mirror\ndiff own mirror"),
            json!({"exit": 0}),
        );
        violations.push(Violation {
            law: MIRROR,
            steps: vec![step],
        });
    }
    violations
}

pub fn differences(graph: &Graph, run: &Run, other: &Run) -> Vec<Violation> {
    if summary(run) != summary(other) {
        let expect = match other.crash {
            Some(_) => json!({"exit": "nonzero"}),
            None => json!({"stdout": summary(other)}),
        };
        return vec![violation(SAME_ENDS, SUMMARY, expect)];
    }
    let order = |run: &Run| {
        let mut ran = Vec::from_iter(
            run.states
                .iter()
                .filter(|it| end(it).action != Action::Skipped),
        );
        ran.sort_by_key(|it| it.number);
        Vec::from_iter(ran.into_iter().map(|it| it.id.clone()))
    };
    let differs = order(run) != order(other) && !graph.any_has(Trait::Parallel);
    Vec::from_iter(differs.then(|| wrong_order(SAME_ORDER, &order(other))))
}

fn wrong_end(model: &Model, state: usize) -> Option<Violation> {
    let End {
        action, succeeded, ..
    } = model.ends[state];
    let of_state = |key| format!(r#".[] | select(.__id__ == "{}") | .{key}"#, id(state));
    let comment = of_state("comment");
    match (model.should_run(state), action) {
        (Some(true), Action::Skipped) => Some(violation(
            RUNS,
            &comment,
            json!({"matches": format!("{RAN}|{REACTED}")}),
        )),
        (Some(false), Action::Ran | Action::Reacted) => {
            let filter = format!(r#"{comment} | select(test("{RAN}|{REACTED}"))"#);
            Some(violation(SKIPS, &filter, json!({"stdout": ""})))
        }
        (_, Action::Skipped) => (model.result_when_skipped(state)? != succeeded)
            .then(|| violation(RESULT, &of_state("result"), json!({"json": !succeeded}))),
        (_, Action::Ran) => model
            .should_react(state)?
            .then(|| violation(REACTS, &comment, json!({"contains": REACTED}))),
        (_, Action::Reacted) => (!model.should_react(state)?)
            .then(|| violation(REACTS, &comment, json!({"lacks": REACTED}))),
    }
}

fn run_after_failhard(
    graph: &Graph,
    results: &[Option<&StateResult>],
    hard_failures: &[usize],
) -> Option<Violation> {
    let ran = |result: &&StateResult| end(result).action != Action::Skipped;
    // `ref/states/parallel.rst` does not say when the failure of a parallel state is noticed.
    let serial = hard_failures
        .iter()
        .filter(|&&it| !graph.has(it, Trait::Parallel));
    let first = serial
        .filter_map(|&it| results[it])
        .filter(ran)
        .min_by_key(|it| it.number)?;
    let mut later = results.iter().flatten().copied().filter(ran);
    later.find(|it| it.number > first.number)?;
    let filter =
        format!(r#"map(select(.comment | test("{RAN}|{REACTED}"))) | max_by(.__run_num__).__id__"#);
    Some(violation(FAILHARD, &filter, json!({"stdout": first.id})))
}

/// The pairs of states of which the first must run before the second.
fn ordered_pairs(graph: &Graph) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for it in &graph.requisites {
        match it.kind {
            Kind::Prereq => pairs.push((it.state, it.target)),
            // A state with an `_any` form need not wait for every target.
            Kind::Require | Kind::Watch | Kind::Onchanges | Kind::Onfail | Kind::OnfailAll => {
                pairs.push((it.target, it.state));
            }
            _ => {}
        }
    }
    // `ref/states/ordering.rst` gives an order only to states that no requisite moves.
    let is_free = |&state: &usize| {
        let mut requisites = graph.requisites.iter();
        requisites.all(|it| it.state != state && it.target != state)
    };
    let rank = |state| match (
        graph.has(state, Trait::First),
        graph.has(state, Trait::Last),
    ) {
        (_, true) => (3, 0),
        (true, _) => (0, 0),
        _ if graph.has(state, Trait::Included) => (1, state),
        _ => (2, state),
    };
    let free = Vec::from_iter((0..graph.states.len()).filter(is_free));
    for &earlier in &free {
        let later = free.iter().filter(|&&it| rank(it) > rank(earlier));
        pairs.extend(later.map(|&later| (earlier, later)));
    }
    pairs
}

fn wrong_order(law: Law, ids: &[String]) -> Violation {
    let filter = format!(
        r#"sort_by(.__run_num__) | map(.__id__ | select(IN({}[]))) | join(" ")"#,
        json!(ids)
    );
    violation(law, &filter, json!({"stdout": ids.join(" ")}))
}

fn result_of<'a>(run: &'a Run, id: &str) -> Option<&'a StateResult> {
    run.states.iter().find(|state| state.id == id)
}

fn end(state: &StateResult) -> End {
    let action = if state.comment.contains(REACTED) {
        Action::Reacted
    } else if RAN.split('|').any(|word| state.comment.contains(word)) {
        Action::Ran
    } else {
        Action::Skipped
    };
    let succeeded = state.result != Some(false);
    End {
        action,
        succeeded,
        has_changes: state.has_changes,
    }
}

/// A line for each state: its ID, its result, whether it has changes, and whether it ran.
fn summary(run: &Run) -> String {
    let line = |it: &StateResult| {
        let ran = end(it).action != Action::Skipped;
        format!("{} {} {} {ran}", it.id, json!(it.result), it.has_changes)
    };
    let mut lines = Vec::from_iter(run.states.iter().map(line));
    lines.sort();
    lines.join("\n")
}

/// A command that applies an SLS, and runs a jq filter on the list of its states' returns.
fn query(sls: &str, filter: &str) -> String {
    format!("salt-call --local state.apply {sls} --out=json | jq -rn '[input.local[]] | {filter}'")
}

fn violation(law: Law, filter: &str, expect: Value) -> Violation {
    let steps = vec![Step::new(query("case", filter), expect)];
    Violation { law, steps }
}
