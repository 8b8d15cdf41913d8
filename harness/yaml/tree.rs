//! The parsed document, and its ways back out: as JSON, and as YAML for Salt to read.

use std::fmt::Write;

use serde_json::Value as Json;

use super::Position;

#[derive(Clone, Debug, PartialEq)]
pub struct Yaml {
    pub at: Position,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `plain` is false for what is surely text: quoted, a block, or tagged `!!str`.
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Yaml>),
    Map(Vec<(Yaml, Yaml)>),
}

impl Yaml {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Scalar { text, plain: true } if ["", "~", "null", "Null", "NULL"].contains(&text.as_str()))
    }

    /// Only JSON's own spellings, and Python's `True` and `False`, become anything but text.
    pub fn to_json(&self) -> Json {
        match &self.value {
            _ if self.is_null() => Json::Null,
            Value::Scalar { text, plain: true } => match text.as_str() {
                "true" | "True" | "TRUE" => true.into(),
                "false" | "False" | "FALSE" => false.into(),
                _ => text.parse().map_or_else(|_| text.as_str().into(), Json::Number),
            },
            Value::Scalar { text, .. } => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(entries) => {
                entries.iter().map(|(key, value)| (key.text().unwrap_or_default(), value.to_json())).collect()
            }
        }
    }

    /// Block-style YAML in which every plain value is spelled as it was.
    pub fn to_yaml(&self) -> String {
        let mut out = String::new();
        self.write(&mut out, 0);
        format!("{}\n", out.trim_start_matches([' ', '\n']))
    }

    fn write(&self, out: &mut String, depth: usize) {
        match &self.value {
            Value::Scalar { .. } => write!(out, " {}", self.spelling()).unwrap_or_default(),
            Value::List(items) if items.is_empty() => out.push_str(" []"),
            Value::Map(entries) if entries.is_empty() => out.push_str(" {}"),
            Value::List(items) => {
                for item in items {
                    write!(out, "\n{:depth$}-", "").unwrap_or_default();
                    item.write(out, depth + 2);
                }
            }
            Value::Map(entries) => {
                for (key, value) in entries {
                    write!(out, "\n{:depth$}{}:", "", key.spelling()).unwrap_or_default();
                    value.write(out, depth + 2);
                }
            }
        }
    }

    fn spelling(&self) -> String {
        match &self.value {
            Value::Scalar { text, plain: true } if !text.contains('\n') => text.clone(),
            _ => Json::from(self.text()).to_string(),
        }
    }
}
