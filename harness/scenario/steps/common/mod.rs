//! What every kind of step is built from.
//!
//! A kind implements [`Action`]. While steps are read it is given a [`Checker`], which knows the
//! nodes and what earlier steps have done. When its turn comes it is given a [`Context`], which has
//! the lab, and it answers with a [`Finding`]. Nothing here knows a particular kind.

mod action;
mod checker;
mod context;
mod finding;
mod key_set;
pub mod lookup;
mod names;
pub mod saved;
mod shell;
pub mod times;

pub use action::Action;
pub use checker::{Checker, Earlier, Expectation};
pub use context::Context;
pub use finding::{Finding, Hang, Miss, Seen, Unmet};
pub use key_set::{EXPECT, KeySet};
pub use names::Names;
pub use saved::Saved;
pub use shell::Shell;
