//! Running scenarios: one trial, many in parallel or in shards, and the search for a change between releases.

mod bisect;
mod folder;
mod merge;
mod queue;
mod record;
mod recorder;
mod results;
mod resume;
mod schedule;
mod shard;
mod trial;

pub use bisect::{Behaviour, LineSearch, first_changed, search};
pub use folder::RunFolder;
pub use merge::merge;
pub use record::Record;
pub use results::{Asked, Comparing, RESULTS_FILE, Results, count};
pub use schedule::{Work, run_all};
pub use shard::Shard;
pub use trial::{Runner, default_jobs};
