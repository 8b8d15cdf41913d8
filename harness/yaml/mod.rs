//! YAML as its author wrote it: every value keeps its place in the file and its spelling.
//!
//! Salt reads YAML 1.1, where `yes` and `0644` are not text, while a version such as `3006.10`
//! must stay text. Only the field that a value ends up in knows which applies. So [`decode()`] and
//! [`parse()`] give a tree of [`Yaml`] in which every scalar is still text, and [`Yaml::read`]
//! lets serde make typed values of that tree. A mistake on the way is a [`Problem`] with a place.
//!
//! # Why not serde-saphyr
//!
//! That crate keeps a scalar's spelling only where the field is known to be a string. In a value of
//! free form, such as a daemon's config or the `json` that a step expects, it decides the type
//! itself: `3006.10` arrives as 3006.1, `0644` as 644, `yes` as true, and an integer of 24 digits
//! is an error. Nor does it tell how a string was written. A block after `|`, a block after `>`
//! and a quoted text all arrive alike, and a block's span leaves out the `|` or `>`, though
//! `contains` and `matches` treat the three differently.

mod decode;
mod deserialize;
mod parse;
mod problem;
mod tree;
pub mod values;

pub use decode::{MAX_FILE_SIZE, decode};
pub use deserialize::Located;
pub use parse::parse;
pub use problem::{Position, Problem};
pub use tree::{Style, Value, Yaml};
