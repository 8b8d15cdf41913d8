//! What lets a container with no privileges boot systemd.
//!
//! systemd must be process 1, and needs a tmpfs on `/run` and a cgroup that it can write to. The
//! container gets a cgroup namespace of its own, so that it sees nothing above its own cgroup, and
//! a helper makes that one writable. Process 1 is a shell until the container is told to boot.

use std::collections::HashMap;

use testcontainers::bollard::models::{HostConfig, HostConfigCgroupnsModeEnum};

use super::administrator::Rights;
use super::container::Container;
use crate::error::Result;
use crate::shell::Script;

/// A line that is written to this pipe makes the container boot.
pub const BOOT_PIPE: &str = "/run/lab-boot";

/// With cgroup v1, systemd needs only its own hierarchy, and the limits stay read-only. Only a v2
/// hierarchy tells it when a unit's last process has ended, though. So it gets that too, if the
/// container with the id in `$1` has a cgroup of its own there.
const MAKE_CGROUP_WRITABLE: &str = r#"
    set -e; in_node() { nsenter --target 1 --mount --cgroup "$@"; }
    if in_node test -e /sys/fs/cgroup/cgroup.controllers; then
        in_node mount -o remount,bind,rw /sys/fs/cgroup
        exit
    fi
    if ! in_node mountpoint -q /sys/fs/cgroup/systemd; then
        echo "the engine's host has cgroup v1 and no hierarchy for systemd; use cgroup v2"
        exit 1
    fi
    in_node mount -o remount,bind,rw /sys/fs/cgroup/systemd
    if grep -q "^0::.*$1" /proc/1/cgroup; then
        in_node mount -o remount,rw /sys/fs/cgroup
        in_node mount --mkdir -t cgroup2 cgroup2 /sys/fs/cgroup/unified
    fi"#;

pub(super) fn configure(host: &mut HostConfig) {
    host.init = Some(false);
    host.cgroupns_mode = Some(HostConfigCgroupnsModeEnum::PRIVATE);
    host.tmpfs = Some(HashMap::from([
        ("/run".into(), "exec,mode=755".into()),
        ("/run/lock".into(), "mode=1777".into()),
    ]));
}

/// The code of process 1, for a container that ends once the code in `wait` has.
///
/// Nothing inside a container can kill its process 1, but systemd exits at once on SIGRTMIN+13.
pub(super) fn first_process(wait: &str) -> String {
    format!(
        "trap exit RTMIN+13; mkfifo {BOOT_PIPE}
        {{ {wait}; kill -s KILL -- -1; kill -s RTMIN+13 1; }} &
        read -r _ <{BOOT_PIPE} && container=docker exec /lib/systemd/systemd"
    )
}

impl Container {
    /// Call this before the container gets any file of a scenario.
    pub fn allow_systemd(&self, helper_image: &str) -> Result<()> {
        self.administer(
            "give systemd its cgroup, so `init: systemd` cannot run on this engine",
            helper_image,
            Rights::Mounts,
            &Script::with_args(MAKE_CGROUP_WRITABLE, [self.id()]),
        )?;
        Ok(())
    }
}
