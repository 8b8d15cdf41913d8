//! A mistake at a place in a file, and how it is shown.

use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::Error;
use crate::text::suggestion;

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn problem(self, message: impl Display) -> Problem {
        Problem {
            at: Some(self),
            message: message.to_string(),
        }
    }
}

#[derive(Debug)]
pub struct Problem {
    pub at: Option<Position>,
    pub message: String,
}

impl Problem {
    pub fn or_at(self, position: Position) -> Self {
        Self {
            at: self.at.or(Some(position)),
            ..self
        }
    }

    pub fn in_file(&self, path: &str, source: &str) -> Error {
        let Position { line, column } = self.at.unwrap_or(Position::START);
        let line_start: usize = source
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let text = source[line_start..].lines().next().unwrap_or_default();
        let start = text
            .char_indices()
            .nth(column.saturating_sub(1))
            .map_or(text.len(), |(at, _)| at);
        let end = text[start..]
            .find([' ', ':', ','])
            .map_or(text.len(), |length| start + length);
        let snippet = Snippet::source(text)
            .line_start(line)
            .path(path)
            .annotation(AnnotationKind::Primary.span(start..end));
        let report = [Level::ERROR
            .no_name()
            .primary_title(&self.message)
            .element(snippet)];
        Error::caller(Renderer::plain().render(&report))
    }
}

impl Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl serde::de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self {
            at: None,
            message: message.to_string(),
        }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!(
            "unknown key `{key}`; {}",
            suggestion(key, known.iter().copied())
        ))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!(
            "`{word}` is not possible here; {}",
            suggestion(word, known.iter().copied())
        ))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("the key `{key}` is missing; add it"))
    }
}
