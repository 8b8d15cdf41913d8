//! The keys of `expect` that judge text, numbers, JSON and state runs.
//!
//! Each key is handled twice. While the step is read, a `validate` refuses an expectation that
//! could not fail or could not hold. Once something has come, an `unmet_by` lists what was expected
//! and is not so, or fails if that cannot be told. A key that just one kind has, such as `owners`,
//! is in that kind's file.

mod json;
mod json_match;
mod json_path;
mod number;
mod output;
mod pattern;
mod search;
mod states;
#[cfg(test)]
mod tests;

pub use json::{ExpectedJson, JsonValue};
pub use output::{CUT_OUTPUT, ExpectedOutput, MAX_SEARCHED_BYTES};
pub use search::{Phrases, Searches};
pub use states::ExpectedStates;
