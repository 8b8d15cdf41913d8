//! The labels that mark an object as ours, and say when it may be removed.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use jiff::Timestamp;
use nix::{errno::Errno, sys::signal::kill, unistd::Pid};

use crate::fingerprint::fingerprint;

pub type Labels = HashMap<String, String>;

pub mod label {
    /// On everything that the harness makes.
    pub const PROJECT: &str = "salt-assay";
    pub const OWNER: &str = "salt-assay.owner";
    pub const EXPIRES: &str = "salt-assay.expires";
    pub const LAB: &str = "salt-assay.lab";
    pub const NODE: &str = "salt-assay.node";
    pub const ABOUT: &str = "salt-assay.about";
    /// On an empty volume that vouches for a finished install: the volume that holds it.
    pub const CONTENT: &str = "salt-assay.content";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    ThisProcess,
    KeptFor(Duration),
}

/// Process ids compare only within one boot and one pid namespace.
static PID_SPACE: LazyLock<String> = LazyLock::new(|| {
    let host = nix::unistd::gethostname()
        .unwrap_or_default()
        .into_encoded_bytes();
    let boot = std::fs::read("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    let namespace = std::fs::read_link("/proc/self/ns/pid").unwrap_or_default();
    fingerprint([host, boot, namespace.into_os_string().into_encoded_bytes()])
});

pub(super) fn this_process() -> String {
    format!("{}/{}", *PID_SPACE, std::process::id())
}

impl Lifetime {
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

pub(super) fn project_labels() -> Labels {
    Labels::from([(label::PROJECT.into(), "1".into())])
}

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

/// An owner on another machine counts as alive.
pub(super) fn has_ended(owner: &str) -> bool {
    let Some((space, pid)) = owner.split_once('/') else {
        return false;
    };
    space == *PID_SPACE
        && pid
            .parse()
            .is_ok_and(|pid| kill(Pid::from_raw(pid), None) == Err(Errno::ESRCH))
}

/// Eight hex digits, to tell one lab, volume or run from the others.
pub fn random_name() -> String {
    format!("{:08x}", fastrand::u32(..))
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
