//! The parsed document, and its ways back out: as JSON, and as YAML for Salt to read.

use std::fmt::Write;
use std::sync::Arc;

use serde_json::Value as Json;

use super::Position;

#[derive(Clone, Debug, PartialEq)]
pub struct Yaml {
    pub at: Position,
    pub value: Value,
}

/// A copy shares its content, so anchors and aliases cost no memory.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Scalar { text: Arc<str>, style: Style },
    List(Arc<[Yaml]>),
    Map(Arc<[(Yaml, Yaml)]>),
}

/// How a scalar was written. All but a plain one are surely text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// In quotes, or tagged `!!str`.
    Quoted,
    /// A block after `|`.
    Literal,
    /// A block after `>`.
    Folded,
}

impl Yaml {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn style(&self) -> Option<Style> {
        match self.value {
            Value::Scalar { style, .. } => Some(style),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Scalar { text, style: Style::Plain } if ["", "~", "null", "Null", "NULL"].contains(&&**text))
    }

    /// Only JSON's own spellings, and Python's `True` and `False`, become anything but text.
    pub fn to_json(&self) -> Json {
        match &self.value {
            _ if self.is_null() => Json::Null,
            Value::Scalar {
                text,
                style: Style::Plain,
            } => match &**text {
                "true" | "True" | "TRUE" => true.into(),
                "false" | "False" | "FALSE" => false.into(),
                _ => text
                    .parse()
                    .map_or_else(|_| Json::from(&**text), Json::Number),
            },
            Value::Scalar { text, .. } => Json::from(&**text),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key.text().unwrap_or_default(), value.to_json()))
                .collect(),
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
                for item in items.iter() {
                    write!(out, "\n{:depth$}-", "").unwrap_or_default();
                    item.write(out, depth + 2);
                }
            }
            Value::Map(entries) => {
                for (key, value) in entries.iter() {
                    write!(out, "\n{:depth$}{}:", "", key.spelling()).unwrap_or_default();
                    value.write(out, depth + 2);
                }
            }
        }
    }

    fn spelling(&self) -> String {
        match &self.value {
            Value::Scalar {
                text,
                style: Style::Plain,
            } if !text.contains('\n') => text.to_string(),
            _ => {
                // YAML 1.1 takes some characters for line breaks, and refuses others, that JSON leaves as they are.
                let is_special =
                    |c: char| c.is_control() || "\u{2028}\u{2029}\u{fffe}\u{ffff}".contains(c);
                let escape = |c| {
                    if is_special(c) {
                        format!("\\u{:04x}", u32::from(c))
                    } else {
                        c.to_string()
                    }
                };
                Json::from(self.text())
                    .to_string()
                    .chars()
                    .map(escape)
                    .collect()
            }
        }
    }
}
