//! Lets a Rust scenario perform steps that are written as in a scenario file.
//!
//! They go through the same reader and runner as those of a file. The one difference is that the
//! lab is running already, so a step cannot add what it needs to a node, and is refused instead.

use std::fmt::{self, Display};

use super::reader::{Reader, Step};
use super::runner::{FailedStep, Runner};
use super::written::WrittenStep;
use crate::error::Result;
use crate::lab::Lab;
use crate::yaml::{self, Position, Problem};

/// What messages give in the place of a file's name.
const PATH: &str = "<steps>";

impl Lab {
    /// Performs a list of steps, written as under `steps:` in a scenario file, until one fails.
    /// Gives that step, or `None` if all have held.
    ///
    /// A value that a step saves lasts until the end of the list. An `upgrade` needs a node with
    /// [`Node::upgradable_to`](crate::Node::upgradable_to), and an `event` on a node with no master
    /// needs [`Node::watch_bus`](crate::Node::watch_bus).
    ///
    /// This fails, before any step is performed, for a mistake that would have a file refused. It
    /// also fails if a step cannot be judged.
    ///
    /// ```
    /// use salt_assay::{Node, Observation, Result, Salt, Topology};
    ///
    /// fn a_restarted_minion_answers(salt: &Salt) -> Result<Observation> {
    ///     let nodes = [Node::named("master").master(""), Node::named("web").minion("")];
    ///     let lab = Topology::of(nodes).start(salt)?;
    ///     let failed = lab.run_steps(
    ///         "
    ///         - restart: web/minion
    ///         - run: salt web test.ping --out=json
    ///           expect: {json: {web: true}}
    ///         ",
    ///     )?;
    ///     Ok(match failed {
    ///         None => Observation::of("failed step", "none"),
    ///         Some(step) => Observation::of("failed step", step.number()).note(step.to_string()),
    ///     })
    /// }
    /// ```
    pub fn run_steps(&self, steps: &str) -> Result<Option<FailedStep>> {
        let mut reader = Reader::for_running_lab(self.topology().clone());
        let steps = read(steps, &mut reader)?;
        // A warning may be wrong here, as when Rust code has cut the link that a step heals. So it
        // goes only where someone who looks into a failure will find it.
        for warning in reader.warnings(PATH) {
            self.note(&format!("# warning: {warning}"));
        }
        let mut runner = Runner::new(PATH, self.clone());
        runner.prepare(&steps)?;
        runner.run("step", &steps)
    }
}

impl FailedStep {
    /// Which step of its list it is, counting from 1. Unlike the report, this is the same in every
    /// run, so it suits a fact of an [`Observation`](crate::Observation).
    pub fn number(&self) -> usize {
        self.number
    }
}

impl Display for FailedStep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.report)
    }
}

fn read(source: &str, reader: &mut Reader) -> Result<Vec<Step>> {
    let in_source = |problem: Problem| problem.in_file(PATH, source);
    let tree = yaml::parse(source).map_err(in_source)?;
    let written: Vec<WrittenStep> = tree.read().map_err(in_source)?;
    if written.is_empty() {
        let message = "there are no steps, so this would check nothing; add one";
        return Err(in_source(Position::START.problem(message)));
    }
    reader.read(&written).map_err(in_source)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::error::ErrorKind;
    use crate::model::{Node, Topology};

    fn read_for_lab(steps: &str) -> Result<Vec<Step>> {
        let planned = Node {
            upgrades: vec![None],
            watch_minion_bus: true,
            ..Node::named("planned").minion("")
        };
        let nodes = [
            Node::named("master").master(""),
            Node::named("web").minion(""),
            planned,
        ];
        read(steps, &mut Reader::for_running_lab(Topology::of(nodes)))
    }

    #[test]
    fn steps_that_the_lab_was_planned_for_are_read() {
        let steps = read_for_lab(
            "
            - upgrade: planned
            - {event: a, node: planned}
            - {event: a, node: master}
            - event: a
            ",
        );
        let nodes: Vec<_> = steps
            .iter()
            .flatten()
            .map(|step| step.action.node())
            .collect();
        assert_eq!(nodes, ["planned", "planned", "master", "master"]);
    }

    #[rstest]
    #[case::no_upgrade("- upgrade: web", "1:12", "`Node::upgradable_to`")]
    #[case::another_release("- {upgrade: planned, to: 3006.10}", "1:13", "`Node::upgradable_to`")]
    #[case::no_bus("- {event: a, node: web}", "1:20", "`Node::watch_bus`")]
    #[case::as_in_a_file("- run: id\n- stpo: web/minion", "2:3", "did you mean `stop`")]
    #[case::no_list("run: id", "1:1", "expected a list")]
    #[case::no_steps("", "1:1", "would check nothing")]
    fn a_mistake_is_the_callers(#[case] steps: &str, #[case] place: &str, #[case] complaint: &str) {
        let error = read_for_lab(steps).err().expect("it should be refused");
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Caller);
        assert!(
            message.contains(&format!("<steps>:{place}\n")) && message.contains(complaint),
            "{message}"
        );
    }
}
