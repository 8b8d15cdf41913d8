//! The labels that mark an object in the engine as ours, and say when it may be removed.
//!
//! Several runs, from several machines, may share one engine. Each object therefore names the
//! process that made it, or the time at which it expires. `sweep` removes it only when that process
//! is known to have ended, or that time has passed.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use jiff::Timestamp;
use nix::{errno::Errno, sys::signal::kill, unistd::Pid};

use crate::fingerprint::fingerprint;

pub type Labels = HashMap<String, String>;

/// The names of the labels. Other releases of the harness read them too, so they must not change.
pub mod label {
    /// Everything that the harness makes has this label.
    pub const PROJECT: &str = "salt-assay";
    /// The process that made the object.
    pub const OWNER: &str = "salt-assay.owner";
    /// The time at which a kept lab ends.
    pub const EXPIRES: &str = "salt-assay.expires";
    /// The name of the lab that a container, a network or a volume is part of.
    pub const LAB: &str = "salt-assay.lab";
    /// The name of the node that a container is.
    pub const NODE: &str = "salt-assay.node";
    /// A description of a lab or of an install.
    pub const ABOUT: &str = "salt-assay.about";
    /// An empty volume with this label records that the volume named in it is finished.
    pub const CONTENT: &str = "salt-assay.content";
}

/// How long a container, a network or an unfinished volume may exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    ThisProcess,
    KeptFor(Duration),
}

impl Lifetime {
    /// The labels for an object that is made now.
    pub fn labels(self) -> Labels {
        let mut labels = project_labels();
        labels.insert(label::OWNER.into(), this_process());
        if let Self::KeptFor(time) = self {
            let expiry = Timestamp::now()
                .saturating_add(time)
                .unwrap_or(Timestamp::MAX);
            labels.insert(label::EXPIRES.into(), format!("{expiry:.0}"));
        }
        labels
    }
}

/// A name for this host, boot and pid namespace, which is where a process id has a meaning.
///
/// It is read once, so that the process still knows its own objects if the host is renamed.
static PID_SPACE: LazyLock<String> = LazyLock::new(|| {
    let host = nix::unistd::gethostname().unwrap_or_default();
    let boot = std::fs::read("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    let namespace = std::fs::read_link("/proc/self/ns/pid").unwrap_or_default();
    fingerprint([
        host.as_encoded_bytes(),
        &boot,
        namespace.as_os_str().as_encoded_bytes(),
    ])
});

/// This process, as [`label::OWNER`] names it.
pub(super) fn this_process() -> String {
    format!("{}/{}", *PID_SPACE, std::process::id())
}

pub(super) fn project_labels() -> Labels {
    Labels::from([(label::PROJECT.into(), "1".into())])
}

/// A filter for the engine's listings.
pub(super) fn with_label(label: &str) -> HashMap<String, Vec<String>> {
    HashMap::from([("label".to_owned(), vec![label.to_owned()])])
}

/// Whether nobody can want the object any more.
pub(super) fn is_abandoned(labels: &Labels) -> bool {
    if let Some(expiry) = labels.get(label::EXPIRES) {
        return expiry
            .parse::<Timestamp>()
            .is_ok_and(|expiry| expiry < Timestamp::now());
    }
    labels
        .get(label::OWNER)
        .is_some_and(|owner| has_ended(owner))
}

/// Whether an owner is known to have ended. One on another machine counts as alive.
pub(super) fn has_ended(owner: &str) -> bool {
    let Some((space, pid)) = owner.split_once('/') else {
        return false;
    };
    let Ok(pid) = pid.parse() else {
        return false;
    };
    // With no signal, `kill` only checks that the process exists.
    space == *PID_SPACE && kill(Pid::from_raw(pid), None) == Err(Errno::ESRCH)
}

/// Eight hex digits, to tell one lab, volume or run from the others.
pub fn random_name() -> String {
    hex::encode(fastrand::u32(..).to_be_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owned_by_a_finished_process(lifetime: Lifetime) -> Labels {
        let mut child = std::process::Command::new("true").spawn().unwrap();
        child.wait().unwrap();
        let mut labels = lifetime.labels();
        labels.insert(
            label::OWNER.into(),
            format!("{}/{}", *PID_SPACE, child.id()),
        );
        labels
    }

    #[test]
    fn only_what_a_dead_local_process_owned_is_abandoned() {
        assert!(is_abandoned(&owned_by_a_finished_process(
            Lifetime::ThisProcess
        )));
        assert!(!is_abandoned(&Lifetime::ThisProcess.labels()));
        assert!(!is_abandoned(&project_labels()));
        assert!(!is_abandoned(&Labels::from([(
            label::OWNER.into(),
            "elsewhere/999999".into()
        )])));
    }

    #[test]
    fn a_kept_object_outlives_its_owner_until_it_expires() {
        assert!(!is_abandoned(&owned_by_a_finished_process(
            Lifetime::KeptFor(Duration::from_secs(60))
        )));
        assert!(is_abandoned(&Lifetime::KeptFor(Duration::ZERO).labels()));
    }
}
