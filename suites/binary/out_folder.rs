//! `--out` may be any folder. Nothing of the user's in it is lost, and nothing of an earlier run
//! lingers.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace, finish, sleeping_node, with_engine};

const RESULTS: &str = r#"{"format":1,"results":[{"scenario":"a","salt":"3008.6","verdict":"pass","evidence":"3008.6/a"}]}"#;

fn with_scenario(command: &str) -> Workspace {
    Workspace::new().with(
        "nginx.yaml",
        &format!("nodes: {{web: {{minion: {{}}, manual: minion}}}}\nsteps: [run: '{command}']"),
    )
}

#[test]
fn the_users_folder_of_a_results_name_keeps_its_files_and_lends_none() {
    let workspace = with_scenario("true").with("3008.6/nginx/notes.md", "mine");
    for _ in 0..2 {
        workspace.call("run nginx.yaml --out .").success();
    }
    workspace.call("report . --out .").success();
    workspace.call("report . --out copy").success();
    assert_eq!(workspace.read("3008.6/nginx/notes.md"), "mine");
    assert!(workspace.path("copy/3008.6/nginx/transcript.txt").exists());
    assert!(!workspace.path("copy/3008.6/nginx/notes.md").exists());
}

#[rstest]
fn a_clash_is_refused_before_anything_runs(
    #[values(
        "run nginx.yaml",
        "compare nginx.yaml --salt 3008.6,3008.6",
        "bisect nginx.yaml --salt 3008.5..3008.6"
    )]
    call: &str,
    #[values("summary.md", "3008.6/nginx/transcript.txt", "3008.6/nginx/web")] file: &str,
) {
    let workspace = with_scenario("true").with(&format!("out/{file}"), "mine");
    workspace
        .run(call)
        .code(2)
        .stderr(contains(format!("out/{file}")).and(contains("nginx on").not()));
    assert_eq!(workspace.read(&format!("out/{file}")), "mine");
}

#[rstest]
fn a_report_replaces_no_file_of_the_users(
    #[values(
        "index.html",
        "summary.md",
        "junit.xml",
        "results.json",
        "3008.6/a/transcript.txt"
    )]
    file: &str,
    #[values(false, true)] after_a_report: bool,
) {
    let workspace = Workspace::new()
        .with("run/results.json", RESULTS)
        .with("run/3008.6/a/transcript.txt", "log");
    if after_a_report {
        workspace.call("report run --out site").success();
    }
    let workspace = workspace.with(&format!("site/{file}"), "mine");
    workspace
        .call("report run --out site")
        .code(2)
        .stderr(contains(file));
    assert_eq!(workspace.read(&format!("site/{file}")), "mine");
}

#[test]
fn a_folder_that_is_used_again_has_nothing_of_the_earlier_run() {
    let workspace = with_scenario("false").with("other.yaml", &format!("{BOX}steps: [run: id]"));
    workspace.run("run . --repeat 2").code(1);
    assert!(
        workspace
            .path("out/3008.6/nginx/repeat_2/web/etc/salt/minion")
            .exists()
    );

    let workspace = workspace.with("nginx.yaml", &format!("{BOX}steps: [run: id]"));
    workspace.run("run nginx.yaml").success();
    assert!(
        !workspace.path("out/3008.6/other").exists()
            && !workspace.path("out/3008.6/nginx/repeat_2").exists()
    );
}

#[test]
fn the_default_folder_keeps_the_users_ignore_file() {
    let workspace = with_scenario("true").with("salt-assay-out/.gitignore", "!keep\n");
    workspace.call("run nginx.yaml").success();
    assert_eq!(workspace.read("salt-assay-out/.gitignore"), "!keep\n");
}

#[test]
fn a_file_that_turns_up_during_the_run_stays_and_costs_no_verdict() {
    let workspace = with_scenario("sleep 900");
    let mut run = workspace
        .command("run nginx.yaml --out out")
        .spawn()
        .unwrap();
    let node = sleeping_node(&mut run, "web");
    let workspace = workspace.with("out/3008.6/nginx/transcript.txt", "mine");
    with_engine(async |docker| {
        let cmd = Some(["pkill", "-f", "^sleep 900"].map(String::from).into());
        let config = testcontainers::bollard::models::ExecConfig {
            cmd,
            ..Default::default()
        };
        docker
            .start_exec(&docker.create_exec(&node, config).await.unwrap().id, None)
            .await
            .unwrap();
    });

    finish(run)
        .code(1)
        .stdout(contains("The logs were not saved"));
    assert_eq!(workspace.read("out/3008.6/nginx/transcript.txt"), "mine");
}

#[rstest]
#[case::utf_8(format!("\u{feff}{RESULTS}").into())]
#[case::utf_16(format!("\u{feff}{RESULTS}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn results_with_a_byte_order_mark_are_read_and_left_as_they_are(#[case] bytes: Vec<u8>) {
    let workspace = Workspace::new();
    std::fs::write(workspace.path("results.json"), &bytes).unwrap();
    workspace
        .call("report . --out .")
        .success()
        .stdout(contains("1 pass"));
    assert_eq!(
        std::fs::read(workspace.path("results.json")).unwrap(),
        bytes
    );
}

#[test]
fn results_that_were_copied_out_keep_their_logs_and_edits_are_never_lost() {
    let workspace = with_scenario("true");
    workspace.run("run nginx.yaml").success();
    let results = workspace.read("out/results.json");
    let workspace = workspace.with("copy.json", &results);
    workspace.call("report copy.json --out out").success();
    assert!(workspace.path("out/3008.6/nginx/transcript.txt").exists());

    let workspace = workspace.with(
        "out/results.json",
        &results.replacen('{', r#"{"note": "mine","#, 1),
    );
    workspace.call("report out --out out").success();
    for call in [
        "run nginx.yaml",
        "run nginx.yaml --resume",
        "report out --strict",
    ] {
        workspace
            .run(call)
            .code(2)
            .stderr(contains("out/results.json"));
    }
}
