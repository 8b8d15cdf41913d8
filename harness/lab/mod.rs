//! Carries out a [`LabPlan`](crate::plan::LabPlan), and lets a scenario act on the result.
//!
//! A scenario gets a [`Salt`] (`session/`), and asks it for a [`Lab`] (`running.rs`). A lab holds
//! no state itself. Each of its parts owns one kind, and cleans it up when it is dropped:
//!
//! | part | owns |
//! | --- | --- |
//! | `containers.rs` | the containers, their network and their shared folders |
//! | `nodes.rs` | the plan, and the way to run a command on each node |
//! | `daemons.rs`, `init/` | the processes of the daemons that the lab has started |
//! | `events.rs` | the listeners on the event buses |
//! | `links.rs` | which links between nodes are cut |
//! | `readiness.rs` | which daemons were waited for in vain |
//! | `shortcut.rs` | how the files of a master with one worker were at first |
//!
//! The other files keep no state of a lab:
//!
//! | file | job |
//! | --- | --- |
//! | `startup.rs` | takes a lab from idle containers to daemons that answer |
//! | `control.rs` | has what a scenario can do to one daemon |
//! | `installs.rs` | gets a node its releases and packages |
//! | `setup.rs`, `keys.rs`, `ipv6.rs` | give a fresh node its accounts, files, keys and addresses |
//! | `usage.rs`, `apt.rs` | measure a daemon, and explain a package that is missing |
//! | `pings.rs`, `pairing.rs` | help `readiness.rs` to see that daemons answer, or never will |
//! | `logs.rs` | reads a daemon's log, and decides whether it has a gap |
//! | `first_error.rs`, `hang.rs` | find the likely cause of a failure, and show where a lab is stuck |
//! | `route.rs`, `pillar.rs` | give the command that reaches a node, and find the values of the user's pillar |
//! | `health.rs`, `evidence.rs` | check the nodes after a scenario, and collect their logs |
//! | `shared.rs`, `spares.rs`, `kept.rs` | labs that wait for another scenario or for a save, and those that outlive the run |

mod apt;
mod calls;
mod containers;
mod control;
mod daemons;
mod events;
mod evidence;
mod first_error;
mod hang;
mod health;
mod init;
mod installs;
mod ipv6;
pub(crate) mod kept;
mod keys;
mod links;
mod logs;
mod nodes;
mod pairing;
pub(crate) mod pillar;
mod pings;
mod readiness;
pub(crate) mod route;
mod running;
mod session;
mod setup;
mod shared;
mod shortcut;
mod spares;
mod startup;
mod usage;

pub use running::Lab;
pub use session::Salt;

pub(crate) use events::{Moment, Search};
pub(crate) use keys::KeyStock;
pub(crate) use logs::Log;
pub(crate) use session::LabOptions;
pub(crate) use shared::{History, SharedLabs};
pub(crate) use spares::SpareLabs;
pub(crate) use usage::{Series, Usage};
