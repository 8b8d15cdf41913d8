//! Results as people read them.

pub mod bisect;
pub mod terminal;
