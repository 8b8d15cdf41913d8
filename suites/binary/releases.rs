//! More than one release at a time: mixed roles, comparisons and bisects.

use predicates::prelude::*;
use predicates::str::{contains, ends_with, is_empty};
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

const EXAMPLE: &str = concat!("'", env!("CARGO_MANIFEST_DIR"), "/examples/my-states.yaml'");

#[test]
fn each_role_gets_its_release() {
    let idle = |daemons: &str| {
        format!(
            "{{{daemons}, manual: [{}]}}",
            daemons.split(':').next().unwrap()
        )
    };
    let has = |node: &str, release: &str| {
        format!("{{node: {node}, run: salt --version, expect: {{contains: {release}}}}}")
    };
    let file = format!(
        "nodes: {{top: {}, web: {}, box: {{}}}}\nsteps: [{}, {}, {}]",
        idle("master: {}"),
        idle("proxy: {}"),
        has("top", "3008.6"),
        has("web", "3006.9"),
        has("box", "3008.6"),
    );
    let workspace = Workspace::new().with("roles.yaml", &file);
    workspace
        .run("run roles.yaml --minion 3006.9")
        .success()
        .stdout(contains("pass   roles on 3008.6+minion=3006.9"));
    assert_eq!(workspace.result()["roles"]["minion"], "3006.9");
    workspace
        .run("run roles.yaml --salt 3006.9 --master 3008.6")
        .code(1)
        .stdout(contains("step 3, on box").and(contains("--salt 3006.9 --master 3008.6")));
}

#[test]
fn a_pairing_that_salt_refuses_is_skipped_with_the_setting() {
    Workspace::new()
        .run("run compatibility::minion_works::zeromq --minion 3006.9")
        .success()
        .stdout(contains("skip ").and(contains("set `minimum_auth_version: 2`")));
}

#[rstest]
#[case::newer_minion("--salt 3006.9 --minion 3008.6", 0, "upgrade the master first")]
#[case::older_minion("--salt 3008.6 --minion 3006.9", 1, "1 fail")]
fn only_an_unsupported_pairing_excuses_a_failure(
    #[case] flags: &str,
    #[case] exit: i32,
    #[case] said: &str,
) {
    let file = "nodes: {top: {master: {}, manual: master}, web: {minion: {}, manual: minion}}\nsteps: [run: 'false']";
    Workspace::new()
        .with("bug.yaml", file)
        .run(&format!("run bug.yaml {flags}"))
        .code(exit)
        .stdout(contains(said));
}

#[test]
fn a_role_that_no_node_has_changes_nothing() {
    let workspace = Workspace::new().with(
        "bug.yaml",
        &format!("{BOX}since: 3008.0\nsteps: [run: 'false']"),
    );
    workspace.run("run bug.yaml --syndic 3006.9").code(1);
}

#[test]
fn compare_names_the_module_that_is_gone() {
    Workspace::new()
        .run(&format!("compare {EXAMPLE} --salt 3006.9,3008.6"))
        .code(1)
        .stdout(
            contains("'xml.value_present' is not available").and(contains("step 2, on master")),
        );
}

#[test]
fn a_release_does_not_differ_from_itself() {
    Workspace::new()
        .run(&format!("compare {EXAMPLE} --salt 3006.9,3006.9"))
        .success()
        .stdout(is_empty());
}

#[rstest]
#[case::expects_nothing("steps: [run: salt --version]", 1, "+     salt 3008.6")]
#[case::cannot_tell("setup: [run: 'false']\nsteps: [run: id]", 125, "")]
fn compare_judges_more_than_verdicts(#[case] steps: &str, #[case] exit: i32, #[case] shown: &str) {
    let workspace = Workspace::new().with("mine.yaml", &format!("{BOX}{steps}"));
    workspace
        .run("compare mine.yaml --salt 3006.9,3008.6")
        .code(exit)
        .stdout(contains(shown));
}

#[rstest]
#[case::change("3006.10", "**fixed in 3006.10**", "first changed: 3006.10\n")]
#[case::no_change("3006", "both ends agree", "first changed: none\n")]
fn bisect_ends_with_the_release(
    #[case] version: &str,
    #[case] finding: &str,
    #[case] last_line: &str,
) {
    let file =
        format!("{BOX}steps: [{{run: salt-call --version, expect: {{contains: '{version}'}}}}]");
    let workspace = Workspace::new().with("bug.yaml", &file);
    workspace
        .run("bisect bug.yaml --salt 3006.9..3006.10")
        .success()
        .stdout(contains(finding).and(ends_with(last_line)));
}

#[test]
fn the_first_property_shrinks_where_it_fails_and_holds_after_the_fix() {
    let workspace = Workspace::new();
    workspace.run("run atomic_modes::new_file_is_like_plain_open --salt 3006.9,3006.10 --strict").code(1).stdout(
        contains("smallest case: 0:0 with groups [] and umask 022 writes 0 bytes (Commit) to the new file \"a\"\n")
            .and(contains("1 pass, 1 known")),
    );
}
