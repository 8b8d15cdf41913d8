//! Runs a property over generated inputs, and shrinks one input for each way in which it is
//! violated.
//!
//! proptest stops at its first failure. A verdict needs every kind of violation, so the search is
//! run again until it finds no new kind.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fmt::{Debug, Display};

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use crate::support::*;

/// One way of being wrong. `kind` is the same for every input; `detail` has this input's figures.
#[derive(Clone)]
pub struct Violation {
    pub kind: &'static str,
    pub detail: String,
}

pub trait Input: Debug + Display {
    /// A short script that shows the case on any machine with Salt.
    fn script(&self) -> String;
}

pub struct Effort {
    pub cases: u32,
    pub shrink_steps: u32,
}

/// Observes which kinds of violation there are, with the smallest input for each as a note.
///
/// The search goes on past a violation, so a known one cannot hide another of a different kind.
pub fn search<I: Input>(
    salt: &Salt,
    effort: &Effort,
    inputs: &impl Strategy<Value = I>,
    violations_of: impl FnMut(&I) -> Result<Vec<Violation>>,
) -> Result<Observation> {
    let checker = RefCell::new(Checker {
        violations_of,
        answers: HashMap::new(),
        error: None,
    });
    let config = Config {
        cases: effort.cases,
        // proptest's own limit prints advice that does not apply here, so the steps are counted
        // below.
        max_shrink_iters: u32::MAX - 1,
        rng_seed: RngSeed::Fixed(salt.seed()),
        failure_persistence: None,
        ..Config::default()
    };
    let mut found = BTreeMap::new();
    loop {
        // The first new violation is the one to shrink towards.
        let (being_shrunk, shrink_steps) = (RefCell::new(None::<Violation>), Cell::new(0));
        let outcome = TestRunner::new(config.clone()).run(inputs, |input| {
            let mut being_shrunk = being_shrunk.borrow_mut();
            shrink_steps.set(shrink_steps.get() + u32::from(being_shrunk.is_some()));
            if shrink_steps.get() > effort.shrink_steps {
                return Ok(());
            }
            let wanted = |violation: &Violation| match being_shrunk.as_ref() {
                Some(first) => violation.kind == first.kind,
                None => !found.contains_key(violation.kind),
            };
            let Some(violation) = checker.borrow_mut().check(&input).into_iter().find(wanted)
            else {
                return Ok(());
            };
            Err(TestCaseError::fail(
                being_shrunk.insert(violation).detail.clone(),
            ))
        });
        if let Some(error) = checker.borrow_mut().error.take() {
            return Err(error);
        }
        match (outcome, being_shrunk.into_inner()) {
            (Ok(()), _) => break,
            (Err(TestError::Fail(detail, input)), Some(Violation { kind, .. })) => {
                found.insert(
                    kind,
                    format!(
                        "{kind}: {detail}\nsmallest case: {input}\n{}",
                        input.script()
                    ),
                );
            }
            (Err(other), _) => {
                return Err(Error::control(format!(
                    "the property could not be run: {other}"
                )));
            }
        }
    }
    let kinds: Vec<_> = found.keys().collect();
    let mut observation = Observation::of("cases", effort.cases).and("violations", kinds);
    for report in found.into_values() {
        observation = observation.note(report);
    }
    Ok(observation)
}

/// Checks each input only once, however often the search comes back to it. After an error it checks
/// no more, since proptest would take an error for a violation and try to shrink it.
struct Checker<F> {
    violations_of: F,
    answers: HashMap<String, Vec<Violation>>,
    error: Option<Error>,
}

impl<F> Checker<F> {
    fn check<I: Debug>(&mut self, input: &I) -> Vec<Violation>
    where
        F: FnMut(&I) -> Result<Vec<Violation>>,
    {
        if self.error.is_some() {
            return Vec::new();
        }
        let answer = self.answers.entry(format!("{input:?}")).or_insert_with(|| {
            (self.violations_of)(input).unwrap_or_else(|error| {
                self.error = Some(error);
                Vec::new()
            })
        });
        answer.clone()
    }
}

/// Collects the violations of one input.
#[derive(Default)]
pub struct Findings(pub Vec<Violation>);

impl Findings {
    pub fn expect_equal<T: PartialEq + Debug>(&mut self, kind: &'static str, seen: T, right: T) {
        if seen != right {
            self.0.push(Violation {
                kind,
                detail: format!("saw {seen:?}, not {right:?}"),
            });
        }
    }
}
