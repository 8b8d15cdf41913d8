//! One run of one scenario: the release under test, and the labs that the scenario starts.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::plan::Plan;
use super::upgrade::Installed;
use super::{Lab, Node, NodeSketch, Topology};
use crate::error::{Error, Result};
use crate::release::{Lineup, Release, Spec, Store, Version};
use crate::threads::{in_parallel, lock};

/// Idle labs cost memory.
const MAX_IDLE_LABS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct LabOptions {
    pub stock: bool,
    pub seed: u64,
    pub keep_for: Option<Duration>,
}

/// Idle labs that another scenario may take over. Only one uses a lab at a time.
#[derive(Default)]
pub struct SharedLabs(Mutex<Vec<(Lineup<Release>, Lab)>>);

impl SharedLabs {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn take(&self, lineup: &Lineup<Release>, topology: &Topology) -> Option<Lab> {
        let mut idle = lock(&self.0);
        let found = idle.iter().position(|(its_lineup, lab)| {
            its_lineup == lineup && lab.0.plan.topology == *topology
        })?;
        Some(idle.remove(found).1)
    }

    fn put(&self, lineup: &Lineup<Release>, lab: Lab) {
        let mut idle = lock(&self.0);
        idle.push((lineup.clone(), lab));
        let oldest = (idle.len() > MAX_IDLE_LABS).then(|| idle.remove(0));
        drop(idle);
        drop(oldest);
    }
}

/// The Salt under test, which a scenario is given to start its labs on.
pub struct Salt<'a> {
    scenario: &'a str,
    lineup: &'a Lineup<Release>,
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
        let Some(lab) = salt.shared.take(salt.lineup, &self) else {
            return salt.start(self, true);
        };
        lock(&salt.labs).push((lab.clone(), true));
        lab.note("(this lab was started by an earlier scenario)\n");
        lab.forget_events().map(|()| lab)
    }
}

impl<'a> Salt<'a> {
    pub(crate) fn new(
        scenario: &'a str,
        lineup: &'a Lineup<Release>,
        store: &'a Store,
        options: LabOptions,
        shared: &'a SharedLabs,
    ) -> Self {
        Self {
            scenario,
            lineup,
            store,
            options,
            shared,
            labs: Mutex::default(),
        }
    }

    /// Ends the scenario with `skip` unless the release has a feature that came with `since`.
    pub fn needs(&self, feature: &str, since: &str) -> Result<()> {
        let since = [since.parse()?];
        self.lineup
            .members()
            .try_for_each(|release| has_feature(release, feature, &since))
    }

    /// The seed for generated inputs, fixed unless the user sets another.
    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    /// As [`Salt::needs`], for the releases that this topology would get. `since` has an entry per line.
    pub(crate) fn needs_in(&self, topology: &Topology, since: &[Version]) -> Result<()> {
        self.releases_for(&topology.nodes)
            .into_iter()
            .try_for_each(|release| has_feature(release, "the feature", since))
    }

    /// The releases under test that the scenario's labs had: a role that no node has does not count.
    pub(crate) fn tested(&self) -> Vec<&'a Release> {
        self.releases_for(
            lock(&self.labs)
                .iter()
                .flat_map(|(lab, _)| lab.0.plan.nodes()),
        )
    }

    /// Why releases that the command line mixed need not work together, if Salt says so itself.
    pub(crate) fn unsupported_pairing(&self) -> Option<String> {
        self.pairing_reason(|lab| {
            lab.newer_clients()
                .first()
                .map(|(_, reason)| reason.clone())
        })
    }

    /// The same, but only if the releases are seen not to work together. Otherwise a control failed for another reason.
    pub(crate) fn broken_pairing(&self) -> Option<String> {
        self.pairing_reason(Lab::silent_newer_client)
    }

    fn pairing_reason(&self, of_newer_client: impl Fn(&Lab) -> Option<String>) -> Option<String> {
        let reason = |(lab, _): &(Lab, _)| {
            lab.deliberate_refusal()
                .ok()
                .flatten()
                .or_else(|| of_newer_client(lab))
        };
        (self.tested().len() > 1)
            .then(|| lock(&self.labs).iter().find_map(reason))
            .flatten()
    }

    /// Whether the scenario has changed what a shortcut was chosen by, so that its outcome may not be stock Salt's.
    pub(crate) fn has_outgrown_shortcut(&self) -> bool {
        // A node that cannot be asked has gone, which is reported as such.
        lock(&self.labs)
            .iter()
            .any(|(lab, _)| lab.has_outgrown_shortcut().unwrap_or(false))
    }

    /// Fails if the scenario took an event for absent that a listener may have missed.
    pub(crate) fn check_absences_proved(&self) -> Result<()> {
        lock(&self.labs)
            .iter()
            .try_for_each(|(lab, _)| lab.check_absences_proved())
    }

    fn releases_for<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> Vec<&'a Release> {
        let follows = |node: &&Node| {
            node.has_salt() && (node.release.is_none() || node.upgrades.contains(&None))
        };
        let mut releases: Vec<_> = nodes
            .into_iter()
            .filter(follows)
            .map(|node| self.lineup.of(node.role()))
            .collect();
        releases.sort_by_key(|release| &release.name);
        releases.dedup();
        if releases.is_empty() {
            vec![&self.lineup.under_test]
        } else {
            releases
        }
    }

    fn installed_on(&self, node: &Node) -> Result<Installed> {
        let get = |spec: &Option<Spec>| match spec {
            Some(pinned) => self.store.get(pinned),
            None => Ok(self.lineup.of(node.role()).clone()),
        };
        let at_start = node.has_salt().then(|| get(&node.release)).transpose()?;
        Ok(Installed {
            at_start,
            upgrades: node.upgrades.iter().map(get).collect::<Result<_>>()?,
        })
    }

    fn start(&self, topology: Topology, shareable: bool) -> Result<Lab> {
        let plan = Plan::new(topology, self.options.stock)?;
        let installed = plan
            .nodes()
            .iter()
            .map(|node| self.installed_on(node))
            .collect::<Result<_>>()?;
        let about = format!("{} on {}", self.scenario, self.lineup.name);
        let lab = Lab::create(
            plan,
            installed,
            &self.store.node_image,
            self.options,
            &about,
        )?;
        // Known before it is up, so that a failed start leaves its logs.
        lock(&self.labs).push((lab.clone(), shareable));
        lab.bring_up()
            .map_err(|error| error.within("the lab did not start"))?;
        Ok(lab)
    }

    pub(crate) fn check_intact(&self) -> Result<()> {
        lock(&self.labs)
            .iter()
            .try_for_each(|(lab, _)| lab.check_intact())
    }

    pub(crate) fn sketch(&self) -> Vec<NodeSketch> {
        lock(&self.labs)
            .first()
            .map(|(lab, _)| lab.0.plan.sketch())
            .unwrap_or_default()
    }

    pub(crate) fn take_transcript(&self) -> String {
        lock(&self.labs)
            .iter()
            .map(|(lab, _)| lab.0.transcript.take())
            .collect()
    }

    /// Hands each config and log of each lab to `save`, under a relative path of its own.
    pub(crate) fn collect_logs(&self, save: impl Fn(&Path, &str) -> Result<()>) -> Result<()> {
        for (index, (lab, _)) in lock(&self.labs).iter().enumerate() {
            let folder = if index == 0 {
                String::new()
            } else {
                format!("lab_{}", index + 1)
            };
            lab.collect_logs(|file, text| save(&Path::new(&folder).join(file), text))?;
        }
        Ok(())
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
                self.shared.put(self.lineup, lab);
            }
            None
        });
        kept.into_iter().flatten().collect()
    }
}

/// `since` has the first release of each line that got the feature; later lines have it too.
fn has_feature(&Release { version, .. }: &Release, feature: &str, since: &[Version]) -> Result<()> {
    match since
        .iter()
        .find(|first| first.line == version.line)
        .or(since.iter().min())
    {
        Some(&first) if !version.is_at_least(first) => Err(Error::missing_feature(format!(
            "{feature} came with {first}"
        ))),
        _ => Ok(()),
    }
}
