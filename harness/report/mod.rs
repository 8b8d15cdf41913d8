//! Results as people read them.

pub mod bisect;
pub mod compare;
pub mod proposal;
pub mod terminal;
