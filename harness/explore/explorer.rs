//! What a search needs to know about one kind of case.

use std::fmt::Debug;
use std::hash::Hash;

use proptest::strategy::BoxedStrategy;

use super::draft::{Draft, Step};
use crate::error::Result;
use crate::lab::Salt;

/// Something that holds in every case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Law {
    /// This is a part of the names of findings, which known-bugs lists have, so it must not change.
    pub name: &'static str,
    pub title: &'static str,
}

/// A law that a case has broken.
pub struct Violation {
    pub law: Law,
    /// The steps that fail for as long as the case breaks the law.
    pub steps: Vec<Step>,
}

/// A case as its finding presents it.
pub struct Description {
    /// What the case is about, such as `file.line`.
    pub subject: String,
    /// A word for each way in which the case differs from the simplest one.
    pub needs: Vec<String>,
    /// The page of Salt's manual.
    pub page: String,
    pub draft: Draft,
}

/// Carries out cases on one release, and gives what each has shown.
pub type Observer<'a, Case, Seen> = Box<dyn FnMut(&[Case]) -> Result<Vec<Seen>> + 'a>;

pub trait Explorer: Sync {
    type Case: Clone + Debug + Eq + Hash + Send;

    /// What carrying out a case shows.
    type Seen;

    /// How many cases are carried out at once.
    const BATCH: usize;

    /// How many cases there are, unless the caller gives a number or a time.
    const USUAL_CASES: usize = 2000;

    /// Whether a case spends much of its time waiting, so that a core can serve several at once.
    const WAITS: bool = false;

    fn cases(&self) -> BoxedStrategy<Self::Case>;

    /// The cases of one batch, for an explorer that gains if they have something in common. `draw`
    /// is a random number.
    fn cases_of_batch(&self, _draw: usize) -> BoxedStrategy<Self::Case> {
        self.cases()
    }

    fn observer<'a>(&'a self, salt: &'a Salt) -> Result<Observer<'a, Self::Case, Self::Seen>>;

    fn violations(&self, case: &Self::Case, seen: &Self::Seen) -> Vec<Violation>;

    /// How a release differs from another, as violations that take the other to be right.
    fn differences(
        &self,
        case: &Self::Case,
        seen: &Self::Seen,
        other: &Self::Seen,
    ) -> Vec<Violation>;

    /// The cases that are one step simpler. Following these must come to an end.
    fn simpler(&self, case: &Self::Case) -> Vec<Self::Case>;

    /// Whether a case has all that a shrunk one needs, and so would most likely shrink to it.
    fn contains(&self, case: &Self::Case, shrunk: &Self::Case) -> bool;

    fn describe(&self, case: &Self::Case) -> Description;
}

pub const fn law(name: &'static str, title: &'static str) -> Law {
    Law { name, title }
}
