//! What is under test: which Salt the user means, and an install of it that nodes can mount.
//!
//! A [`Spec`] is what the user writes: a version, a range, a checkout, a git reference or an image.
//! The [`Store`] turns it into a [`Release`], by installing it in a volume, with its own Python
//! and pinned dependencies, unless the engine has it already. A [`Lineup`] says which
//! release each role gets in a run that mixes several.

// Each group uses only those above it. The first three are plain data, and need no engine.
mod patch;
mod version;

mod installed;
mod range;
mod spec;

mod selection;

// Unreleased code.
mod checkout_files;
mod checkout_version;
mod git;

mod checkout;

// Installing.
mod cache;
mod helper;
mod saved_list;

mod shared;

mod index;
mod install;
mod package_copy;
mod pip;
mod source;

mod spare_overlay;

mod store;
mod unreleased;

mod lineup;

pub use installed::{ImageConfigs, Release};
pub use lineup::{Lineup, Role};
pub use patch::Patch;
pub use pip::PipPackages;
pub use range::Range;
pub use saved_list::folder as host_cache_folder;
pub use source::{Fingerprints, Outline, Source};
pub use spare_overlay::SpareOverlay;
pub use spec::Spec;
pub use store::Store;
pub use version::Version;

/// What `cargo test` and `salt-assay run` test unless told otherwise.
pub const DEFAULT_RELEASE: &str = "3008.6";
