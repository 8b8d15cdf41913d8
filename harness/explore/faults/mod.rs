//! The explorer `faults`: jobs, key changes and pillar changes among faults of real daemons.
//!
//! There is no probe. `script` makes a scenario of a history, and `batch` runs those in labs.

mod batch;
mod history;
mod script;

use proptest::prelude::*;
use proptest::sample::select;

use super::explorer::{Description, Explorer, Observer, Violation};
use super::only::Only;
use crate::error::{Error, Result};
use crate::lab::Salt;
use history::{Action, History, Layout};
use script::FIRST_LINE_WITH_WEBSOCKET;

const TRANSPORTS: [&str; 3] = ["zeromq", "tcp", "ws"];
const MAX_ACTIONS: usize = 8;
const PAGE: &str = "topics/highavailability/index.rst";

pub struct Faults {
    layouts: Vec<Layout>,
    transports: Vec<&'static str>,
    disturbances: Vec<Action>,
}

impl Faults {
    /// `only` names layouts, transports and kinds of fault. Of a sort that it does not name, all are used.
    pub fn new(only: &[String]) -> Result<Self> {
        let disturbances = Action::disturbances();
        let mut words = Vec::from(Layout::ALL.map(Layout::name));
        words.extend(TRANSPORTS);
        words.extend(disturbances.iter().map(|it| it.verb()));
        let only = Only::new(only, &words, "topology, transport or fault")?;
        Ok(Self {
            layouts: only.among(&Layout::ALL, Layout::name),
            transports: only.among(&TRANSPORTS, |it| it),
            disturbances: only.among(&disturbances, Action::verb),
        })
    }

    /// Leaves out the transports that came after this release line.
    pub fn on_line(mut self, line: u32) -> Result<Self> {
        self.transports
            .retain(|&it| it != "ws" || line >= FIRST_LINE_WITH_WEBSOCKET);
        if self.transports.is_empty() {
            return Err(Error::caller(format!(
                "Salt {line} has no transport `ws`; give another, or a release from {FIRST_LINE_WITH_WEBSOCKET} on"
            )));
        }
        Ok(self)
    }

    fn histories(
        &self,
        layouts: Vec<Layout>,
        transports: Vec<&'static str>,
    ) -> BoxedStrategy<History> {
        let keys = vec![
            Action::DeleteKey,
            Action::DeleteKeyAndRotate,
            Action::AcceptKey,
        ];
        let action = prop_oneof![
            4 => Just(Action::Job),
            2 => Just(Action::SlowJob),
            1 => Just(Action::ChangePillar),
            1 => select(keys),
            6 => select(self.disturbances.clone()),
            2 => Just(Action::Mend),
        ];
        let actions = prop::collection::vec(action, 3..=MAX_ACTIONS);
        // Each try costs a lab, and `simpler` needs fewer of them than proptest does.
        let history = (select(layouts), select(transports), actions)
            .prop_map(|(layout, transport, actions)| History::new(layout, transport, &actions));
        history.no_shrink().boxed()
    }
}

impl Explorer for Faults {
    type Case = History;
    /// The place of the first step that failed.
    type Seen = Option<usize>;

    const BATCH: usize = 5;
    const USUAL_CASES: usize = 20;
    const WAITS: bool = true;

    fn cases(&self) -> BoxedStrategy<History> {
        self.histories(self.layouts.clone(), self.transports.clone())
    }

    /// They have the same layout and transport, so that they can follow each other in one lab.
    fn cases_of_batch(&self, draw: usize) -> BoxedStrategy<History> {
        let layout = self.layouts[draw % self.layouts.len()];
        let transport = self.transports[draw / self.layouts.len() % self.transports.len()];
        self.histories(vec![layout], vec![transport])
    }

    fn observer<'a>(&'a self, salt: &'a Salt) -> Result<Observer<'a, History, Option<usize>>> {
        Ok(Box::new(move |cases| batch::first_failures(cases, salt)))
    }

    fn violations(&self, history: &History, failed: &Option<usize>) -> Vec<Violation> {
        let failed = failed.map(|place| script::leading_to(history, place));
        Vec::from_iter(failed.map(|(law, steps)| Violation { law, steps }))
    }

    /// What a history shows beyond its laws varies from run to run, so only they are compared.
    fn differences(
        &self,
        history: &History,
        failed: &Option<usize>,
        other: &Option<usize>,
    ) -> Vec<Violation> {
        self.violations(history, &failed.filter(|_| other.is_none()))
    }

    fn simpler(&self, history: &History) -> Vec<History> {
        let History {
            layout,
            transport,
            ref actions,
        } = *history;
        // Most faults need none of the jobs, and leaving all out at once saves a lab for each.
        let mut no_jobs = actions.clone();
        no_jobs.retain(|it| ![Action::Job, Action::SlowJob, Action::ChangePillar].contains(it));
        let mut simpler = vec![
            History::new(layout, transport, &no_jobs),
            History::new(Layout::OneMaster, transport, actions),
            History::new(layout, TRANSPORTS[0], actions),
        ];
        for place in 0..actions.len() {
            let others = [&actions[..place], &actions[place + 1..]].concat();
            simpler.push(History::new(layout, transport, &others));
        }
        for (place, action) in actions.iter().enumerate() {
            if let Some(milder) = action.milder(layout) {
                let mut actions = actions.clone();
                actions[place] = milder;
                simpler.push(History::new(layout, transport, &actions));
            }
        }
        simpler.retain(|it| it != history);
        simpler
    }

    fn contains(&self, history: &History, shrunk: &History) -> bool {
        let mut actions = history.actions.iter();
        let mut has_next = |&needed: &Action| {
            let forms =
                |own| std::iter::successors(Some(own), |it: &Action| it.milder(history.layout));
            actions.any(|&own| forms(own).any(|form| form == needed))
        };
        [Layout::OneMaster, history.layout].contains(&shrunk.layout)
            && [TRANSPORTS[0], history.transport].contains(&shrunk.transport)
            && shrunk.actions.iter().all(&mut has_next)
    }

    fn describe(&self, history: &History) -> Description {
        let mut needs = Vec::new();
        if history.layout != Layout::OneMaster {
            needs.push(history.layout.name().to_owned());
        }
        if history.transport != TRANSPORTS[0] {
            needs.push(history.transport.to_owned());
        }
        needs.extend(history.actions.iter().map(|it| it.name()));
        Description {
            subject: "faults".into(),
            needs,
            page: PAGE.into(),
            draft: script::draft(history),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest! {
        #[test]
        fn every_history_and_each_simpler_one_is_a_valid_scenario(history in Faults::new(&[]).unwrap().cases()) {
            let simpler = Faults::new(&[]).unwrap().simpler(&history);
            for history in simpler.iter().chain([&history]) {
                prop_assert_eq!(batch::scenario(history, 0).err().map(|it| it.to_string()), None);
            }
        }
    }
}
