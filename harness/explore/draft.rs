//! Writes the scenario file of a finding.

use serde_json::{Value, json};

/// A step, as the mapping that a scenario file has for it.
#[derive(Clone)]
pub struct Step(pub Value);

impl Step {
    /// A `run` step on the first node.
    pub fn new(run: impl Into<String>, expect: Value) -> Self {
        Self(json!({"run": run.into(), "expect": expect}))
    }

    fn to_yaml(&self) -> String {
        let mut text = String::new();
        for (key, value) in self.0.as_object().into_iter().flatten() {
            text += &match value.as_str() {
                Some(command) if key == "run" && !is_plain(command) => {
                    format!("run: {}", block(command, 2))
                }
                _ => format!("{key}: {}\n", inline(value)),
            };
        }
        format!("  - {}", indented(&text, 4).trim_start())
    }
}

pub struct NodeDraft {
    pub name: String,
    /// Its keys in a scenario file, apart from `files`.
    pub keys: Value,
    pub files: Vec<(String, String)>,
}

impl NodeDraft {
    pub fn new(name: &str, keys: Value) -> Self {
        let (name, files) = (name.to_owned(), Vec::new());
        Self { name, keys, files }
    }

    pub fn add_file(&mut self, path: &str, content: impl Into<String>) {
        self.files.push((path.to_owned(), content.into()));
    }

    fn to_yaml(&self) -> String {
        let mut yaml = format!("  {}:\n", self.name);
        for (key, value) in self.keys.as_object().into_iter().flatten() {
            yaml += &format!("    {key}: {}\n", inline(value));
        }
        if !self.files.is_empty() {
            yaml += "    files:\n";
        }
        for (path, content) in &self.files {
            yaml += &match content.starts_with("#!/") {
                true => format!(
                    "      {path}:\n        mode: 0755\n        content: {}",
                    block(content, 10)
                ),
                false => format!("      {path}: {}", block(content, 8)),
            };
        }
        yaml
    }
}

/// A scenario, apart from its title and its steps.
#[derive(Default)]
pub struct Draft {
    pub since: Option<u32>,
    pub nodes: Vec<NodeDraft>,
    /// The lines of a shell script for the first node.
    pub setup: Vec<String>,
}

impl Draft {
    pub fn to_yaml(&self, title: &str, page: &str, steps: &[Step]) -> String {
        let mut yaml = format!("title: {}\ndoc: {page}\n", inline(&json!(title)));
        if let Some(line) = self.since {
            yaml += &format!("since: {line}.0\n");
        }
        yaml += "nodes:\n";
        yaml.extend(self.nodes.iter().map(NodeDraft::to_yaml));
        if !self.setup.is_empty() {
            let script = format!("set -e\n{}", self.setup.join("\n"));
            yaml += &format!("setup:\n  - run: {}", block(&script, 6));
        }
        yaml += "steps:\n";
        yaml.extend(steps.iter().map(Step::to_yaml));
        yaml
    }
}

/// The text of an SLS file. `data` has each state as `{ID: {FUNCTION: [ARGUMENT, ...]}}`.
pub fn sls(data: &Value) -> String {
    let mut text = String::new();
    for (key, value) in data.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => text += &format!("{key}:\n{}", indented(&sls(value), 2)),
            Value::Array(items) if !items.is_empty() => {
                text += &format!("{key}:\n");
                for item in items {
                    let item = pairs(item).unwrap_or_else(|| inline(item));
                    text += &format!("  - {item}\n");
                }
            }
            _ => text += &format!("{key}: {}\n", inline(value)),
        }
    }
    text
}

/// A value on one line. JSON is YAML too, and is used for any text that YAML might misread.
pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) if is_plain(text) => text.clone(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::String(text) if text.contains('\\') && !text.contains(['\'', '\n']) => {
            format!("'{text}'")
        }
        _ => pairs(value).map_or_else(|| value.to_string(), |pairs| format!("{{{pairs}}}")),
    }
}

fn pairs(value: &Value) -> Option<String> {
    let pairs = value.as_object()?.iter();
    let pairs = pairs.map(|(key, value)| format!("{}: {}", inline(&json!(key)), inline(value)));
    Some(Vec::from_iter(pairs).join(", "))
}

fn is_plain(text: &str) -> bool {
    const OTHER_TYPES: [&str; 7] = ["true", "false", "yes", "no", "on", "off", "null"];
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "/._-= ".contains(it))
        && !text.ends_with(' ')
        && !OTHER_TYPES.contains(&text.to_lowercase().as_str())
}

fn block(text: &str, depth: usize) -> String {
    format!("|\n{}", indented(text, depth))
}

fn indented(text: &str, depth: usize) -> String {
    let lines = text.lines().map(|line| format!("{:depth$}{line}\n", ""));
    lines.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_yaml_would_misread_is_quoted() {
        let arguments =
            json!([{"mode": "0640"}, {"text": ["a=1", "no", "b: 2\n"]}, {"force": true}]);
        let data = json!({"a": {"file.append": arguments}, "b": {"test.nop": []}});
        let expected = r#"a:
  file.append:
    - mode: "0640"
    - text: [a=1, "no", "b: 2\n"]
    - force: true
b:
  test.nop: []
"#;
        assert_eq!(sls(&data), expected);
    }
}
