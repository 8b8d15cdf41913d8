//! Runs scenarios on releases, and records what happened.
//!
//! The command line decides what to run and calls this module, which produces [`Results`]. The
//! `report` module then turns those into text and pages. From the smallest part to the largest:
//!
//! - A *trial* is one scenario on one release. [`Runner::trial`] runs it and returns a [`Record`].
//! - A *run* is many trials. [`run_all`] spreads them over worker threads, and keeps `results.json`
//!   up to date in the run's [`RunFolder`].
//! - A [`Shard`] is one machine's part of a run, and [`merge`] joins the parts again.
//! - A *bisect* picks its trials one at a time, to find the release in which behaviour changed.
//!   See [`search`].

mod base_results;
mod bisect;
mod folder;
mod installs;
mod layout;
mod merge;
mod queue;
mod record;
mod recorder;
mod results;
mod resume;
mod runner;
mod schedule;
mod shard;
mod trial;

pub use base_results::BaseResults;
pub use bisect::{Behaviour, Conclusion, LineSearch, conclude, search};
pub use folder::{Claim, EarlierResults, Evidence, RunFolder};
pub use layout::{JUNIT_FILE, PAGE_FILE, RESULTS_FILE, SUMMARY_FILE, TRANSCRIPT_FILE};
pub use merge::merge;
pub use record::{FailedStep, Record};
pub use results::{Asked, Comparing, Results, count, tally};
pub use runner::{Runner, default_jobs};
pub use schedule::{KeptBase, Work, run_all};
pub use shard::Shard;
