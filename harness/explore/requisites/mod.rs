//! The explorer `requisites`: graphs of up to eight states, which `graph` describes.

mod graph;
mod laws;
mod model;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::applying::{Report, Request, Run, start_probe};
use super::draft::{Draft, NodeDraft, sls};
use super::explorer::{Description, Explorer, Observer, Violation};
use super::only::Only;
use crate::error::Result;
use crate::lab::Salt;
use crate::model::Node;
use graph::{Form, Graph, Kind, Requisite, Trait, id};

const MAX_STATES: usize = 8;
const MAX_REQUISITES: usize = 8;
/// Each trait, with the share of states that have it. A parallel state takes a process to itself,
/// which costs as much as dozens of graphs.
const TRAITS: [(Trait, f64); 11] = [
    (Trait::Changes, 0.45),
    (Trait::Fails, 0.2),
    (Trait::First, 0.04),
    (Trait::Last, 0.04),
    (Trait::Failhard, 0.04),
    (Trait::OnlyifFalse, 0.03),
    (Trait::UnlessTrue, 0.03),
    (Trait::UnlessFalse, 0.03),
    (Trait::Retry, 0.03),
    (Trait::Parallel, 0.004),
    (Trait::Included, 0.02),
];

pub struct Requisites {
    kinds: Vec<Kind>,
}

impl Requisites {
    /// `only` names the kinds of requisite to use, or is empty for all of them.
    pub fn new(only: &[String]) -> Result<Self> {
        let only = Only::new(only, &Kind::ALL.map(|(_, name)| name), "requisite")?;
        let kinds = only.among(&Kind::ALL.map(|(kind, _)| kind), Kind::name);
        Ok(Self { kinds })
    }
}

impl Explorer for Requisites {
    type Case = Graph;
    /// The run of the graph, and then that of its mirror if it has one.
    type Seen = Vec<Run>;

    const BATCH: usize = 200;

    fn cases(&self) -> BoxedStrategy<Graph> {
        let traits = TRAITS.map(|(it, share)| prop::option::weighted(share, Just(it)));
        let form = prop_oneof![
            6 => Just(Form::OnState),
            3 => Just(Form::OnTarget),
            1 => Just(Form::InExtend),
        ];
        let requisite = (
            0..MAX_STATES,
            0..MAX_STATES,
            select(self.kinds.clone()),
            form,
        );
        let states = prop::collection::vec(traits, 2..=MAX_STATES);
        let requisites = prop::collection::vec(requisite, 0..=MAX_REQUISITES);
        let graph = (states, requisites).prop_map(|(states, requisites)| {
            let traits = |drawn: &[Option<Trait>; 11]| {
                let mut traits = Vec::from_iter(drawn.iter().flatten().copied());
                traits.dedup_by(|later, earlier| earlier.sets_same_key_as(*later));
                traits
            };
            connect(states.iter().map(traits).collect(), requisites)
        });
        graph.boxed()
    }

    fn observer<'a>(&'a self, salt: &'a Salt) -> Result<Observer<'a, Graph, Vec<Run>>> {
        let mut probe = start_probe(Node::named("box"), salt)?;
        Ok(Box::new(move |graphs| {
            let requests = Vec::from_iter(graphs.iter().map(requests));
            let reports = probe.ask::<Report>(requests.iter().flatten())?;
            let mut runs = reports.into_iter().flat_map(|report| report.runs);
            let of_graph = |own: &Vec<Request>| runs.by_ref().take(own.len()).collect();
            Ok(requests.iter().map(of_graph).collect())
        }))
    }

    fn violations(&self, graph: &Graph, runs: &Vec<Run>) -> Vec<Violation> {
        laws::violations(graph, &runs[0], runs.get(1))
    }

    fn differences(&self, graph: &Graph, runs: &Vec<Run>, other: &Vec<Run>) -> Vec<Violation> {
        laws::differences(graph, &runs[0], &other[0])
    }

    fn simpler(&self, graph: &Graph) -> Vec<Graph> {
        let mut graphs = Vec::new();
        let all = Vec::from_iter(0..graph.states.len());
        for &state in all.iter().filter(|_| all.len() > 1) {
            graphs.push(graph.select(&[&all[..state], &all[state + 1..]].concat()));
        }
        let mut edit = |change: &dyn Fn(&mut Graph)| {
            let mut edited = graph.clone();
            change(&mut edited);
            edited.requisites.sort();
            graphs.push(edited);
        };
        for (place, requisite) in graph.requisites.iter().enumerate() {
            edit(&|it| _ = it.requisites.remove(place));
            if requisite.form != Form::OnState {
                edit(&|it| it.requisites[place].form = Form::OnState);
            }
            for &(kind, _) in &Kind::ALL[..requisite.kind as usize] {
                edit(&|it| it.requisites[place].kind = kind);
            }
        }
        for (state, traits) in graph.states.iter().enumerate() {
            for place in 0..traits.len() {
                edit(&|it| _ = it.states[state].remove(place));
            }
        }
        // Of the orders in which the states can be written, only the least is kept.
        let orders = permutations(if all.len() <= 5 { &all } else { &[] });
        let reordered = orders
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| graph.select(it));
        let mut reordered = Vec::from_iter(reordered.filter(|it| it < graph));
        reordered.sort();
        graphs.extend(reordered);
        graphs.retain(Graph::is_valid);
        graphs
    }

    fn contains(&self, graph: &Graph, shrunk: &Graph) -> bool {
        embeds(graph, shrunk, &mut Vec::new())
    }

    fn describe(&self, graph: &Graph) -> Description {
        let mut needs = Vec::new();
        for it in &graph.requisites {
            let (state, kind, target) = (id(it.state), it.kind.name(), id(it.target));
            needs.push(match it.form {
                Form::OnState => format!("{state}-{kind}-{target}"),
                Form::OnTarget => format!("{target}-{kind}_in-{state}"),
                Form::InExtend => format!("{state}-extend-{kind}-{target}"),
            });
        }
        for (state, traits) in graph
            .states
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_empty())
        {
            let names = Vec::from_iter(traits.iter().map(|it| it.name()));
            needs.push(format!("{}-{}", id(state), names.join("-")));
        }

        let mut node = NodeDraft::new("box", json!({}));
        for (name, graph) in [("case", Some(graph)), ("mirror", graph.mirror().as_ref())] {
            let Some((mut top, included)) = graph.map(Graph::to_sls) else {
                continue;
            };
            if let Some(included) = included {
                top["include"][0] = format!("{name}_part").into();
                node.add_file(&format!("/srv/salt/{name}_part.sls"), sls(&included));
            }
            node.add_file(&format!("/srv/salt/{name}.sls"), sls(&top));
        }
        let draft = Draft {
            nodes: vec![node],
            ..Draft::default()
        };
        let (subject, page) = ("requisites".into(), "ref/states/requisites.rst".into());
        Description {
            subject,
            needs,
            page,
            draft,
        }
    }
}

fn requests(graph: &Graph) -> Vec<Request> {
    let request = |graph: &Graph| {
        let (sls, included) = graph.to_sls();
        Request {
            sls,
            included,
            ..Request::default()
        }
    };
    [graph]
        .into_iter()
        .chain(&graph.mirror())
        .map(request)
        .collect()
}

/// Adds each requisite that leaves the graph valid.
fn connect(states: Vec<Vec<Trait>>, requisites: Vec<(usize, usize, Kind, Form)>) -> Graph {
    let count = states.len();
    let mut graph = Graph {
        states,
        requisites: Vec::new(),
    };
    for (state, target, kind, mut form) in requisites {
        if form == Form::OnTarget && !kind.has_in_form() {
            form = Form::OnState;
        }
        let requisite = Requisite {
            state: state % count,
            target: target % count,
            kind,
            form,
        };
        let place = graph.requisites.partition_point(|it| *it < requisite);
        graph.requisites.insert(place, requisite);
        if requisite.state == requisite.target || !graph.is_valid() {
            graph.requisites.remove(place);
        }
    }
    graph
}

/// Whether some states of `graph` have the traits and the requisites of `part`. `chosen` has those
/// that stand for the first states of `part`.
fn embeds(graph: &Graph, part: &Graph, chosen: &mut Vec<usize>) -> bool {
    let is_present =
        |wanted: &Requisite| match (chosen.get(wanted.state), chosen.get(wanted.target)) {
            (Some(&state), Some(&target)) => graph.requisites.iter().any(|it| {
                (it.state, it.target, it.kind) == (state, target, wanted.kind)
                    && [Form::OnState, it.form].contains(&wanted.form)
            }),
            _ => true,
        };
    if !part.requisites.iter().all(is_present) {
        return false;
    }
    let Some(traits) = part.states.get(chosen.len()) else {
        return true;
    };
    for state in 0..graph.states.len() {
        if !chosen.contains(&state) && traits.iter().all(|&it| graph.has(state, it)) {
            chosen.push(state);
            if embeds(graph, part, chosen) {
                return true;
            }
            chosen.pop();
        }
    }
    false
}

fn permutations(items: &[usize]) -> Vec<Vec<usize>> {
    let Some((&first, rest)) = items.split_first() else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for order in permutations(rest) {
        for place in 0..=order.len() {
            all.push([&order[..place], &[first], &order[place..]].concat());
        }
    }
    all
}
