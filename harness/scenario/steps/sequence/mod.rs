//! A list of steps, from its YAML to its outcome. Nothing here names a particular kind of step.
//!
//! A step is first a [`WrittenStep`], of which only the spelling of the keys and the types of the
//! values are known to be right. A [`Reader`] checks it against the nodes and the steps before it,
//! which makes it a [`Step`]. A [`Runner`] performs those in a lab. Scenario files and Rust
//! scenarios both go this way.

mod from_rust;
mod reader;
mod runner;
mod schema;
mod written;

pub use reader::{Reader, Step};
pub use runner::{FailedStep, Runner};
pub use written::WrittenStep;
