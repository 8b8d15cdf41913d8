//! No result stands for a run that it is not of, and no failure is hidden behind another result.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace, sleeping_node, with_engine};

/// Runs a command for which these are all the releases there are.
fn among(workspace: &Workspace, releases: &[&str], line: &str) -> Assert {
    std::fs::create_dir_all(workspace.path("cache/salt-assay")).unwrap();
    std::fs::write(
        workspace.path("cache/salt-assay/releases.json"),
        format!("{releases:?}"),
    )
    .unwrap();
    workspace
        .command(line)
        .env("XDG_CACHE_HOME", workspace.path("cache"))
        .assert()
}

#[test]
fn resuming_notices_a_changed_mode_a_new_folder_and_a_pin_that_has_moved() {
    let workspace = Workspace::new()
        .with("bin/hook", "#!/bin/sh\n")
        .with("data/file", "")
        .with(
            "mode.yaml",
            "{nodes: {box: {folders: {/opt/b: bin}}}, steps: [run: /opt/b/hook]}",
        )
        .with(
            "folder.yaml",
            "{nodes: {box: {folders: {/opt/d: data}}}, steps: [run: test ! -e /opt/d/new]}",
        )
        .with(
            "pin.yaml",
            "{nodes: {box: {salt: 3006.x}}, steps: [run: salt --version | grep -F 3006.9]}",
        );
    std::fs::set_permissions(workspace.path("bin/hook"), Permissions::from_mode(0o755)).unwrap();
    let (resume, before) = ("run . --out out --resume", ["3006.9", "3008.6"]);
    among(&workspace, &before, resume).success();
    among(&workspace, &before, resume)
        .success()
        .stderr(contains("3 results kept"));
    assert!(workspace.path("out/3008.6/mode/transcript.txt").exists());

    std::fs::set_permissions(workspace.path("bin/hook"), Permissions::from_mode(0o644)).unwrap();
    std::fs::create_dir(workspace.path("data/new")).unwrap();
    among(&workspace, &["3006.9", "3006.10", "3008.6"], resume)
        .code(1)
        .stdout(contains("3 fail"));
}

#[test]
fn a_repeat_that_could_not_tell_hides_no_failure() {
    // The first repeat loses its node. The second runs out of time.
    let workspace = Workspace::new().with(
        "bug.yaml",
        &format!("{BOX}steps: [{{run: sleep 900, timeout: 10}}]"),
    );
    let mut run = workspace
        .command("run bug.yaml --repeat 2 --out out")
        .spawn()
        .unwrap();
    let node = sleeping_node(&mut run, "box");
    with_engine(async |docker| docker.kill_container(&node, None).await).unwrap();
    crate::workspace::finish(run)
        .code(1)
        .stdout(contains("the repeats gave error, fail"));
}

#[test]
fn a_bisect_warns_of_releases_that_fail_at_different_steps() {
    let steps = "[run: salt --version | grep -vF 3006.10, run: salt --version | grep -vF 3006.9]";
    let workspace = Workspace::new().with("two.yaml", &format!("{BOX}steps: {steps}"));
    among(
        &workspace,
        &["3006.9", "3006.10"],
        "bisect two.yaml --salt 3006.9..3006.10",
    )
    .stdout(contains(
        "the failing steps differ (step 2 on 3006.9, step 1 on 3006.10)",
    ));
}

#[test]
fn a_bisect_names_no_release_across_one_that_could_not_tell() {
    let file = format!(
        "{BOX}setup: [run: salt --version | grep -vF 3006.10]\nsteps: [run: salt --version | grep 3006]"
    );
    among(
        &Workspace::new().with("bug.yaml", &file),
        &["3006.9", "3006.10", "3008.6"],
        "bisect bug.yaml --salt 3006.9..3008.6",
    )
    .code(125)
    .stdout(contains(
        "first changed: unknown; by 3008.6, and may have come with 3006.10\n",
    ));
}

#[rstest]
fn a_folder_that_a_suites_name_hides_gets_a_warning(
    #[values("upgrade", "faults", "supervisor", "all")] name: &str,
) {
    let workspace = Workspace::new().with(
        &format!("{name}/my-own.yaml"),
        &format!("{BOX}steps: [run: id]"),
    );
    workspace
        .call(&format!("list {name}"))
        .success()
        .stderr(contains(format!("./{name}")))
        .stdout(contains("my-own").not());
    workspace
        .call(&format!("list ./{name}"))
        .success()
        .stderr("")
        .stdout(contains("my-own"));
}

#[rstest]
#[case::by_stem("x", "2 known")]
#[case::by_path("b/x.yaml", "1 known, 1 fail")]
fn files_of_one_stem_are_judged_alike_in_either_order(#[case] listed: &str, #[case] tally: &str) {
    let file = format!("{BOX}steps: [run: echo boom; false]");
    let list = format!(
        "[[bug]]\ntitle = 't'\nreleases = ['3008.6']\nshows = [{{ scenario = '{listed}', step = 1, text = 'boom' }}]"
    );
    let workspace = Workspace::new()
        .with("a/x.yaml", &file)
        .with("b/x.yaml", &file)
        .with("list.toml", &list);
    for order in ["a b", "b a"] {
        workspace
            .run(&format!("run {order} --known-bugs list.toml"))
            .stdout(contains(tally));
    }
}

#[rstest]
#[case::silent("exit 1", "kill -SEGV $$", false)]
#[case::other_status("echo checking; exit 1", "echo checking; exit 139", true)]
#[case::state(
    "salt-call --local state.single file.managed /no/such/folder/and/a/name/longer/than/any/comment --out=json",
    "salt-call --local state.single file.managed /no/such/folder/and/a/name/longer/than/any/comment user=ghost --out=json",
    true
)]
fn a_proposed_entry_excuses_no_other_failure(
    #[case] first: &str,
    #[case] later: &str,
    #[case] has_entry: bool,
) {
    let file =
        "{nodes: {box: {folders: {/opt/t: data}}}, steps: [run: bash /opt/t/check.sh 2>/dev/null]}";
    let workspace = Workspace::new()
        .with("bug.yaml", file)
        .with("data/check.sh", first);
    workspace.run("run bug.yaml").code(1);
    let proposal = String::from_utf8(
        workspace
            .call("propose out")
            .success()
            .get_output()
            .stdout
            .clone(),
    )
    .unwrap();
    assert_eq!(
        proposal.contains("found no signature"),
        !has_entry,
        "{proposal}"
    );

    let workspace = workspace.with("known-bugs.toml", &proposal);
    workspace.run("run bug.yaml").code(i32::from(!has_entry));
    workspace
        .with("data/check.sh", later)
        .run("run bug.yaml")
        .code(1);
}

#[test]
fn a_signature_of_several_lines_may_be_copied_from_the_output() {
    let list = "[[bug]]\ntitle = 't'\nreleases = ['3008.6']\nshows = [{ scenario = 'bug', step = 1, text = \"local:\\n    False\" }]";
    let file = format!("{BOX}steps: [run: salt-call --local test.false; false]");
    Workspace::new()
        .with("bug.yaml", &file)
        .with("known-bugs.toml", list)
        .run("run bug.yaml")
        .success()
        .stdout(contains("1 known"));
}

#[test]
fn the_report_of_an_inverted_run_exits_as_the_run_did() {
    let workspace = Workspace::new().with("bug.yaml", &format!("{BOX}steps: [run: id]"));
    workspace.run("run bug.yaml --invert").code(1);
    workspace.call("report out --out again").code(1);
}
