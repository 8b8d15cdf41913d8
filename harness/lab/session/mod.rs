//! One run of one scenario: the release under test, and the labs that the scenario starts.

mod ending;

use std::sync::Mutex;
use std::time::Duration;

use super::containers::{Containers, NewContainers};
use super::installs::install_for;
use super::keys::KeyStock;
use super::running::Lab;
use super::shared::{FailedStart, History, IdleLab, SharedLabs};
use super::spares::SpareLabs;
use crate::engine::Lifetime;
use crate::error::{Error, ErrorKind, Result};
use crate::model::Topology;
use crate::plan::{self, LabPlan};
use crate::release::{Lineup, Release, Store, Version};
use crate::threads::lock;

#[derive(Clone, Copy, Default)]
pub struct LabOptions {
    /// Whether to do without the shortcuts that save time.
    pub stock: bool,
    /// Whether every topology gets [`Topology::package_defaults`].
    pub package_defaults: bool,
    /// The level of every daemon's log file, whatever its config says.
    pub log_level: Option<&'static str>,
    pub seed: u64,
    /// How long labs stay once their scenario has ended.
    pub keep_for: Option<Duration>,
}

impl LabOptions {
    pub fn allow_sharing(self) -> bool {
        !self.stock && self.keep_for.is_none()
    }
}

/// The Salt under test, which a scenario is given to start its labs on.
///
/// ```
/// use salt_assay::{Lab, Node, Result, Salt, Topology};
///
/// fn minion_over_tcp(salt: &Salt) -> Result<Lab> {
///     salt.needs("the TCP transport", "3006.0")?;
///     let node = Node::named("box").master("transport: tcp").minion("transport: tcp");
///     Topology::of([node]).start(salt)
/// }
/// ```
pub struct Salt<'a> {
    scenario: &'a str,
    lineup: &'a Lineup<Release>,
    store: &'a Store,
    keys: &'a KeyStock,
    options: LabOptions,
    shared: &'a SharedLabs,
    spares: Option<&'a SpareLabs>,
    started: Mutex<Vec<StartedLab<'a>>>,
    failed_start: Mutex<Option<FailedStart>>,
}

struct StartedLab<'a> {
    lab: Lab,
    /// Whether another scenario may have it afterwards.
    is_shareable: bool,
    history: Option<History>,
    /// The releases of the lineup that its nodes have.
    tested: Vec<&'a Release>,
}

impl Topology {
    /// Starts a lab for this scenario alone, and returns once every daemon answers.
    pub fn start(self, salt: &Salt) -> Result<Lab> {
        let plan = salt.plan(&self)?;
        let Some(spare) = salt.spares.and_then(|spares| spares.take(&plan)) else {
            return salt.start(&self, plan, false);
        };
        salt.record(&self, &spare, false);
        Ok(spare)
    }

    /// Like [`Topology::start`], but may take over an equal lab from an earlier scenario.
    /// For scenarios that only read, or that change only things with names of their own.
    pub fn start_shared(self, salt: &Salt) -> Result<Lab> {
        let (plan, may_share) = (salt.plan(&self)?, salt.options.allow_sharing());
        match salt
            .shared
            .take(&plan, |history| may_share && history.is_none())
        {
            Some(idle) => salt.take_over(&self, idle.lab, true),
            None => salt.start(&self, plan, may_share),
        }
    }
}

impl<'a> Salt<'a> {
    pub(crate) fn new(
        scenario: &'a str,
        lineup: &'a Lineup<Release>,
        store: &'a Store,
        keys: &'a KeyStock,
        options: LabOptions,
        shared: &'a SharedLabs,
    ) -> Self {
        Self {
            scenario,
            lineup,
            store,
            keys,
            options,
            shared,
            spares: None,
            started: Mutex::default(),
            failed_start: Mutex::default(),
        }
    }

    pub(crate) fn with_spares(self, spares: Option<&'a SpareLabs>) -> Self {
        Self { spares, ..self }
    }

    /// Starts a lab for a later scenario, or only its containers if it is not one that can wait.
    pub(crate) fn start_spare(&self, topology: &Topology, spares: &SpareLabs) -> Result<()> {
        let plan = self.plan(topology)?;
        // Daemons that were started now would load the code as it is before the next save.
        if plan.can_wait() && spares.overlay().is_none() {
            spares.add(self.start(topology, plan, false)?);
        } else {
            let containers = self.start_containers(&plan)?;
            spares.add_containers(plan, containers);
        }
        Ok(())
    }

    /// The same release with no labs yet. Those that it starts are removed when it is dropped.
    pub(crate) fn afresh(&self) -> Self {
        Self::new(
            self.scenario,
            self.lineup,
            self.store,
            self.keys,
            self.options,
            self.shared,
        )
    }

    /// Ends the scenario with `skip` unless the release has a feature that came with `since`.
    /// For a feature that came to several lines, name the first release of each: `3006.10,3007.2`.
    pub fn needs(&self, feature: &str, since: &str) -> Result<()> {
        let since: Vec<_> = since
            .split(',')
            .map(|first| first.trim().parse())
            .collect::<Result<_>>()?;
        self.lineup
            .members()
            .try_for_each(|release| check_has_feature(release, feature, &since))
    }

    /// The seed for generated inputs, fixed unless the user sets another.
    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    /// As [`Salt::needs`], but only for the releases that this topology would get.
    pub(crate) fn needs_in(&self, topology: &Topology, since: &[Version]) -> Result<()> {
        for release in self.distinct(self.releases_from_lineup(topology)) {
            check_has_feature(release, "the feature", since)?;
        }
        Ok(())
    }

    /// Takes over the lab in which other checks of the same file have passed, if there is one.
    ///
    /// A check is never given a lab in which it has run before, as it could be under `--repeat`,
    /// since it would find its own changes there.
    pub(crate) fn lab_of_earlier_checks(
        &self,
        topology: &Topology,
        file: &str,
        check: &str,
    ) -> Result<Option<(Lab, History)>> {
        if !self.options.allow_sharing() {
            return Ok(None);
        }
        let suits = |history: &History| {
            history.file == file && !history.checks.iter().any(|earlier| earlier == check)
        };
        let idle = self
            .shared
            .take(&self.plan(topology)?, |history| history.is_some_and(suits));
        let Some(IdleLab {
            lab,
            history: Some(history),
        }) = idle
        else {
            return Ok(None);
        };
        Ok(Some((self.take_over(topology, lab, false)?, history)))
    }

    /// Calls `start` to set up a lab for the checks of a file, unless that has kept failing.
    pub(crate) fn start_for_checks<T>(
        &self,
        file: &str,
        start: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(error) = self.shared.reason_to_give_up(file) {
            return Err(error);
        }
        let started = start();
        match &started {
            Ok(_) => self.shared.forget_failed_starts(file),
            Err(error) if error.kind() == ErrorKind::Salt && self.options.allow_sharing() => {
                *lock(&self.failed_start) = Some(FailedStart {
                    file: file.to_owned(),
                    scenario: self.scenario.to_owned(),
                    error: error.clone(),
                });
            }
            Err(_) => {}
        }
        started
    }

    /// Leaves the lab of a check that has passed to the other checks of its file.
    pub(crate) fn leave_lab_to_later_checks(&self, history: History) {
        if let Some(started) = lock(&self.started).last_mut() {
            started.is_shareable = self.options.allow_sharing();
            started.history = Some(history);
        }
    }

    fn plan(&self, topology: &Topology) -> Result<LabPlan> {
        plan::check(topology)?;
        let releases = topology
            .nodes
            .iter()
            .map(|node| install_for(node, self.lineup, self.store));
        let releases = releases.collect::<Result<_>>()?;
        let mut topology = topology.clone();
        topology.has_package_defaults |= self.options.package_defaults;
        topology.log_level = self.options.log_level;
        Ok(LabPlan::new(
            &topology,
            releases,
            &self.store.node_image,
            self.options.stock,
        ))
    }

    fn record(&self, topology: &Topology, lab: &Lab, is_shareable: bool) {
        lock(&self.started).push(StartedLab {
            lab: lab.clone(),
            is_shareable,
            history: None,
            tested: self.releases_from_lineup(topology),
        });
    }

    fn take_over(&self, topology: &Topology, lab: Lab, is_shareable: bool) -> Result<Lab> {
        self.record(topology, &lab, is_shareable);
        lab.take_over()?;
        Ok(lab)
    }

    fn start_containers(&self, plan: &LabPlan) -> Result<NewContainers> {
        let lifetime = self
            .options
            .keep_for
            .map_or(Lifetime::ThisProcess, Lifetime::KeptFor);
        let about = format!("{} on {}", self.scenario, self.lineup.name);
        Containers::start(plan, lifetime, &about)
    }

    fn start(&self, topology: &Topology, plan: LabPlan, is_shareable: bool) -> Result<Lab> {
        let containers = match self.spares.and_then(|spares| spares.take_containers(&plan)) {
            Some(containers) => containers,
            None => self.start_containers(&plan)?,
        };
        let plan_again = |filled: &Topology| self.plan(filled);
        let lab = Lab::create(topology.clone(), plan, plan_again, containers)?;
        // A lab is recorded before it is up, so that one that fails to start leaves its logs.
        self.record(topology, &lab, is_shareable);
        lab.bring_up(self.keys)
            .map_err(|error| lab.explain_failed_start(error.within("the lab did not start")))?;
        Ok(lab)
    }

    /// The release of each node that is not pinned, or that is upgraded to the one under test.
    fn releases_from_lineup(&self, topology: &Topology) -> Vec<&'a Release> {
        let mut releases = Vec::new();
        for node in &topology.nodes {
            if node.has_salt() && (node.release.is_none() || node.upgrades.contains(&None)) {
                releases.push(self.lineup.of(node.role()));
            }
        }
        releases
    }

    /// Each release once. A verdict has to be about some release, so the list is never empty.
    fn distinct(&self, mut releases: Vec<&'a Release>) -> Vec<&'a Release> {
        releases.sort_by_key(|release| &release.name);
        releases.dedup();
        if releases.is_empty() {
            releases.push(&self.lineup.under_test);
        }
        releases
    }

    pub(crate) fn labs(&self) -> Vec<Lab> {
        lock(&self.started)
            .iter()
            .map(|started| started.lab.clone())
            .collect()
    }
}

fn check_has_feature(release: &Release, feature: &str, since: &[Version]) -> Result<()> {
    match release.version.falls_short_of(since) {
        Some(first) => Err(Error::missing_feature(format!(
            "{feature} came with {first}"
        ))),
        None => Ok(()),
    }
}
