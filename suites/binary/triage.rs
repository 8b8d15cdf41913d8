//! A maintainer's triage: what a failure shows, `--patch`, `--log-level` and `issue`.

use predicates::prelude::*;
use predicates::str::{contains, is_match};

use crate::workspace::{BOX, Workspace};

fn with_file(text: &str) -> Workspace {
    Workspace::new().with("bug.yaml", text)
}

#[test]
fn a_failure_leads_with_its_cause_and_its_signature_still_sees_everything() {
    let file = r#"
nodes: {box: {files: {/srv/salt/a.sls: "{good: test.nop, bad: test.fail_without_changes}"}}}
steps:
  - run: salt-call --local state.apply a --out=json -l quiet
    expect: {json_at: {'local:*:result': true}}"#;
    let entry = "[[bug]]\ntitle = 't'\nreleases = ['3008.6']\nshows = [{ scenario = 'bug', step = 1, text = 'test_|-good' }]";
    with_file(file)
        .with("known-bugs.toml", entry)
        .run("run bug.yaml")
        .success()
        .stdout(
            is_match(
                r"differs:\s+at local:test_\|-bad.*:result: expected true, came false\s+expected:",
            )
            .unwrap()
            .and(contains("bad (test.fail_without_changes in a): failed"))
            .and(contains("good").not()),
        );
}

#[test]
fn a_daemons_first_error_is_shown_and_its_repeated_lines_are_counted() {
    let file = r#"
nodes:
  web:
    minion: {master_type: disable, file_client: local, grains_dirs: [/grains]}
    files:
      /grains/broken.py: |
        import logging, os
        def broken():
            log = logging.getLogger(__name__)
            log.error("the real cause")
            for _ in range(50):
                log.warning("only noise")
            os._exit(3)
steps: [run: id]"#;
    with_file(file).run("run bug.yaml").code(125).stdout(
        contains("first error of salt-minion on web: the real cause")
            .and(contains("only noise  [15 times]")),
    );
}

#[test]
fn a_failing_prepare_command_has_its_line() {
    with_file("nodes:\n  box:\n    prepare:\n      - id\n      - exit 3\nsteps: [run: id]")
        .run("run bug.yaml")
        .code(125)
        .stdout(contains("bug.yaml:5: prepare, on box"));
}

#[test]
fn a_hang_shows_the_processes_and_where_salt_is() {
    // Salt is started ahead, so that it has come to the function however busy the machine is.
    let file = "
setup:
  - run: salt-call --local cmd.run 'touch /ready; sleep 800' >/dev/null 2>&1 &
  - {run: test -e /ready, within: 120}
steps: [{run: sleep 700, timeout: 1}]";
    with_file(&format!("{BOX}{file}"))
        .run("run bug.yaml")
        .code(1)
        .stdout(
            is_match(r"processes on box:\s+\d+ root sleep 700\n")
                .unwrap()
                .and(contains("(salt/modules/cmdmod.py:")),
        );
}

#[test]
fn the_log_level_is_set_over_the_scenarios_and_the_logs_are_kept() {
    let file = "
nodes: {web: {minion: {master_type: disable, file_client: local, log_level_logfile: error}}}
steps: [{log: web/minion, expect: {contains: '[DEBUG'}}]";
    let workspace = with_file(file);
    workspace.run("run bug.yaml --log-level debug").success();
    assert!(
        workspace
            .read("out/3008.6/bug/web/var/log/salt/minion")
            .contains("[DEBUG")
    );
}

#[test]
fn a_patch_is_compared_with_its_release_or_refused_by_its_hunk() {
    let diff = "\
--- a/salt/modules/test.py
+++ b/salt/modules/test.py
@@ -1 +1,2 @@
 def echo(text):
+    return 'mended'
--- /dev/null
+++ b/changelog/1.fixed.md
@@ -0,0 +1 @@
+Mended
";
    let steps = "steps: [{run: salt-call --local test.echo broken, expect: {contains: mended}}]";
    let workspace = with_file(&format!("{BOX}{steps}"))
        .with("fix.diff", diff)
        .with("other.diff", &diff.replace("echo", "ecko"));
    workspace
        .run("compare bug.yaml --patch fix.diff")
        .code(1)
        .stdout(contains("fail on 3008.6 (-), pass on 3008.6+patch (+)"));
    assert!(
        workspace
            .read("out/results.json")
            .contains("--salt 3008.6 --patch fix.diff")
    );
    workspace
        .run("run bug.yaml --patch other.diff")
        .code(2)
        .stderr(contains("hunk #1 of salt/modules/test.py"));
}

#[test]
fn a_report_has_the_steps_the_releases_and_the_versions_but_no_secret() {
    let file = "
title: Pillar is printed
nodes: {box: {folders: {/srv/pillar: pillar}}}
steps:
  - run: grep -h word /srv/pillar/a.sls; salt-call --version
    expect: {contains: '3008'}
  - run: echo never reached";
    let workspace = with_file(file)
        .with("pillar/top.sls", "base: {'*': [a]}")
        .with(
            "pillar/a.sls",
            "# It was swordfish.\nword: open sesame\npin: 123",
        );
    let secrets = is_match("swordfish|sesame|pin: 123|never reached").unwrap();
    workspace
        .run("issue bug.yaml --salt 3006.9,3008.6")
        .success()
        .stdout(
            contains("# On box, as root:\ngrep -h word")
                .and(contains("| 3006.9 | yes |\n| 3008.6 | no |"))
                .and(is_match(r"Salt: 3006\.9\n(?s).*PyZMQ").unwrap())
                .and(secrets.not()),
        );
    workspace.run("issue bug.yaml").code(1).stdout("");
}
