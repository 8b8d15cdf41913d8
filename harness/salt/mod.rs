//! What a scenario does on one machine: commands and their JSON, files, processes and events.

mod command;
mod events;
mod files;
mod machine;
mod output;
mod processes;
mod transcript;

pub use command::{Command, Conversation};
pub(crate) use events::{Bus, glob};
pub use files::Stat;
pub use machine::Machine;
pub use output::Output;
pub(crate) use output::{KILLED_AT_DEADLINE, hung};
pub use processes::ProcessInfo;
pub(crate) use transcript::{Transcript, without_private_keys};
