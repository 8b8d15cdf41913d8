//! YAML as its author wrote it: every value keeps its place in the file and its spelling.
//!
//! Salt reads YAML 1.1, where `yes` and `0644` are not text, while a version such as `3006.10`
//! must stay text. Only the field that a value ends up in knows which applies.

mod deserialize;
mod parse;
mod problem;
mod tree;

pub use deserialize::Located;
pub use parse::{MAX_FILE_SIZE, decode, parse};
pub use problem::{Position, Problem};
pub use tree::{Style, Value, Yaml};
