//! A node's limits, and the settings that give it what a Linux host has, whatever the engine's
//! defaults are.
//!
//! An engine may be unable to grant one, and the only way to learn that is to start a container.
//! So the first node asks for everything, and what the engine refuses is not asked for again. A
//! refusal takes half a second, so the usual one is also remembered for the runs that follow.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use testcontainers::bollard::models::{HostConfig, ResourcesUlimits};

use super::connection::Engine;
use super::host_lock;
use crate::disk::write_whole;
use crate::fingerprint::fingerprint;
use crate::threads::lock;

/// The most memory that a node may use, in bytes, so that a runaway Salt spares the host.
pub const MEMORY_LIMIT: i64 = 4 << 30;
/// The most processes and threads that a node may have.
pub const PROCESS_LIMIT: i64 = 4096;
/// `LimitNOFILE` in Salt's `salt-minion.service`.
const OPEN_FILES: i64 = 8192;
/// `LimitNOFILE` in `salt-master.service`, and the default of `max_open_files`, to which a master
/// raises its own limit.
const MASTER_OPEN_FILES: i64 = 100_000;
/// Docker 20.10 turns IPv6 off on every interface of a container whose network has none. Only the
/// loopback interface gets it back, so that no IPv6 packet can leave the node.
const LOOPBACK_WITHOUT_IPV6: &str = "net.ipv6.conf.lo.disable_ipv6";
/// After this, the engine is asked again, since its limit may have been raised.
const REFUSAL_HOLDS_FOR: Duration = Duration::from_secs(600);

/// The settings that an engine may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeSettings {
    /// `None` leaves both limits on open files to the engine.
    open_files_hard_limit: Option<i64>,
    ipv6_loopback: bool,
}

impl NodeSettings {
    /// What the first node asks for.
    pub const FULL: Self = Self {
        open_files_hard_limit: Some(MASTER_OPEN_FILES),
        ipv6_loopback: true,
    };

    /// What a rootless engine often grants. It is the only step down that brings no warning.
    const FEWER_FILES: Self = Self {
        open_files_hard_limit: Some(OPEN_FILES),
        ..Self::FULL
    };

    /// Puts these settings, and the limits that every node has, in a container's configuration.
    pub fn apply(self, host: &mut HostConfig) {
        host.memory = Some(MEMORY_LIMIT);
        // This limit counts memory and swap together, so a node gets no swap.
        host.memory_swap = Some(MEMORY_LIMIT);
        host.pids_limit = Some(PROCESS_LIMIT);
        if let Some(hard) = self.open_files_hard_limit {
            let limit = ResourcesUlimits {
                name: Some("nofile".into()),
                soft: Some(OPEN_FILES),
                hard: Some(hard),
            };
            host.ulimits = Some(vec![limit]);
        }
        if self.ipv6_loopback {
            host.sysctls = Some(HashMap::from([(LOOPBACK_WITHOUT_IPV6.into(), "0".into())]));
        }
        // Linux gives /dev/shm half of the memory, and Docker 64 MiB.
        host.shm_size = Some(MEMORY_LIMIT / 2);
    }

    /// The settings to ask for next, if `message` says that the engine refused one of these.
    pub fn after_refusal(self, message: &str) -> Option<Self> {
        if self.ipv6_loopback && message.contains("disable_ipv6") {
            return Some(Self {
                ipv6_loopback: false,
                ..self
            });
        }
        // A rootless engine cannot exceed its own hard limit.
        if message.contains("rlimit") {
            let lower = (self.open_files_hard_limit? > OPEN_FILES).then_some(OPEN_FILES);
            return Some(Self {
                open_files_hard_limit: lower,
                ..self
            });
        }
        None
    }

    /// What the user should know when nodes get these settings in place of `earlier`.
    pub fn warning(self, earlier: Self) -> Option<&'static str> {
        if earlier.ipv6_loopback && !self.ipv6_loopback {
            Some(
                "the engine's kernel has no IPv6, so nodes have no ::1; \
                 boot it without `ipv6.disable=1`",
            )
        } else if earlier.open_files_hard_limit.is_some() && self.open_files_hard_limit.is_none() {
            Some(
                "the engine cannot give a node the 8,192 open files that Salt's units ask for; \
                 raise its LimitNOFILE",
            )
        } else {
            None
        }
    }
}

impl Engine {
    /// Does not ask for the open files that this engine has just refused to another run.
    pub fn recall_refusal(&self) {
        let refused_at = self.refusal_mark().metadata().and_then(|it| it.modified());
        if refused_at.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < REFUSAL_HOLDS_FOR)) {
            let mut settings = lock(&self.node_settings);
            if *settings == NodeSettings::FULL {
                *settings = NodeSettings::FEWER_FILES;
            }
        }
    }

    /// Leaves word for [`Engine::recall_refusal`] that nodes have had to go down to `reduced`.
    pub(super) fn remember_refusal(&self, reduced: NodeSettings) {
        if reduced == NodeSettings::FEWER_FILES {
            // Without the mark, the next run only asks again.
            let _ = write_whole(&self.refusal_mark(), |_| Ok(()));
        }
    }

    fn refusal_mark(&self) -> PathBuf {
        let engine = fingerprint([&self.endpoint.to_string(), &self.version]);
        host_lock::folder().join(format!("fewer-files-{engine}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These are the words of runc 1.1 and 1.3 for a sysctl that the kernel does not have.
    const NO_IPV6: [&str; 2] = [
        "error during container init: open /proc/sys/net/ipv6/conf/lo/disable_ipv6: \
         no such file or directory",
        "error during container init: open sysctl net.ipv6.conf.lo.disable_ipv6 file: \
         unsafe procfs detected",
    ];
    const LIMIT_TOO_HIGH: &str =
        "error setting rlimits for ready process: error setting rlimit type 7";

    fn host_config(settings: NodeSettings) -> HostConfig {
        let mut host = HostConfig::default();
        settings.apply(&mut host);
        host
    }

    #[test]
    fn a_kernel_with_no_ipv6_costs_only_the_loopback_address() {
        for message in NO_IPV6 {
            let reduced = NodeSettings::FULL.after_refusal(message).unwrap();
            assert_eq!(
                host_config(reduced),
                HostConfig {
                    sysctls: None,
                    ..host_config(NodeSettings::FULL)
                }
            );
            assert!(
                reduced
                    .warning(NodeSettings::FULL)
                    .unwrap()
                    .contains("no ::1")
            );
            assert_eq!(reduced.after_refusal(message), None);
        }
    }

    #[test]
    fn the_hard_limit_falls_to_the_minions_and_then_to_the_engines() {
        let refused = |settings: &NodeSettings| settings.after_refusal(LIMIT_TOO_HIGH);
        let limits = |settings| {
            host_config(settings)
                .ulimits
                .map(|limits| (limits[0].soft, limits[0].hard))
        };
        let asked: Vec<_> = std::iter::successors(Some(NodeSettings::FULL), refused)
            .map(limits)
            .collect();
        assert_eq!(
            asked,
            [
                Some((Some(8192), Some(100_000))),
                Some((Some(8192), Some(8192))),
                None
            ]
        );
    }

    #[test]
    fn another_failure_changes_nothing() {
        assert_eq!(
            NodeSettings::FULL.after_refusal("no space left on device"),
            None
        );
    }
}
