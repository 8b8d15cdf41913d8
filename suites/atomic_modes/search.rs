//! Runs a property over generated inputs, and shrinks one input for each way in which it is violated.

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

/// The search goes on past a violation, so a known one cannot hide another of a different kind.
pub fn search<I: Input>(
    salt: &Salt,
    effort: &Effort,
    inputs: &impl Strategy<Value = I>,
    violations_of: impl FnMut(&I) -> Result<Vec<Violation>>,
) -> Result<Observation> {
    let judge = RefCell::new(Judge {
        violations_of,
        answers: HashMap::new(),
        trouble: None,
    });
    let config = Config {
        cases: effort.cases,
        // Its own limit prints advice that does not apply here, so the steps are counted below.
        max_shrink_iters: u32::MAX - 1,
        rng_seed: RngSeed::Fixed(salt.seed()),
        failure_persistence: None,
        ..Config::default()
    };
    let mut found = BTreeMap::new();
    loop {
        // The first new violation is the one to shrink towards.
        let (pursued, shrink_steps) = (RefCell::new(None::<Violation>), Cell::new(0));
        let outcome = TestRunner::new(config.clone()).run(inputs, |input| {
            let mut pursued = pursued.borrow_mut();
            shrink_steps.set(shrink_steps.get() + u32::from(pursued.is_some()));
            if shrink_steps.get() > effort.shrink_steps {
                return Ok(());
            }
            let wanted = |it: &Violation| {
                pursued
                    .as_ref()
                    .map_or(!found.contains_key(it.kind), |first| first.kind == it.kind)
            };
            let Some(violation) = judge.borrow_mut().ask(&input).into_iter().find(wanted) else {
                return Ok(());
            };
            Err(TestCaseError::fail(
                pursued.insert(violation).detail.clone(),
            ))
        });
        if let Some(trouble) = judge.borrow_mut().trouble.take() {
            return Err(trouble);
        }
        match (outcome, pursued.into_inner()) {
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
    let observation =
        Observation::of("cases", effort.cases).and("violations", found.keys().collect::<Vec<_>>());
    Ok(found.into_values().fold(observation, Observation::note))
}

/// Asks about each input once, and no more after the lab has failed.
struct Judge<F> {
    violations_of: F,
    answers: HashMap<String, Vec<Violation>>,
    trouble: Option<Error>,
}

impl<F> Judge<F> {
    fn ask<I: Debug>(&mut self, input: &I) -> Vec<Violation>
    where
        F: FnMut(&I) -> Result<Vec<Violation>>,
    {
        if self.trouble.is_some() {
            return Vec::new();
        }
        let answer = self.answers.entry(format!("{input:?}")).or_insert_with(|| {
            (self.violations_of)(input).unwrap_or_else(|trouble| {
                self.trouble = Some(trouble);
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
