//! JSON as Python prints it, with every value as it was.
//!
//! Salt's JSON may have `Infinity`, `NaN`, integers of any size and a key twice (`1` and `"1"`),
//! all of which serde_json would refuse or change.

use std::sync::Arc;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType};

/// Each mapping is sorted by key.
pub type Json<'a> = jiter::JsonValue<'a>;

pub struct NotJson {
    pub cause: String,
    /// Python would read it, so it says nothing against Salt.
    pub is_our_limit: bool,
}

/// The values in a text, of which `salt` prints one per minion.
pub fn json_values(text: &str) -> Result<Vec<Json<'_>>, NotJson> {
    let mut reader = Jiter::new(text.as_bytes()).with_allow_inf_nan();
    let mut values = Vec::new();
    while reader.finish().is_err() {
        let mut value = reader
            .next_value()
            .map_err(|error| explain(&error, &reader))?;
        sort(&mut value);
        values.push(value);
    }
    Ok(values)
}

fn explain(error: &JiterError, reader: &Jiter) -> NotJson {
    use JsonErrorType::*;
    let limit = match error.error_type {
        JiterErrorType::JsonError(LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape) => {
            Some("a lone surrogate, which is how Python writes a byte that is not UTF-8,")
        }
        JiterErrorType::JsonError(RecursionLimitExceeded) => Some("nesting of over 200 levels"),
        JiterErrorType::JsonError(NumberOutOfRange) => Some("a number of over 4,300 digits"),
        _ => None,
    };
    let cause = limit.map_or_else(
        || error.description(reader),
        |it| format!("{it} at {}", error.get_position(reader)),
    );
    NotJson {
        cause,
        is_our_limit: limit.is_some(),
    }
}

fn sort(value: &mut Json) {
    match value {
        Json::Array(items) => Arc::make_mut(items).iter_mut().for_each(sort),
        Json::Object(entries) => {
            let entries = Arc::make_mut(entries);
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            entries.iter_mut().for_each(|(_, member)| sort(member));
        }
        _ => {}
    }
}
