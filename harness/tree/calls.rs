//! Finds the modules that code names: Jinja, Python, and Salt's commands in any text.

use std::sync::LazyLock;

use regex::Regex;

use super::files::{Role, TreeFile};
use super::kind::Kind;
use super::outline::jinja_code;
use super::uses::Uses;

/// A call, with a group that is named after the kind of module. These count in Jinja and in Python.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?:salt|__salt__)\s*(?:\[|\.get\()\s*['"](?<modules>\w+\.\w*)"#,
        r#"|__states__\[\s*['"](?<states>\w+\.\w*)|__runners?__\[\s*['"](?<runners>\w+\.\w*)"#,
        r#"|__utils__\[\s*['"](?<utils>\w+)\."#,
    ))
});
static RUNNER_CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"saltutil\.runner['"]?\s*\]?\s*\(\s*(?:name\s*=\s*)?['"](?<runners>\w+\.\w+)"#)
});
static TEST_FOR_FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"['"](?<modules>\w+\.\w+)['"] +(?:not +)?in +_*salt"#));
static DOTTED_CALL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[^A-Za-z0-9_./])salt\.(?<modules>\w+\.\w+)\s*\("));
/// Outside Jinja: a slot, or one of Salt's commands.
static IN_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let options = r"(?: +-\S+(?: +[^-. \n]+)??)* +";
    pattern(&format!(
        r"(?:__slot__:salt:|salt-call{options}|salt{options}\S+ +)(?<modules>\w+\.\w+)|salt-run{options}(?<runners>\w+\.\w+)"
    ))
});
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^[ \t]*(?:(?:import|from) +salt\.(\w+)\.(\w+)|from +salt\.(\w+) +import +(\w+(?:, *\w+)*))",
    )
});
static KEY_IN_PYTHON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"['"](?<states>\w+\.\w+)['"]\s*:\s*\["#));

/// How `pyobjects` declares a state, as in `MysqlUser.present(`.
static STATE_CLASS: LazyLock<Regex> = LazyLock::new(|| pattern(r"([A-Z]\w*)(\.\w+)\("));

/// `\w` and `\s` stand only for ASCII, which makes a pattern far smaller.
fn pattern(text: &str) -> Regex {
    let ascii = text
        .replace(r"\w", "[A-Za-z0-9_]")
        .replace(r"\s", r"[ \t\n]");
    Regex::new(&ascii).expect("the pattern is valid")
}

impl Uses {
    /// `renderers` is what follows `#!` in an SLS.
    pub fn add_calls(&mut self, file: &TreeFile, renderers: &str) {
        let text = file.text.as_str();
        let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let line_at = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
        let mut search = |pattern: &Regex, (start, part): (usize, &str), is_doubtful: bool| {
            for found in pattern.captures_iter(part) {
                for group in pattern.capture_names().flatten() {
                    if let (Some(name), Some(kind)) = (found.name(group), Kind::in_folder(group)) {
                        self.add_maybe(
                            kind,
                            name.as_str(),
                            line_at(start + name.start()),
                            is_doubtful,
                        );
                    }
                }
            }
        };
        let is_python = file.role == Role::Python || renderers.starts_with("py");
        for line in lines_without_comments(text) {
            search(&IN_TEXT, line, true);
            if is_python || renderers.contains("mako") {
                search(&CALL, line, false);
            }
            if renderers.starts_with("py") {
                search(&KEY_IN_PYTHON, line, true);
                search(&DOTTED_CALL, line, true);
            }
        }
        // Jinja runs even in what YAML takes for a comment.
        for code in jinja_code(text) {
            for pattern in [&CALL, &RUNNER_CALL, &DOTTED_CALL, &TEST_FOR_FUNCTION] {
                search(pattern, code, false);
            }
        }
        if is_python {
            self.add_imports(text, line_at);
        }
        for found in STATE_CLASS.captures_iter(if renderers == "pyobjects" { text } else { "" }) {
            let words = found[1].chars().map(|c| {
                if c.is_uppercase() {
                    format!("_{}", c.to_lowercase())
                } else {
                    c.to_string()
                }
            });
            let name = format!("{}{}", &String::from_iter(words)[1..], &found[2]);
            self.add_maybe(Kind::STATE, &name, line_at(found.get_match().start()), true);
        }
    }

    fn add_imports(&mut self, python: &str, line_at: impl Fn(usize) -> usize) {
        for found in IMPORT.captures_iter(python) {
            let parts = Vec::from_iter(found.iter().skip(1).flatten());
            if let [folder, names] = parts.as_slice()
                && let Some(kind) = Kind::in_folder(folder.as_str())
            {
                for name in names.as_str().split(',') {
                    self.add(kind, name.trim(), line_at(names.start()));
                }
            }
        }
    }
}

/// Each line that is no comment, after its offset.
fn lines_without_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    let lines = text.split_inclusive('\n').map(move |line| {
        offset += line.len();
        (offset - line.len(), line)
    });
    lines.filter(|(_, line)| !line.trim_start().starts_with('#'))
}
