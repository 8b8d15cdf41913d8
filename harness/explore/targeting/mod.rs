//! The explorer `targeting`: a fleet, and a simple or compound target that picks among its minions.
//!
//! The master and each minion work a target out for themselves, with code of their own. Both are
//! held to the model in `term` and `target`.

mod case;
mod fleet;
mod target;
mod term;

use proptest::prelude::*;
use proptest::sample::select;

use super::explorer::{Description, Explorer, Observer, Violation};
use super::only::Only;
use super::probe::Probe;
use crate::error::Result;
use crate::lab::Salt;
use crate::model::Node;
use case::{Case, Picked};
use fleet::{IDS, Minion, SORTS, Source};
use target::Target;
use term::TERMS;

const PROBE: &str = include_str!("../../../containers/target_probe.py");
const MAX_MINIONS: usize = 4;
const NODEGROUP: &str = "nodegroup";

pub struct Targeting {
    /// Places in [`TERMS`].
    terms: Vec<usize>,
    has_nodegroups: bool,
}

impl Targeting {
    /// `only` names matchers, such as `grain` and `nodegroup`, or is empty for all of them.
    pub fn new(only: &[String]) -> Result<Self> {
        let matchers = TERMS.iter().map(|term| term.matcher.name());
        let known = Vec::from_iter(matchers.chain([NODEGROUP]));
        let has_nodegroups = only.is_empty() || only.iter().any(|word| word == NODEGROUP);
        let places = Vec::from_iter(0..TERMS.len());
        let terms =
            Only::new(only, &known, "matcher")?.among(&places, |it| TERMS[it].matcher.name());
        Ok(Self {
            terms,
            has_nodegroups,
        })
    }
}

impl Explorer for Targeting {
    type Case = Case;
    type Seen = Picked;

    const BATCH: usize = 200;

    fn cases(&self) -> BoxedStrategy<Case> {
        let value = (select(vec![Source::Grains, Source::Pillar]), 0..SORTS.len());
        let minion = (
            0..IDS.len(),
            prop::collection::vec(value, 0..2 * SORTS.len()),
        );
        let minion = minion.prop_map(|(id, values)| Minion { id, values });

        let has_nodegroups = self.has_nodegroups;
        let term = select(self.terms.clone()).prop_map(Target::Term);
        let target = term.prop_recursive(4, 12, 2, move |part| {
            let part = part.prop_map(Box::new);
            prop_oneof![
                (part.clone(), part.clone()).prop_map(|(left, right)| Target::And(left, right)),
                (part.clone(), part.clone()).prop_map(|(left, right)| Target::Or(left, right)),
                part.clone().prop_map(Target::Not),
                part.prop_map(move |it| if has_nodegroups {
                    Target::Group(it)
                } else {
                    *it
                }),
            ]
        });
        let parts = (
            prop::collection::vec(minion, 1..=MAX_MINIONS),
            target,
            any::<bool>(),
        );
        let case =
            parts.prop_map(|(fleet, target, has_own_flag)| Case::new(fleet, target, has_own_flag));
        case.boxed()
    }

    fn observer<'a>(&'a self, salt: &'a Salt) -> Result<Observer<'a, Case, Picked>> {
        let mut probe = Probe::start(PROBE, Node::named("box"), salt)?;
        Ok(Box::new(move |cases| {
            probe.ask(cases.iter().map(Case::request))
        }))
    }

    fn violations(&self, case: &Case, seen: &Picked) -> Vec<Violation> {
        case.violations(seen, &case.by_the_manual())
    }

    fn differences(&self, case: &Case, seen: &Picked, other: &Picked) -> Vec<Violation> {
        case.violations(seen, other)
    }

    fn simpler(&self, case: &Case) -> Vec<Case> {
        let Case {
            fleet,
            target,
            has_own_flag,
        } = case;
        let mut simpler = vec![
            Case::new(fleet.clone(), target.clone(), false),
            with_grains_alone(case),
        ];
        for target in target.simpler() {
            simpler.push(Case::new(fleet.clone(), target, *has_own_flag));
        }
        let mut edit = |change: &dyn Fn(&mut Vec<Minion>)| {
            let mut fleet = fleet.clone();
            change(&mut fleet);
            simpler.push(Case::new(fleet, target.clone(), *has_own_flag));
        };
        for (place, minion) in fleet.iter().enumerate() {
            edit(&|it| _ = it.remove(place));
            for value in 0..minion.values.len() {
                edit(&|it| _ = it[place].values.remove(value));
            }
            for id in 0..minion.id {
                edit(&|it| it[place].id = id);
            }
        }
        simpler.retain(|it| it != case && !it.fleet.is_empty());
        simpler
    }

    /// The probe is quick enough to shrink every case.
    fn contains(&self, case: &Case, shrunk: &Case) -> bool {
        case == shrunk
    }

    fn describe(&self, case: &Case) -> Description {
        let mut needs = vec![case.target.name()];
        if case.has_own_flag {
            needs.push("own_flag".into());
        }
        let simplest = Minion {
            id: 0,
            values: Vec::new(),
        };
        for minion in case
            .fleet
            .iter()
            .filter(|&it| *it != simplest || case.fleet.len() > 1)
        {
            let values = minion.values.iter();
            let values =
                values.map(|&(source, sort)| format!("-{}_{}", source.name(), SORTS[sort]));
            needs.push(format!("{}{}", minion.node(), String::from_iter(values)));
        }
        Description {
            subject: "targeting".into(),
            needs,
            page: "topics/targeting/compound.rst".into(),
            draft: case.draft(),
        }
    }
}

/// Turns pillar into grains, in the fleet and in the target at once, since neither change would
/// keep a fault by itself.
fn with_grains_alone(case: &Case) -> Case {
    let mut fleet = case.fleet.clone();
    for value in fleet.iter_mut().flat_map(|minion| &mut minion.values) {
        value.0 = Source::Grains;
    }
    let twin = |place: usize| {
        let label = TERMS[place]
            .label
            .replace(Source::Pillar.name(), Source::Grains.name());
        TERMS
            .iter()
            .position(|it| it.label == label)
            .unwrap_or(place)
    };
    Case::new(fleet, case.target.map_terms(&twin), case.has_own_flag)
}
