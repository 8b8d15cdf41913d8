//! What is expected of an `apply`: which states fail, which change something, and their order.
//!
//! States are named by their IDs. An ID may have several states, and counts as failed or changed if
//! any of them has.

use std::collections::HashSet;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::salt::StateResult;
use crate::scenario::steps::common::{Expectation, Miss, Names, Unmet};
use crate::yaml::values::{OneOrMany, Text};
use crate::yaml::{Located, Problem};

type Ids = Located<OneOrMany<Text>>;

#[derive(Default, Deserialize, JsonSchema)]
pub struct ExpectedStates {
    /// Exactly the states with these IDs fail. Default: none.
    failed: Option<Ids>,
    /// Exactly the states with these IDs change something or, with `test`, would.
    changed: Option<Ids>,
    /// The states with these IDs ran, in this order. Others may come between them.
    order: Option<Ids>,
    /// `true` applies a second time, which must change nothing.
    idempotent: Option<bool>,
}

impl Expectation for ExpectedStates {
    fn validate(&self, _: &mut Names) -> Result<(), Problem> {
        let Some(order) = &self.order else {
            return Ok(());
        };
        if order.0.is_empty() {
            let message = "this would check nothing; list the states' IDs in their order";
            return Err(order.at.problem(message));
        }
        if ids(order).len() < order.0.len() {
            let message = "an ID has one place in the order; list each only once";
            return Err(order.at.problem(message));
        }
        Ok(())
    }
}

impl ExpectedStates {
    pub fn wants_second_run(&self) -> bool {
        self.idempotent == Some(true)
    }

    pub fn wants_failure(&self) -> bool {
        !self.failing_ids().is_empty()
    }

    pub fn miss_in_first_run(&self, states: &[StateResult]) -> Option<Miss> {
        let mut faults = Faults::in_run(states, "");
        faults.expect_exactly("fail", &self.failing_ids(), |it| it.has_failed);
        if let Some(changed) = &self.changed {
            faults.expect_exactly("change", &ids(changed), |it| it.has_changed);
        }
        if let Some(order) = &self.order {
            faults.expect_order(&ids(order));
        }
        faults.into_miss()
    }

    pub fn miss_in_second_run(&self, states: &[StateResult]) -> Option<Miss> {
        let mut faults = Faults::in_run(states, " in a second apply");
        faults.expect_exactly("fail", &self.failing_ids(), |it| it.has_failed);
        faults.expect_exactly("change", &IndexSet::new(), |it| it.has_changed);
        faults.into_miss()
    }

    fn failing_ids(&self) -> IndexSet<&str> {
        self.failed.as_ref().map(ids).unwrap_or_default()
    }
}

fn ids(written: &Ids) -> IndexSet<&str> {
    written.0.iter().map(|id| id.0.as_str()).collect()
}

/// What is wrong with one run. Only the states at fault are described.
struct Faults<'a> {
    states: &'a [StateResult],
    /// Which run it is, as the end of a sentence.
    when: &'static str,
    unmet: Vec<Unmet>,
    descriptions: IndexSet<String>,
}

impl<'a> Faults<'a> {
    fn in_run(states: &'a [StateResult], when: &'static str) -> Self {
        Self {
            states,
            when,
            unmet: Vec::new(),
            descriptions: IndexSet::new(),
        }
    }

    /// Expects that the states which `do_so` are those with the `wanted` IDs.
    fn expect_exactly(
        &mut self,
        verb: &str,
        wanted: &IndexSet<&str>,
        do_so: impl Fn(&StateResult) -> bool,
    ) {
        let doing_so = self.states.iter().filter(|state| do_so(state));
        let doing_so: HashSet<_> = doing_so.map(|state| state.id.as_str()).collect();
        if doing_so.len() == wanted.len() && wanted.iter().all(|id| doing_so.contains(id)) {
            return;
        }

        let mut wrong_part = None;
        for state in self.states {
            let is_at_fault = match wanted.contains(state.id.as_str()) {
                true => !doing_so.contains(state.id.as_str()),
                false => do_so(state),
            };
            if is_at_fault {
                self.descriptions.insert(state.describe());
                let comment = state.comment.lines().map(str::trim);
                wrong_part = wrong_part.or(comment.rev().find(|line| !line.is_empty()));
            }
        }
        self.describe_unknown_ids(wanted);
        let expected = match wanted.is_empty() {
            true => format!("no state to {verb}{}", self.when),
            false => format!("exactly these to {verb}{}: {}", self.when, list(wanted)),
        };
        self.unmet.push(Unmet {
            expected,
            wrong_part: wrong_part.map(str::to_owned),
            difference: None,
        });
    }

    /// An ID has the place of the first of its states that ran.
    fn expect_order(&mut self, wanted: &IndexSet<&str>) {
        let mut came = IndexSet::new();
        for state in self.states {
            if state.has_run && wanted.contains(state.id.as_str()) {
                came.insert(state.id.as_str());
            }
        }
        if came.iter().eq(wanted) {
            return;
        }
        let order = format!("ran in this order: {}.", list(&came));
        self.descriptions.insert(order.clone());
        for state in self.states {
            if wanted.contains(state.id.as_str()) && !came.contains(state.id.as_str()) {
                self.descriptions.insert(state.describe());
            }
        }
        self.describe_unknown_ids(wanted);
        self.unmet.push(Unmet {
            expected: format!("these to run in this order: {}", list(wanted)),
            wrong_part: Some(order),
            difference: None,
        });
    }

    fn describe_unknown_ids(&mut self, wanted: &IndexSet<&str>) {
        let known: HashSet<_> = self.states.iter().map(|it| it.id.as_str()).collect();
        for id in wanted.iter().filter(|id| !known.contains(*id)) {
            self.descriptions
                .insert(format!("{id}: no state of the run has this ID"));
        }
    }

    fn into_miss(self) -> Option<Miss> {
        Miss::unless_empty(self.unmet, || Vec::from_iter(self.descriptions).join("\n"))
    }
}

fn list(ids: &IndexSet<&str>) -> String {
    Vec::from_iter(ids.iter().copied()).join(", ")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::salt::state_results;
    use crate::yaml;

    /// `new` has two states, of which one changes something. `skipped` was kept from running.
    const RUN: &str = r#"{"web": {
        "test_|-old_|-a_|-nop": {"result": true, "__run_num__": 0},
        "test_|-new_|-b_|-nop": {"result": true, "changes": {"a": 1}, "__run_num__": 1},
        "test_|-bad_|-c_|-nop":
            {"result": false, "comment": "No such user", "__sls__": "app", "__run_num__": 2},
        "test_|-new_|-d_|-nop": {"result": true, "__run_num__": 3},
        "test_|-skipped_|-e_|-nop": {"result": true, "__state_ran__": false, "__run_num__": 4}
    }}"#;

    fn came(expect: &str) -> Option<String> {
        let expected: ExpectedStates = yaml::parse(expect).unwrap().read().unwrap();
        let states = state_results(RUN).unwrap().unwrap();
        let mut miss = expected.miss_in_first_run(&states);
        if miss.is_none() && expected.wants_second_run() {
            miss = expected.miss_in_second_run(&states);
        }
        miss.map(|miss| miss.came)
    }

    #[test]
    fn what_the_run_did_holds() {
        assert_eq!(
            came("{failed: bad, changed: [new], order: [old, new, bad]}"),
            None
        );
    }

    #[rstest]
    #[case::failure_by_default("{}", "bad (test.nop in app): failed\n    No such user")]
    #[case::no_failure("failed: [bad, old]", "old (test.nop): succeeded, with no change")]
    #[case::change(
        "{failed: bad, changed: []}",
        "new (test.nop): succeeded, with changes"
    )]
    #[case::misspelt("failed: [bad, bda]", "bda: no state of the run has this ID")]
    #[case::order("{failed: bad, order: [bad, old]}", "ran in this order: old, bad.")]
    #[case::not_run(
        "{failed: bad, order: [old, skipped]}",
        "ran in this order: old.\nskipped (test.nop): did not run"
    )]
    #[case::second_run(
        "{failed: bad, idempotent: true}",
        "new (test.nop): succeeded, with changes"
    )]
    fn only_the_states_at_fault_are_listed(#[case] expect: &str, #[case] listed: &str) {
        assert_eq!(came(expect).as_deref(), Some(listed));
    }
}
