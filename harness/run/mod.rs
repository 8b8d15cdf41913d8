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

pub use bisect::{Behaviour, Conclusion, LineSearch, conclude, search};
pub use folder::{
    Claim, EarlierResults, Evidence, JUNIT_FILE, PAGE_FILE, RESULTS_FILE, RunFolder, SUMMARY_FILE,
    TRANSCRIPT_FILE,
};
pub use merge::merge;
pub use record::{FailedStep, Record};
pub use results::{Asked, Comparing, Results, count};
pub use schedule::{Work, run_all};
pub use shard::Shard;
pub use trial::{Runner, default_jobs};
