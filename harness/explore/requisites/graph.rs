//! A set of `test` states with requisites between them, and its SLS files.

use serde_json::{Map, Value, json};

/// The kinds of requisite, from the simplest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Require,
    Watch,
    Onchanges,
    Onfail,
    Prereq,
    Listen,
    Use,
    RequireAny,
    WatchAny,
    OnchangesAny,
    OnfailAny,
    OnfailAll,
}

impl Kind {
    pub const ALL: [(Self, &str); 12] = [
        (Self::Require, "require"),
        (Self::Watch, "watch"),
        (Self::Onchanges, "onchanges"),
        (Self::Onfail, "onfail"),
        (Self::Prereq, "prereq"),
        (Self::Listen, "listen"),
        (Self::Use, "use"),
        (Self::RequireAny, "require_any"),
        (Self::WatchAny, "watch_any"),
        (Self::OnchangesAny, "onchanges_any"),
        (Self::OnfailAny, "onfail_any"),
        (Self::OnfailAll, "onfail_all"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn has_in_form(self) -> bool {
        self < Self::RequireAny
    }

    /// Whether the state waits for its target to have run.
    pub fn waits(self) -> bool {
        !matches!(self, Self::Prereq | Self::Listen | Self::Use)
    }
}

/// Where a requisite is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    OnState,
    /// As `KIND_in`.
    OnTarget,
    InExtend,
}

/// `state` and `target` are places in [`Graph::states`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Requisite {
    pub state: usize,
    pub target: usize,
    pub kind: Kind,
    pub form: Form,
}

/// What a state may have apart from its requisites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trait {
    Changes,
    Fails,
    First,
    Last,
    Failhard,
    OnlyifFalse,
    UnlessTrue,
    UnlessFalse,
    Retry,
    Parallel,
    Included,
}

impl Trait {
    pub fn name(self) -> &'static str {
        match self {
            Self::Changes => "changes",
            Self::Fails => "fails",
            Self::First => "first",
            Self::Last => "last",
            Self::Failhard => "failhard",
            Self::OnlyifFalse => "onlyif_false",
            Self::UnlessTrue => "unless_true",
            Self::UnlessFalse => "unless_false",
            Self::Retry => "retry",
            Self::Parallel => "parallel",
            Self::Included => "included",
        }
    }

    fn is_argument(self) -> bool {
        !matches!(self, Self::Changes | Self::Fails | Self::Included)
    }

    pub fn sets_same_key_as(self, next: Self) -> bool {
        matches!(
            (self, next),
            (Self::First, Self::Last) | (Self::UnlessTrue, Self::UnlessFalse)
        )
    }

    fn argument(self) -> Option<(&'static str, Value)> {
        Some(match self {
            Self::Changes | Self::Fails | Self::Included => return None,
            Self::First => ("order", json!(1)),
            Self::Last => ("order", json!("last")),
            Self::Failhard => ("failhard", json!(true)),
            Self::OnlyifFalse => ("onlyif", json!([{"fun": "test.false"}])),
            Self::UnlessTrue => ("unless", json!([{"fun": "test.true"}])),
            Self::UnlessFalse => ("unless", json!([{"fun": "test.false"}])),
            Self::Retry => ("retry", json!({"attempts": 2, "interval": 0})),
            Self::Parallel => ("parallel", json!(true)),
        })
    }
}

/// The states are in the order in which they are written, and are named `a`, `b` and so on. The
/// traits of each, and the requisites, are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Graph {
    pub requisites: Vec<Requisite>,
    pub states: Vec<Vec<Trait>>,
}

pub fn id(state: usize) -> String {
    char::from(b'a' + state as u8).to_string()
}

impl Graph {
    pub fn has(&self, state: usize, wanted: Trait) -> bool {
        self.states[state].contains(&wanted)
    }

    pub fn any_has(&self, wanted: Trait) -> bool {
        self.states.iter().any(|traits| traits.contains(&wanted))
    }

    pub fn targets(&self, state: usize, kinds: &[Kind]) -> Vec<usize> {
        let own = self.requisites.iter();
        let own = own.filter(|it| it.state == state && kinds.contains(&it.kind));
        own.map(|it| it.target).collect()
    }

    /// Whether the manual allows the graph: nothing is said twice, and no state waits for itself.
    pub fn is_valid(&self) -> bool {
        let says_twice = self.requisites.windows(2).any(|pair| {
            let [one, other] = [pair[0], pair[1]].map(|it| (it.state, it.target, it.kind));
            one == other
        });
        // `extend` adds to `require` and `watch`, and replaces any other list.
        let loses_some = self.requisites.iter().any(|it| {
            it.form == Form::InExtend
                && it.kind > Kind::Watch
                && self.targets(it.state, &[it.kind]).len() > 1
        });
        // The model does not follow the arguments that `use` copies, so there are none.
        let copies_some = self.requisites.iter().any(|it| {
            it.kind == Kind::Use && self.states[it.target].iter().any(|it| it.is_argument())
        });
        !says_twice && !loses_some && !copies_some && !self.has_cycle()
    }

    fn has_cycle(&self) -> bool {
        // For each state, a bit for each that must have run before it.
        let mut waits_for = vec![0_u16; self.states.len()];
        for it in self.requisites.iter().filter(|it| it.kind.waits()) {
            waits_for[it.state] |= 1 << it.target;
        }
        let prereqs = || self.requisites.iter().filter(|it| it.kind == Kind::Prereq);
        // The dry run of a prereq's target needs all that the target waits for.
        for _ in &self.states {
            prereqs().for_each(|it| waits_for[it.state] |= waits_for[it.target]);
        }
        prereqs().for_each(|it| waits_for[it.target] |= 1 << it.state);

        let mut done = 0;
        for _ in &self.states {
            for (state, earlier) in waits_for.iter().enumerate() {
                if earlier & !done == 0 {
                    done |= 1 << state;
                }
            }
        }
        (done.count_ones() as usize) < self.states.len()
    }

    /// The graph of just these states, in this order.
    pub fn select(&self, states: &[usize]) -> Self {
        let place = |state| states.iter().position(|&it| it == state);
        let moved = self.requisites.iter().filter_map(|it| {
            let (state, target) = (place(it.state)?, place(it.target)?);
            Some(Requisite {
                state,
                target,
                ..*it
            })
        });
        let mut requisites = Vec::from_iter(moved);
        requisites.sort();
        let states = states.iter().map(|&it| self.states[it].clone()).collect();
        Self { requisites, states }
    }

    /// The same graph with no `_in` form, if it has one.
    pub fn mirror(&self) -> Option<Self> {
        let mut mirror = self.clone();
        for requisite in &mut mirror.requisites {
            if requisite.form == Form::OnTarget {
                requisite.form = Form::OnState;
            }
        }
        (mirror != *self).then_some(mirror)
    }

    /// The data of the SLS that is applied, and of the one that it includes.
    pub fn to_sls(&self) -> (Value, Option<Value>) {
        let (mut top, mut included, mut extended) = (Map::new(), Map::new(), Map::new());
        if self.any_has(Trait::Included) {
            top.insert("include".into(), json!(["included"]));
        }
        for (state, traits) in self.states.iter().enumerate() {
            let (mut arguments, mut additions) = (Map::new(), Map::new());
            for (key, value) in traits.iter().filter_map(|it| it.argument()) {
                arguments.insert(key.into(), value);
            }
            for it in &self.requisites {
                let name = it.kind.name();
                match it.form {
                    Form::OnState if it.state == state => refer(&mut arguments, name, it.target),
                    Form::InExtend if it.state == state => refer(&mut additions, name, it.target),
                    Form::OnTarget if it.target == state => {
                        refer(&mut arguments, &format!("{name}_in"), it.state);
                    }
                    _ => {}
                }
            }
            let ending = if self.has(state, Trait::Fails) {
                "fail"
            } else {
                "succeed"
            };
            let with = if self.has(state, Trait::Changes) {
                "with"
            } else {
                "without"
            };
            let function = format!("test.{ending}_{with}_changes");
            let file = if self.has(state, Trait::Included) {
                &mut included
            } else {
                &mut top
            };
            file.insert(id(state), json!({function: as_list(arguments)}));
            if !additions.is_empty() {
                extended.insert(id(state), json!({"test": as_list(additions)}));
            }
        }
        if !extended.is_empty() {
            top.insert("extend".into(), extended.into());
        }
        (top.into(), (!included.is_empty()).then(|| included.into()))
    }
}

fn refer(arguments: &mut Map<String, Value>, key: &str, state: usize) {
    if let Value::Array(list) = arguments.entry(key).or_insert(json!([])) {
        list.push(json!({"test": id(state)}));
    }
}

fn as_list(arguments: Map<String, Value>) -> Value {
    arguments
        .into_iter()
        .map(|(key, value)| json!({key: value}))
        .collect()
}

#[cfg(test)]
pub mod tests {
    use rstest::rstest;

    use super::*;

    /// Makes a graph of four plain states from requisites such as `a require b`.
    pub fn graph(requisites: &[&str]) -> Graph {
        let read = |text: &&str| {
            let place = |letter: u8| usize::from(letter - b'a');
            let name = &text[2..text.len() - 2];
            Requisite {
                state: place(text.as_bytes()[0]),
                target: place(text.as_bytes()[text.len() - 1]),
                kind: Kind::ALL.iter().find(|it| it.1 == name).unwrap().0,
                form: Form::OnState,
            }
        };
        Graph {
            requisites: requisites.iter().map(read).collect(),
            states: vec![Vec::new(); 4],
        }
    }

    #[rstest]
    #[case::chain(&["a prereq b", "b prereq c", "c require d"], true)]
    #[case::listen_sets_no_order(&["a listen b", "b require a"], true)]
    #[case::cycle(&["a require b", "b watch a"], false)]
    #[case::dry_run_needs_the_state(&["a prereq b", "b require c", "c require a"], false)]
    #[case::through_a_chain(&["a prereq b", "b prereq c", "c require a"], false)]
    fn a_state_may_not_wait_for_itself(#[case] requisites: &[&str], #[case] is_valid: bool) {
        assert_eq!(graph(requisites).is_valid(), is_valid);
    }
}
