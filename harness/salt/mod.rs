//! One node as seen from outside: commands and their JSON, files, processes and the event bus.
//!
//! Salt is only ever driven through its own programs, and its effects are read by another route.
//! Nothing here knows about other nodes; [`crate::lab`] puts several together.

mod command;
mod events;
mod failed_states;
mod files;
mod glob;
mod json;
mod log_text;
mod machine;
mod output;
mod pillar_text;
mod private_keys;
mod processes;
mod secrets;
mod state_run;
mod survey;
mod transcript;

pub use command::{Command, Conversation};
pub(crate) use events::{Bus, Event};
pub(crate) use failed_states::failed_states;
pub use files::Stat;
pub(crate) use glob::{check_glob, escape_glob, glob, has_wildcards};
pub(crate) use json::{Json, json_values};
pub(crate) use log_text::{LoggedError, collapse_repeats, first_error};
pub use machine::Machine;
pub use output::Output;
pub(crate) use output::{KILLED_AT_DEADLINE, hung};
pub(crate) use pillar_text::pillar_lines;
pub(crate) use private_keys::{replace_private_keys, without_private_keys};
pub use processes::ProcessInfo;
pub(crate) use secrets::{SALT_MASK, Secrets, private_fingerprint};
pub(crate) use state_run::{StateResult, state_results};
pub(crate) use transcript::Transcript;
