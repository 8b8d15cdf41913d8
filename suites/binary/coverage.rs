//! `coverage`, `--affected-by` and `--fail-fast`. Edited checkouts are left to `ci/check affected`.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::workspace::{BOX, Workspace, finish};

fn with_steps(files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::new();
    for (name, command) in files {
        workspace = workspace.with(name, &format!("{BOX}steps: [run: '{command}']"));
    }
    workspace
}

#[test]
fn the_map_has_what_each_scenario_ran_under_any_account() {
    let as_salt = "sudo -u salt salt-call --help";
    let workspace = with_steps(&[
        ("echo.yaml", "salt-call --local test.echo hi"),
        ("help.yaml", as_salt),
        ("wrong.yaml", "false"),
    ]);
    workspace
        .run("coverage echo.yaml help.yaml wrong.yaml")
        .code(125)
        .stdout(contains("salt/cli/call.py: 1 of 1 run\n"))
        .stdout(contains("; not arg, arg_clean,"))
        .stderr(contains("1 scenarios did not run as expected"));

    let map: Value = serde_json::from_str(&workspace.read("out/coverage.json")).unwrap();
    assert_eq!(map["groups"][1]["scenarios"][0], "help");
    assert!(map["groups"][1]["seconds"].as_u64() >= Some(1));
    assert_eq!(map["groups"][2], Value::Null);
    let callers = |file: &str, function: &str| map["files"][file]["functions"][function].clone();
    assert_eq!(callers("salt/modules/test.py", "echo"), "0");
    assert_eq!(callers("salt/cli/call.py", "SaltCall.run"), "0-1");
}

#[test]
fn an_update_runs_only_what_the_map_lacks() {
    let workspace = with_steps(&[("a.yaml", "salt --version"), ("b.yaml", "true")]);
    workspace.run("coverage a.yaml b.yaml").success();
    let map = workspace.read("out/coverage.json");
    let edited = format!("{BOX}steps: [run: salt-call --help]");
    let workspace = workspace.with("map.json", &map).with("b.yaml", &edited);
    workspace
        .run("coverage a.yaml b.yaml --update map.json")
        .success()
        .stderr(contains(" b on ").and(contains(" a on ").not()))
        .stdout(contains("salt/cli/call.py: 1 of 1 run\n"))
        .stdout(contains("salt/cli/salt.py: 1 of"));
    workspace
        .run("coverage a.yaml --update map.json --stock")
        .code(2)
        .stderr(contains("leave out --update"));
}

#[test]
fn nothing_is_affected_by_the_same_code_and_everything_by_another_python() {
    let workspace = with_steps(&[("wrong.yaml", "false")]);
    workspace
        .run("run wrong.yaml --affected-by 3008.6")
        .success()
        .stdout(contains("what differs from 3008.6: 1 scenarios"));

    let reason = "More were run, since Python, a dependency or an entry point differs.";
    workspace
        .run("run wrong.yaml --affected-by 3006.10")
        .code(1)
        .stdout(contains(reason));
    for report in ["summary.md", "junit.xml", "index.html"] {
        let text = workspace.read(&format!("out/{report}"));
        assert!(text.contains("an entry point differs"), "{report}");
    }
}

#[test]
fn a_file_that_is_no_map_is_refused() {
    with_steps(&[("a.yaml", "true")])
        .call("run a.yaml --affected-by 3008.6 --coverage a.yaml")
        .code(2)
        .stderr(contains("give the coverage.json"));
}

#[test]
fn a_run_ends_at_its_first_failure() {
    let workspace = with_steps(&[("a.yaml", "true"), ("b.yaml", "false"), ("c.yaml", "true")]);
    workspace
        .run("run a.yaml b.yaml c.yaml --fail-fast --jobs 1")
        .code(1)
        .stdout(contains("1 pass, 1 fail").and(contains("Incomplete")));
    workspace
        .run("run a.yaml c.yaml --fail-fast")
        .success()
        .stdout(contains("Incomplete").not());
}

#[test]
fn a_comparison_ends_at_its_first_difference() {
    let workspace = with_steps(&[
        ("a.yaml", "true"),
        ("b.yaml", "salt-call --version"),
        ("c.yaml", "true"),
    ]);
    workspace
        .run("compare a.yaml b.yaml c.yaml --salt 3006.10,3008.6 --fail-fast --jobs 1")
        .code(1)
        .stderr(contains("1 different, 1 the same"));
    assert_eq!(workspace.verdicts("out").len(), 4);
}

const FIX: &str = r#"--- a/salt/modules/test.py
+++ b/salt/modules/test.py
@@ -1,3 +1,4 @@
 """
 Module for running arbitrary tests
 """
+ADDED = 1
"#;

#[test]
fn a_gate_runs_its_base_again_only_where_the_change_differs() {
    let workspace = with_steps(&[
        ("same.yaml", "true"),
        ("differs.yaml", "salt-call --local file.grep /opt/saltstack/salt/lib/python3.14/site-packages/salt/modules/test.py ^ADDED; true"),
    ])
    .with("fix.diff", FIX);
    let gate = |flags: &str| {
        let call = "compare same.yaml differs.yaml --patch fix.diff --affected-by 3008.6";
        let mut command = workspace.command(&format!("{call} --out out {flags}"));
        command.env("XDG_CACHE_HOME", workspace.path("home"));
        finish(command.spawn().unwrap())
            .code(1)
            .stderr(contains("1 different, 1 the same"))
    };
    let is_kept = || contains("same on 3008.6 (kept)");

    let mut fill = workspace.command("run same.yaml differs.yaml --as-base --out base");
    fill.env("XDG_CACHE_HOME", workspace.path("home"));
    finish(fill.spawn().unwrap()).success();
    gate("").stderr(is_kept().and(contains("earlier run of the base: 1 results")));
    assert!(workspace.path("out/3008.6/differs").exists());
    gate("--stock").stderr(is_kept().not());

    let mut files = workspace
        .path("home/salt-assay/base-results")
        .read_dir()
        .unwrap();
    std::fs::write(files.next().unwrap().unwrap().path(), "[").unwrap();
    gate("").stderr(is_kept().not().and(contains("is damaged")));
    gate("").stderr(is_kept());
    std::fs::write(
        workspace.path("same.yaml"),
        format!("{BOX}steps: [run: id]"),
    )
    .unwrap();
    gate("").stderr(is_kept().not());
}
