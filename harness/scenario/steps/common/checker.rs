//! What a step is checked against while it is read: the nodes, and what earlier steps have done.
//!
//! Each kind's `check` asks the [`Checker`] for the nodes and daemons that its keys name, and gets
//! a problem at the right place if there is no such thing.

use std::collections::HashSet;

use super::lookup::daemon_of;
use super::names::Names;
use crate::model::{Node, Topology};
use crate::text::suggestion;
use crate::yaml::values::{OneOrMany, Text};
use crate::yaml::{Located, Position, Problem};

/// The keys inside one kind's `expect`. The default is what a step with no `expect` asks for.
pub trait Expectation: Default {
    /// Refuses an expectation that could not fail or could not hold, and warns of one that asks
    /// for less than it seems to. A problem with no place is put at the `expect`.
    fn validate(&self, names: &mut Names) -> Result<(), Problem>;
}

/// What is known when a step is read, from the nodes and from the steps before it.
pub struct Earlier {
    /// The nodes, with whatever the steps have needed planned for them.
    pub topology: Topology,
    /// The saved names, and the warnings so far.
    pub names: Names,
    /// The links that have been cut, each with its two nodes in alphabetical order.
    cut_links: HashSet<[String; 2]>,
    /// Whether the lab has been started already, so that nothing more can be planned for it.
    lab_is_running: bool,
    /// Whether a step of the same scenario comes before the next one.
    pub has_step: bool,
}

impl Earlier {
    pub fn new(topology: Topology, lab_is_running: bool) -> Self {
        Self {
            names: Names::new(&topology),
            topology,
            cut_links: HashSet::new(),
            lab_is_running,
            has_step: false,
        }
    }

    /// Reads the steps of one check, and then forgets what they do, since the next check may run
    /// without them. What they need planned for the nodes stays.
    pub fn apart<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (saved, cut_links) = (self.names.saved.0.clone(), self.cut_links.clone());
        self.has_step = false;
        let result = read(self);
        (self.names.saved.0, self.cut_links) = (saved, cut_links);
        result
    }
}

/// Checks one step.
pub struct Checker<'a> {
    earlier: &'a mut Earlier,
    at: Position,
    /// The complaint about a key in the step's `expect` that only other kinds take. It waits until
    /// the kind turns to its `expect`, so that a mistake in the action itself is reported first.
    misplaced_expect_key: Option<Problem>,
}

impl<'a> Checker<'a> {
    pub fn new(
        earlier: &'a mut Earlier,
        at: Position,
        misplaced_expect_key: Option<Problem>,
    ) -> Self {
        Self {
            earlier,
            at,
            misplaced_expect_key,
        }
    }

    /// Where the step begins, for a problem that belongs to none of its keys.
    pub fn step_position(&self) -> Position {
        self.at
    }

    pub fn has_previous_step(&self) -> bool {
        self.earlier.has_step
    }

    pub fn names(&mut self) -> &mut Names {
        &mut self.earlier.names
    }

    /// Notes something that is allowed, but that the author is unlikely to mean.
    pub fn warn(&mut self, warning: Problem) {
        self.earlier.names.warnings.push(warning);
    }

    pub fn nodes(&self) -> &[Node] {
        &self.earlier.topology.nodes
    }

    /// The node of this name.
    pub fn node(&self, name: &Located<Text>) -> Result<&Node, Problem> {
        Ok(&self.nodes()[self.index_of(&name.0, name.at)?])
    }

    /// The name of the node that a step's `node` stands for: the first, unless it names another.
    pub fn node_or_first(&self, name: Option<&Located<Text>>) -> Result<String, Problem> {
        match name {
            Some(name) => Ok(self.node(name)?.name.clone()),
            None => Ok(self.nodes()[0].name.clone()),
        }
    }

    /// The node of this name, for a step that needs something planned for it before the lab starts. If the
    /// lab is running already, the step is refused, and `remedy` says what its topology lacks.
    pub fn node_to_plan(
        &mut self,
        name: &Located<Text>,
        remedy: &str,
    ) -> Result<&mut Node, Problem> {
        let index = self.index_of(&name.0, name.at)?;
        if self.earlier.lab_is_running {
            return Err(name.at.problem(format!(
                "the node `{}` was not set up for this step when the lab started; {remedy}",
                name.0
            )));
        }
        Ok(&mut self.earlier.topology.nodes[index])
    }

    /// The node's name and the daemon that `NODE/DAEMON` stands for.
    pub fn daemon(&self, written: &Located<Text>) -> Result<(String, String), Problem> {
        let at = written.at;
        let Some((node, daemon)) = written.0.split_once('/') else {
            return Err(at.problem("expected NODE/DAEMON, such as web/minion"));
        };
        let node = &self.nodes()[self.index_of(node, at)?];
        Ok((node.name.clone(), daemon_of(node, daemon, at)?))
    }

    /// The names of the two nodes at the ends of a link, in their written order.
    pub fn link(&self, ends: &Located<OneOrMany<Located<Text>>>) -> Result<[String; 2], Problem> {
        match ends.0.as_slice() {
            [one, other] if one.0 != other.0 => {
                Ok([self.node(one)?.name.clone(), self.node(other)?.name.clone()])
            }
            _ => Err(ends.at.problem("expected two nodes, such as [master, web]")),
        }
    }

    pub fn remember_cut(&mut self, link: &[String; 2]) {
        self.earlier.cut_links.insert(sorted(link));
    }

    /// Whether an earlier step cuts this link.
    pub fn was_cut(&self, link: &[String; 2]) -> bool {
        self.earlier.cut_links.contains(&sorted(link))
    }

    /// Checks the step's `expect`, and gives the default if it has none.
    pub fn expectation<E: Expectation>(
        &mut self,
        written: Option<Located<E>>,
    ) -> Result<E, Problem> {
        let (at, expectation) = match written {
            Some(written) => (written.at, written.value),
            None => (self.at, E::default()),
        };
        if let Some(problem) = self.misplaced_expect_key.take() {
            return Err(problem.or_at(at));
        }
        expectation
            .validate(self.names())
            .map_err(|problem| problem.or_at(at))?;
        Ok(expectation)
    }

    fn index_of(&self, name: &str, at: Position) -> Result<usize, Problem> {
        let names = || self.nodes().iter().map(|node| node.name.as_str());
        names().position(|known| known == name).ok_or_else(|| {
            let hint = suggestion(name, names());
            at.problem(format!("there is no node `{name}`; {hint}"))
        })
    }
}

fn sorted(link: &[String; 2]) -> [String; 2] {
    let mut link = link.clone();
    link.sort();
    link
}
