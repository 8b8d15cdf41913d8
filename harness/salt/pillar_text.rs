//! Finds the values in the text of a pillar file, which may be Jinja and so cannot be parsed.
//!
//! It errs on the side of taking too much for a value, since what it finds is masked.

use std::sync::LazyLock;

use regex::Regex;

/// What stands before a line's value: its indentation, any dashes, and its key if it has one.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?<indent>[ \t]*)(?:- +)*(?:(?<key>[\w./@*-]+|"[^"]*"|'[^']*'):(?: +|$))?"#)
        .expect("the pattern is valid")
});
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""([^"]*)"|'([^']*)'"#).expect("the pattern is valid"));

/// In Jinja, a quoted text after one of these names a function or a key, and is no value.
const BEFORE_A_NAME: [&str; 6] = ["salt[", "grains[", "pillar[", "get(", "get'](", "get\"]("];

/// One line of an SLS file.
pub struct PillarLine<'a> {
    /// The part that gives the structure, and is no secret.
    pub lead: &'a str,
    pub rest: &'a str,
    /// The key that the rest belongs to.
    pub key: &'a str,
    is_in_block: bool,
}

pub fn pillar_lines(text: &str) -> Vec<PillarLine<'_>> {
    let (mut lines, mut key, mut block_depth) = (Vec::new(), "pillar", None);
    for line in text.trim_start_matches('\u{feff}').lines() {
        let depth = line.len() - line.trim_start().len();
        let is_in_block = block_depth.is_some_and(|block| depth > block || line.trim().is_empty());
        let mut length = depth;
        if !is_in_block && let Some(lead) = LEAD.captures(line) {
            length = lead[0].len();
            key = lead
                .name("key")
                .map_or(key, |it| it.as_str().trim_matches(['"', '\'']));
            let rest = line[length..].trim_end();
            let opens_block = rest.starts_with(['|', '>']);
            block_depth = opens_block.then_some(depth);
            let is_included = key == "include" && !lead[0].trim().is_empty();
            if (opens_block && rest.len() <= 3) || is_included || rest == "---" {
                length = line.len();
            }
        }
        let (lead, rest) = line.split_at(length);
        lines.push(PillarLine {
            lead,
            rest,
            key,
            is_in_block,
        });
    }
    lines
}

impl<'a> PillarLine<'a> {
    /// Each text that may become a value, or a part of one.
    pub fn values(&self) -> Vec<&'a str> {
        let rest = self.rest.trim();
        if self.is_in_block {
            return vec![rest];
        }
        // A comment may have an earlier password.
        if rest.starts_with('#') {
            return Vec::from_iter((!rest.starts_with("#!")).then_some(rest));
        }
        let quoted = QUOTED
            .captures_iter(rest)
            .filter_map(|it| it.get(1).or(it.get(2)));
        let is_jinja = |text: &str| text.contains("{{") || text.contains("{%");
        let is_name = |start: usize| {
            is_jinja(rest)
                && BEFORE_A_NAME
                    .iter()
                    .any(|it| rest[..start - 1].ends_with(it))
        };
        let mut values = Vec::from_iter(
            quoted
                .filter(|it| !is_name(it.start()))
                .map(|it| it.as_str()),
        );
        let plain = rest.split(" #").next().unwrap_or_default().trim();
        if plain.starts_with("{%") {
            // YAML may stand between two statements on one line.
            let between = plain
                .split("%}")
                .skip(1)
                .filter_map(|it| it.split("{%").next());
            values.extend(between.filter_map(|it| it.rsplit(": ").next()));
        }
        if is_jinja(plain) || plain.starts_with(['"', '\'']) {
            return values;
        }
        match plain.starts_with(['[', '{']) {
            true => values.extend(
                plain
                    .split([',', '[', ']', '{', '}'])
                    .filter_map(|it| it.rsplit(": ").next()),
            ),
            false => values.push(plain),
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_found_in_yaml_and_in_jinja_and_keys_are_not() {
        let text = "\
include:
  - users
{% set token = 'in-jinja' %}
db:
  password: plain text  # a comment
  quoted: \"in # quotes\"
  hosts: [one,two]
  role: {{ salt['grains.get']('role', 'fallback') }}
  key: |
    looks: like a key
";
        let lines = pillar_lines(text);
        let values = lines
            .iter()
            .flat_map(PillarLine::values)
            .filter(|it| !it.is_empty());
        assert_eq!(
            Vec::from_iter(values),
            [
                "in-jinja",
                "plain text",
                "in # quotes",
                "one",
                "two",
                "fallback",
                "looks: like a key"
            ]
        );
    }
}
