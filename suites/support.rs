//! What every Rust suite uses: the library's API under one import, and a few shell commands.
//!
//! This is no suite itself. Whatever only one suite needs belongs in that suite's `mod.rs`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub use salt_assay::{
    Daemon, Error, Lab, Node, Observation, Output, Result, Salt, Topology, apply, scenario,
};
pub use serde_json::{Value, json};

/// A shell word for the Python that runs Salt, whether packaged or installed with pip.
pub const SALT_PYTHON: &str = "$(ls /opt/saltstack/salt/bin/python3 2>/dev/null || \
    sed -n '1s/^#!//p' \"$(command -v salt-call)\")";

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// A name that no earlier scenario has used in a shared lab. It has no `-`, which Salt drops from
/// some file names.
pub fn fresh(stem: &str) -> String {
    // The count is process-wide because any scenario of the process may get the same lab.
    static COUNT: AtomicUsize = AtomicUsize::new(1);
    format!("{stem}{:04}", COUNT.fetch_add(1, Ordering::Relaxed))
}

/// The id of the job that `salt --async` published.
pub fn job_id(output: &Output) -> Option<&str> {
    output
        .stdout
        .split_once("job ID: ")?
        .1
        .split_whitespace()
        .next()
}

/// A command after which the master starts under this umask, as with systemd's `UMask=`.
pub fn set_master_umask(umask: u32) -> String {
    format!(
        r#"set -e; wrapper=/usr/local/sbin/salt-master; rm -f $wrapper
        real=$(command -v salt-master)
        printf '#!/bin/sh\numask {umask:03o}\nexec %s "$@"\n' "$real" >$wrapper
        chmod 755 $wrapper"#
    )
}

/// What the manual's page on `publisher_acl` tells an administrator to do.
pub const OPEN_FOLDERS_FOR_ACL_USERS: &str = "set -e
    chmod 755 /var/cache/salt{,/master,/master/jobs} /var/run/salt{,/master}
    chmod -R a+rwX /var/log/salt";
