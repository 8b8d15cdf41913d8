//! One run of one scenario: the release under test, and the labs that the scenario starts.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::evidence::save;
use super::plan::Plan;
use super::{Lab, Topology};
use crate::error::{Error, Result};
use crate::release::{Release, Store, Version};
use crate::util::{in_parallel, lock};

/// Idle labs cost memory and a subnet each.
const MAX_IDLE_LABS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct LabOptions {
    pub stock: bool,
    pub seed: u64,
    pub keep_for: Option<Duration>,
}

/// Idle labs that another scenario may take over. Only one uses a lab at a time.
#[derive(Default)]
pub struct SharedLabs(Mutex<Vec<(Release, Lab)>>);

impl SharedLabs {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn take(&self, release: &Release, topology: &Topology) -> Option<Lab> {
        let mut idle = lock(&self.0);
        let found =
            idle.iter().position(|(its_release, lab)| its_release == release && lab.0.plan.topology == *topology)?;
        Some(idle.remove(found).1)
    }

    fn put(&self, release: &Release, lab: Lab) {
        let mut idle = lock(&self.0);
        idle.push((release.clone(), lab));
        let oldest = (idle.len() > MAX_IDLE_LABS).then(|| idle.remove(0));
        drop(idle);
        drop(oldest);
    }
}

/// The Salt under test, which a scenario is given to start its labs on.
pub struct Salt<'a> {
    scenario: &'a str,
    release: &'a Release,
    store: &'a Store,
    options: LabOptions,
    shared: &'a SharedLabs,
    /// Each lab, and whether another scenario may have it afterwards.
    labs: Mutex<Vec<(Lab, bool)>>,
}

impl Topology {
    /// Starts a lab for this scenario alone, and returns once every daemon answers.
    pub fn start(self, salt: &Salt) -> Result<Lab> {
        salt.start(self, false)
    }

    /// Like [`Topology::start`], but may take over an equal lab from an earlier scenario.
    /// For scenarios that only read, or that change only things with names of their own.
    pub fn start_shared(self, salt: &Salt) -> Result<Lab> {
        if salt.options.stock || salt.options.keep_for.is_some() {
            return self.start(salt);
        }
        let Some(lab) = salt.shared.take(salt.release, &self) else { return salt.start(self, true) };
        lock(&salt.labs).push((lab.clone(), true));
        lab.note("(this lab was started by an earlier scenario)\n");
        lab.forget_events().map(|()| lab)
    }
}

impl<'a> Salt<'a> {
    pub(crate) fn new(
        scenario: &'a str,
        release: &'a Release,
        store: &'a Store,
        options: LabOptions,
        shared: &'a SharedLabs,
    ) -> Self {
        Self { scenario, release, store, options, shared, labs: Mutex::default() }
    }

    /// Ends the scenario with `skip` unless the release has a feature that came with `since`.
    pub fn needs(&self, feature: &str, since: &str) -> Result<()> {
        self.needs_one_of(feature, &[since.parse()?])
    }

    /// The seed for generated inputs, fixed unless the user sets another.
    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    /// The spec of the release, as `--salt` takes it.
    pub fn name(&self) -> &str {
        &self.release.name
    }

    /// `since` has the first release of each line that got the feature; later lines have it too.
    pub(crate) fn needs_one_of(&self, feature: &str, since: &[Version]) -> Result<()> {
        let version = self.release.version;
        match since.iter().find(|first| first.line == version.line).or(since.iter().min()) {
            Some(&first) if version < first => Err(Error::missing_feature(format!("{feature} came with {first}"))),
            _ => Ok(()),
        }
    }

    fn start(&self, topology: Topology, shareable: bool) -> Result<Lab> {
        let plan = Plan::new(topology, self.options.stock)?;
        let releases = plan.nodes().iter().map(|node| match &node.release {
            Some(pinned) => self.store.get(pinned).map(Some),
            None => Ok(node.has_salt().then(|| self.release.clone())),
        });
        let releases = releases.collect::<Result<Vec<_>>>()?;
        let about = format!("{} on {}", self.scenario, self.release.name);
        let lab = Lab::create(plan, &releases, &self.store.node_image, self.options, &about)?;
        // Known before it is up, so that a failed start leaves its logs.
        lock(&self.labs).push((lab.clone(), shareable));
        lab.bring_up(&releases).map_err(|error| Error::control(format!("the lab did not start: {error}")))?;
        Ok(lab)
    }

    pub(crate) fn check_intact(&self) -> Result<()> {
        lock(&self.labs).iter().try_for_each(|(lab, _)| lab.check_intact())
    }

    pub(crate) fn save_evidence(&self, folder: &Path, verdict: &str) -> Result<()> {
        let labs = lock(&self.labs);
        let transcript: String = labs.iter().map(|(lab, _)| lab.0.transcript.take()).collect();
        save(
            &folder.join("transcript.txt"),
            &format!("{} on {}\n\n{transcript}\n{verdict}\n", self.scenario, self.release.name),
        )?;
        labs.iter().enumerate().try_for_each(|(number, (lab, _))| match number {
            0 => lab.save_evidence(folder),
            _ => lab.save_evidence(&folder.join(format!("lab_{}", number + 1))),
        })
    }

    /// Keeps, passes on or removes the labs, and returns the names of those that are kept.
    /// `as_expected` is false after a surprise, which may have left a lab in any state.
    pub(crate) fn finish(self, as_expected: bool) -> Vec<String> {
        let labs = std::mem::take(&mut *lock(&self.labs));
        let kept = in_parallel(labs, |(lab, shareable)| {
            if self.options.keep_for.is_some() {
                return lab.keep().is_ok().then(|| lab.name().to_owned());
            }
            if shareable && as_expected {
                lab.0.transcript.take();
                self.shared.put(self.release, lab);
            }
            None
        });
        kept.into_iter().flatten().collect()
    }
}
