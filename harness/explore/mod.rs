//! Looks for faults of Salt in generated cases, for `salt-assay explore`.
//!
//! An [`Explorer`] generates cases and knows the laws that hold for all of them. A [`Search`] has it
//! carry them out, mostly by a probe that does many in one process, shrinks each that breaks a law,
//! and gives every distinct one as a [`Finding`]: the text of a scenario file. The caller runs
//! that file in a fresh lab, through Salt's own commands, and the verdict comes from there.

mod draft;
mod only;

mod world;

mod probe;

mod applying;

mod explorer;

mod faults;
mod requisites;
mod states;
mod targeting;

mod shrink;

mod search;

pub use explorer::Explorer;
pub use faults::Faults;
pub use requisites::Requisites;
pub use search::{Finding, Limit, Search};
pub use states::States;
pub use targeting::Targeting;
