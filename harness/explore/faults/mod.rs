//! The explorer `faults`: jobs, key changes and pillar changes among faults of real daemons.
//!
//! There is no probe. `script` makes a scenario of a history, and that runs in a lab of its own.

mod history;
mod script;

use proptest::prelude::*;
use proptest::sample::select;

use super::explorer::{Description, Explorer, Observer, Violation};
use super::only::Only;
use crate::error::{Error, Result};
use crate::lab::Salt;
use crate::scenario::Wrong;
use crate::scenario::file::ScenarioFile;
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
}

impl Explorer for Faults {
    type Case = History;
    /// The place of the first step that failed.
    type Seen = Option<usize>;

    const BATCH: usize = 1;
    const USUAL_CASES: usize = 20;
    const WAITS: bool = true;

    fn cases(&self) -> BoxedStrategy<History> {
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
        let parts = (
            select(self.layouts.clone()),
            select(self.transports.clone()),
            prop::collection::vec(action, 3..=MAX_ACTIONS),
        );
        // Each try costs a lab, and `simpler` needs fewer of them than proptest does.
        let history = parts
            .prop_map(|(layout, transport, actions)| History::new(layout, transport, &actions));
        history.no_shrink().boxed()
    }

    fn observer<'a>(&'a self, salt: &'a Salt) -> Result<Observer<'a, History, Option<usize>>> {
        Ok(Box::new(move |histories| {
            histories.iter().map(|it| first_failure(it, salt)).collect()
        }))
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
        if let Some(place) = actions.iter().position(|&it| it == Action::SlowJob) {
            let mut actions = actions.clone();
            actions[place] = Action::Job;
            simpler.push(History::new(layout, transport, &actions));
        }
        simpler.retain(|it| it != history);
        simpler
    }

    fn contains(&self, history: &History, shrunk: &History) -> bool {
        let mut actions = history.actions.iter();
        let mut has_next = |&needed: &Action| {
            actions.any(|&own| own == needed || (own, needed) == (Action::SlowJob, Action::Job))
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

fn scenario(history: &History) -> Result<ScenarioFile> {
    let steps = Vec::from_iter(script::steps(history).into_iter().map(|(_, step)| step));
    let text = script::draft(history).to_yaml("A history", PAGE, &steps);
    ScenarioFile::built_in(text.as_bytes(), "<history>")
}

fn first_failure(history: &History, salt: &Salt) -> Result<Option<usize>> {
    let file = scenario(history)?;
    let wrong = file.run(&file.checks[0], &salt.afresh(), None)?;
    let Some(Wrong::Step { number, report, .. }) = wrong else {
        tracing::info!("every law holds in {history:?}");
        return Ok(None);
    };
    tracing::info!("a step fails in {history:?}\n{report}");
    Ok(Some(number - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest! {
        #[test]
        fn every_history_and_each_simpler_one_is_a_valid_scenario(history in Faults::new(&[]).unwrap().cases()) {
            let simpler = Faults::new(&[]).unwrap().simpler(&history);
            for history in simpler.iter().chain([&history]) {
                prop_assert_eq!(scenario(history).err().map(|it| it.to_string()), None);
            }
        }
    }
}
