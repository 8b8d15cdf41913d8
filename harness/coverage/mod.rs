//! Which of Salt's functions each scenario runs, and so which scenarios can notice a change.
//!
//! `salt-assay coverage` runs scenarios on a traced Salt, gathers their [`Calls`], and makes a
//! [`Map`] of them. `--affected-by` finds the [`Changes`] between two releases, and [`select`] looks
//! those up in the map. Tracing only chooses scenarios: no verdict of a run depends on it.

mod map;

mod calls;
mod changes;

mod selection;

pub use calls::Calls;
pub use changes::Changes;
pub use map::{MAP_FILE, Map};
pub use selection::{Scope, select};
