//! The keys that one kind of step takes, as data.
//!
//! They are taken from the JSON Schema that is derived from the kind's struct, so the struct is the
//! only list of them. The messages about misplaced keys, and the schema of a whole file, use this.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::yaml::{Problem, Yaml};

/// The one key of a step whose value has keys that depend on the kind, too.
pub const EXPECT: &str = "expect";

pub struct KeySet {
    /// The schema of each key, in the order of the struct's fields.
    pub of_step: Map<String, Value>,
    /// The same for the keys inside `expect`. It is empty if the kind has no `expect`.
    pub of_expect: Map<String, Value>,
    /// Checks that a value is of the type that one of the step's keys takes.
    pub check_value: fn(key: &Yaml, value: &Yaml) -> Result<(), Problem>,
}

impl KeySet {
    pub fn of<Keys: DeserializeOwned + JsonSchema>() -> Self {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<Keys>();
        let schema = schema.as_value();
        Self {
            of_step: properties(schema),
            of_expect: properties(&schema["properties"][EXPECT]),
            check_value: Yaml::check_field::<Keys>,
        }
    }
}

fn properties(schema: &Value) -> Map<String, Value> {
    schema["properties"]
        .as_object()
        .cloned()
        .unwrap_or_default()
}
