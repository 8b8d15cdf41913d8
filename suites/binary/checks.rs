//! Files with `checks`, and the steps that came with them: what holds, and that each can fail.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use serde_json::Value;

use crate::workspace::{BOX, Workspace};

/// Each check adds its name to a file, and prints the names of those that had the lab before it.
fn witness(name: &str, earlier: &str) -> String {
    format!(
        "  {name}: {{steps: [{{run: 'xargs </tmp/seen; echo {name} >>/tmp/seen', \
         expect: {{stdout: '{earlier}'}}}}]}}\n"
    )
}

fn with_checks(checks: &[String]) -> Workspace {
    let file = format!(
        "{BOX}setup: [run: touch /tmp/seen]\nchecks:\n{}",
        checks.concat()
    );
    Workspace::new().with("site.yaml", &file)
}

/// A check's result in the last run.
fn details(workspace: &Workspace, check: &str) -> Value {
    let results: Value = serde_json::from_str(&workspace.read("out/results.json")).unwrap();
    let results = results["results"].as_array().unwrap();
    let name = format!("site::{check}");
    let found = results.iter().find(|result| result["scenario"] == name);
    found.unwrap().clone()
}

#[test]
fn the_file_of_promises_passes() {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/suites/binary/files/checks.yaml"
    );
    Workspace::new()
        .run(&format!("run '{file}'"))
        .success()
        .stdout(contains("5 pass"));
}

#[test]
fn checks_share_a_lab_until_one_does_not_pass() {
    let workspace = with_checks(&[
        witness("a", ""),
        witness("b", "a"),
        witness("c", "wrong"),
        witness("d", ""),
        "  e: {steps: [freeze: box, thaw: box]}\n".to_owned(),
        witness("f", ""),
    ]);
    workspace
        .run("run site.yaml")
        .code(1)
        .stdout(contains("5 pass").and(contains("last by `b`")));
    let failed = details(&workspace, "c");
    assert_eq!(failed["verdict"], "fail");
    assert_eq!(failed["rerun"], "salt-assay run site.yaml::c --salt 3008.6");
}

#[rstest]
#[case::by_name("site.yaml::b")]
#[case::stock("site.yaml --stock")]
#[case::repeated("site.yaml::b --repeat 2")]
fn a_check_can_have_a_lab_to_itself(#[case] arguments: &str) {
    let workspace = with_checks(&[witness("a", ""), witness("b", "")]);
    workspace.run(&format!("run {arguments}")).success();
    assert_eq!(details(&workspace, "b")["verdict"], "pass");
}

#[test]
fn a_seed_shuffles_the_checks() {
    let names = ["a", "b", "c", "d", "e", "f"];
    let checks = names.map(|name| format!("  {name}: {{steps: [run: id]}}\n"));
    let workspace = with_checks(&checks);
    let order = |seed: u64| {
        let run = workspace
            .run(&format!("run site.yaml --seed {seed}"))
            .success();
        let stdout = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        let mut order = names;
        order.sort_by_key(|name| stdout.find(&format!("site::{name} on")));
        order
    };
    assert_eq!(order(0), names);
    assert_ne!(order(1), names);
}

#[test]
fn a_list_beside_the_file_knows_a_check_and_reports_link_to_its_page() {
    let check = "  a: {doc: ref/peer.rst, steps: [run: echo oops; false]}\n".to_owned();
    let list = "[[bug]]\ntitle = 'Oops'\nreleases = ['3008.6']\n\
                shows = [{ scenario = 'site::a', step = 1, text = 'oops' }]";
    let workspace = with_checks(&[check]).with("known-bugs.toml", list);
    workspace
        .call("list site.yaml --json")
        .stdout(contains(r#""doc": "ref/peer.rst""#));
    workspace
        .run("run site.yaml")
        .success()
        .stdout(contains("1 known").and(contains("/en/latest/ref/peer.html")));
}

#[test]
fn the_flag_gives_any_file_the_defaults_of_a_package() {
    let file = "nodes: {box: {master: {}, manual: [master]}}\n\
                steps: [{run: stat -c %U /etc/salt/pki/master, expect: {stdout: salt}}]";
    let workspace = Workspace::new().with("site.yaml", file);
    workspace.run("run site.yaml").code(1);
    workspace.run("run site.yaml --defaults package").success();
}

#[test]
fn an_apply_that_does_not_hold_lists_only_what_is_at_fault() {
    let file = "
nodes:
  box:
    files:
      /srv/salt/bad.sls: '{innocent: test.nop, guilty: test.fail_without_changes}'
      /srv/salt/restless.sls: '{innocent: test.nop, again: test.succeed_with_changes}'
checks:
  failing: {steps: [apply: bad]}
  missing: {steps: [apply: nothing]}
  restless: {steps: [{apply: restless, expect: {idempotent: true}}]}
";
    let workspace = Workspace::new().with("site.yaml", file);
    workspace
        .run("run site.yaml")
        .code(1)
        .stdout(contains("3 fail").and(contains("innocent").not()));
    for (check, said) in [
        (
            "failing",
            "guilty (test.fail_without_changes in bad): failed",
        ),
        ("missing", "a tree that compiles"),
        ("restless", "no state to change in a second apply"),
    ] {
        let detail = details(&workspace, check)["detail"].to_string();
        assert!(detail.contains(said), "{detail}");
    }
}

#[test]
fn an_apply_reaches_a_host_that_has_only_sshd() {
    let file = "
nodes:
  ctl: {salt_ssh: {}, files: {/srv/salt/a.sls: 'a: {file.touch: [name: /{{ pillar.name }}]}'}}
  box: {ssh: true}
steps:
  - {apply: a, node: box, pillar: {name: made}, timeout: 180, expect: {changed: a}}
  - {run: test -f /made, node: box}
";
    let workspace = Workspace::new().with("site.yaml", file);
    workspace.run("run site.yaml").success();
}

#[test]
fn an_event_step_sees_a_wrong_count_wrong_data_and_an_event_that_is_too_old() {
    let file = r#"
nodes: {box: {master: {}}}
steps:
  - run: |
      for n in 1 2; do salt-run event.send mine "{n: $n}"; done
  - {event: mine, data: {n: 2}}
  - {event: mine, count: 2, within: 0}
  - {event: mine, count: 1, within: 0}
  - {event: mine, count: 3, within: 0}
  - {event: mine, data: {n: 3}, within: 0}
  - {event: mine, from: previous, within: 0}
"#;
    // A comparison goes on after a step that fails, so one lab for each side shows them all.
    let workspace = Workspace::new().with("site.yaml", file);
    workspace.run("compare site.yaml --salt 3008.6,3008.6");
    let result = workspace.result();
    let outputs = result["outputs"].as_array().unwrap();
    let held = |output: &Value| output["output"] == "as expected";
    assert_eq!(
        Vec::from_iter(outputs[1..].iter().map(held)),
        [true, true, false, false, false, false]
    );
}

#[test]
fn a_lab_that_keeps_failing_is_not_started_for_every_check() {
    let checks = ["a", "b", "c"].map(|name| format!("  {name}: {{steps: [run: id]}}\n"));
    let file = format!("{BOX}setup: [run: exit 3]\nchecks:\n{}", checks.concat());
    let workspace = Workspace::new().with("site.yaml", &file);
    workspace.run("run site.yaml").code(125);
    let gave_up = contains("the logs are with site::b").and(contains("exit 3"));
    for (check, expected) in [("b", false), ("c", true)] {
        let result = details(&workspace, check);
        assert_eq!(result["verdict"], "error");
        assert_eq!(gave_up.eval(result["detail"].as_str().unwrap()), expected);
    }
}
