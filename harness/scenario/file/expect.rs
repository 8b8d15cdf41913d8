//! Whether what came is what a step expects, and if not, what was expected.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};
use serde::de::Error as _;
use serde_json::Value;

use super::format::Expect;
use super::values::Exit;
use crate::salt::{Output, ProcessInfo, glob};
use crate::util::suggestion;
use crate::yaml::Problem;

/// Unlike `$NAME`, this does not turn up in text that a step means literally.
static IN_EXPECT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$\{\{ *(\w+) *\}\}").expect("the pattern is valid"));
static IN_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(?:\{\{ *(\w+) *\}\}|\{(\w+)\}|(\w+))").expect("the pattern is valid"));

/// The values that earlier steps saved. Wherever one is put, it stays plain text.
#[derive(Default)]
pub struct Saved(pub BTreeMap<String, String>);

impl Saved {
    pub fn in_tag(&self, tag: &str) -> String {
        self.replace(&IN_TAG, tag, as_glob)
    }

    /// A misspelt name in a check that something is absent would pass for ever.
    fn knows_all(&self, form: &Regex, text: &str) -> Result<(), String> {
        let mut names = form.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
        names.find(|name| !self.0.contains_key(name.as_str())).map_or(Ok(()), |name| {
            let name = name.as_str();
            Err(format!("no earlier step saves `{name}`; {}", suggestion(name, self.0.keys().map(String::as_str))))
        })
    }

    pub fn knows_names_in_tag(&self, tag: &str) -> Result<(), String> {
        self.knows_all(&IN_TAG, tag)
    }

    fn in_text(&self, text: &str) -> String {
        self.replace(&IN_EXPECT, text, str::to_owned)
    }

    fn in_regex(&self, pattern: &str) -> Result<Regex, regex::Error> {
        RegexBuilder::new(&self.replace(&IN_EXPECT, pattern, regex::escape)).multi_line(true).build()
    }

    fn in_json(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.in_text(text).into(),
            Value::Array(items) => items.iter().map(|item| self.in_json(item)).collect(),
            Value::Object(entries) => {
                entries.iter().map(|(key, value)| (self.in_text(key), self.in_json(value))).collect()
            }
            other => other.clone(),
        }
    }

    fn replace(&self, form: &Regex, text: &str, escape: fn(&str) -> String) -> String {
        let value = |found: &Captures| {
            let name = found.iter().skip(1).flatten().next().map_or("", |name| name.as_str());
            self.0.get(name).map_or_else(|| found[0].to_owned(), |value| escape(value))
        };
        form.replace_all(text, value).into_owned()
    }
}

fn as_glob(text: &str) -> String {
    text.chars().map(|c| if "*?[".contains(c) { format!("[{c}]") } else { c.to_string() }).collect()
}

impl Expect {
    pub fn validate(&self, action: &str, saved: &Saved) -> Result<(), Problem> {
        let allowed: &[_] = match action {
            "processes" => &["owners", "running"],
            "log" => &["contains", "lacks", "matches"],
            _ => &["exit", "stdout", "stderr", "contains", "lacks", "matches", "json", "json_at"],
        };
        if let Some(key) = self.keys().find(|key| !allowed.contains(key)) {
            return Err(Problem::custom(format!("`{action}` cannot expect `{key}`; it takes {}", allowed.join(", "))));
        }
        if action == "log" && self.keys().next().is_none() {
            return Err(Problem::custom(
                "`log` would check nothing; add `expect` with `contains`, `lacks` or `matches`",
            ));
        }
        for pattern in &self.matches.0 {
            saved
                .in_regex(&pattern.0)
                .map_err(|cause| pattern.at.problem(format!("this is no regular expression: {cause}")))?;
        }
        for part in self.json_at.keys().flat_map(|path| path.split(':')) {
            glob(part).map_err(Problem::custom)?;
        }
        if self.contains.0.iter().chain(&self.lacks.0).any(|text| text.0.is_empty()) {
            return Err(Problem::custom("every output contains the empty text; give some text to look for"));
        }
        self.lacks.0.iter().try_for_each(|text| saved.knows_all(&IN_EXPECT, &text.0)).map_err(Problem::custom)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("exit", self.exit.is_some()),
            ("stdout", self.stdout.is_some()),
            ("stderr", self.stderr.is_some()),
            ("contains", !self.contains.0.is_empty()),
            ("lacks", !self.lacks.0.is_empty()),
            ("matches", !self.matches.0.is_empty()),
            ("json", self.json.is_some()),
            ("json_at", !self.json_at.is_empty()),
            ("owners", self.owners.is_some()),
            ("running", self.running.is_some()),
        ];
        keys.into_iter().filter_map(|(key, given)| given.then_some(key))
    }

    /// What was expected of a command and did not hold.
    pub fn unmet_by_output(&self, output: &Output, saved: &Saved) -> Vec<String> {
        let mut unmet = Vec::from_iter(match (self.exit.unwrap_or(Exit::Status(0)), output.exit) {
            (_, None) => Some("an end before the timeout".to_owned()),
            (Exit::Status(wanted), Some(status)) if i32::from(wanted) != status => Some(format!("exit {wanted}")),
            (Exit::Nonzero, Some(0)) => Some("an exit status other than 0".to_owned()),
            _ => None,
        });
        for (name, wanted, came) in [("stdout", &self.stdout, &output.stdout), ("stderr", &self.stderr, &output.stderr)]
        {
            let wanted = wanted.as_ref().map(|wanted| saved.in_text(wanted.0.trim()));
            unmet.extend(wanted.filter(|wanted| wanted != came.trim()).map(|wanted| format!("{name} {wanted:?}")));
        }
        // Once replaced, different bytes would look equal.
        if !output.stdout_is_text && (self.stdout.is_some() || self.json.is_some() || !self.json_at.is_empty()) {
            unmet.push("stdout that is UTF-8".to_owned());
        }
        if !output.stderr_is_text && self.stderr.is_some() {
            unmet.push("stderr that is UTF-8".to_owned());
        }
        unmet.extend(self.unmet_by_text(&[&output.stdout, &output.stderr], saved));
        unmet.extend(self.unmet_by_json(&output.stdout, saved));
        unmet
    }

    pub fn unmet_by_text(&self, texts: &[&str], saved: &Saved) -> Vec<String> {
        let mut unmet = Vec::new();
        for (words, wanted, verb) in [(&self.contains, true, "contains"), (&self.lacks, false, "lacks")] {
            let words = words.0.iter().map(|word| saved.in_text(&word.0));
            let wrong = words.filter(|word| texts.iter().any(|text| text.contains(word)) != wanted);
            unmet.extend(wrong.map(|word| format!("text that {verb} {word:?}")));
        }
        for pattern in &self.matches.0 {
            if !saved.in_regex(&pattern.0).is_ok_and(|regex| texts.iter().any(|text| regex.is_match(text))) {
                unmet.push(format!("text that matches {}", pattern.0));
            }
        }
        unmet
    }

    fn unmet_by_json(&self, stdout: &str, saved: &Saved) -> Vec<String> {
        if self.json.is_none() && self.json_at.is_empty() {
            return Vec::new();
        }
        let came = serde_json::from_str::<Value>(stdout).ok();
        let whole = self.json.iter().map(|wanted| (None, wanted));
        let parts = self.json_at.iter().map(|(path, wanted)| (Some(path), wanted));
        let unmet = whole.chain(parts).filter_map(|(path, wanted)| {
            let wanted = saved.in_json(&wanted.0);
            let keys =
                path.into_iter().flat_map(|path| path.split(':')).map(|key| saved.replace(&IN_EXPECT, key, as_glob));
            let found = keys.fold(Vec::from_iter(&came), |values, key| descend(&values, &key).unwrap_or_default());
            let place = path.map(|path| format!(" at {path}")).unwrap_or_default();
            let aside = if came.is_none() { " (stdout is not one JSON value; try --out=json --static)" } else { "" };
            let holds = !found.is_empty() && found.iter().all(|value| includes(value, &wanted));
            (!holds).then(|| format!("JSON with {wanted}{place}{aside}"))
        });
        unmet.collect()
    }

    pub fn unmet_by_processes(&self, processes: &[ProcessInfo]) -> Vec<String> {
        let running = self.running.unwrap_or(true);
        let mut unmet = Vec::new();
        if running == processes.is_empty() {
            unmet.push(if running { "a running daemon" } else { "no process" }.to_owned());
        }
        let owners: BTreeSet<_> = processes.iter().flat_map(|process| process.users.clone()).collect();
        if let Some(wanted) = self.owners.as_ref().map(|wanted| wanted.texts())
            && owners != wanted.iter().cloned().collect()
        {
            unmet.push(format!("processes owned by {}", wanted.join(" and ")));
        }
        unmet
    }
}

/// The members whose key or index matches a glob. `None` if some value has none, as when a minion gave an error.
fn descend<'a>(values: &[&'a Value], key: &str) -> Option<Vec<&'a Value>> {
    let key = glob(key).ok()?;
    let matching = |value: &&'a Value| {
        let mut members: Vec<_> = match value {
            Value::Object(entries) => entries.iter().map(|(name, member)| (name.clone(), member)).collect(),
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
            _ => Vec::new(),
        };
        members.retain(|(name, _)| key.is_match(name));
        (!members.is_empty()).then_some(members)
    };
    Some(values.iter().map(matching).collect::<Option<Vec<_>>>()?.concat().into_iter().map(|(_, it)| it).collect())
}

pub fn includes(came: &Value, wanted: &Value) -> bool {
    match (came, wanted) {
        (Value::Object(came), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| came.get(key).is_some_and(|came| includes(came, wanted)))
        }
        (Value::Array(came), Value::Array(wanted)) => {
            came.len() == wanted.len() && came.iter().zip(wanted).all(|(came, wanted)| includes(came, wanted))
        }
        (Value::Number(came), Value::Number(wanted)) if came.is_f64() || wanted.is_f64() => {
            came.as_f64() == wanted.as_f64()
        }
        _ => came == wanted,
    }
}
