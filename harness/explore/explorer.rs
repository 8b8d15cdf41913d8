//! What a search needs to know about one kind of case.

use std::fmt::Debug;
use std::hash::Hash;

use proptest::strategy::BoxedStrategy;

use super::draft::{Draft, Step};
use super::probe::{Report, Request};
use crate::model::Node;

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

pub trait Explorer: Sync {
    type Case: Clone + Debug + Eq + Hash + Send;

    /// How many cases are sent to the probe at once.
    const BATCH: usize;

    /// The node on which the probe runs.
    fn node(&self) -> Node;

    fn cases(&self) -> BoxedStrategy<Self::Case>;

    /// What the probe must do for a case. The methods below get a report for each of these.
    fn requests(&self, case: &Self::Case) -> Vec<Request>;

    fn violations(&self, case: &Self::Case, seen: &[Report]) -> Vec<Violation>;

    /// How a release differs from another, as violations that take the other to be right.
    fn differences(&self, case: &Self::Case, seen: &[Report], other: &[Report]) -> Vec<Violation>;

    /// The cases that are one step simpler. Following these must come to an end.
    fn simpler(&self, case: &Self::Case) -> Vec<Self::Case>;

    /// Whether a case has all that a shrunk one needs, and so would most likely shrink to it.
    fn contains(&self, case: &Self::Case, shrunk: &Self::Case) -> bool;

    fn describe(&self, case: &Self::Case) -> Description;
}

pub const fn law(name: &'static str, title: &'static str) -> Law {
    Law { name, title }
}
