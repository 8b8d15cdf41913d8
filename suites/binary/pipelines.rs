//! What a pipeline relies on: shards, resuming, a remote engine, and a team's own scenarios.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::relay::Relay;
use crate::workspace::{BOX, Workspace, finish};

const TEAM_CHECKS: &str = concat!("'", env!("CARGO_MANIFEST_DIR"), "/examples/team-checks'");

#[test]
fn three_shards_merged_are_the_whole_run() {
    let workspace = Workspace::new()
        .with(
            "new.yaml",
            &format!("{BOX}steps: [{{run: salt --version, expect: {{contains: '3008'}}}}]"),
        )
        .with(
            "later.yaml",
            &format!("{BOX}since: 3008.0\nsteps: [run: id]"),
        )
        .with(
            "broken.yaml",
            &format!("{BOX}setup: [run: 'false']\nsteps: [run: id]"),
        );
    let run = "run . --salt 3008.6,3006.9";
    workspace
        .run(run)
        .code(1)
        .stdout(contains("2 pass, 1 skip, 2 error, 1 fail"));
    for number in 1..=3 {
        workspace
            .call(&format!("{run} --shard {number}/3 --out {number}"))
            .stdout(contains("Only shard"));
        assert!(!workspace.verdicts(&number.to_string()).is_empty());
    }

    workspace.call("report 3 1 2 --out merged").code(1);
    assert_eq!(workspace.verdicts("merged"), workspace.verdicts("out"));
    assert!(
        workspace
            .read("merged/3006.9/new/transcript.txt")
            .contains("salt 3006.9")
    );
}

#[test]
fn resuming_runs_only_what_changed_and_drops_nothing() {
    let file = |command: &str| format!("{BOX}steps: [run: '{command}']");
    let workspace = Workspace::new()
        .with("a.yaml", &file("id"))
        .with("b.yaml", &file("false"));
    workspace.run("run . --resume").code(1);

    let workspace = workspace.with("b.yaml", &file("true"));
    workspace
        .run("run . --resume")
        .success()
        .stderr(contains("1 results kept, 1 to run"))
        .stdout(contains("2 pass"));
    workspace
        .run("run a.yaml --resume")
        .code(2)
        .stderr(contains("which this call would drop"));
    assert_eq!(workspace.verdicts("out").len(), 2);
}

#[rstest]
#[case::fix("3006.9,3008.6", 0)]
#[case::regression("3008.6,3006.9", 1)]
fn a_gate_may_allow_fixes(#[case] releases: &str, #[case] exit: i32) {
    let file = format!("{BOX}steps: [{{run: salt --version, expect: {{contains: '3008'}}}}]");
    let workspace = Workspace::new().with("bug.yaml", &file);
    workspace
        .run(&format!("compare bug.yaml --salt {releases} --allow-fixes"))
        .code(exit);
    let summary = workspace.read("out/summary.md");
    assert!(
        summary.contains("What differs") && summary.contains("as expected") == (exit == 0),
        "{summary}"
    );
    assert_eq!(
        workspace.read("out/junit.xml").contains("<failure"),
        exit == 1
    );
    workspace.call("report out --out again").code(exit);
}

#[test]
fn a_teams_folder_is_judged_by_its_own_list() {
    Workspace::new()
        .run(&format!("run {TEAM_CHECKS}"))
        .success()
        .stdout(contains("1 pass, 1 known").and(contains("The xml state has left")));
}

#[test]
fn an_engine_behind_tcp_serves_a_master_and_a_minion() {
    let relay = Relay::to_engine();
    let file = "nodes: {master: {master: {}}, web: {minion: {}}}\nsteps: [run: salt web test.ping]";
    let workspace = Workspace::new().with("ping.yaml", file);

    let mut run = workspace.command("run ping.yaml --out out");
    run.env("DOCKER_HOST", &relay.address);
    finish(run.spawn().unwrap())
        .success()
        .stdout(contains("1 pass"));
    assert!(relay.connections() > 0);
}
