//! Generates cases in batches, and turns those that break a law into distinct findings.
//!
//! Several workers can share one search. A batch follows from the seed and its own number, so the
//! cases do not depend on how many workers there are.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use sha2::{Digest, Sha256};
use tracing::info;

use super::explorer::{Explorer, Law, Observer, Violation};
use super::shrink::shrink;
use crate::engine::HostLock;
use crate::error::{Error, Result};
use crate::lab::Salt;
use crate::threads::lock;

/// Shrinking meets the same small cases again and again. Beyond this many, they are forgotten.
const MAX_REMEMBERED_CASES: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Limit {
    Cases(usize),
    Time(Duration),
}

/// A shrunk case that has broken a law, and is yet to be confirmed.
pub struct Finding {
    /// Made of the subject, the law and what the case needs. It can be the stem of a file.
    pub name: String,
    /// The text of a scenario file.
    pub scenario: String,
}

pub struct Search<'a, E: Explorer> {
    explorer: &'a E,
    seed: u64,
    limit: Limit,
    began: Instant,
    next_batch: AtomicUsize,
    cases_done: AtomicUsize,
    is_stopped: AtomicBool,
    shrunk: Mutex<Vec<(Law, E::Case)>>,
    names: Mutex<BTreeSet<String>>,
}

impl<'a, E: Explorer> Search<'a, E> {
    pub fn new(explorer: &'a E, seed: u64, limit: Limit) -> Self {
        Self {
            explorer,
            seed,
            limit,
            began: Instant::now(),
            next_batch: AtomicUsize::new(0),
            cases_done: AtomicUsize::new(0),
            is_stopped: AtomicBool::new(false),
            shrunk: Mutex::default(),
            names: Mutex::default(),
        }
    }

    pub fn cases_done(&self) -> usize {
        self.cases_done.load(Ordering::Relaxed)
    }

    /// Makes each worker end after the batch that it has begun.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Takes batches until the limit is reached, and calls `after_batch` with the new findings of
    /// each. With `against`, it looks for differences from that release, and not for broken laws.
    pub fn work(
        &self,
        salt: &Salt,
        against: Option<&Salt>,
        slots: usize,
        after_batch: impl Fn(Vec<Finding>) -> Result<()>,
    ) -> Result<()> {
        let mut worker = Worker {
            explorer: self.explorer,
            observer: self.explorer.observer(salt)?,
            other_observer: against.map(|it| self.explorer.observer(it)).transpose()?,
            broken_laws: HashMap::new(),
        };
        while let Some((number, size)) = self.take_batch() {
            // The slot is given back before the findings are confirmed, since that takes one too.
            let slot = HostLock::one_of("lab", slots)?;
            let findings = self.search_batch(&mut worker, number, size)?;
            drop(slot);
            self.cases_done.fetch_add(size, Ordering::Relaxed);
            after_batch(findings)?;
        }
        Ok(())
    }

    fn take_batch(&self) -> Option<(usize, usize)> {
        let number = self.next_batch.fetch_add(1, Ordering::Relaxed);
        let size = match self.limit {
            Limit::Cases(cases) => cases.saturating_sub(number * E::BATCH).min(E::BATCH),
            Limit::Time(time) if self.began.elapsed() < time => E::BATCH,
            Limit::Time(_) => 0,
        };
        (size > 0 && !self.is_stopped.load(Ordering::Relaxed)).then_some((number, size))
    }

    fn search_batch(
        &self,
        worker: &mut Worker<E>,
        number: usize,
        size: usize,
    ) -> Result<Vec<Finding>> {
        let seed = Sha256::digest(format!("{} {number}", self.seed));
        let generator = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        let mut runner = TestRunner::new_with_rng(Config::default(), generator);
        let draw = u16::from_le_bytes([seed[0], seed[1]]);
        let strategy = self.explorer.cases_of_batch(draw.into());
        let trees = (0..size).map(|_| strategy.new_tree(&mut runner));
        let mut trees = trees
            .collect::<Result<Vec<_>, _>>()
            .map_err(Error::machine)?;
        let cases = Vec::from_iter(trees.iter().map(|tree| tree.current()));

        let mut findings = Vec::new();
        for (place, violations) in worker.judge(&cases)?.into_iter().enumerate() {
            for Violation { law, .. } in violations {
                if self.is_explained(law, &cases[place]) {
                    continue;
                }
                // A race that does not come again cannot be shrunk, and each try would cost a lab.
                if E::WAITS && !worker.breaks(&cases[place], law)? {
                    let (case, name) = (&cases[place], law.name);
                    info!("dropping {case:?}, which does not break `{name}` when it is repeated");
                    continue;
                }
                // A tree can be shrunk only once, so for a second law it starts from the case.
                let unshrunk = Box::new(proptest::strategy::Just(cases[place].clone()));
                let mut tree = std::mem::replace(&mut trees[place], unshrunk);
                let simpler = |case: &E::Case| self.explorer.simpler(case);
                let case = shrink(&mut tree, simpler, |case| worker.breaks(case, law))?;
                findings.extend(self.finding(worker, law, case)?);
            }
        }
        Ok(findings)
    }

    fn is_explained(&self, law: Law, case: &E::Case) -> bool {
        let shrunk = lock(&self.shrunk);
        let mut of_law = shrunk.iter().filter(|(broken, _)| *broken == law);
        of_law.any(|(_, shrunk)| self.explorer.contains(case, shrunk))
    }

    /// Gives nothing for a case that has been found before, or that does not fail every time.
    fn finding(&self, worker: &mut Worker<E>, law: Law, case: E::Case) -> Result<Option<Finding>> {
        let description = self.explorer.describe(&case);
        let mut words = vec![description.subject.clone(), law.name.to_owned()];
        words.extend(description.needs);
        let name = words.join("--");
        if lock(&self.names).contains(&name) {
            return Ok(None);
        }
        let violations = worker.judge(std::slice::from_ref(&case))?;
        let violation = violations.into_iter().flatten().find(|it| it.law == law);
        let Some(violation) = violation else {
            info!("dropping {name}, which does not break its law every time");
            return Ok(None);
        };
        if !lock(&self.names).insert(name.clone()) {
            return Ok(None);
        }
        lock(&self.shrunk).push((law, case));
        let title = format!("{} ({})", law.title, description.subject);
        let scenario = description
            .draft
            .to_yaml(&title, &description.page, &violation.steps);
        Ok(Some(Finding { name, scenario }))
    }
}

/// What one thread carries out its cases with.
struct Worker<'a, E: Explorer> {
    explorer: &'a E,
    observer: Observer<'a, E::Case, E::Seen>,
    other_observer: Option<Observer<'a, E::Case, E::Seen>>,
    broken_laws: HashMap<E::Case, Vec<Law>>,
}

impl<E: Explorer> Worker<'_, E> {
    /// Gives the violations of each case.
    fn judge(&mut self, cases: &[E::Case]) -> Result<Vec<Vec<Violation>>> {
        let seen = (self.observer)(cases)?;
        let other = self.other_observer.as_mut().map(|observe| observe(cases));
        let other = other.transpose()?;

        let mut violations = Vec::new();
        for (place, (case, seen)) in cases.iter().zip(&seen).enumerate() {
            violations.push(match &other {
                Some(other) => self.explorer.differences(case, seen, &other[place]),
                None => self.explorer.violations(case, seen),
            });
        }
        Ok(violations)
    }

    fn breaks(&mut self, case: &E::Case, law: Law) -> Result<bool> {
        if !self.broken_laws.contains_key(case) {
            if self.broken_laws.len() >= MAX_REMEMBERED_CASES {
                self.broken_laws.clear();
            }
            let violations = self.judge(std::slice::from_ref(case))?;
            let laws = violations.iter().flatten().map(|violation| violation.law);
            self.broken_laws.insert(case.clone(), laws.collect());
        }
        Ok(self.broken_laws[case].contains(&law))
    }
}
