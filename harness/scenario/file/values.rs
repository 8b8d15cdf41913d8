//! The kinds of value in a scenario file, each read as leniently as its meaning allows.

use std::borrow::Cow;
use std::time::Duration;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::yaml::{Located, Position, Style, Value, Yaml};

const MAX_SECONDS: f64 = 86_400.0;

/// Implements reading a type from YAML, and its JSON Schema.
macro_rules! value {
    ($name:ident $(<$inner:ident>)?, |$yaml:ident| $read:expr, |$generator:pat_param| $schema:tt) => {
        impl<'de, $($inner: DeserializeOwned)?> Deserialize<'de> for $name $(<$inner>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Yaml::convert(deserializer, |$yaml| $read)
            }
        }

        impl $(<$inner: JsonSchema>)? JsonSchema for $name $(<$inner>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> schemars::Schema {
                json_schema!($schema)
            }
        }
    };
}

/// A scalar as it is spelled, so that `3006.10` and `0644` stay what they are.
#[derive(Clone)]
pub struct Text(pub String);

value!(Text, |yaml| yaml.read().map(Self), |_| {"type": ["string", "number", "boolean"]});

/// A daemon's config, as the text of its file.
pub struct Config(pub String);

value!(
    Config,
    |yaml| match &yaml.value {
        _ if yaml.is_null() => Ok(Self(String::new())),
        Value::Map(_) => Ok(Self(yaml.to_yaml())),
        Value::Scalar { text, style } if *style != Style::Plain => Ok(Self(text.to_string())),
        _ => Err(yaml.at.problem(
            "expected this daemon's config: `{}`, a mapping, or its file's text after `|`; \
             a minion's master is set inside its config"
        )),
    },
    |_| {"type": ["object", "string", "null"]}
);

/// A value that JSON is compared with. It stays YAML, so that no number is rounded.
pub struct Json(pub Yaml);

value!(Json, |yaml| Ok(Self(yaml.clone())), |_| {});

/// Text, or a pattern, to search for.
pub struct Phrase {
    pub at: Position,
    pub text: String,
    is_block: bool,
}

value!(
    Phrase,
    |yaml| {
        let (mut text, style) = (yaml.read::<String>()?, yaml.style());
        // After `>` stands one long line, which YAML's final newline is no part of.
        if style == Some(Style::Folded) {
            text.truncate(text.trim_end_matches('\n').len());
        }
        Ok(Self { at: yaml.at, text, is_block: style == Some(Style::Literal) })
    },
    |_| {"type": ["string", "number", "boolean"]}
);

impl Phrase {
    /// Without the newline that YAML puts at the end of a block.
    pub fn without_block_end(&self) -> &str {
        if self.is_block {
            self.text.trim_end_matches('\n')
        } else {
            &self.text
        }
    }
}

#[derive(Clone, Copy)]
pub struct Seconds(pub Duration);

value!(
    Seconds,
    |yaml| match yaml.text().and_then(|text| text.parse().ok()) {
        Some(seconds @ 0.0..=MAX_SECONDS) => Ok(Self(Duration::from_secs_f64(seconds))),
        _ => Err(yaml.at.problem(format!("expected seconds, as a plain number from 0 to {MAX_SECONDS}"))),
    },
    |_| {"type": "number", "minimum": 0, "maximum": MAX_SECONDS}
);

#[derive(Clone, Copy)]
pub enum Exit {
    Status(u8),
    Nonzero,
    Any,
}

value!(
    Exit,
    |yaml| match yaml.text().unwrap_or_default() {
        "nonzero" => Ok(Self::Nonzero),
        "any" => Ok(Self::Any),
        other => other.parse().map(Self::Status).map_err(|_| yaml.at.problem("expected a status from 0 to 255, `nonzero` or `any`")),
    },
    |_| {"anyOf": [{"type": "integer", "minimum": 0, "maximum": 255}, {"enum": ["nonzero", "any"]}]}
);

pub struct OneOrMany<T>(pub Vec<T>);

value!(
    OneOrMany<T>,
    |yaml| match &yaml.value {
        _ if yaml.text() == Some("") && yaml.is_null() => Ok(Self(Vec::new())),
        Value::List(_) => yaml.read().map(Self),
        _ => Ok(Self(vec![yaml.read()?])),
    },
    |generator| {"anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]}
);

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

/// What to look for. Left out, it is empty; written, it must not be.
pub struct Wanted<T>(pub Vec<T>);

value!(
    Wanted<T>,
    |yaml| match yaml.read()? {
        OneOrMany(items) if items.is_empty() => {
            Err(yaml.at.problem("this would check nothing; give a value, in quotes if it starts with `#`"))
        }
        OneOrMany(items) => Ok(Self(items)),
    },
    |generator| {"anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]}
);

impl<T> Default for Wanted<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Just the main value, or a mapping with more to say.
pub enum TextOr<T> {
    Text(String),
    Full(T),
}

value!(
    TextOr<T>,
    |yaml| if matches!(yaml.value, Value::Map(_)) { yaml.read().map(Self::Full) } else { yaml.read().map(Self::Text) },
    |generator| {"anyOf": [generator.subschema_for::<Text>(), generator.subschema_for::<T>()]}
);

/// A mapping in its written order, with the place of each key.
pub struct Entries<T>(pub Vec<(Located<String>, T)>);

value!(
    Entries<T>,
    |yaml| match &yaml.value {
        _ if yaml.is_null() => Ok(Self(Vec::new())),
        Value::Map(entries) => entries.iter().map(|(key, value)| Ok((key.read()?, value.read()?))).collect::<Result<_, _>>().map(Self),
        _ => Err(yaml.at.problem("expected a mapping of `name: value`, with no `- ` before the names")),
    },
    |generator| {"type": "object", "additionalProperties": generator.subschema_for::<T>()}
);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
