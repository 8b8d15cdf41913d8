//! `compare` hides no difference, and does not call two broken runs the same.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use serde_json::json;

use crate::workspace::{BOX, Workspace};

const COMPARE: &str = "compare mine.yaml --salt 3006.9,3008.6";

fn with_file(name: &str) -> Workspace {
    let path = format!(
        "{}/suites/binary/files/{name}.yaml",
        env!("CARGO_MANIFEST_DIR")
    );
    Workspace::new().with("mine.yaml", &std::fs::read_to_string(path).unwrap())
}

#[test]
fn each_step_that_prints_something_else_is_shown() {
    let workspace = with_file("differences");
    let printed = workspace.run(COMPARE).code(1).get_output().stdout.clone();
    let printed = String::from_utf8(printed).unwrap();
    assert_eq!(printed.matches(", on box\n").count(), 12, "{printed}");

    let reported = workspace
        .call("report out --out again")
        .code(1)
        .get_output()
        .stdout
        .clone();
    assert_eq!(
        String::from_utf8(reported)
            .unwrap()
            .matches(", on box\n")
            .count(),
        12
    );
}

#[test]
fn what_salt_varies_from_run_to_run_is_no_difference() {
    with_file("varying")
        .run("compare mine.yaml --salt 3008.6,3008.6")
        .success();
}

#[test]
fn two_failures_that_are_alike_could_not_be_compared_unless_they_are_known() {
    let workspace = Workspace::new().with(
        "mine.yaml",
        &format!("{BOX}steps: [run: salt-call --local state.apply gone 2>/dev/null]"),
    );
    workspace
        .run(COMPARE)
        .code(125)
        .stderr(contains("0 the same, 1 could not be compared"));
    for report in ["summary.md", "junit.xml", "index.html"] {
        assert!(
            workspace
                .read(&format!("out/{report}"))
                .contains("mine: could not be compared"),
            "{report}"
        );
    }

    let entry = "[[bug]]\ntitle = 't'\nreleases = ['3006.9', '3008.6']\nshows = [{ scenario = 'mine', step = 1, text = 'gone' }]";
    workspace
        .with("known-bugs.toml", entry)
        .run(COMPARE)
        .success()
        .stderr(contains("1 the same"));
}

#[test]
fn a_daemon_that_fails_in_two_ways_is_a_difference() {
    let break_it = "salt --version | grep 3006 && echo user: nobody-here >>/etc/salt/minion || echo a: [ >>/etc/salt/minion";
    let file = format!(
        "nodes: {{web: {{minion: {{}}, manual: minion, prepare: '{break_it}'}}}}\nsteps: [start: web/minion]"
    );
    Workspace::new()
        .with("mine.yaml", &file)
        .run(COMPARE)
        .code(1)
        .stdout(contains("nobody-here").and(contains("Error parsing")));
}

#[test]
fn what_a_failed_step_leads_to_does_not_hide_it() {
    let steps = "[{run: salt --version | grep -o 3008, save: V}, {run: echo 3008, expect: {matches: '^${{ V }}$'}}]";
    Workspace::new()
        .with("mine.yaml", &format!("{BOX}steps: {steps}"))
        .run(COMPARE)
        .code(1)
        .stdout(contains("step 1"));
}

fn comparison(
    scenario: &str,
    releases: [&str; 2],
    outputs: [&str; 2],
    allow_fixes: bool,
) -> String {
    let result = |at: usize| json!({"scenario": scenario, "salt": releases[at], "verdict": "pass", "outputs": [{"of": "step 1", "output": outputs[at]}]});
    let asked = json!({"scenarios": [scenario], "releases": releases, "flags": "", "compare": {"allow_fixes": allow_fixes}});
    json!({"format": 1, "asked": asked, "results": [result(0), result(1)]}).to_string()
}

#[rstest]
#[case::alike(comparison("b", ["3006.9", "3008.6"], ["1", "1"], false), 1)]
#[case::other_way_round(comparison("b", ["3008.6", "3006.9"], ["1", "1"], false), 2)]
#[case::other_releases(comparison("b", ["3006.9", "3007.1"], ["1", "1"], false), 2)]
#[case::other_flag(comparison("b", ["3006.9", "3008.6"], ["1", "1"], true), 2)]
#[case::plain_run(json!({"format": 1, "results": []}).to_string(), 2)]
fn merged_comparisons_keep_their_differences_or_are_refused(
    #[case] other: String,
    #[case] exit: i32,
) {
    let differing = comparison("a", ["3006.9", "3008.6"], ["1", "2"], false);
    let workspace = Workspace::new()
        .with("a.json", &differing)
        .with("b.json", &other);
    workspace.call("report b.json a.json --out out").code(exit);
    assert!(exit == 2 || workspace.read("out/junit.xml").contains("<failure"));
}

#[test]
fn results_of_two_commits_under_one_name_are_not_merged() {
    let results = |scenario: &str, code: &str| {
        json!({"format": 1, "results": [{"scenario": scenario, "salt": "../salt", "verdict": "pass", "code": code}]})
            .to_string()
    };
    let workspace = Workspace::new()
        .with("a.json", &results("a", "dev-1"))
        .with("b.json", &results("b", "dev-2"));
    workspace
        .call("report a.json b.json --out out")
        .code(2)
        .stderr(contains("different code"));
}

#[test]
fn a_step_that_differs_between_repeats_is_no_difference_between_releases() {
    let file = format!("{BOX}steps: [run: cat /proc/sys/kernel/random/uuid]");
    Workspace::new()
        .with("random.yaml", &file)
        .run("compare random.yaml --salt 3008.6,3008.6 --repeat 2")
        .code(125)
        .stderr(contains("0 different, 0 the same, 1 could not be compared"));
}
