//! Reads one YAML document, within limits that no real file comes near.
//!
//! saphyr's parser gives a stream of events, from which this builds the tree: it resolves aliases
//! and `<<` merges, and refuses what YAML allows but an author never means, such as a repeated key.
//! The limits keep a small file from taking all the stack or, through its aliases, all the time.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};

use super::problem::{Position, Problem};
use super::tree::{Style, Value, Yaml};

const MAX_DEPTH: usize = 64;
const MAX_EXPANDED_SIZE: usize = 16 << 20;
/// About what a value takes in memory beside its text.
const SIZE_OF_A_VALUE: usize = 64;
/// The parser numbers anchors from 1, and gives this for a value that has none.
const NO_ANCHOR: usize = 0;
const NO_BREAK_SPACE: &str =
    "a no-break space, as copied from a web page, is no space to YAML; use a plain one";

/// Reads the one document in this text. Empty documents around it are ignored.
pub fn parse(source: &str) -> Result<Yaml, Problem> {
    if let Some(at) = source.find('\0') {
        return Err(Position::end_of(&source[..at])
            .problem("this is a NUL byte; save the file as UTF-8 text"));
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

/// A value with an anchor, and what each alias of it counts against the limits.
struct Anchored {
    yaml: Yaml,
    size: usize,
    /// How many levels of nesting there are below the value.
    height: usize,
}

struct Reader<'a> {
    source: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Anchored>,
    /// The size of all that has been read, as if every alias were a copy.
    size: usize,
    /// The greatest depth that has been reached within the value that is being read.
    deepest: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Position), Problem> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, position(&span.start))),
            Some(Err(error)) => Err(explain(&error, self.source)),
            None => Err(Position::end_of(self.source).problem("the file ends too early")),
        }
    }

    /// Reads the value that begins with this event.
    fn value(&mut self, event: Event<'a>, at: Position, depth: usize) -> Result<Yaml, Problem> {
        let size_before = self.size;
        let deepest_before = std::mem::take(&mut self.deepest);
        self.grow(SIZE_OF_A_VALUE, depth, at)?;
        let (value, anchor) = match event {
            Event::Scalar(mut text, style, anchor, tag) => {
                self.grow(text.len(), depth, at)?;
                let style = style_of(style, tag.as_deref(), at)?;
                // The tag is not kept, so the spelling has to say that `!!float 1` is no integer.
                let is_float = tag.is_some_and(|tag| tag.suffix == "float");
                if is_float && text.parse::<i128>().is_ok() {
                    text.to_mut().push_str(".0");
                }
                // To YAML a no-break space is a letter, so a line that is indented with one would
                // quietly land at another level.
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
                (value, NO_ANCHOR)
            }
            _ => return Err(at.problem("a value is missing here")),
        };
        let yaml = Yaml { at, value };
        if anchor != NO_ANCHOR {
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

    /// Reads to the end of a list or a mapping. In a mapping, keys and values alternate.
    fn children(&mut self, depth: usize) -> Result<Vec<Yaml>, Problem> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(children),
                (event, at) => children.push(self.value(event, at, depth + 1)?),
            }
        }
    }

    /// Counts more of the document against the limits.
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
    let mut own = Vec::new();
    let mut merged = Vec::new();
    let mut line_of_key = HashMap::new();
    let mut children = children.into_iter();
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        let Value::Scalar { text, style } = &key.value else {
            return Err(key.at.problem(
                "a key must be text; if this is a value that starts with `{` or `[`, quote it",
            ));
        };
        if *style == Style::Plain && &**text == "<<" {
            let sources = match &value.value {
                Value::List(sources) => sources,
                _ => std::slice::from_ref(&value),
            };
            for source in sources {
                let Value::Map(entries) = &source.value else {
                    return Err(source.at.problem("`<<` merges only mappings"));
                };
                merged.extend(entries.iter().cloned());
            }
        } else if let Some(first) = line_of_key.insert(text.clone(), key.at.line) {
            return Err(key.at.problem(format!(
                "the key `{text}` is repeated; it is already on line {first}, so keep one"
            )));
        } else {
            own.push((key, value));
        }
    }
    // A mapping's own key wins over a merged one, and an earlier merge over a later one.
    let mut taken: HashSet<_> = line_of_key.into_keys().collect();
    merged.retain(|(key, _)| taken.insert(key.text().unwrap_or_default().into()));
    merged.append(&mut own);
    Ok(merged)
}

/// A tag overrides the way that a scalar is written: `!!str 5` is text, and `!!int "5"` is not.
fn style_of(written: ScalarStyle, tag: Option<&Tag>, at: Position) -> Result<Style, Problem> {
    let tag = core_tag(tag, &["str", "int", "float", "bool", "null"], at)?;
    Ok(match (tag, written) {
        (Some("str"), ScalarStyle::Plain) => Style::Quoted,
        (Some("int" | "float" | "bool" | "null"), _) | (_, ScalarStyle::Plain) => Style::Plain,
        (_, ScalarStyle::Literal) => Style::Literal,
        (_, ScalarStyle::Folded) => Style::Folded,
        _ => Style::Quoted,
    })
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

/// Finds the likely cause of a syntax error. The parser notices a tab or a no-break space only on
/// a line nearby, and does not say what is wrong, so the lines around its place are searched.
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
        .filter(|&colon| Position::end_of(&source[..colon]).line <= at.line)
    {
        return Position::end_of(&source[..=colon]).problem(NO_BREAK_SPACE);
    }
    at.problem(format!(
        "this is not valid YAML: {}; check the indentation, \
         and quote a value that has `: ` in it",
        error.info()
    ))
}

fn position(marker: &Marker) -> Position {
    Position {
        line: marker.line(),
        column: marker.col() + 1,
    }
}
