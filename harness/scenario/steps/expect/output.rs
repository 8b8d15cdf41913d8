//! What is expected of a command: its exit status, and what it prints.
//!
//! This has the keys, and judges the status and the whole streams itself. It hands the searches on
//! to `search.rs`, the JSON to `json.rs` and a range to `number.rs`.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::json::{ExpectedJson, JsonValue};
use super::number::{Bounds, Number};
use super::search::{Phrases, Searches};
use crate::error::{Error, Result};
use crate::salt::Output;
use crate::scenario::steps::common::saved::IN_EXPECT;
use crate::scenario::steps::common::{Expectation, Names, Saved, Unmet};
use crate::yaml::values::{Entries, FromYaml, Text, serde_by_shape};
use crate::yaml::{Located, Problem, Yaml};

pub const CUT_OUTPUT: &str =
    "the command printed more than is kept, so it cannot be judged; filter its output";
/// How much of each stream is searched for a known bug's text.
pub const MAX_SEARCHED_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize, JsonSchema)]
pub struct ExpectedOutput {
    /// The exit status. Default 0.
    exit: Option<Exit>,
    /// Trimmed stdout equals this.
    pub stdout: Option<Located<Text>>,
    /// Trimmed stderr equals this.
    stderr: Option<Located<Text>>,
    /// Each of these texts is in stdout or stderr.
    #[serde(default)]
    contains: Phrases,
    /// None of these texts is in stdout or stderr.
    #[serde(default)]
    lacks: Phrases,
    /// Each of these regular expressions matches in stdout or stderr.
    #[serde(default)]
    matches: Phrases,
    /// Stdout, as JSON, includes this: mappings may have further keys.
    json: Option<JsonValue>,
    /// Paths into stdout's JSON, such as `web:*:result`, and what every value there includes.
    json_at: Option<Located<Entries<JsonValue>>>,
    /// `true` makes `json` and `json_at` want equality: no mapping may have further keys.
    exact: Option<bool>,
    /// Stdout is a number, and no smaller than this.
    at_least: Option<Number>,
    /// Stdout is a number, and no larger than this.
    at_most: Option<Number>,
}

impl Expectation for ExpectedOutput {
    fn validate(&self, names: &mut Names) -> Result<(), Problem> {
        for whole in self.stdout.iter().chain(&self.stderr) {
            names.check_saved_or_literal(&IN_EXPECT, &whole.0, whole.at)?;
            names.warn_of_other_forms(&whole.0, whole.at);
        }
        self.searches().validate(names)?;
        self.bounds().validate()?;
        self.json().validate(names)
    }
}

impl ExpectedOutput {
    /// What was expected of a command and did not hold. Fails if that cannot be told.
    pub fn unmet_by(&self, output: &Output, saved: &Saved) -> Result<Vec<Unmet>> {
        let streams = [output.stdout.as_str(), output.stderr.as_str()];
        let mut unmet = Vec::new();
        unmet.extend(self.unmet_by_status(output.exit));
        unmet.extend(self.searches().unwanted_in(&streams, saved)?);
        let missing = self.searches().missing_from(&streams, saved)?;

        // The part that was kept can show that a text is there, and nothing about the rest.
        if output.cut {
            let needs_the_rest = !missing.is_empty() || self.is_about_all_output();
            if unmet.is_empty() && needs_the_rest {
                return Err(Error::machine(CUT_OUTPUT));
            }
            return Ok(unmet);
        }
        unmet.extend(missing);
        unmet.extend(self.unmet_by_whole_streams(output, saved));
        unmet.extend(self.bounds().unmet_by(&output.stdout));
        match self.json().unmet_by(&output.stdout, saved) {
            Ok(more) => unmet.extend(more),
            Err(error) if unmet.is_empty() => return Err(error),
            // The step has failed whatever the JSON says.
            Err(_) => {}
        }
        Ok(unmet)
    }

    pub fn is_only_about_success(&self) -> bool {
        let has_searches = !self.contains.0.is_empty() || !self.matches.0.is_empty();
        matches!(self.exit, None | Some(Exit::Status(0)))
            && !has_searches
            && !self.is_about_all_output()
    }

    /// Whether the command is meant to fail.
    pub fn wants_failure(&self) -> bool {
        matches!(self.exit, Some(Exit::Nonzero | Exit::Status(1..)))
    }

    /// A command has no status if it was killed at its timeout.
    fn unmet_by_status(&self, status: Option<i32>) -> Option<Unmet> {
        let Some(status) = status else {
            return Some(Unmet::new("an end before the timeout"));
        };
        match self.exit.unwrap_or(Exit::Status(0)) {
            Exit::Status(wanted) if i32::from(wanted) != status => {
                Some(Unmet::new(format!("exit {wanted}")))
            }
            Exit::Nonzero if status == 0 => Some(Unmet::new("an exit status other than 0")),
            _ => None,
        }
    }

    fn unmet_by_whole_streams(&self, output: &Output, saved: &Saved) -> Vec<Unmet> {
        let mut unmet = Vec::new();
        for (name, wanted, came) in [
            ("stdout", &self.stdout, &output.stdout),
            ("stderr", &self.stderr, &output.stderr),
        ] {
            let Some(wanted) = wanted else { continue };
            let wanted = saved.in_text(wanted.0.trim());
            if wanted.trim() != came.trim() {
                unmet.push(Unmet::new(format!("{name} {wanted:?}")));
            }
        }
        // Bytes that are not UTF-8 have been replaced, after which different ones would look equal.
        if output.stdout_replaced.is_some() && (self.stdout.is_some() || self.json().is_given()) {
            unmet.push(Unmet::new("stdout that is UTF-8"));
        }
        if output.stderr_replaced.is_some() && self.stderr.is_some() {
            unmet.push(Unmet::new("stderr that is UTF-8"));
        }
        unmet
    }

    /// Whether some key can be seen to hold only from everything that the command printed.
    fn is_about_all_output(&self) -> bool {
        self.stdout.is_some()
            || self.stderr.is_some()
            || !self.lacks.0.is_empty()
            || self.json().is_given()
            || self.bounds().is_given()
    }

    fn bounds(&self) -> Bounds<'_> {
        Bounds {
            at_least: self.at_least.as_ref(),
            at_most: self.at_most.as_ref(),
        }
    }

    fn searches(&self) -> Searches<'_> {
        Searches {
            contains: &self.contains.0,
            lacks: &self.lacks.0,
            matches: &self.matches.0,
        }
    }

    fn json(&self) -> ExpectedJson<'_> {
        ExpectedJson {
            whole: self.json.as_ref(),
            paths: self.json_at.as_ref(),
            exact: self.exact,
        }
    }
}

#[derive(Clone, Copy)]
enum Exit {
    Status(u8),
    Nonzero,
    Any,
}

serde_by_shape!(Exit);

impl FromYaml for Exit {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        match yaml.text().unwrap_or_default() {
            "nonzero" => Ok(Self::Nonzero),
            "any" => Ok(Self::Any),
            number => number.parse().map(Self::Status).map_err(|_| {
                yaml.at
                    .problem("expected a status from 0 to 255, `nonzero` or `any`")
            }),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [
            {"type": "integer", "minimum": 0, "maximum": 255},
            {"enum": ["nonzero", "any"]},
        ]})
    }
}
