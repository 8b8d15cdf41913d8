//! Compares one value of the JSON that Salt printed with the YAML that the author wrote.
//!
//! The YAML has no types yet, only spellings. Here a scalar is a number, a boolean or null if it is
//! spelled as JSON or Python would print one, and text otherwise. So `0644` and `yes` are text.

use std::collections::HashSet;

use super::json_path::{Member, members_named};
use crate::salt::Json;
use crate::scenario::steps::common::Saved;
use crate::yaml::{Style, Value, Yaml};

/// A value that is not as wanted, and what was wanted in its place.
type Mismatch<'came, 'wanted> = (Member<'came>, &'wanted Yaml);

pub struct Matcher<'a> {
    pub saved: &'a Saved,
    /// Without this, a mapping may have further keys.
    pub exact: bool,
}

impl Matcher<'_> {
    /// The innermost value that is not as wanted, if there is one.
    pub fn mismatch<'c, 'w>(&self, came: Member<'c>, wanted: &'w Yaml) -> Option<Mismatch<'c, 'w>> {
        match (came.value, &wanted.value) {
            (Json::Object(entries), Value::Map(wanted_entries)) => {
                let mut wanted_names = HashSet::new();
                for (key, wanted_member) in wanted_entries.iter() {
                    let name = self.name_in(came.value, key);
                    let members = members_named(came.value, &name);
                    if members.is_empty() {
                        return Some((came, wanted));
                    }
                    for member in members {
                        if let Some(mismatch) = self.mismatch(member, wanted_member) {
                            return Some(mismatch);
                        }
                    }
                    wanted_names.insert(name);
                }
                let has_further_keys = wanted_names.len() != entries.len();
                (self.exact && has_further_keys).then_some((came, wanted))
            }
            (Json::Array(items), Value::List(wanted_items))
                if items.len() == wanted_items.len() =>
            {
                let mut pairs = items.iter().zip(wanted_items.iter());
                pairs.find_map(|(item, wanted)| self.mismatch(Member::without_key(item), wanted))
            }
            (value, Value::Scalar { text, style })
                if self.equals_scalar(value, wanted, text, *style) =>
            {
                None
            }
            _ => Some((came, wanted)),
        }
    }

    /// The name under which a mapping that came would have this key. JSON has only text as keys, so
    /// Python's `True` comes as "true".
    fn name_in(&self, mapping: &Json, key: &Yaml) -> String {
        let as_written = self.saved.in_text(key.text().unwrap_or_default());
        if members_named(mapping, &as_written).is_empty() && non_text(key).is_some() {
            return self.show(key);
        }
        as_written
    }

    fn equals_scalar(&self, came: &Json, wanted: &Yaml, text: &str, style: Style) -> bool {
        match (came, non_text(wanted)) {
            (_, Some(wanted)) => are_equal(came, &wanted),
            (Json::Str(came), None) => *came == self.saved.in_text(text),
            // JSON has no spelling for these, so both YAML's and Python's are accepted.
            (Json::Float(came), None) if style == Style::Plain => {
                match text.to_lowercase().trim_start_matches('+') {
                    ".inf" | "infinity" => *came == f64::INFINITY,
                    "-.inf" | "-infinity" => *came == f64::NEG_INFINITY,
                    ".nan" | "nan" => came.is_nan(),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// The wanted value as JSON, with each number spelled as it was written.
    pub fn show(&self, wanted: &Yaml) -> String {
        let quoted = |text: &Yaml| {
            serde_json::Value::from(self.saved.in_text(text.text().unwrap_or_default())).to_string()
        };
        match (&wanted.value, non_text(wanted)) {
            (Value::List(items), _) => format!(
                "[{}]",
                Vec::from_iter(items.iter().map(|it| self.show(it))).join(",")
            ),
            (Value::Map(entries), _) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| format!("{}:{}", quoted(key), self.show(value)));
                format!("{{{}}}", Vec::from_iter(entries).join(","))
            }
            (_, Some(Json::Null)) => "null".to_owned(),
            (Value::Scalar { text, .. }, Some(_)) => text.to_lowercase(),
            (_, None) => quoted(wanted),
        }
    }
}

/// The null, boolean or number that a scalar stands for, or `None` if it is text.
fn non_text(wanted: &Yaml) -> Option<Json<'_>> {
    let Value::Scalar {
        text,
        style: Style::Plain,
    } = &wanted.value
    else {
        return None;
    };
    match &**text {
        _ if wanted.is_null() => Some(Json::Null),
        "true" | "True" | "TRUE" => Some(Json::Bool(true)),
        "false" | "False" | "FALSE" => Some(Json::Bool(false)),
        _ => Json::parse(text.as_bytes(), false)
            .ok()
            .filter(|value| match value {
                Json::Float(number) => number.is_finite(),
                other => matches!(other, Json::Int(_) | Json::BigInt(_)),
            }),
    }
}

/// As in Python, 1 equals 1.0, and no integer is rounded to be compared.
fn are_equal(one: &Json, other: &Json) -> bool {
    let whole = |value: &Json| match value {
        Json::Int(number) => Some(number.to_string()),
        Json::BigInt(number) => Some(number.to_string()),
        // Adding zero turns -0.0 into 0.0.
        Json::Float(number) if number.fract() == 0.0 => Some(format!("{:.0}", number + 0.0)),
        _ => None,
    };
    one == other || whole(one).is_some_and(|number| Some(number) == whole(other))
}

/// A remark for two values that look alike and differ in type, as when a version or a job id was
/// written without quotes. It is empty for any others.
pub fn type_hint(came: &Json, wanted: &Yaml) -> String {
    match (came, wanted.text()) {
        (Json::Str(came), Some(text)) if came == text => {
            format!(" ({text} came as text; to expect that, quote it)")
        }
        (Json::Int(_) | Json::Float(_), Some(text))
            if non_text(wanted).is_none() && text.parse::<f64>().is_ok() =>
        {
            format!(" (a number came, and {text} is text here; write it as JSON does)")
        }
        _ => String::new(),
    }
}
