//! `json` and `json_at`: compares the JSON that Salt printed with the YAML that the user wrote.

use super::Unmet;
use crate::error::{Error, Result};
use crate::salt::{Json, glob, has_wildcards, json_values};
use crate::scenario::file::format::Expect;
use crate::scenario::file::saved::Saved;
use crate::yaml::{Style, Value, Yaml};

/// A value that came, with its key if it is in a mapping.
type Member<'a> = (Option<&'a str>, &'a Json<'a>);

impl Expect {
    pub(super) fn unmet_by_json(&self, stdout: &str, saved: &Saved) -> Result<Vec<Unmet>> {
        if !self.reads_json() {
            return Ok(Vec::new());
        }
        let values = json_values(stdout);
        let came = match values.as_deref() {
            Ok([only]) => Ok(only),
            Ok([]) => Err("it is empty".to_owned()),
            Ok(several) => Err(format!("it has {}", several.len())),
            Err(problem) if problem.is_our_limit => {
                return Err(Error::machine(format!(
                    "the JSON has {}, and cannot be judged",
                    problem.cause
                )));
            }
            Err(problem) => Err(problem.cause.clone()),
        };
        let comparison = Comparison {
            saved,
            exact: self.exact == Some(true),
        };
        let whole = self.json.iter().map(|wanted| (None, &wanted.0));
        let parts = self
            .json_at
            .iter()
            .flat_map(|paths| &paths.0)
            .map(|(path, wanted)| (Some(&path.value), &wanted.0));

        let mut unmet = Vec::new();
        for (path, wanted) in whole.chain(parts) {
            let (aside, culprit) = match &came {
                Ok(came) => {
                    let found = values_at(
                        came,
                        path.into_iter().flat_map(|path| path.split(':')),
                        saved,
                    )?;
                    match found
                        .iter()
                        .find_map(|&member| comparison.mismatch(member, wanted))
                    {
                        None if !found.is_empty() => continue,
                        None => (
                            " (nothing is at that path, on some branch)".to_owned(),
                            None,
                        ),
                        Some((member, wanted)) => (hint(member.1, wanted), as_printed(member)),
                    }
                }
                Err(cause) => (
                    format!(" (stdout is not one JSON value: {cause}; try --out=json --static)"),
                    None,
                ),
            };
            let verb = if comparison.exact {
                "that is exactly"
            } else {
                "with"
            };
            let place = path.map(|path| format!(" at {path}")).unwrap_or_default();
            unmet.push(Unmet {
                expected: format!("JSON {verb} {}{place}{aside}", comparison.show(wanted)),
                culprit,
            });
        }
        Ok(unmet)
    }
}

/// The values at a path of globs. Empty if some branch lacks the path, as when a minion gave an error.
fn values_at<'a, 'p>(
    top: &'a Json<'a>,
    path: impl Iterator<Item = &'p str>,
    saved: &Saved,
) -> Result<Vec<Member<'a>>> {
    let mut values = vec![(None, top)];
    for part in path.map(|part| saved.in_glob(part)) {
        let pattern = has_wildcards(&part).then(|| glob(&part)).transpose()?;
        let matches = |name: &str| {
            pattern
                .as_ref()
                .map_or(name == part, |pattern| pattern.is_match(name))
        };
        let mut next = Vec::new();
        for (_, value) in values {
            let count_before = next.len();
            match value {
                Json::Object(_) if pattern.is_none() => next.extend(members_named(value, &part)),
                Json::Object(entries) => {
                    next.extend(
                        entries
                            .iter()
                            .filter(|it| matches(&it.0))
                            .map(|(key, it)| (Some(&**key), it)),
                    );
                }
                Json::Array(items) if pattern.is_none() => {
                    let index = part
                        .parse::<usize>()
                        .ok()
                        .filter(|index| index.to_string() == part);
                    next.extend(
                        index
                            .and_then(|index| items.get(index))
                            .map(|item| (None, item)),
                    );
                }
                Json::Array(items) => {
                    next.extend(
                        items
                            .iter()
                            .enumerate()
                            .filter(|it| matches(&it.0.to_string()))
                            .map(|it| (None, it.1)),
                    );
                }
                _ => {}
            }
            if next.len() == count_before {
                return Ok(Vec::new());
            }
        }
        values = next;
    }
    Ok(values)
}

/// Python prints the keys `1` and `"1"` alike, so there may be several.
fn members_named<'a>(mapping: &'a Json<'a>, name: &str) -> Vec<Member<'a>> {
    let Json::Object(entries) = mapping else {
        return Vec::new();
    };
    let from_first = &entries[entries.partition_point(|(key, _)| &**key < name)..];
    from_first
        .iter()
        .take_while(|(key, _)| key == name)
        .map(|(key, value)| (Some(&**key), value))
        .collect()
}

struct Comparison<'a> {
    saved: &'a Saved,
    /// Without this, a mapping may have further keys.
    exact: bool,
}

impl Comparison<'_> {
    /// The innermost value that is not as wanted, with what was wanted there.
    fn mismatch<'a, 'y>(
        &self,
        came: Member<'a>,
        wanted: &'y Yaml,
    ) -> Option<(Member<'a>, &'y Yaml)> {
        match (came.1, &wanted.value) {
            (Json::Object(entries), Value::Map(wanted_entries)) => {
                let mut named = std::collections::HashSet::new();
                for (key, wanted_member) in wanted_entries.iter() {
                    let mut name = self.saved.in_text(key.text().unwrap_or_default());
                    // JSON has only text as keys, so Python's `True` comes as "true".
                    if members_named(came.1, &name).is_empty() && non_text(key).is_some() {
                        name = self.show(key);
                    }
                    let members = members_named(came.1, &name);
                    if members.is_empty() {
                        return Some((came, wanted));
                    }
                    if let Some(wrong) = members
                        .into_iter()
                        .find_map(|it| self.mismatch(it, wanted_member))
                    {
                        return Some(wrong);
                    }
                    named.insert(name);
                }
                (self.exact && named.len() != entries.len()).then_some((came, wanted))
            }
            (Json::Array(items), Value::List(wanted_items))
                if items.len() == wanted_items.len() =>
            {
                items
                    .iter()
                    .zip(wanted_items.iter())
                    .find_map(|(item, wanted)| self.mismatch((None, item), wanted))
            }
            (value, Value::Scalar { text, style })
                if self.is_scalar(value, wanted, text, *style) =>
            {
                None
            }
            _ => Some((came, wanted)),
        }
    }

    fn is_scalar(&self, came: &Json, wanted: &Yaml, text: &str, style: Style) -> bool {
        match (came, non_text(wanted)) {
            (_, Some(wanted)) => are_equal(came, &wanted),
            (Json::Str(came), None) => *came == self.saved.in_text(text),
            // JSON has no spelling for these, so YAML's and Python's both do.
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

    /// As JSON, with each number spelled as it was written.
    fn show(&self, wanted: &Yaml) -> String {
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

/// Only JSON's own spellings, and Python's `True` and `False`, are anything but text.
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

/// A version or a job id that was written without quotes looks just like what came.
fn hint(came: &Json, wanted: &Yaml) -> String {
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

fn as_printed((key, value): Member) -> Option<String> {
    let is_scalar = !matches!(value, Json::Array(_) | Json::Object(_));
    let key = serde_json::Value::from(key.filter(|_| is_scalar)?);
    Some(format!(
        "{key}: {}",
        String::from_utf8_lossy(&value.to_json())
    ))
}
