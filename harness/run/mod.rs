//! Running scenarios: one trial, many in parallel, and the search for a change between releases.

mod bisect;
mod folder;
mod record;
mod schedule;
mod trial;

pub use bisect::{Behaviour, LineSearch, first_changed, search};
pub use folder::RunFolder;
pub use record::{Record, exit_code};
pub use schedule::run_all;
pub use trial::{Runner, default_jobs};
