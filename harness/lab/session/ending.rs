//! What the harness asks of a scenario's labs once it has ended, and what then becomes of them.

use std::path::{Path, PathBuf};

use super::{Salt, StartedLab};
use crate::error::Result;
use crate::lab::running::Lab;
use crate::lab::shared::IdleLab;
use crate::lab::usage::Series;
use crate::plan::NodeSketch;
use crate::release::Release;
use crate::salt::Secrets;
use crate::threads::{in_parallel, lock};

impl<'a> Salt<'a> {
    /// The releases under test that the scenario's labs had. A role that no node has is left out.
    pub(crate) fn tested(&self) -> Vec<&'a Release> {
        let started = lock(&self.started);
        self.distinct(
            started
                .iter()
                .flat_map(|lab| lab.tested.iter().copied())
                .collect(),
        )
    }

    /// Why releases that the command line mixed need not work together, if Salt says so itself.
    pub(crate) fn unsupported_pairing(&self) -> Option<String> {
        self.pairing_reason(|lab| {
            let (_, reason) = lab.plan().newer_clients().into_iter().next()?;
            Some(reason)
        })
    }

    /// The same, but only if the releases are seen not to work together. This is for a control
    /// that failed, which may have had another cause.
    pub(crate) fn broken_pairing(&self) -> Option<String> {
        self.pairing_reason(Lab::silent_newer_client)
    }

    fn pairing_reason(
        &self,
        about_newer_client: impl Fn(&Lab) -> Option<String>,
    ) -> Option<String> {
        if self.tested().len() < 2 {
            return None;
        }
        self.labs()
            .iter()
            .find_map(|lab| match lab.deliberate_refusal() {
                Ok(Some(refusal)) => Some(refusal),
                _ => about_newer_client(lab),
            })
    }

    /// Whether the scenario has changed what a shortcut was chosen by, so that its outcome may not
    /// be that of stock Salt.
    pub(crate) fn has_outgrown_shortcut(&self) -> bool {
        // A node that cannot be asked has gone, and `check_intact` reports that.
        self.labs()
            .iter()
            .any(|lab| lab.has_outgrown_shortcut().unwrap_or(false))
    }

    /// Fails if the scenario took an event for absent that a listener may have missed.
    pub(crate) fn check_all_absences_proved(&self) -> Result<()> {
        self.labs()
            .iter()
            .try_for_each(Lab::check_all_absences_proved)
    }

    /// Fails if a container has gone, or has met one of its limits.
    pub(crate) fn check_intact(&self) -> Result<()> {
        self.labs().iter().try_for_each(Lab::check_intact)
    }

    /// The nodes of the first lab.
    pub(crate) fn sketch(&self) -> Vec<NodeSketch> {
        self.labs()
            .first()
            .map_or_else(Vec::new, |lab| NodeSketch::all(lab.plan()))
    }

    /// The values of the user's pillar folders, if a lab has such a folder.
    pub(crate) fn secrets(&self) -> Option<Secrets> {
        let (mut secrets, mut has_any) = (Secrets::default(), false);
        for lab in self.labs() {
            has_any |= lab.add_secrets(&mut secrets);
        }
        has_any.then_some(secrets)
    }

    pub(crate) fn take_series(&self) -> Vec<Series> {
        self.labs().iter().flat_map(Lab::take_series).collect()
    }

    pub(crate) fn take_transcript(&self) -> String {
        self.labs().iter().map(Lab::take_transcript).collect()
    }

    /// What a traced Salt has called in the labs, as `calls::collect` gives it.
    pub(crate) fn calls(&self) -> Result<String> {
        self.labs().iter().map(Lab::calls).collect()
    }

    /// Hands each config and log of each lab to `save`, under a relative path of its own.
    pub(crate) fn collect_logs(&self, save: impl Fn(&Path, &str) -> Result<()>) -> Result<()> {
        for (lab, number) in self.labs().iter().zip(1..) {
            let folder = match number {
                1 => PathBuf::new(),
                _ => PathBuf::from(format!("lab_{number}")),
            };
            lab.collect_logs(|file, text| save(&folder.join(file), text))?;
        }
        Ok(())
    }

    /// Keeps, passes on or removes the labs, and returns the names of those that are kept.
    /// `as_expected` is false after a surprise, which may have left a lab in any state.
    pub(crate) fn finish(self, as_expected: bool) -> Vec<String> {
        // A start that fails as expected gives `skip`, and only a lab can show that it is one.
        if !as_expected && let Some(failure) = lock(&self.failed_start).take() {
            self.shared.note_failed_start(failure);
        }
        let started = std::mem::take(&mut *lock(&self.started));
        let kept = in_parallel(started, |started| {
            let StartedLab { lab, history, .. } = started;
            if self.options.keep_for.is_some() {
                return lab.keep().ok();
            }
            if started.is_shareable && as_expected {
                // The next scenario's transcript must not begin with this one's.
                lab.take_transcript();
                self.shared.put(IdleLab { lab, history });
            } else if let Some(spares) = self.spares {
                spares.remove_later(lab);
            }
            None
        });
        kept.into_iter().flatten().collect()
    }
}
