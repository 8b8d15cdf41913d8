//! Reads one YAML document, within limits that no real file comes near.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};

use super::{Position, Problem, Style, Value, Yaml};

pub const MAX_FILE_SIZE: usize = 1 << 20;
const MAX_DEPTH: usize = 64;
const MAX_EXPANDED_SIZE: usize = 16 << 20;
/// About what a value takes in memory beside its text.
const SIZE_OF_A_VALUE: usize = 64;
const NO_BREAK_SPACE: &str =
    "a no-break space, as copied from a web page, is no space to YAML; use a plain one";

/// The text of a file as any system saves it, with plain newlines.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units)
            .map_err(|_| Position::START.problem("this is broken UTF-16; save the file as UTF-8"))
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let readable = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            end_of(&readable).problem("this is not UTF-8; save the file as UTF-8")
        })?,
    };
    Ok(without_fences(
        text.trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n"),
    ))
}

/// Blanks the two lines that make a Markdown code block, if one is all there is. Line numbers stay.
fn without_fences(text: String) -> String {
    let block = text
        .trim()
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n'));
    match block.and_then(|(_, rest)| rest.rsplit_once("\n```")) {
        Some((body, end)) if end.chars().all(|c| c == '`') => {
            let lines_before = text[..text.len() - text.trim_start().len()]
                .matches('\n')
                .count()
                + 1;
            format!("{}{body}\n", "\n".repeat(lines_before))
        }
        _ => text,
    }
}

pub fn parse(source: &str) -> Result<Yaml, Problem> {
    if let Some(at) = source.find('\0') {
        return Err(
            end_of(&source[..at]).problem("this is a NUL byte; save the file as UTF-8 text")
        );
    }
    let mut reader = Reader {
        source,
        parser: Parser::new_from_str(source),
        anchors: HashMap::new(),
        size: 0,
        deepest: 0,
    };
    let mut document = Yaml {
        at: Position::START,
        value: Value::Scalar {
            text: "".into(),
            style: Style::Plain,
        },
    };
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => return Ok(document),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, at) => match reader.value(event, at, 0)? {
                further if further.is_null() => {}
                first if document.is_null() => document = first,
                _ => {
                    return Err(at.problem("a second document starts here; give each its own file"));
                }
            },
        }
    }
}

struct Anchored {
    yaml: Yaml,
    size: usize,
    height: usize,
}

struct Reader<'a> {
    source: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Anchored>,
    size: usize,
    deepest: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Position), Problem> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, position(&span.start))),
            Some(Err(error)) => Err(explain(&error, self.source)),
            None => Err(end_of(self.source).problem("the file ends too early")),
        }
    }

    fn value(&mut self, event: Event<'a>, at: Position, depth: usize) -> Result<Yaml, Problem> {
        let (size_before, deepest_before) = (self.size, std::mem::take(&mut self.deepest));
        self.grow(SIZE_OF_A_VALUE, depth, at)?;
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                self.grow(text.len(), depth, at)?;
                let style = match (
                    core_tag(tag.as_deref(), &["str", "int", "float", "bool", "null"], at)?,
                    style,
                ) {
                    (Some("str"), ScalarStyle::Plain) => Style::Quoted,
                    (Some("int" | "float" | "bool" | "null"), _) | (_, ScalarStyle::Plain) => {
                        Style::Plain
                    }
                    (_, ScalarStyle::Literal) => Style::Literal,
                    (_, ScalarStyle::Folded) => Style::Folded,
                    _ => Style::Quoted,
                };
                // To YAML it is a letter, so the line would quietly land at another level.
                if style == Style::Plain && text.starts_with('\u{a0}') {
                    return Err(at.problem(NO_BREAK_SPACE));
                }
                (
                    Value::Scalar {
                        text: text.into(),
                        style,
                    },
                    anchor,
                )
            }
            Event::SequenceStart(anchor, tag) => {
                core_tag(tag.as_deref(), &["seq"], at)?;
                (Value::List(self.children(depth)?.into()), anchor)
            }
            Event::MappingStart(anchor, tag) => {
                core_tag(tag.as_deref(), &["map"], at)?;
                (Value::Map(entries(self.children(depth)?)?.into()), anchor)
            }
            Event::Alias(anchor) => {
                let target = self
                    .anchors
                    .get(&anchor)
                    .ok_or_else(|| at.problem("an alias cannot be used inside its own anchor"))?;
                let (value, size, height) = (target.yaml.value.clone(), target.size, target.height);
                self.grow(size, depth + height, at)?;
                (value, 0)
            }
            _ => return Err(at.problem("a value is missing here")),
        };
        let yaml = Yaml { at, value };
        if anchor != 0 {
            let (size, height) = (self.size - size_before, self.deepest - depth);
            self.anchors.insert(
                anchor,
                Anchored {
                    yaml: yaml.clone(),
                    size,
                    height,
                },
            );
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(yaml)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Yaml>, Problem> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(children),
                (event, at) => children.push(self.value(event, at, depth + 1)?),
            }
        }
    }

    fn grow(&mut self, size: usize, depth: usize, at: Position) -> Result<(), Problem> {
        self.size += size;
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH {
            return Err(at.problem(format!(
                "values are nested more than {MAX_DEPTH} deep; flatten them"
            )));
        }
        if self.size > MAX_EXPANDED_SIZE {
            let limit = MAX_EXPANDED_SIZE >> 20;
            return Err(at.problem(format!(
                "with its aliases expanded, the file is over {limit} MiB; use fewer"
            )));
        }
        Ok(())
    }
}

/// Pairs keys with values, refuses repeated keys, and applies `<<` merges.
fn entries(children: Vec<Yaml>) -> Result<Vec<(Yaml, Yaml)>, Problem> {
    let (mut own, mut merged, mut lines) = (Vec::new(), Vec::new(), HashMap::new());
    let mut children = children.into_iter();
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        let Value::Scalar { text, style } = &key.value else {
            return Err(key.at.problem(
                "a key must be text; if this is a value that starts with `{` or `[`, quote it",
            ));
        };
        if *style == Style::Plain && &**text == "<<" {
            for source in if let Value::List(sources) = &value.value {
                sources
            } else {
                std::slice::from_ref(&value)
            } {
                let Value::Map(entries) = &source.value else {
                    return Err(source.at.problem("`<<` merges only mappings"));
                };
                merged.extend(entries.iter().cloned());
            }
        } else if let Some(first) = lines.insert(text.clone(), key.at.line) {
            return Err(key.at.problem(format!(
                "the key `{text}` is repeated; it is already on line {first}, so keep one"
            )));
        } else {
            own.push((key, value));
        }
    }
    let mut taken: HashSet<_> = lines.into_keys().collect();
    merged.retain(|(key, _)| taken.insert(key.text().unwrap_or_default().into()));
    merged.append(&mut own);
    Ok(merged)
}

/// The name of one of YAML's own tags, if it is among those that can be honoured here.
fn core_tag<'t>(
    tag: Option<&'t Tag>,
    honoured: &[&str],
    at: Position,
) -> Result<Option<&'t str>, Problem> {
    match tag {
        None => Ok(None),
        Some(tag) if tag.is_yaml_core_schema() && honoured.contains(&tag.suffix.as_str()) => {
            Ok(Some(&tag.suffix))
        }
        Some(_) => Err(at.problem(
            "YAML reads a leading `!` as a tag and would drop it; put the value in quotes",
        )),
    }
}

/// The parser notices bad indentation on its line or the next, and does not say what is wrong with it.
fn explain(error: &ScanError, source: &str) -> Problem {
    let at = position(error.marker());
    for (index, line) in source
        .lines()
        .enumerate()
        .skip(at.line.saturating_sub(2))
        .take(3)
    {
        let after_spaces = line.trim_start_matches([' ', '-']);
        let here = Position {
            line: index + 1,
            column: line.len() - after_spaces.len() + 1,
        };
        if after_spaces.starts_with('\t') {
            return here.problem("a tab cannot indent YAML; use spaces");
        }
        if after_spaces.starts_with('\u{a0}') {
            return here.problem(NO_BREAK_SPACE);
        }
    }
    if let Some(colon) = source
        .find(":\u{a0}")
        .filter(|&colon| end_of(&source[..colon]).line <= at.line)
    {
        return end_of(&source[..=colon]).problem(NO_BREAK_SPACE);
    }
    at.problem(format!(
        "this is not valid YAML: {}; check the indentation, and quote a value that has `: ` in it",
        error.info()
    ))
}

fn position(marker: &Marker) -> Position {
    Position {
        line: marker.line(),
        column: marker.col() + 1,
    }
}

fn end_of(text: &str) -> Position {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    Position {
        line: text.matches('\n').count() + 1,
        column: last_line.chars().count() + 1,
    }
}
