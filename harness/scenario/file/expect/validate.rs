//! Refuses an expectation that could not fail, or could not hold, and warns of one that asks for less than it seems to.

use std::collections::HashSet;

use serde::de::Error as _;

use super::pattern;
use crate::salt::check_glob;
use crate::scenario::file::format::Expect;
use crate::scenario::file::names::Names;
use crate::scenario::file::saved::IN_EXPECT;
use crate::yaml::{Problem, Value, Yaml};

impl Expect {
    pub fn validate(&self, action: &str, names: &mut Names) -> Result<(), Problem> {
        let allowed: &[_] = match action {
            "processes" => &["owners", "running"],
            "log" => &["contains", "lacks", "matches"],
            _ => &[
                "exit", "stdout", "stderr", "contains", "lacks", "matches", "json", "json_at",
                "exact",
            ],
        };
        if let Some(key) = self.keys().find(|key| !allowed.contains(key)) {
            return Err(Problem::custom(format!(
                "`{action}` cannot expect `{key}`; it takes {}",
                allowed.join(", ")
            )));
        }
        if action == "log" && self.keys().next().is_none() {
            return Err(Problem::custom(
                "`log` would check nothing; add `expect` with `contains`, `lacks` or `matches`",
            ));
        }
        if self
            .owners
            .as_ref()
            .is_some_and(|owners| owners.0.is_empty() == self.running.unwrap_or(true))
        {
            return Err(Problem::custom(
                "a daemon has owners exactly when it runs; name them, or give just `running: false`",
            ));
        }
        for whole in self.stdout.iter().chain(&self.stderr) {
            names.check_saved_or_literal(&IN_EXPECT, &whole.0, whole.at)?;
            names.warn_of_other_forms(&whole.0, whole.at);
        }
        self.validate_searches(names)?;
        self.validate_json(names)
    }

    fn validate_searches(&self, names: &mut Names) -> Result<(), Problem> {
        for phrase in self.contains.0.iter().chain(&self.lacks.0) {
            if phrase.without_block_end().is_empty() {
                return Err(phrase
                    .at
                    .problem("every output contains the empty text; give some text to look for"));
            }
            names.warn_of_other_forms(&phrase.text, phrase.at);
        }
        for phrase in self.contains.0.iter().chain(&self.matches.0) {
            names.check_saved_or_literal(&IN_EXPECT, &phrase.text, phrase.at)?;
        }
        let wanted: HashSet<_> = self.contains.0.iter().map(|phrase| &phrase.text).collect();
        for phrase in &self.lacks.0 {
            names.check_all_saved(&IN_EXPECT, &phrase.text, phrase.at)?;
            if wanted.contains(&phrase.text) {
                return Err(phrase
                    .at
                    .problem("this is in `contains` too, so the step cannot hold; keep one"));
            }
        }
        for phrase in self
            .matches
            .0
            .iter()
            .filter(|phrase| names.checked_patterns.insert(phrase.text.clone()))
        {
            pattern::check(&names.saved.in_regex(&phrase.text))
                .map_err(|why| phrase.at.problem(why))?;
        }
        Ok(())
    }

    fn validate_json(&self, names: &mut Names) -> Result<(), Problem> {
        if self.exact.is_some() && !self.reads_json() {
            return Err(Problem::custom(
                "`exact` goes with `json` or `json_at`; `stdout` is exact by itself",
            ));
        }
        if let Some(paths) = self.json_at.as_ref().filter(|paths| paths.0.is_empty()) {
            return Err(paths.at.problem(
                "this would check nothing; give a path and a value, such as `web:*:result: true`",
            ));
        }
        for (path, wanted) in self.json_at.iter().flat_map(|paths| &paths.0) {
            names.check_saved_or_literal(&IN_EXPECT, path, path.at)?;
            path.split(':')
                .try_for_each(check_glob)
                .map_err(|error| path.at.problem(error))?;
            self.validate_value(&wanted.0, names)?;
        }
        self.json
            .iter()
            .try_for_each(|wanted| self.validate_value(&wanted.0, names))
    }

    fn validate_value(&self, wanted: &Yaml, names: &mut Names) -> Result<(), Problem> {
        match &wanted.value {
            Value::Scalar { text, .. } => {
                names.warn_of_other_forms(text, wanted.at);
                names.check_saved_or_literal(&IN_EXPECT, text, wanted.at)
            }
            Value::List(items) => items
                .iter()
                .try_for_each(|item| self.validate_value(item, names)),
            Value::Map(entries) => {
                if entries.is_empty() && self.exact.is_none() {
                    names.warnings.push(wanted.at.problem(
                        "`{}` is included in every mapping; to expect an empty one, add `exact: true` to `expect`, \
                         or `exact: false` if any will do",
                    ));
                }
                entries
                    .iter()
                    .flat_map(|(key, value)| [key, value])
                    .try_for_each(|it| self.validate_value(it, names))
            }
        }
    }
}
