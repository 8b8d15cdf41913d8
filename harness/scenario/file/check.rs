//! The scenarios of a file: its `steps` as one, or each of its `checks`.

use super::format::{self, Document, WrittenCheck};
use crate::release::Version;
use crate::scenario::manual;
use crate::scenario::steps::sequence::{Reader, Step};
use crate::yaml::values::Text;
use crate::yaml::{Located, Problem};

/// What gets one verdict.
pub struct Check {
    /// Its key below `checks`, or `None` for a file's `steps`.
    pub name: Option<String>,
    /// As reports show it, with the number of the issue.
    pub title: Option<String>,
    /// The page of Salt's manual that makes the promise.
    pub doc: Option<String>,
    /// This and `setup` are the check's own, and come on top of the file's.
    pub(super) since: Vec<Version>,
    pub(super) setup: Vec<Step>,
    pub(super) steps: Vec<Step>,
}

impl Check {
    /// `reader` must have read the file's `setup`.
    pub(super) fn read_all(document: &Document, reader: &mut Reader) -> Result<Vec<Self>, Problem> {
        let doc = page(document.doc.as_ref())?;
        let Some(written_checks) = &document.checks else {
            return Ok(vec![Self {
                name: None,
                title: full_title(document.title.as_ref(), document.issue),
                doc,
                since: Vec::new(),
                setup: Vec::new(),
                steps: reader.read(&document.steps)?,
            }]);
        };
        if !document.steps.is_empty() {
            return Err(written_checks.at.problem(
                "a file has `steps` or `checks`, not both; \
                 make the steps a check, or move them to `setup`",
            ));
        }
        if written_checks.0.is_empty() {
            let message = "there are no checks, so the file would check nothing; add one";
            return Err(written_checks.at.problem(message));
        }
        let mut checks = Vec::new();
        for (name, written) in &written_checks.0 {
            let mut check = Self::read(name, written, reader)?;
            let title = written.title.as_ref().or(document.title.as_ref());
            check.title = full_title(title, written.issue.or(document.issue));
            check.doc = check.doc.or_else(|| doc.clone());
            checks.push(check);
        }
        Ok(checks)
    }

    fn read(
        name: &Located<String>,
        written: &WrittenCheck,
        reader: &mut Reader,
    ) -> Result<Self, Problem> {
        // The name becomes part of a command line, of a test's name and of a folder's name.
        let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err(name.at.problem(
                "a check's name has only letters, digits, `_` and `-`; put the rest in its `title`",
            ));
        }
        if written.steps.is_empty() {
            let message = "this has no steps, so it would check nothing; add one under `steps:`";
            return Err(name.at.problem(message));
        }
        let (setup, steps) = reader.read_check(&written.setup, &written.steps)?;
        Ok(Self {
            name: Some(name.value.clone()),
            title: None,
            doc: page(written.doc.as_ref())?,
            since: format::versions(&written.since)?,
            setup,
            steps,
        })
    }

    pub(super) fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.setup.iter().chain(&self.steps)
    }
}

fn full_title(title: Option<&Text>, issue: Option<u32>) -> Option<String> {
    let title = title?.0.trim();
    match issue {
        _ if title.is_empty() => None,
        Some(issue) => Some(format!("{title} (Salt #{issue})")),
        None => Some(title.to_owned()),
    }
}

fn page(written: Option<&Located<Text>>) -> Result<Option<String>, Problem> {
    let Some(written) = written else {
        return Ok(None);
    };
    let page = written.0.trim();
    if !manual::is_page(page) {
        return Err(written.at.problem(
            "expected a page of Salt's manual as a path below its `doc/` folder, \
             such as topics/targeting/grains.rst",
        ));
    }
    Ok(Some(page.to_owned()))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use crate::error::Result;
    use crate::scenario::Scenario;
    use crate::scenario::file::ScenarioFile;

    fn read(rest: &str) -> Result<ScenarioFile> {
        let nodes = "nodes: {master: {master: {}}, web: {minion: {}}}";
        ScenarioFile::built_in(format!("{nodes}\n{rest}").as_bytes(), "site.yaml")
    }

    #[test]
    fn each_check_is_a_scenario_that_takes_from_its_file_what_it_leaves_out() {
        let file = read(
            "
title: All is well
issue: 1
doc: ref/a.rst
checks:
  plain: {steps: [run: id]}
  full: {title: So is this, issue: 2, doc: ref/b.rst, steps: [run: id]}",
        );
        let scenarios = Scenario::all_in(file.unwrap(), "site", "site.yaml");
        let described =
            |it: &Scenario| format!("{} {} {:?} {}", it.name, it.selector, it.doc, it.rule);
        assert_eq!(
            Vec::from_iter(scenarios.iter().map(described)),
            [
                r#"site::plain site.yaml::plain Some("ref/a.rst") All is well (Salt #1)"#,
                r#"site::full site.yaml::full Some("ref/b.rst") So is this (Salt #2)"#,
            ]
        );
    }

    #[rstest]
    #[case::both("steps: [run: id]\nchecks: {a: {steps: [run: id]}}", "not both")]
    #[case::none("checks: {}", "no checks")]
    #[case::list("checks: [{steps: [run: id]}]", "with no `- `")]
    #[case::no_steps("checks: {a: {setup: [run: id]}}", "would check nothing")]
    #[case::name("checks: {'a::b': {steps: [run: id]}}", "a check's name")]
    #[case::key("checks: {a: {step: [run: id]}}", "did you mean `steps`")]
    #[case::doc("doc: https://example.test\nsteps: [run: id]", "below its `doc/`")]
    #[case::defaults("defaults: packages\nsteps: [run: id]", "expected `package`")]
    #[case::name_of_another_check(
        "checks: {a: {steps: [{run: id, save: X}]}, b: {steps: [{event: $X, absent: true}]}}",
        "no earlier step saves `X`"
    )]
    #[case::step_of_the_setup(
        "setup: [run: id]\nchecks: {a: {steps: [{event: x, from: previous}]}}",
        "no step comes before"
    )]
    #[case::no_time("steps: [{event: x, from: now, within: 0}]", "in 0 s from now")]
    #[case::count_and_absent("steps: [{event: x, count: 1, absent: true}]", "only one of them")]
    #[case::empty_data("steps: [{event: x, data: {}}]", "some keys")]
    #[case::empty_range("steps: [{run: id, expect: {at_least: 2, at_most: 1}}]", "swap them")]
    #[case::no_sls("steps: [apply: []]", "has no value")]
    #[case::argument("steps: [apply: a test=True]", "keys of the step")]
    #[case::highstate_and_sls("steps: [apply: [a, highstate]]", "give it a step")]
    #[case::pillar("steps: [{apply: a, pillar: [b]}]", "a mapping of pillar")]
    #[case::empty_order("steps: [{apply: a, expect: {order: []}}]", "would check nothing")]
    #[case::dry_twice(
        "steps: [{apply: a, test: true, expect: {idempotent: true}}]",
        "a dry run"
    )]
    #[case::key_of_run("steps: [{apply: a, expect: {exit: 0}}]", "cannot expect `exit`")]
    fn a_mistake_is_refused(#[case] rest: &str, #[case] complaint: &str) {
        let message = read(rest).err().expect("it should be refused").to_string();
        assert!(message.contains(complaint), "{message}");
    }
}
