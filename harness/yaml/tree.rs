//! The parsed document, and its ways back out: as JSON, and as YAML for Salt to read.
//!
//! No scalar has a type here. It has its text and the style that it was written in, from which
//! each reader decides what it is.

use std::sync::Arc;

use serde_json::Value as Json;

use super::problem::Position;

/// A value, and the place where it was written.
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
    /// The text of a scalar, without its quotes.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// How a scalar was written.
    pub fn style(&self) -> Option<Style> {
        match self.value {
            Value::Scalar { style, .. } => Some(style),
            _ => None,
        }
    }

    /// The value of this key, if this is a mapping that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else {
            return None;
        };
        let (_, value) = entries.iter().find(|(own, _)| own.text() == Some(key))?;
        Some(value)
    }

    /// Whether this is one of YAML's ways to write no value.
    pub fn is_null(&self) -> bool {
        self.style() == Some(Style::Plain)
            && matches!(self.text(), Some("" | "~" | "null" | "Null" | "NULL"))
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

    /// YAML on one line, as an argument of Salt's commands takes it. `fill` is applied to each text.
    ///
    /// A plain word or number is spelled as it was. Other text is quoted, since it may have a
    /// character that has a meaning inside braces.
    pub fn to_flow_yaml(&self, fill: &impl Fn(&str) -> String) -> String {
        match &self.value {
            _ if self.is_null() => "null".to_owned(),
            Value::Scalar { text, style } => {
                let is_word = |c: char| c.is_ascii_alphanumeric() || "._+-".contains(c);
                if *style == Style::Plain && text.chars().all(is_word) {
                    text.to_string()
                } else {
                    in_quotes(&fill(text))
                }
            }
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(|it| it.to_flow_yaml(fill)).collect();
                format!("[{}]", items.join(", "))
            }
            Value::Map(entries) => {
                let entry = |(key, value): &(Self, Self)| {
                    format!("{}: {}", key.to_flow_yaml(fill), value.to_flow_yaml(fill))
                };
                format!(
                    "{{{}}}",
                    Vec::from_iter(entries.iter().map(entry)).join(", ")
                )
            }
        }
    }

    /// Appends the value after its key or its dash. `depth` is the indentation of its members.
    fn write(&self, out: &mut String, depth: usize) {
        match &self.value {
            Value::Scalar { .. } => out.push_str(&format!(" {}", self.spelling())),
            Value::List(items) if items.is_empty() => out.push_str(" []"),
            Value::Map(entries) if entries.is_empty() => out.push_str(" {}"),
            Value::List(items) => {
                for item in items.iter() {
                    out.push_str(&format!("\n{:depth$}-", ""));
                    item.write(out, depth + 2);
                }
            }
            Value::Map(entries) => {
                for (key, value) in entries.iter() {
                    out.push_str(&format!("\n{:depth$}{}:", "", key.spelling()));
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
            _ => in_quotes(self.text().unwrap_or_default()),
        }
    }
}

/// Quotes text as JSON does, and also escapes the characters that JSON leaves as they are but
/// YAML 1.1 refuses or takes for line breaks.
fn in_quotes(text: &str) -> String {
    let mut quoted = String::new();
    for character in Json::from(text).to_string().chars() {
        if character.is_control() || "\u{2028}\u{2029}\u{fffe}\u{ffff}".contains(character) {
            quoted.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            quoted.push(character);
        }
    }
    quoted
}
