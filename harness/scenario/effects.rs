//! What an `apply` did, in the form by which `compare` sets two releases side by side.
//!
//! Each state, and each file, package and service that it touched, is one [`Fact`]. The field names
//! are part of `results.json`.

use std::collections::HashMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::salt::{Secrets, StateResult, private_fingerprint};

/// The properties of one thing, each after its name.
pub type Fields = Vec<(String, String)>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effects {
    /// The states come first, in the order in which they ran.
    pub facts: Vec<Fact>,
    /// Whether the states were applied a second time, for `idempotent`.
    #[serde(default)]
    pub second_apply: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FactKind {
    State,
    /// A state that changed something, or failed, in the second apply.
    Repeated,
    File,
    Package,
    Service,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    pub kind: FactKind,
    pub name: String,
    pub fields: Fields,
    /// The fields before the apply, which also stand for a release that left the thing alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Fields,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sls: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(
        default,
        rename = "unsteady",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_unsteady: bool,
    /// Present if pillar values have been masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmasked: Option<Unmasked>,
}

/// Fingerprints of a fact's parts as they were, so that masking neither hides a difference nor makes one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unmasked {
    name: String,
    fields: String,
    before: String,
}

impl Display for FactKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::State => "state",
            Self::Repeated => "in a second apply, state",
            Self::File => "file",
            Self::Package => "package",
            Self::Service => "service",
        })
    }
}

impl Fact {
    /// A fact for each state. One is named by its ID and its function, and also by what it acts on
    /// if others have the same.
    pub fn of_states(kind: FactKind, states: &[StateResult]) -> Vec<Self> {
        let mut counts = HashMap::new();
        for state in states {
            *counts.entry((&state.id, &state.function)).or_insert(0) += 1;
        }
        let mut facts = Vec::new();
        for state in states {
            if kind == FactKind::Repeated && !state.has_changed && !state.has_failed {
                continue;
            }
            // Releases differ in whether they say that a requisite kept a state from running.
            let result = match (state.is_pending, state.has_failed || state.has_changed) {
                (true, _) => "would change something",
                (false, true) => state.outcome(),
                (false, false) => "succeeded, with no change",
            };
            let mut name = format!("{} ({})", state.id, state.function);
            let mut fields = vec![("result".to_owned(), result.to_owned())];
            if counts[&(&state.id, &state.function)] > 1 {
                name = format!("{} ({} {})", state.id, state.function, state.name);
            } else if state.name != state.id {
                fields.push(("name".to_owned(), state.name.clone()));
            }
            fields.extend(state.changes.iter().cloned());
            facts.push(Self {
                kind,
                name,
                fields,
                before: Vec::new(),
                sls: state.sls.clone(),
                comment: state.comment.clone(),
                is_unsteady: false,
                unmasked: None,
            });
        }
        facts
    }

    pub fn is_state(&self) -> bool {
        matches!(self.kind, FactKind::State | FactKind::Repeated)
    }

    /// What is equal for the facts that two runs have about one thing.
    pub fn subject(&self) -> (FactKind, &str) {
        (
            self.kind,
            self.unmasked.as_ref().map_or(&self.name, |it| &it.name),
        )
    }

    pub fn is_as_before(&self) -> bool {
        match &self.unmasked {
            Some(unmasked) => unmasked.fields == unmasked.before,
            None => self.fields == self.before,
        }
    }

    pub fn has_fields_of(&self, other: &Self) -> bool {
        match (&self.unmasked, &other.unmasked) {
            (Some(own), Some(other)) => own.fields == other.fields,
            _ => self.fields == other.fields,
        }
    }

    /// Changes each of the texts.
    pub fn rewrite(&mut self, rewrite: impl Fn(&str) -> String) {
        let fields = self.fields.iter_mut().chain(&mut self.before);
        for text in fields
            .flat_map(|(name, value)| [name, value])
            .chain([&mut self.name, &mut self.comment])
        {
            *text = rewrite(text);
        }
    }

    pub fn mask(&mut self, secrets: &Secrets) {
        let of = |fields: &Fields| {
            private_fingerprint(fields.iter().flat_map(|(name, value)| [name, value]))
        };
        self.unmasked = Some(Unmasked {
            name: private_fingerprint([&self.name]),
            fields: of(&self.fields),
            before: of(&self.before),
        });
        // A state's ID may be a whole command. The name of anything else is needed to find it.
        if self.is_state() {
            let result = self.fields[0].clone();
            self.rewrite(|text| secrets.mask(text));
            self.fields[0] = result;
        }
        for (name, value) in self.fields.iter_mut().chain(&mut self.before) {
            if self.kind == FactKind::File && (name == "content" || name == "target") {
                *value = secrets.mask(value);
            }
        }
    }
}

impl Effects {
    /// Marks each fact that is not the same in an earlier repeat on the same release.
    pub fn mark_unsteady(&mut self, earlier: &Self) {
        let key = |fact: &Fact| (fact.kind, fact.subject().1.to_owned());
        let mut unmatched: HashMap<_, _> = earlier.facts.iter().map(|it| (key(it), it)).collect();
        for fact in &mut self.facts {
            let twin = unmatched.remove(&key(fact));
            fact.is_unsteady =
                twin.is_none_or(|twin| twin.is_unsteady || !twin.has_fields_of(fact));
        }
        for &gone in unmatched.values() {
            self.facts.push(Fact {
                is_unsteady: true,
                ..gone.clone()
            });
        }
    }
}
