//! Installs the releases of a run, each while the one before it is tested.

use std::collections::BTreeSet;
use std::sync::{OnceLock, mpsc};

use tracing::info;

use crate::error::Result;
use crate::release::{Lineup, Release, Spec, Store};

/// The releases of a run, by their places in it. Each is installed once, by the first thread that
/// needs it.
pub struct Installs<'a> {
    lineups: &'a [Lineup<Spec>],
    store: &'a Store,
    outcomes: Vec<OnceLock<Result<Lineup<Release>>>>,
}

impl<'a> Installs<'a> {
    /// `installed` has the releases of the first lineups, if the caller has got them already.
    pub fn new(
        lineups: &'a [Lineup<Spec>],
        installed: &[Lineup<Release>],
        store: &'a Store,
    ) -> Self {
        let installed = installed.iter().cloned();
        let mut outcomes: Vec<_> = installed.map(|it| OnceLock::from(Ok(it))).collect();
        outcomes.resize_with(lineups.len(), OnceLock::new);
        Self {
            lineups,
            store,
            outcomes,
        }
    }

    /// Installs the release, or waits for the thread that is doing so.
    pub fn install(&self, release: usize) -> &Result<Lineup<Release>> {
        let outcome = &self.outcomes[release];
        let lineup = &self.lineups[release];
        if outcome.get().is_none() {
            info!("waiting until {} is installed", lineup.name);
        }
        outcome.get_or_init(|| lineup.install(self.store))
    }

    /// Returns the release if it has been installed already.
    pub fn installed(&self, release: usize) -> Option<&Lineup<Release>> {
        self.outcomes[release].get()?.as_ref().ok()
    }

    /// Each time that the workers begin on a release, installs the next one that they will need.
    pub fn install_ahead(
        &self,
        mut not_begun: BTreeSet<usize>,
        being_tested: mpsc::Receiver<usize>,
    ) {
        for current in being_tested {
            if not_begun.remove(&current)
                && let Some(&next) = not_begun.range(current..).next()
            {
                // A failure is stored, and the trials on that release report it.
                let _ = self.install(next);
            }
        }
    }
}
