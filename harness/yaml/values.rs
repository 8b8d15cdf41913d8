//! The kinds of value in a scenario file, each read as leniently as its meaning allows.
//!
//! The structs that list the keys of a node or of a step use these as the types of their fields.
//! Each type looks at the shape of the YAML that it is given, which serde's derives cannot do, and
//! describes the same shapes for the JSON Schema.

use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;

use super::deserialize::Located;
use super::problem::Problem;
use super::tree::{Style, Value, Yaml};

/// One day.
const MAX_SECONDS: f64 = 86_400.0;

/// A type that reads itself from YAML of any shape. [`serde_by_shape!`] makes it usable as a field.
pub trait FromYaml: Sized {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem>;

    /// What [`FromYaml::from_yaml`] accepts, as a JSON Schema.
    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

/// Implements `Deserialize` and `JsonSchema` for a type that implements [`FromYaml`]. Both are
/// foreign traits, so one generic implementation cannot cover all such types.
macro_rules! serde_by_shape {
    ($name:ident $(<$inner:ident>)?) => {
        impl<'de, $($inner)?> serde::Deserialize<'de> for $name $(<$inner>)?
        where
            Self: $crate::yaml::values::FromYaml,
        {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::yaml::Yaml::convert(input, $crate::yaml::values::FromYaml::from_yaml)
            }
        }

        impl $(<$inner>)? schemars::JsonSchema for $name $(<$inner>)?
        where
            Self: $crate::yaml::values::FromYaml,
        {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <Self as $crate::yaml::values::FromYaml>::schema(generator)
            }
        }
    };
}
pub(crate) use serde_by_shape;

/// A scalar as it is spelled, so that `3006.10` and `0644` stay what they are.
#[derive(Clone)]
pub struct Text(pub String);

serde_by_shape!(Text);

impl FromYaml for Text {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        yaml.read().map(Self)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "number", "boolean"]})
    }
}

/// A daemon's config, as the text of its file.
pub struct Config(pub String);

serde_by_shape!(Config);

impl FromYaml for Config {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match &yaml.value {
            _ if yaml.is_null() => Ok(Self(String::new())),
            Value::Map(_) => Ok(Self(yaml.to_yaml())),
            Value::Scalar { text, style } if *style != Style::Plain => Ok(Self(text.to_string())),
            _ => Err(yaml.at.problem(
                "expected this daemon's config: `{}`, a mapping, or its file's text after `|`; \
                 a minion's master is set inside its config",
            )),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["object", "string", "null"]})
    }
}

/// A length of time, written as a number of seconds.
#[derive(Clone, Copy)]
pub struct Seconds(pub Duration);

serde_by_shape!(Seconds);

impl FromYaml for Seconds {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match yaml.text().and_then(|text| text.parse().ok()) {
            Some(seconds @ 0.0..=MAX_SECONDS) => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err(yaml.at.problem(format!(
                "expected seconds, as a plain number from 0 to {MAX_SECONDS}"
            ))),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "number", "minimum": 0, "maximum": MAX_SECONDS})
    }
}

/// A list, or its only item written without one.
pub struct OneOrMany<T>(pub Vec<T>);

serde_by_shape!(OneOrMany<T>);

impl<T: DeserializeOwned + JsonSchema> FromYaml for OneOrMany<T> {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match &yaml.value {
            // Only a key with nothing after it has no items. The word `null` may be meant as text.
            _ if yaml.text() == Some("") && yaml.is_null() => Ok(Self(Vec::new())),
            Value::List(_) => yaml.read().map(Self),
            _ => Ok(Self(vec![yaml.read()?])),
        }
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        let many = generator.subschema_for::<Vec<T>>();
        json_schema!({"anyOf": [one, many]})
    }
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl OneOrMany<Text> {
    pub fn texts(&self) -> Vec<String> {
        self.0.iter().map(|text| text.0.clone()).collect()
    }
}

/// Just the main value, or a mapping with more to say.
pub enum TextOr<T> {
    Text(String),
    Full(T),
}

serde_by_shape!(TextOr<T>);

impl<T: DeserializeOwned + JsonSchema> FromYaml for TextOr<T> {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match yaml.value {
            Value::Map(_) => yaml.read().map(Self::Full),
            _ => yaml.read().map(Self::Text),
        }
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        let text = generator.subschema_for::<Text>();
        let full = generator.subschema_for::<T>();
        json_schema!({"anyOf": [text, full]})
    }
}

/// A mapping in its written order, with the place of each key.
pub struct Entries<T>(pub Vec<(Located<String>, T)>);

serde_by_shape!(Entries<T>);

impl<T: DeserializeOwned + JsonSchema> FromYaml for Entries<T> {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        let written = yaml.entries().map_err(|_| {
            yaml.at
                .problem("expected a mapping of `name: value`, with no `- ` before the names")
        })?;
        let mut entries = Vec::new();
        for (key, value) in written {
            entries.push((key.read()?, value.read()?));
        }
        Ok(Self(entries))
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<T>()})
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
