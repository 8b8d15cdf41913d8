//! A step as it is written, and the rules about its keys that hold for every kind.
//!
//! Unknown keys and values of the wrong type are refused while the document is read, so that those
//! of nodes and of steps are all reported in their written order. Whether the keys of a step go
//! together is asked later, when the reader comes to it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};

use super::schema;
use crate::scenario::steps::Kind;
use crate::scenario::steps::common::{EXPECT, KeySet};
use crate::yaml::{Problem, Value, Yaml};

/// A mapping in which each key is one that some kind of step takes, with a value of the right type.
pub struct WrittenStep(Yaml);

impl<'de> Deserialize<'de> for WrittenStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Yaml::convert(deserializer, |yaml| {
            let step = Self(yaml.clone());
            for (key, value) in yaml.entries()? {
                if text_of(key) == EXPECT {
                    step.check_expect(key, value)?;
                } else {
                    step.check_entry(key, value)?;
                }
            }
            Ok(step)
        })
    }
}

impl JsonSchema for WrittenStep {
    fn schema_name() -> Cow<'static, str> {
        "Step".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schema::of_step()
    }
}

impl WrittenStep {
    pub(super) fn yaml(&self) -> &Yaml {
        &self.0
    }

    /// The kind of the step, and the value of its action as text. Fails unless the step has exactly
    /// one action, and no key that does not go with it.
    pub(super) fn action(&self) -> Result<(Kind, String), Problem> {
        let mut actions = self.actions();
        let Some((kind, value)) = actions.next() else {
            let names: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
            return Err(self
                .0
                .at
                .problem(format!("a step needs one of {}", names.join(", "))));
        };
        let name = kind.name();
        if let Some((second, value)) = actions.next() {
            return Err(value.at.problem(format!(
                "a step cannot have both `{name}` and `{}`; start another with `- `",
                second.name()
            )));
        }
        let value = as_text(value);
        if value.trim().is_empty() {
            return Err(self
                .0
                .at
                .problem(format!("`{name}` has no value; give it one")));
        }
        self.refuse_keys_of_other_kinds(kind)?;
        Ok((kind, value))
    }

    /// The complaint about a key in `expect` that only other kinds take, if there is such a key.
    pub(super) fn misplaced_expect_key(&self, kind: Kind) -> Option<Problem> {
        let own_keys = &kind.keys().of_expect;
        let key = first_foreign_key(self.0.get(EXPECT)?, own_keys, schema::expect_keys)?;
        let allowed: Vec<_> = own_keys.keys().map(String::as_str).collect();
        Some(Problem::unplaced(format!(
            "`{}` cannot expect `{key}`; it takes {}",
            kind.name(),
            allowed.join(", ")
        )))
    }

    fn refuse_keys_of_other_kinds(&self, kind: Kind) -> Result<(), Problem> {
        let own_keys = &kind.keys().of_step;
        let Some(key) = first_foreign_key(&self.0, own_keys, schema::step_keys) else {
            return Ok(());
        };
        let name = kind.name();
        let mut allowed: Vec<_> = own_keys.keys().map(String::as_str).collect();
        allowed.retain(|&key| key != name);
        if allowed.is_empty() {
            allowed.push("no other key");
        }
        Err(self.0.at.problem(format!(
            "`{key}` does not go with `{name}`, which takes {}",
            allowed.join(", ")
        )))
    }

    /// Each action that the step has, with its value.
    fn actions(&self) -> impl Iterator<Item = (Kind, &Yaml)> {
        Kind::ALL
            .iter()
            .filter_map(|&kind| Some((kind, self.0.get(kind.name())?)))
    }

    /// The keys of a kind that passes the test. Two kinds may give one key different types, so the
    /// step's own kind is preferred.
    fn key_set_that(&self, test: impl Fn(&KeySet) -> bool) -> Option<&'static KeySet> {
        let own_kinds = self.actions().map(|(kind, _)| kind);
        let kinds = own_kinds.chain(Kind::ALL.iter().copied());
        kinds.map(Kind::keys).find(|keys| test(keys))
    }

    fn check_entry(&self, key: &Yaml, value: &Yaml) -> Result<(), Problem> {
        let name = text_of(key);
        match self.key_set_that(|keys| keys.of_step.contains_key(name)) {
            Some(keys) => (keys.check_value)(key, value),
            None => Err(Problem::unknown_key(name, schema::step_keys()).or_at(key.at)),
        }
    }

    /// Each entry is checked alone, as if it were all of the `expect` of a kind that takes it.
    fn check_expect(&self, expect_key: &Yaml, expect: &Yaml) -> Result<(), Problem> {
        for (key, value) in expect.entries()? {
            let name = text_of(key);
            let Some(keys) = self.key_set_that(|keys| keys.of_expect.contains_key(name)) else {
                return Err(Problem::unknown_key(name, schema::expect_keys()).or_at(key.at));
            };
            let alone = Yaml {
                at: expect.at,
                value: Value::Map([(key.clone(), value.clone())].into()),
            };
            (keys.check_value)(expect_key, &alone)?;
        }
        Ok(())
    }
}

/// The first of `all_keys` that the mapping has, though it is not among `own_keys`.
fn first_foreign_key(
    mapping: &Yaml,
    own_keys: &serde_json::Map<String, serde_json::Value>,
    all_keys: fn() -> indexmap::IndexSet<&'static str>,
) -> Option<&'static str> {
    // Listing the keys of all kinds takes time, which a correct step should not cost.
    let entries = mapping.entries().ok()?;
    if entries
        .iter()
        .all(|(key, _)| own_keys.contains_key(text_of(key)))
    {
        return None;
    }
    all_keys()
        .into_iter()
        .find(|&key| mapping.get(key).is_some() && !own_keys.contains_key(key))
}

/// The parser lets only scalars be keys.
fn text_of(key: &Yaml) -> &str {
    key.text().unwrap_or_default()
}

/// The value of an action, as a report shows it.
fn as_text(value: &Yaml) -> String {
    match &value.value {
        Value::Scalar { text, .. } => text.to_string(),
        Value::List(items) => Vec::from_iter(items.iter().map(as_text)).join(", "),
        Value::Map(_) => value.to_json().to_string(),
    }
}
