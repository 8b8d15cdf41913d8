//! What a node is built from: a base image, and the tools that every node needs.
//!
//! No image has Salt in it, unless the user's base does. A release lives in a volume (see
//! `crate::release`), so that the distribution and the release vary independently.
//!
//! ```text
//! Debian, or the user's base -> installer image (pip, uv, a compiler)
//!                            -> node image   -> an image for each set of a scenario's packages
//!                               (sshd, sudo) -> inspector image (py-spy)
//! ```
//!
//! Each tag is a fingerprint of all that goes into its image, so an image that exists is never out
//! of date. A change to a script in `containers/` gives a new tag, and so a new build.

// Each group uses only those above it.
mod cache_folder;
mod failure;

// How this host downloads, so that a container can do the same.
mod python_indexes;

mod host_settings;

mod apt_mirror;

// The images.
mod build;

mod debian;
mod inspector;
mod installer;

mod node;

mod packages;

pub use cache_folder::CacheFolder;
pub use failure::{DOWNLOAD_ADVICE, script_failure};
pub use host_settings::HostSettings;
pub use inspector::{PY_SPY, inspector_image};
pub use installer::{PROVISION_INSTALLER, installer_image};
pub use node::{node_image, node_image_with_salt};
pub use packages::DebianPackages;
