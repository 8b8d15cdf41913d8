//! Scenario files: YAML that holds the machines, the commands and the right result.
//!
//! A [`ScenarioFile`] is such a file once it has been read and checked, which needs no engine. Its
//! top-level keys are in `format.rs`. `nodes.rs` makes a topology of its `nodes`, and
//! [`super::steps`] reads and performs its `setup` and `steps`. A file is one scenario, or one for
//! each of its `checks` (`check.rs`), and `running.rs` runs one of them. `docs/scenario-files.md`
//! describes the format for authors.

mod check;
mod comparison;
mod find;
mod folders;
mod format;
mod node_keys;
mod nodes;
mod running;
mod scenario_file;
mod software;
#[cfg(test)]
mod tests;

pub use find::{find, has_scenarios, is_yaml};
pub use format::json_schema;
pub use scenario_file::ScenarioFile;

/// The file that `salt-assay new` writes.
pub const STARTER: &str = include_str!("starter.yaml");
