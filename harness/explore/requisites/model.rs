//! What `ref/states/requisites.rst` says of one state, given how the others have ended.
//!
//! Each state is judged by what its targets really did, so one fault does not spread through the
//! model. An answer is `None` where the page is silent, or at odds with itself.

use super::graph::{Graph, Kind, Trait};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Ran,
    /// Its `mod_watch` was called.
    Reacted,
    Skipped,
}

/// How a state ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    pub action: Action,
    pub succeeded: bool,
    pub has_changes: bool,
}

pub struct Model<'a> {
    pub graph: &'a Graph,
    /// One for each state.
    pub ends: &'a [End],
}

impl Model<'_> {
    pub fn should_run(&self, state: usize) -> Option<bool> {
        let held_back = [Trait::OnlyifFalse, Trait::UnlessTrue].map(|it| self.graph.has(state, it));
        let is_allowed = Some(!held_back.contains(&true));
        all([
            is_allowed,
            self.requirements_are_met(state),
            self.is_triggered(state),
        ])
    }

    /// The result of a state that was skipped.
    pub fn result_when_skipped(&self, state: usize) -> Option<bool> {
        let triggers = self.triggers(state);
        let mut own = self.graph.requisites.iter().filter(|it| it.state == state);
        match self.requirements_are_met(state)? {
            false if triggers.is_empty() => Some(false),
            true if own.all(|it| self.ends[it.target].succeeded) => Some(true),
            _ => None,
        }
    }

    /// Whether a state that runs should have its `mod_watch` called.
    pub fn should_react(&self, state: usize) -> Option<bool> {
        if self.graph.has(state, Trait::Changes) {
            return Some(false);
        }
        let targets = self.graph.targets(state, &[Kind::Watch, Kind::WatchAny]);
        let has_cause = any(targets.into_iter().map(|it| self.changed(it)))?;
        (!has_cause || !self.graph.has(state, Trait::Fails)).then_some(has_cause)
    }

    /// Whether a listener should run at the end.
    pub fn should_listen(&self, state: usize) -> Option<bool> {
        let targets = self.graph.targets(state, &[Kind::Listen]);
        let has_cause = any(targets.into_iter().map(|it| self.changed(it)))?;
        let end = self.ends[state];
        (!has_cause || (end.succeeded && end.action == Action::Ran)).then_some(has_cause)
    }

    fn requirements_are_met(&self, state: usize) -> Option<bool> {
        let results = |kind| {
            let targets = self.graph.targets(state, &[kind]);
            Vec::from_iter(targets.into_iter().map(|it| self.succeeded(it)))
        };
        let mut answers = [results(Kind::Require), results(Kind::Watch)].concat();
        for alternatives in [results(Kind::RequireAny), results(Kind::WatchAny)] {
            if !alternatives.is_empty() {
                answers.push(any(alternatives));
            }
        }
        for it in &self.graph.requisites {
            if it.kind == Kind::Prereq && it.target == state {
                let earlier = self.ends[it.state];
                answers.push((earlier.action != Action::Skipped).then_some(earlier.succeeded));
            }
        }
        all(answers)
    }

    /// The page does not say how triggers of several kinds combine, so they must agree.
    fn is_triggered(&self, state: usize) -> Option<bool> {
        match self.triggers(state).as_slice() {
            [] => Some(true),
            [first, rest @ ..] => first.filter(|_| rest.iter().all(|it| it == first)),
        }
    }

    fn triggers(&self, state: usize) -> Vec<Option<bool>> {
        let mut triggers = Vec::new();
        for (kind, _) in Kind::ALL {
            let targets = self.graph.targets(state, &[kind]);
            if targets.is_empty() {
                continue;
            }
            let ends = || targets.iter().map(|&it| self.ends[it]);
            let none_failed = ends().all(|end| end.succeeded);
            let one_changed = ends().any(|end| end.succeeded && end.has_changes);
            // Whether a state that failed without running counts for `onfail` is not said.
            let failures = ends().map(|end| {
                (end.succeeded || end.action != Action::Skipped).then_some(!end.succeeded)
            });
            triggers.push(match kind {
                Kind::Onchanges => (none_failed || !one_changed).then_some(one_changed),
                Kind::OnchangesAny => Some(one_changed),
                Kind::Onfail | Kind::OnfailAny => any(failures),
                Kind::OnfailAll => all(failures),
                // A target's dry run foretells what it goes on to do, unless it fails, reacts, or is
                // held back by a state that had to come first.
                Kind::Prereq => {
                    let is_held_back = self.graph.requisites.iter().any(|it| {
                        it.kind == kind
                            && targets.contains(&it.target)
                            && !self.ends[it.state].succeeded
                    });
                    let has_reacted = ends().any(|end| end.action == Action::Reacted);
                    let is_plain = none_failed && !has_reacted && !is_held_back;
                    is_plain.then_some(one_changed)
                }
                _ => continue,
            });
        }
        triggers
    }

    /// By the truth table a skipped target has failed, and by the text above it has succeeded.
    fn succeeded(&self, target: usize) -> Option<bool> {
        let end = self.ends[target];
        (end.action != Action::Skipped || !end.succeeded).then_some(end.succeeded)
    }

    /// The text and the truth table also differ on a target that fails with changes.
    fn changed(&self, target: usize) -> Option<bool> {
        let end = self.ends[target];
        (end.succeeded || !end.has_changes).then_some(end.has_changes)
    }
}

/// `None` stands for an answer that is not known.
fn all(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let opposites = answers.into_iter().map(|answer| answer.map(|it| !it));
    any(opposites).map(|it| !it)
}

fn any(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let answers = Vec::from_iter(answers);
    match answers.contains(&Some(true)) {
        true => Some(true),
        false => (!answers.contains(&None)).then_some(false),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::super::graph::tests::graph;
    use super::*;

    const fn end(action: Action, succeeded: bool, has_changes: bool) -> End {
        End {
            action,
            succeeded,
            has_changes,
        }
    }
    const KEPT: End = end(Action::Ran, true, false);
    const CHANGED: End = end(Action::Ran, true, true);
    const FAILED: End = end(Action::Ran, false, false);
    const SKIPPED: End = end(Action::Skipped, true, false);

    #[rstest]
    #[case(&["a require b", "a require c"], [KEPT, FAILED], Some(false))]
    #[case(&["a require_any b", "a require_any c"], [KEPT, FAILED], Some(true))]
    #[case(&["a require b"], [SKIPPED, KEPT], None)]
    #[case(&["a onchanges b", "a onchanges c"], [KEPT, CHANGED], Some(true))]
    #[case(&["a onchanges b", "a onfail c"], [CHANGED, KEPT], None)]
    #[case(&["a onfail_all b", "a onfail_all c"], [FAILED, KEPT], Some(false))]
    #[case(&["a prereq b"], [SKIPPED, KEPT], Some(false))]
    #[case(&["a prereq b"], [CHANGED, KEPT], Some(true))]
    #[case(&["b prereq a"], [FAILED, KEPT], Some(false))]
    fn a_state_runs_as_its_targets_allow(
        #[case] requisites: &[&str],
        #[case] targets: [End; 2],
        #[case] expected: Option<bool>,
    ) {
        let (graph, ends) = (&graph(requisites), &[KEPT, targets[0], targets[1], KEPT]);
        assert_eq!(Model { graph, ends }.should_run(0), expected);
    }
}
