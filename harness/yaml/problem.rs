//! A mistake at a place in a file, and how it is shown.
//!
//! Everything that reads or checks a scenario file fails with a [`Problem`]. Only the caller that
//! has the file's name and text turns it into an [`Error`], which quotes the line at fault.

use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::Error;
use crate::text::suggestion;

/// A place in a file. Both numbers count from 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place just after this text, which is the beginning of a file.
    pub fn end_of(text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        Self {
            line: text.matches('\n').count() + 1,
            column: last_line.chars().count() + 1,
        }
    }

    /// A mistake at this place.
    pub fn problem(self, message: impl Display) -> Problem {
        Problem {
            at: Some(self),
            message: message.to_string(),
        }
    }
}

/// Encloses the place at the start of a message that is on its way through serde.
const PLACE_MARK: char = '\0';

/// A mistake in a file. The message says what is wrong, and what to write instead.
#[derive(Clone, Debug)]
pub struct Problem {
    /// This is `None` until a caller that knows the place gives it, with [`Problem::or_at`].
    pub at: Option<Position>,
    pub message: String,
}

impl Problem {
    /// A mistake whose place the caller knows.
    pub fn unplaced(message: impl Display) -> Self {
        Self {
            at: None,
            message: message.to_string(),
        }
    }

    /// A key that is not among the `known` ones, with the one that was probably meant.
    pub fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unplaced(format!("unknown key `{key}`; {}", suggestion(key, known)))
    }

    /// Gives the problem this place, unless it has a more exact one already.
    pub fn or_at(self, position: Position) -> Self {
        Self {
            at: self.at.or(Some(position)),
            ..self
        }
    }

    /// The error for a person: the message, the file and place, and the line with the word marked.
    pub fn in_file(&self, path: &str, source: &str) -> Error {
        let Position { line, column } = self.at.unwrap_or(Position::START);
        let text = source
            .lines()
            .nth(line.saturating_sub(1))
            .unwrap_or_default();
        let word_start = match text.char_indices().nth(column.saturating_sub(1)) {
            Some((offset, _)) => offset,
            None => text.len(),
        };
        let word_end = match text[word_start..].find([' ', ':', ',']) {
            Some(length) => word_start + length,
            None => text.len(),
        };
        let snippet = Snippet::source(text)
            .line_start(line)
            .path(path)
            .annotation(AnnotationKind::Primary.span(word_start..word_end));
        let title = Level::ERROR.no_name().primary_title(&self.message);
        Error::caller(Renderer::plain().render(&[title.element(snippet)])).caused_by(self.clone())
    }

    /// The problem as the error of a `Deserialize`, which serde lets us make only from text. The
    /// place goes at the start of that text, where [`Problem::from_serde_message`] finds it again.
    pub(super) fn into_serde_error<E: serde::de::Error>(self) -> E {
        match self.at {
            Some(Position { line, column }) => E::custom(format!(
                "{PLACE_MARK}{line}:{column}{PLACE_MARK}{}",
                self.message
            )),
            None => E::custom(self.message),
        }
    }

    fn from_serde_message(text: &str) -> Option<Self> {
        let (place, message) = text.strip_prefix(PLACE_MARK)?.split_once(PLACE_MARK)?;
        let (line, column) = place.split_once(':')?;
        let at = Position {
            line: line.parse().ok()?,
            column: column.parse().ok()?,
        };
        Some(at.problem(message))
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
        let message = message.to_string();
        Self::from_serde_message(&message).unwrap_or_else(|| Self::unplaced(message))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_key(key, known.iter().copied())
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unplaced(format!(
            "`{word}` is not possible here; {}",
            suggestion(word, known.iter().copied())
        ))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::unplaced(format!("the key `{key}` is missing; add it"))
    }
}
