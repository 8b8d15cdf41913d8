//! The explorer `states`: one state with a mix of its arguments, in a generated world.
//!
//! `functions/` describes each state function, `start` the worlds, and `laws` what must hold.

mod fact;
mod function;
mod functions;
mod laws;
mod start;

use proptest::prelude::*;
use proptest::strategy::Union;
use serde_json::{Value, json};

use super::applying::{Report, Request, start_probe};
use super::draft::{Draft, NodeDraft, sls};
use super::explorer::{Description, Explorer, Observer, Violation};
use crate::error::{Error, Result};
use crate::lab::Salt;
use crate::model::Node;
use crate::text::suggestion;
use function::{Case, Choice, Function, Role, minion_config};
use start::Start;

/// How many optional arguments a state has, on average.
const USUAL_ARGUMENTS: u32 = 3;

pub struct States {
    functions: Vec<Function>,
    /// The oldest release line that the cases will run on.
    line: u32,
}

/// All that was drawn for a case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picks {
    function: usize,
    start: Start,
    /// The place of an option in each of the function's choices.
    options: Vec<usize>,
}

impl States {
    /// `only` names modules or functions, such as `ini` or `file.line`, or is empty for all.
    pub fn new(only: &[String]) -> Result<Self> {
        let mut functions = functions::all();
        let is_named = |function: &Function, word: &str| {
            function.name == word || function.name.split('.').any(|part| part == word)
        };
        for word in only {
            if !functions.iter().any(|function| is_named(function, word)) {
                let hint = suggestion(word, functions.iter().map(|it| it.name));
                return Err(Error::caller(format!(
                    "`{word}` is no state that is explored; {hint}"
                )));
            }
        }
        functions.retain(|it| only.is_empty() || only.iter().any(|word| is_named(it, word)));
        Ok(Self {
            functions,
            line: u32::MAX,
        })
    }

    /// Leaves out the arguments that came after this release line.
    pub fn on_line(self, line: u32) -> Self {
        Self { line, ..self }
    }

    fn case(&self, picks: &Picks) -> (&Function, Case) {
        let function = &self.functions[picks.function];
        (function, function.case(&picks.start, &picks.options))
    }

    fn node(&self) -> Node {
        let mut node = Node::named("box").file("/etc/salt/minion", &minion_config());
        for function in &self.functions {
            for (path, content) in function.files {
                node = node.file(path, content);
            }
            for command in function.prepare {
                node = node.prepare(command);
            }
        }
        node
    }

    fn request(&self, picks: &Picks) -> Request {
        let (function, case) = self.case(picks);
        Request {
            sls: to_sls(function, &case),
            included: None,
            world: Some(case.world),
            commands: case.commands,
            watched: function.watched.iter().map(|&it| it.into()).collect(),
        }
    }

    fn options_of(&self, function: &Function) -> Vec<BoxedStrategy<usize>> {
        let odds = (function.choices.len() as u32 / USUAL_ARGUMENTS).max(2);
        let option_of = |choice: &Choice| {
            let count = choice.options.len();
            // It is still drawn, so that a seed gives the same cases on each release apart from this.
            let is_missing = choice.since.is_some_and(|since| since > self.line);
            let option = match choice.options[0].label.is_empty() && count > 1 {
                true => prop_oneof![odds => Just(0), 1 => 1..count].boxed(),
                false => (0..count).boxed(),
            };
            option
                .prop_map(move |it| if is_missing { 0 } else { it })
                .boxed()
        };
        function.choices.iter().map(option_of).collect()
    }
}

impl Explorer for States {
    type Case = Picks;
    type Seen = Report;

    const BATCH: usize = 50;

    fn cases(&self) -> BoxedStrategy<Picks> {
        let mut weighted = Vec::new();
        for (place, function) in self.functions.iter().enumerate() {
            let parts = (Start::strategy(function), self.options_of(function));
            let picks = parts.prop_map(move |(start, options)| Picks {
                function: place,
                start,
                options,
            });
            // More arguments make more cases. Those that run other programs are slow, and have no worlds.
            let weight = match function.role {
                Role::Elsewhere => 1,
                _ => 3 * function.choices.len() as u32 + 6,
            };
            weighted.push((weight, picks.boxed()));
        }
        // Choosing the function first keeps shrinking from moving to another one.
        let strategies = Vec::from_iter(weighted.iter().map(|(_, it)| it.clone()));
        let places = weighted
            .iter()
            .enumerate()
            .map(|(place, (weight, _))| (*weight, Just(place)));
        let place = Union::new_weighted(places.collect()).no_shrink();
        place
            .prop_flat_map(move |place| strategies[place].clone())
            .boxed()
    }

    fn observer<'a>(&'a self, salt: &'a Salt) -> Result<Observer<'a, Picks, Report>> {
        let mut probe = start_probe(self.node(), salt)?;
        Ok(Box::new(move |cases| {
            probe.ask(cases.iter().map(|picks| self.request(picks)))
        }))
    }

    fn violations(&self, picks: &Picks, seen: &Report) -> Vec<Violation> {
        let (function, case) = self.case(picks);
        laws::violations(function, &case, seen)
    }

    fn differences(&self, _: &Picks, seen: &Report, other: &Report) -> Vec<Violation> {
        laws::differences(seen, other)
    }

    fn simpler(&self, picks: &Picks) -> Vec<Picks> {
        let mut simpler = Vec::new();
        for (place, &option) in picks.options.iter().enumerate() {
            for earlier in 0..option {
                let mut picks = picks.clone();
                picks.options[place] = earlier;
                simpler.push(picks);
            }
        }
        for start in picks
            .start
            .simpler(self.functions[picks.function].usual_shape)
        {
            simpler.push(Picks {
                start,
                ..picks.clone()
            });
        }
        simpler
    }

    fn contains(&self, picks: &Picks, shrunk: &Picks) -> bool {
        let mut options = picks.options.iter().zip(&shrunk.options);
        let mut oddities = shrunk.start.oddities.iter();
        (picks.function, picks.start.shape) == (shrunk.function, shrunk.start.shape)
            && options.all(|(&own, &needed)| needed == 0 || needed == own)
            && oddities.all(|it| picks.start.oddities.contains(it))
    }

    fn describe(&self, picks: &Picks) -> Description {
        let (function, case) = self.case(picks);
        let (mut needs, mut draft) = (Vec::new(), Draft::default());
        for (choice, &option) in function.choices.iter().zip(&picks.options) {
            if option > 0 {
                needs.push(choice.options[option].label.clone());
                draft.since = draft.since.max(choice.since);
            }
        }
        needs.extend(picks.start.words(function.usual_shape));

        let mut node = NodeDraft::new("box", json!({}));
        node.add_file("/srv/salt/case.sls", sls(&to_sls(function, &case)));
        if function.path_argument.is_none() && function.role != Role::Elsewhere {
            node.add_file("/etc/salt/minion", minion_config());
        }
        for &(path, content) in function.files {
            node.add_file(path, content);
        }
        node.add_file("/usr/local/bin/apply", laws::apply_script(function.watched));
        draft.nodes.push(node);
        draft.setup.push("mkdir /w".into());
        draft
            .setup
            .extend(function.prepare.iter().map(|&it| it.into()));
        draft.setup.extend(case.world.script());
        draft.setup.extend(case.commands);
        Description {
            subject: function.name.into(),
            needs,
            page: function.page(),
            draft,
        }
    }
}

fn to_sls(function: &Function, case: &Case) -> Value {
    let arguments = case
        .arguments
        .iter()
        .map(|(key, value)| json!({key: value}));
    json!({"case": {function.name: Value::from_iter(arguments)}})
}
