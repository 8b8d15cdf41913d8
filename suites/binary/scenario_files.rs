//! Scenario files at work: what must hold, and that each check can fail.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

#[rstest]
fn the_files_of_promises_pass(
    #[values("nodes", "text", "daemons", "ssh", "faults", "upgrade")] name: &str,
) {
    Workspace::new()
        .run(&format!(
            "run '{}/suites/binary/files/{name}.yaml'",
            env!("CARGO_MANIFEST_DIR")
        ))
        .success();
}

#[rstest]
#[case::standard("", "/var/cache/salt/minion/extmods")]
#[case::configured("extension_modules: /srv/modules", "/srv/modules")]
fn a_syndic_and_its_minion_need_not_race_to_make_their_folder(
    #[case] config: &str,
    #[case] folder: &str,
) {
    let file = format!(
        "nodes:
          mid: {{master: {{}}, minion: {{{config}}}, syndic: top, manual: [master, minion, syndic]}}
          top: {{master: {{}}, manual: [master]}}\nsteps: [run: test -d {folder}]"
    );
    Workspace::new()
        .with("bug.yaml", &file)
        .run("run bug.yaml")
        .success();
}

#[test]
fn the_starter_runs_as_it_is() {
    let workspace = Workspace::new();
    workspace.call("new bug.yaml").success();
    workspace
        .run("run bug.yaml")
        .success()
        .stdout(contains("1 pass"));
}

#[rstest]
#[case::exit("run: exit 3", "exit 0", "exit 3")]
#[case::nonzero("{run: id, expect: {exit: nonzero}}", "other than 0", "exit 0")]
#[case::stdout("{run: echo a b, expect: {stdout: a}}", "stdout \"a\"", "a b")]
#[case::stderr("{run: echo a, expect: {stderr: a}}", "stderr \"a\"", "stdout:")]
#[case::contains(
    "{run: echo a, expect: {contains: [a, b]}}",
    "contains \"b\"",
    "stdout:"
)]
#[case::lacks("{run: echo a >&2, expect: {lacks: a}}", "lacks \"a\"", "stderr:")]
#[case::matches("{run: echo ab, expect: {matches: ^b}}", "matches ^b", "ab")]
#[case::json(
    "{run: 'echo 1; echo 1', expect: {json: 1}}",
    "not one JSON value",
    "stdout:"
)]
#[case::json_at(
    "{run: 'echo [1, 2]', expect: {json_at: {'*': 1}}}",
    "JSON with 1 at *",
    "[1, 2]"
)]
#[case::json_at_nothing(
    "{run: 'echo []', expect: {json_at: {'*': 1}}}",
    "JSON with 1 at *",
    "[]"
)]
#[case::json_at_one_branch(
    "{run: 'echo [[1], 2]', expect: {json_at: {'*:0': 1}}}",
    "JSON with 1 at *:0",
    "[[1], 2]"
)]
#[case::within("{run: 'false', within: 1}", "within 1 s", "exit 1")]
#[case::timeout(
    "{run: \"trap '' TERM; yes\", timeout: 1, expect: {exit: any}}",
    "before the timeout",
    "killed at its deadline"
)]
#[case::processes("processes: box/minion", "a running daemon", "no process")]
#[case::log(
    "{log: box/minion, expect: {contains: hello}}",
    "contains \"hello\"",
    "the log"
)]
#[case::signal("{signal: box/minion, send: HUP}", "a running daemon", "does not run")]
#[case::start_with_no_master(
    "start: box/minion",
    "a daemon that answers",
    "has exited with status"
)]
#[case::start("start: box/master", "a daemon that answers", "has exited with status")]
fn a_step_that_does_not_hold_fails_at_its_line(
    #[case] step: &str,
    #[case] expected: &str,
    #[case] came: &str,
) {
    let nodes = "nodes: {box: {minion: {user: nobody-here}, master: {user: nobody-here}, manual: [minion, master]}}";
    let workspace = Workspace::new().with(
        "bug.yaml",
        &format!("{nodes}\nsteps:\n  - run: id\n  - {step}\n  - run: id\n"),
    );
    workspace.run("run bug.yaml").code(1);

    let result = workspace.result();
    let (before, after) = result["detail"]
        .as_str()
        .unwrap()
        .split_once("\ncame:")
        .unwrap();
    assert!(before.starts_with("bug.yaml:4: step 2, on box"), "{before}");
    assert!(
        before
            .split_once("\nexpected")
            .unwrap()
            .1
            .contains(expected)
            && after.contains(came),
        "{result}"
    );
}

#[rstest]
#[case::never_comes(
    "{event: demo/other, within: 1}",
    "an event that matches demo/other",
    "demo/sent"
)]
#[case::comes(
    "{event: demo/*, absent: true}",
    "no event that matches demo/*",
    "demo/sent"
)]
#[case::of_a_job(
    "{event: salt/run/*/ret, absent: true}",
    "no event that matches salt/run/*/ret",
    "salt/run/20"
)]
fn an_event_step_can_fail(#[case] step: &str, #[case] expected: &str, #[case] came: &str) {
    let file = format!(
        "nodes: {{master: {{master: {{}}}}}}\nsteps: [run: salt-run event.send demo/sent, {step}]"
    );
    Workspace::new()
        .with("bug.yaml", &file)
        .run("run bug.yaml")
        .code(1)
        .stdout(contains(expected).and(contains(came)));
}

#[rstest]
#[case::output_past_the_limit(
    "{run: 'head -c 20M /dev/zero; echo bad', expect: {lacks: bad}}",
    "more than is kept"
)]
#[case::unknown_account(
    "{run: id, user: ghost, expect: {exit: nonzero}}",
    "no account named 'ghost'"
)]
#[case::no_log("{log: box/minion, expect: {lacks: Traceback}}", "has written no log")]
#[case::container_ends("{run: 'kill $PPID; sleep 5', expect: {exit: any}}", "container ended")]
fn what_cannot_be_judged_is_an_error(#[case] step: &str, #[case] reason: &str) {
    Workspace::new()
        .with(
            "bug.yaml",
            &format!("nodes: {{box: {{minion: {{}}, manual: minion}}}}\nsteps: [{step}]"),
        )
        .run("run bug.yaml")
        .code(125)
        .stdout(contains(reason));
}

#[test]
fn a_private_key_reaches_no_report() {
    let workspace = Workspace::new().with(
        "bug.yaml",
        &format!("{BOX}steps: [run: 'openssl genrsa 2048; false']"),
    );
    workspace
        .run("run bug.yaml")
        .code(1)
        .stdout(contains("[PRIVATE KEY]").and(contains("MII").not()));
    assert!(
        !(workspace.read("out/results.json") + &workspace.read("out/3008.6/bug/transcript.txt"))
            .contains("MII")
    );
}
