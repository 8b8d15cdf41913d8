//! What a Rust scenario saw.
//!
//! A Rust scenario makes no assertions. It returns its facts, and the harness compares their text
//! with a snapshot. That way a wrong behaviour has a text too, by which the known-bugs list can
//! tell one bug from another.

use serde::Serialize;
use serde_json::Value;

use super::redact::redact;

/// The few facts that decide a scenario, each under a label.
///
/// Job ids, times, pids and keys are redacted, and the text is compared with the scenario's
/// snapshot.
///
/// ```
/// use salt_assay::Observation;
///
/// let observation = Observation::of("exit status", 0)
///     .and("owners", ["salt"])
///     .note("the minion took 3 s to answer");
/// ```
///
/// The snapshot that this matches has a line for each fact, with the value as JSON:
///
/// ```text
/// exit status: 0
/// owners: ["salt"]
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Observation {
    facts: Vec<(String, Value)>,
    notes: Vec<String>,
}

impl Observation {
    /// An observation with its first fact.
    pub fn of(label: &str, fact: impl Serialize) -> Self {
        Self::default().and(label, fact)
    }

    /// Adds a fact.
    pub fn and(mut self, label: &str, fact: impl Serialize) -> Self {
        let fact =
            serde_json::to_value(fact).unwrap_or_else(|cause| format!("not JSON: {cause}").into());
        self.facts.push((label.to_owned(), fact));
        self
    }

    /// Adds text that is shown beside a wrong observation, but not compared.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// The text that is compared with a snapshot.
    pub(crate) fn text(&self) -> String {
        let lines = self
            .facts
            .iter()
            .map(|(label, fact)| format!("{label}: {}", redact(fact.clone())));
        lines.collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn notes(&self) -> String {
        self.notes.join("\n")
    }
}
