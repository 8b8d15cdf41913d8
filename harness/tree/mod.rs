//! Reads a user's states, pillar and configs as text, for `modules` and `new --from`.
//!
//! An SLS file is Jinja before it is YAML, and only a minion can render it. So nothing here parses
//! one strictly: `outline` finds the keys and values on every branch of the Jinja.

mod files;
mod kind;
mod outline;

// Which modules a tree uses, and which of those a release lacks.
mod inventory;
mod uses;

mod calls;
mod settings;
mod states;

mod losses;

// What a scenario for a tree needs.
mod hosts;
mod layout;
mod needs;

mod scenario;

pub use files::read_trees;
pub use inventory::Inventory;
pub use layout::Layout;
pub use losses::losses;
pub use needs::Needs;
pub use scenario::TreeScenario;
