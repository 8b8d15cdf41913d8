//! Changes to a node that the node itself has no right to make.
//!
//! A scenario may be a stranger's, so no node gets more than Docker's default capabilities. Each
//! such change is made by a helper container that runs one script of the harness and is removed.

use std::time::Duration;

use testcontainers::bollard::models::HostConfig;

use super::container::Container;
use crate::error::{Error, Result};
use crate::shell::Script;

const DEADLINE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Rights {
    /// To change the node's addresses, routes and neighbours.
    Network,
    /// The same, and to write to the node's `/proc/sys/net`.
    NetworkAndSysctls,
    /// To enter the node's mount namespace and change its mounts. The helper then runs the node's
    /// own programs, so this must be done before the node gets any file of the scenario.
    Mounts,
    /// To read the memory of the node's processes.
    Inspect,
}

impl Rights {
    pub(super) fn grant(self, host: &mut HostConfig, node: &str) {
        let node = Some(format!("container:{node}"));
        match self {
            Self::Network | Self::NetworkAndSysctls => {
                host.network_mode = node;
                host.cap_add = Some(vec!["NET_ADMIN".into()]);
            }
            Self::Mounts => {
                host.pid_mode = node;
                host.cap_add = Some(vec!["SYS_ADMIN".into()]);
            }
            Self::Inspect => {
                host.pid_mode = node;
                host.cap_add = Some(vec!["SYS_PTRACE".into()]);
            }
        }
        if let Self::NetworkAndSysctls = self {
            host.readonly_paths = Some(Vec::new());
        }
        // Docker's profiles for AppArmor and SELinux forbid these whatever the capabilities are.
        if let Self::NetworkAndSysctls | Self::Mounts = self {
            host.security_opt = Some(vec!["apparmor=unconfined".into(), "label=disable".into()]);
        }
    }
}

impl Container {
    /// Runs a script in a helper of `image`, and returns what it printed. `operation` completes the
    /// words "could not".
    pub fn administer(
        &self,
        operation: &str,
        image: &str,
        rights: Rights,
        script: &Script,
    ) -> Result<String> {
        tracing::trace!(container = self.short_id(), "{operation}");
        let heading = format!("could not {operation}");
        let helper = self.administrator(image, rights);
        let helper = helper.map_err(|error| error.within(&heading))?;
        match helper.run_script(&script.to_string(), Vec::new(), DEADLINE)? {
            (0, output) => Ok(output),
            (_, output) => Err(Error::machine(output.trim()).within(&heading)),
        }
    }
}
