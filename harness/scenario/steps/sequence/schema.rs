//! Puts the keys of all kinds of step together: as lists for messages, and as one JSON Schema.
//!
//! The schema has a single object with every key, and asks for exactly one action. With an
//! alternative for each kind, an editor would answer one misspelt key with a complaint from each.

use indexmap::{IndexMap, IndexSet};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value, json};

use crate::scenario::steps::Kind;
use crate::scenario::steps::common::{EXPECT, KeySet};

/// Every key that some step may have, with the actions first.
pub fn step_keys() -> IndexSet<&'static str> {
    let mut keys: IndexSet<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    for kind in Kind::ALL {
        keys.extend(kind.keys().of_step.keys().map(String::as_str));
    }
    keys
}

/// Every key that some step may have inside `expect`.
pub fn expect_keys() -> IndexSet<&'static str> {
    let mut keys = IndexSet::new();
    for kind in Kind::ALL {
        keys.extend(kind.keys().of_expect.keys().map(String::as_str));
    }
    keys
}

pub fn of_step() -> Schema {
    let mut properties = merged(step_keys(), |keys| &keys.of_step);
    properties[EXPECT] = json!({
        "type": ["object", "null"],
        "additionalProperties": false,
        "properties": merged(expect_keys(), |keys| &keys.of_expect),
        "description": "What must hold. `${{ NAME }}` stands for a saved value.",
    });
    let mut one_action = Vec::new();
    for kind in Kind::ALL {
        allow_null(&mut properties[kind.name()]);
        one_action.push(json!({"required": [kind.name()]}));
    }
    json_schema!({
        "type": "object",
        "additionalProperties": false,
        "properties": properties,
        "oneOf": one_action,
    })
}

/// For each key, a schema that accepts what any kind accepts there, and says what each means by it.
fn merged(
    keys: IndexSet<&str>,
    schemas_in: fn(&KeySet) -> &Map<String, Value>,
) -> Map<String, Value> {
    let mut properties = Map::new();
    for key in keys {
        let mut shapes = Vec::new();
        let mut kinds_by_description = IndexMap::<String, Vec<&str>>::new();
        for kind in Kind::ALL {
            let Some(Value::Object(mut shape)) = schemas_in(kind.keys()).get(key).cloned() else {
                continue;
            };
            if let Some(Value::String(description)) = shape.shift_remove("description") {
                kinds_by_description
                    .entry(description)
                    .or_default()
                    .push(kind.name());
            }
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        let mut schema = match shapes.as_slice() {
            [only] => json!(only),
            several => json!({"anyOf": several}),
        };
        schema["description"] = describe(&kinds_by_description).into();
        properties.insert(key.to_owned(), schema);
    }
    properties
}

/// The one description if the kinds agree, and otherwise a paragraph for each.
fn describe(kinds_by_description: &IndexMap<String, Vec<&str>>) -> String {
    let mut paragraphs = Vec::new();
    for (description, kinds) in kinds_by_description {
        if kinds_by_description.len() == 1 {
            return description.clone();
        }
        paragraphs.push(format!("With `{}`: {description}", kinds.join("`, `")));
    }
    paragraphs.join("\n\n")
}

/// An action is read as it is spelled, so `freeze: null` names a node. To an editor it is a null.
fn allow_null(schema: &mut Value) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.push(json!("null"));
    } else if let Some(Value::Array(shapes)) = schema.get_mut("anyOf") {
        shapes.push(json!({"type": "null"}));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_own_action_as_a_key_and_no_other() {
        for kind in Kind::ALL {
            let actions: Vec<_> = Kind::ALL
                .iter()
                .map(|other| other.name())
                .filter(|name| kind.keys().of_step.contains_key(*name))
                .collect();
            assert_eq!(actions, [kind.name()]);
        }
    }

    #[test]
    fn every_key_is_described_for_editors() {
        let schema = of_step().to_value();
        let of_step = &schema["properties"];
        for keys in [of_step, &of_step[EXPECT]["properties"]] {
            for (key, schema) in keys.as_object().unwrap() {
                assert_ne!(schema["description"], "", "{key} needs a doc comment");
            }
        }
    }
}
