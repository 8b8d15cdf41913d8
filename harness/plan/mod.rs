//! Decides everything about a lab before any of it exists.
//!
//! [`LabPlan::new`] is a pure function of a topology and its releases. The plan has each node's
//! image, accounts, folders, files and services, so [`crate::lab`] only has to carry it out. Since
//! it is plain data, it is tested with no engine, and two scenarios can share a lab exactly when
//! their plans are equal.
//!
//! | file | decides |
//! | --- | --- |
//! | `check.rs` | whether a topology can be a lab at all |
//! | `lab_plan.rs`, `node_plan.rs` | the plan itself, from what [`crate::services`] ask for |
//! | `files.rs`, `keys.rs`, `ssh.rs`, `units.rs` | the files that the lab adds, and who has which key |
//! | `shortcut.rs` | whether a master gets a single worker |
//! | `proofs.rs` | what shows that a daemon is ready |
//! | `sketch.rs` | what a report draws of the lab |

mod check;
mod files;
mod keys;
mod lab_plan;
mod node_plan;
mod proofs;
mod route;
mod shortcut;
mod sketch;
mod spare;
mod ssh;
#[cfg(test)]
mod tests;
mod units;

pub use check::check;
pub use files::{Content, KeyId};
pub use lab_plan::{LabPlan, ServiceId};
pub use node_plan::{NodePlan, NodeReleases};
pub use proofs::{KeyState, Proof, Sign, Situation};
pub use sketch::NodeSketch;
pub use units::BOOTED_MARKER;
