//! The keys and values of a file that is YAML with Jinja in it, each with its line and its parent.
//!
//! Jinja's statements are left out, so every branch of an `if` is there, and each expression
//! becomes the word [`EXPRESSION`]. Lists leave no trace: an item is a child of the list's key.

use std::sync::LazyLock;

use regex::{Captures, Regex};

pub const EXPRESSION: &str = "JINJA";

/// A tag that is never closed runs to the end, or each such tag would have the rest searched again.
static JINJA: LazyLock<Regex> = LazyLock::new(|| {
    let raw = r"\{%[-+]?\s*raw\s*[-+]?%\}(?<raw>.*?)(?:\{%[-+]?\s*endraw\s*[-+]?%\}|\z)";
    // A mapping within a mapping ends in the same braces as the expression does.
    let balanced = r"\{\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}\}";
    let tags = format!(
        r"\{{#.*?(?:#\}}|\z)|(?<code>\{{%.*?(?:%\}}|\z)|{balanced}|\{{\{{.*?(?:\}}\}}|\z))"
    );
    Regex::new(&format!("(?s){raw}|{tags}")).expect("the pattern is valid")
});
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^("[^"]*"|'[^']*'|[^\s"'\[{#].*?)[ \t]*:(?:[ \t]+|$)"#)
        .expect("the pattern is valid")
});
/// One part of YAML in braces or brackets: punctuation, a comment, or a scalar with any colon after it.
static FLOW: LazyLock<Regex> = LazyLock::new(|| {
    let scalar = r#""(?:[^"\\]|\\.)*"|'[^']*'|(?:[^\s\[\]{},:]|:[^\s\[\]{},]| +[^\s\[\]{},:#])+"#;
    Regex::new(&format!(
        r"[\[\]{{}},]|#.*|\s+|(?<scalar>{scalar})(?<colon>\s*:)?"
    ))
    .expect("the pattern is valid")
});

#[derive(Debug)]
pub struct Entry {
    pub text: String,
    pub line: usize,
    pub is_key: bool,
    /// Whether this is a key with a scalar right after it, and not a list or a mapping.
    pub has_scalar: bool,
    parent: Option<usize>,
    children: Vec<usize>,
}

#[derive(Default)]
pub struct Outline(Vec<Entry>);

/// There are none if the file's first line names its renderers, and Jinja is not among them.
fn tags(text: &str) -> impl Iterator<Item = Captures<'_>> {
    let first_line = text.lines().next().unwrap_or_default();
    let has_none = first_line.starts_with("#!")
        && !first_line.contains('/')
        && !first_line.contains("jinja")
        && !first_line.contains("stateconf");
    JINJA.captures_iter(if has_none { "" } else { text })
}

/// The offset and the text of each Jinja statement and expression.
pub fn jinja_code(text: &str) -> impl Iterator<Item = (usize, &str)> {
    tags(text)
        .filter_map(|found| found.name("code"))
        .map(|code| (code.start(), code.as_str()))
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        // The keys that contain the present line, each after its indentation.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let yaml = without_jinja(text);
        let mut lines = yaml.lines().zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let mut content = line.trim_start();
            while let Some(item) = content
                .strip_prefix('-')
                .filter(|it| it.is_empty() || it.starts_with(' '))
            {
                content = item.trim_start();
            }
            if content.is_empty() || content.starts_with('#') || line.starts_with("---") {
                continue;
            }
            let mut depth = line.len() - content.len();
            while open.pop_if(|(outer, _)| *outer >= depth).is_some() {}
            let mut parent = open.last().map(|&(_, key)| key);
            match KEY
                .captures(content)
                .filter(|key| key[1].starts_with(['"', '\'']) || !key[1].contains(" #"))
            {
                Some(key) => {
                    let entry = outline.add(&key[1], number, true, parent);
                    open.push((depth, entry));
                    (parent, content) = (Some(entry), &content[key[0].len()..]);
                }
                None => depth = indentation(line),
            }

            // An anchor or a tag says nothing about what the value is.
            while content.starts_with(['&', '!']) {
                content = content
                    .split_once(' ')
                    .map_or("", |(_, rest)| rest.trim_start());
            }
            let is_inside =
                |(next, _): &(&str, usize)| next.trim().is_empty() || indentation(next) > depth;
            if content.starts_with(['|', '>']) {
                while lines.next_if(is_inside).is_some() {}
            } else if content.starts_with(['[', '{']) {
                let mut containers = vec![parent];
                outline.add_flow(content, number, &mut containers, &mut parent);
                while containers.len() > 1
                    && let Some((next, number)) = lines.next_if(is_inside)
                {
                    outline.add_flow(next, number, &mut containers, &mut parent);
                }
            } else if let Some(value) = content
                .split(" #")
                .next()
                .filter(|it| !it.is_empty() && !it.starts_with('#'))
            {
                outline.add(value, number, false, parent);
                if let Some(key) = parent
                    .map(|key| &mut outline.0[key])
                    .filter(|key| key.line == number)
                {
                    key.has_scalar = value != EXPRESSION;
                }
            }
        }
        outline
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub fn top(&self) -> impl Iterator<Item = &Entry> {
        self.all().filter(|entry| entry.parent.is_none())
    }

    pub fn children<'a>(&'a self, of: &'a Entry) -> impl Iterator<Item = &'a Entry> + Clone {
        of.children.iter().map(|&at| &self.0[at])
    }

    /// The children of each child that has this key.
    pub fn values<'a>(
        &'a self,
        of: &'a Entry,
        key: &'a str,
    ) -> impl Iterator<Item = &'a Entry> + Clone {
        let keys = self
            .children(of)
            .filter(move |it| it.is_key && it.text == key);
        keys.flat_map(|key| self.children(key))
    }

    fn add(&mut self, text: &str, line: usize, is_key: bool, parent: Option<usize>) -> usize {
        let at = self.0.len();
        let text = text.trim().trim_matches(['"', '\'']).to_owned();
        self.0.push(Entry {
            text,
            line,
            is_key,
            has_scalar: false,
            parent,
            children: Vec::new(),
        });
        if let Some(parent) = parent {
            self.0[parent].children.push(at);
        }
        at
    }

    /// `containers` has the parent of each open bracket's content, and `parent` that of what comes next.
    fn add_flow(
        &mut self,
        text: &str,
        line: usize,
        containers: &mut Vec<Option<usize>>,
        parent: &mut Option<usize>,
    ) {
        for part in FLOW.captures_iter(text) {
            if let Some(scalar) = part.name("scalar") {
                let is_key = part.name("colon").is_some();
                let entry = self.add(scalar.as_str(), line, is_key, *parent);
                if let Some(key) = parent.filter(|_| !is_key && containers.last() != Some(parent)) {
                    self.0[key].has_scalar = true;
                }
                if is_key {
                    *parent = Some(entry);
                }
                continue;
            }
            match &part[0] {
                "[" | "{" => containers.push(*parent),
                "]" | "}" => containers.truncate(containers.len().saturating_sub(1)),
                "," => *parent = containers.last().copied().flatten(),
                _ => {}
            }
        }
    }
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Every line keeps its number. What Jinja reads as data of its own is left out too.
fn without_jinja(text: &str) -> String {
    let (mut yaml, mut done, mut is_data) = (String::new(), 0, false);
    // The newlines within a tag are put after its line, so that the line stays whole.
    let mut owed = 0;
    let mut copy = |part: &str, lines_of_tag: usize, is_data: bool| {
        for line in part.split_inclusive('\n') {
            yaml += if is_data {
                ""
            } else {
                line.trim_end_matches('\n')
            };
            if line.ends_with('\n') {
                yaml += &"\n".repeat(1 + std::mem::take(&mut owed));
            }
        }
        owed += lines_of_tag;
    };
    let mut follows_else = false;
    for found in tags(text) {
        let tag = found.get_match();
        let before = &text[done.min(tag.start())..tag.start()];
        // Both branches of an `if` within one line would run together, so only the first is kept.
        let is_second_branch = std::mem::take(&mut follows_else) && !before.contains('\n');
        copy(before, 0, is_data || is_second_branch);
        done = tag.end();
        let newlines = tag.as_str().matches('\n').count();
        match found.name("raw").map(|raw| raw.as_str()) {
            Some(raw) => copy(raw, newlines - raw.matches('\n').count(), is_data),
            None if tag.as_str().starts_with("{{") => copy(EXPRESSION, newlines, is_data),
            None => copy("", newlines, is_data),
        }
        let Some(statement) = tag.as_str().strip_prefix("{%") else {
            continue;
        };
        let statement = statement.trim_start_matches(['-', '+', ' ']);
        let opens_data = statement.starts_with("load_")
            || (statement.starts_with("set ") && !statement.contains('='));
        is_data = opens_data
            || (is_data && !statement.starts_with("endload") && !statement.starts_with("endset"));
        follows_else = statement.starts_with("el");

        // After `-%}`, the next line loses its own indentation, and gets that of the tag.
        let blank = &text[done..text.len() - text[done..].trim_start().len()];
        if statement.ends_with("-%}") && blank.contains('\n') {
            let line_start = before
                .rsplit('\n')
                .next()
                .filter(|it| it.trim().is_empty())
                .unwrap_or_default();
            copy(
                &("\n".repeat(blank.matches('\n').count()) + line_start),
                0,
                is_data,
            );
            done += blank.len();
            follows_else = false;
        }
    }
    copy(&text[done..], 0, is_data);
    yaml
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn paths(outline: &Outline, entry: &Entry) -> Vec<String> {
        let below = Vec::from_iter(outline.children(entry).flat_map(|it| paths(outline, it)));
        match below.is_empty() {
            true => vec![format!("{}@{}", entry.text, entry.line)],
            false => below
                .iter()
                .map(|it| format!("{}/{it}", entry.text))
                .collect(),
        }
    }

    #[rstest]
    #[case::block("a:\n  b:\n  - c: d  # e: f\n  - g", "a/b/c/d@3 a/b/g@4")]
    #[case::flow(
        "a: {b: [c: d e, {f: 'g, h'}],\n  i: http://j}\nk: l",
        "a/b/c/d e@1 a/b/f/g, h@1 a/i/http://j@2 k/l@3"
    )]
    #[case::text("a: |\n  b: c\n\n  d\ne: f", "a@1 e/f@5")]
    #[case::branches(
        "{% if x %}\na: b\n{% else\n %}\na: {{ c }}\n{% endif %}",
        "a/b@2 a/JINJA@5"
    )]
    #[case::long_expression("{{ a\n}}:\n  b: c", "JINJA/b/c@3")]
    #[case::comments("{# a:\n b #}\n# c: d\ne: &f g", "e/g@4")]
    #[case::data("{% load_yaml as a %}\nb: c\n{% endload %}\nd: e", "d/e@4")]
    #[case::trimmed("a: b\n{% for c in d -%}\n  e:\n    f: g", "a/b@1 e/f/g@4")]
    #[case::branches_in_a_line("{% if a %}b{% else %}c{% endif %}: d", "b/d@1")]
    #[case::no_jinja("#!yaml\na: ${#b}\nc: d", "a/${#b}@2 c/d@3")]
    #[case::json("{\n  \"a\": {\"b\":[]}\n}", "a/b@2")]
    fn keys_and_values_are_found_with_their_lines(#[case] text: &str, #[case] expected: &str) {
        let outline = Outline::of(text);
        let mut found = Vec::from_iter(outline.top().flat_map(|it| paths(&outline, it)));
        found.retain(|it| !it.starts_with('}'));
        assert_eq!(found.join(" "), expected);
    }
}
