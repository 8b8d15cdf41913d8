//! `json`, `json_at` and `exact`: what is expected of a command's stdout as JSON.
//!
//! `json` is treated as `json_at` with the empty path. `json_path.rs` finds the values at a path,
//! and `json_match.rs` compares each with what the author wrote.

use schemars::{Schema, SchemaGenerator, json_schema};

use super::json_match::{Matcher, type_hint};
use super::json_path::{DeadEnd, Member, path_of, values_at};
use crate::error::{Error, Result};
use crate::salt::{Json, check_glob, json_values};
use crate::scenario::steps::common::saved::IN_EXPECT;
use crate::scenario::steps::common::{Names, Saved, Unmet};
use crate::text::abridge;
use crate::yaml::values::{Entries, FromYaml, serde_by_shape};
use crate::yaml::{Located, Problem, Value, Yaml};

const LONGEST_VALUE: usize = 600;

/// A value that JSON is compared with. It stays YAML, so that no number is rounded.
pub struct JsonValue(Yaml);

serde_by_shape!(JsonValue);

impl FromYaml for JsonValue {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        Ok(Self(yaml.clone()))
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}

impl JsonValue {
    pub fn is_mapping_with_keys(&self) -> bool {
        self.0.entries().is_ok_and(|entries| !entries.is_empty())
    }

    pub fn yaml(&self) -> &Yaml {
        &self.0
    }

    /// The value as JSON, with the saved values filled in.
    pub fn show(&self, saved: &Saved) -> String {
        let exact = false;
        Matcher { saved, exact }.show(&self.0)
    }
}

/// The three keys of one `expect`.
pub struct ExpectedJson<'a> {
    pub whole: Option<&'a JsonValue>,
    pub paths: Option<&'a Located<Entries<JsonValue>>>,
    pub exact: Option<bool>,
}

impl<'a> ExpectedJson<'a> {
    /// Expects JSON that includes this value.
    pub fn including(value: &'a JsonValue) -> Self {
        Self {
            whole: Some(value),
            paths: None,
            exact: Some(false),
        }
    }

    /// Whether stdout is to be read as JSON at all.
    pub fn is_given(&self) -> bool {
        self.whole.is_some() || self.paths.is_some()
    }

    pub fn validate(&self, names: &mut Names) -> Result<(), Problem> {
        if self.exact.is_some() && !self.is_given() {
            return Err(Problem::unplaced(
                "`exact` goes with `json` or `json_at`; `stdout` is exact by itself",
            ));
        }
        if let Some(paths) = self.paths {
            if paths.0.is_empty() {
                return Err(paths.at.problem(
                    "this would check nothing; \
                     give a path and a value, such as `web:*:result: true`",
                ));
            }
            for (path, wanted) in &paths.0 {
                names.check_saved_or_literal(&IN_EXPECT, path, path.at)?;
                for part in path.split(':') {
                    check_glob(part).map_err(|error| path.at.problem(error))?;
                }
                self.validate_value(&wanted.0, names)?;
            }
        }
        if let Some(wanted) = self.whole {
            self.validate_value(&wanted.0, names)?;
        }
        Ok(())
    }

    fn validate_value(&self, wanted: &Yaml, names: &mut Names) -> Result<(), Problem> {
        match &wanted.value {
            Value::Scalar { text, .. } => {
                names.warn_of_other_forms(text, wanted.at);
                names.check_saved_or_literal(&IN_EXPECT, text, wanted.at)?;
            }
            Value::List(items) => {
                for item in items.iter() {
                    self.validate_value(item, names)?;
                }
            }
            Value::Map(entries) => {
                if entries.is_empty() && self.exact.is_none() {
                    names.warnings.push(wanted.at.problem(
                        "`{}` is included in every mapping; to expect an empty one, \
                         add `exact: true` to `expect`, or `exact: false` if any will do",
                    ));
                }
                for (key, value) in entries.iter() {
                    self.validate_value(key, names)?;
                    self.validate_value(value, names)?;
                }
            }
        }
        Ok(())
    }

    /// What was expected and does not hold. Fails if the JSON is beyond what can be read.
    pub fn unmet_by(&self, stdout: &str, saved: &Saved) -> Result<Vec<Unmet>> {
        if !self.is_given() {
            return Ok(Vec::new());
        }
        let values = json_values(stdout);
        let document = match values.as_deref() {
            Ok([only]) => Ok(only),
            Ok([]) => Err("it is empty".to_owned()),
            Ok(several) => Err(format!("it has {}", several.len())),
            Err(problem) if problem.is_our_limit => {
                let cause = &problem.cause;
                return Err(Error::machine(format!(
                    "the JSON has {cause}, and cannot be judged"
                )));
            }
            Err(problem) => Err(problem.cause.clone()),
        };
        let matcher = Matcher {
            saved,
            exact: self.exact == Some(true),
        };
        let verb = if matcher.exact {
            "that is exactly"
        } else {
            "with"
        };

        let mut unmet = Vec::new();
        for (path, wanted) in self.wanted_by_path() {
            let difference = match &document {
                Ok(document) => difference_at(document, path, wanted, &matcher)?,
                Err(cause) => Some(Difference::explained(format!(
                    " (stdout is not one JSON value: {cause}; try --out=json --static)"
                ))),
            };
            if let Some(Difference {
                aside,
                wrong_part,
                account,
            }) = difference
            {
                let place = path.map(|path| format!(" at {path}")).unwrap_or_default();
                let expected = format!("JSON {verb} {}{place}{aside}", matcher.show(wanted));
                unmet.push(Unmet {
                    expected,
                    wrong_part,
                    difference: account,
                });
            }
        }
        Ok(unmet)
    }

    fn wanted_by_path(&self) -> Vec<(Option<&str>, &Yaml)> {
        let mut all = Vec::new();
        if let Some(wanted) = self.whole {
            all.push((None, &wanted.0));
        }
        if let Some(paths) = self.paths {
            for (path, wanted) in &paths.0 {
                all.push((Some(path.as_str()), &wanted.0));
            }
        }
        all
    }
}

/// How the JSON differs from one wanted value.
struct Difference {
    /// A remark for the end of the line that says what was expected. It may be empty.
    aside: String,
    wrong_part: Option<String>,
    /// The path that differs, with both values.
    account: Option<String>,
}

impl Difference {
    fn explained(aside: String) -> Self {
        Self {
            aside,
            wrong_part: None,
            account: None,
        }
    }
}

fn difference_at(
    document: &Json,
    path: Option<&str>,
    wanted: &Yaml,
    matcher: &Matcher,
) -> Result<Option<Difference>> {
    let place = |value: &Json| match path_of(document, value) {
        Some(parts) if !parts.is_empty() => format!("at {}", parts.join(":")),
        _ => "at the top".to_owned(),
    };
    let found = match path {
        Some(path) => values_at(document, path, matcher.saved)?,
        None => Ok(vec![Member::without_key(document)]),
    };
    let found = match found {
        Ok(found) => found,
        Err(DeadEnd { value, part }) => {
            let aside = " (nothing is at that path, on some branch)".to_owned();
            let account = format!(
                "{}: expected `{part}` below it, came {}",
                place(value),
                brief(value)
            );
            return Ok(Some(Difference {
                account: Some(account),
                ..Difference::explained(aside)
            }));
        }
    };
    for member in found {
        if let Some((came, wanted_there)) = matcher.mismatch(member, wanted) {
            let wanted = abridge(&matcher.show(wanted_there), LONGEST_VALUE);
            let account = format!(
                "{}: expected {wanted}, came {}",
                place(came.value),
                brief(came.value)
            );
            return Ok(Some(Difference {
                account: Some(account),
                aside: type_hint(came.value, wanted_there),
                wrong_part: came.as_printed(),
            }));
        }
    }
    Ok(None)
}

fn brief(value: &Json) -> String {
    abridge(&String::from_utf8_lossy(&value.to_json()), LONGEST_VALUE)
}
