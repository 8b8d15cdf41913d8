//! Steps, containers and engines that misbehave. A bug is listed for each, so that a false `known`
//! would show.

use predicates::str::contains;
use rstest::rstest;
use serde_json::Value;

use crate::relay::Relay;
use crate::workspace::{BOX, Left, Workspace, finish, left_by, sleeping_node, with_engine};

const RUN: &str = "run bug.yaml --out out";

/// A file whose last step is listed as failing with this text.
fn listed(nodes: &str, steps: &[&str], text: &str) -> Workspace {
    let shows = format!(
        "shows = [{{ scenario = 'bug', step = {}, text = '{text}' }}]",
        steps.len()
    );
    Workspace::new()
        .with("bug.yaml", &format!("{nodes}steps: [{}]", steps.join(", ")))
        .with(
            "known-bugs.toml",
            &format!("[[bug]]\ntitle = 'listed'\nreleases = ['3008.0..']\n{shows}"),
        )
}

/// The verdict, which must not have waited for a step's 900 s.
fn prompt_verdict(workspace: &Workspace) -> Value {
    let result = workspace.result();
    assert!(result["seconds"].as_f64().unwrap() < 300.0, "{result}");
    result["verdict"].clone()
}

#[rstest]
#[case::sleeps("sleep 900")]
#[case::ignores_sigterm("trap '' TERM INT HUP; while :; do sleep 1; done")]
#[case::child_holds_stdout("setsid sleep 900 & wait")]
#[case::prints_without_end("yes")]
#[case::prints_bytes_without_end("tee /dev/stderr </dev/urandom")]
fn a_step_that_never_ends_fails(#[case] command: &str) {
    let step = format!(r#"{{run: "echo symptom; {command}", timeout: 2, expect: {{exit: any}}}}"#);
    let workspace = listed(BOX, &[&step], "symptom");
    workspace
        .run("run bug.yaml")
        .code(1)
        .stdout(contains("killed at its deadline"));
    assert_eq!(prompt_verdict(&workspace), "fail");
}

#[rstest]
#[case::the_listed_failure("run: echo symptom; false", "symptom", "known")]
#[case::a_hang_listed_as_one("{run: sleep 900, timeout: 1}", "killed at its deadline", "known")]
#[case::child_left_with_stdout("{run: 'sleep 900 & exit 3', timeout: 900}", "symptom", "fail")]
#[case::not_utf_8(
    r"{run: printf 'sym\377ptom', expect: {contains: symptom}}",
    "symptom",
    "fail"
)]
fn other_steps_are_judged_by_what_they_did(
    #[case] step: &str,
    #[case] text: &str,
    #[case] verdict: &str,
) {
    let workspace = listed(BOX, &[step], text);
    workspace.run("run bug.yaml");
    assert_eq!(prompt_verdict(&workspace), verdict);
}

#[rstest]
#[case::stdout(
    r#"{run: printf 'a\377', expect: {stdout: "a\uFFFD"}}"#,
    1,
    "stdout that is UTF-8"
)]
#[case::stderr(
    r#"{run: printf 'a\377' >&2, expect: {stderr: "a\uFFFD"}}"#,
    1,
    "stderr that is UTF-8"
)]
#[case::json(
    r#"{run: 'printf ''{"a": 1, "b": "\377"}''', expect: {json: {a: 1}}}"#,
    1,
    "stdout that is UTF-8"
)]
#[case::saved(r"{run: printf 'a\377', save: BYTES}", 125, "KiB of UTF-8")]
#[case::the_other_stream(r"{run: echo a; printf '\377' >&2, expect: {stdout: a}}", 0, "1 pass")]
#[case::a_real_replacement_character(
    r#"{run: printf 'a\357\277\275', expect: {stdout: "a\uFFFD"}}"#,
    0,
    "1 pass"
)]
fn bytes_that_are_not_utf_8_never_pass_for_text(
    #[case] step: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    let file = format!("{BOX}steps: [{step}]");
    Workspace::new()
        .with("bug.yaml", &file)
        .run("run bug.yaml")
        .code(status)
        .stdout(contains(said));
}

fn asking_for(gibibytes: f32, threads: u32) -> String {
    let threads = format!(
        "[t.Thread(target=time.sleep, args=[900], daemon=True).start() for _ in range({threads})]"
    );
    let program = format!(
        "import threading as t, time; held = bytes([1]) * int({gibibytes} * 2**30); {threads}"
    );
    format!(r#"{{run: "echo symptom; MALLOC_ARENA_MAX=1 python3 -c '{program}'", timeout: 300}}"#)
}

#[rstest]
#[case::memory(asking_for(4.2, 0), "killed for lack of memory")]
#[case::processes(asking_for(0.0, 4200), "a node may have 4096")]
fn a_step_that_asks_for_too_much_is_stopped(#[case] step: String, #[case] reason: &str) {
    listed(BOX, &[&step], "symptom")
        .run("run bug.yaml")
        .code(125)
        .stdout(contains(reason));
}

#[test]
fn a_step_within_the_limits_is_left_alone() {
    let file = format!("{BOX}steps: [{}]", asking_for(1.0, 1000));
    Workspace::new()
        .with("bug.yaml", &file)
        .run("run bug.yaml")
        .success();
}

#[rstest]
#[case::where_the_step_runs("{node: victim, run: echo symptom; sleep 900, timeout: 900}")]
#[case::elsewhere(
    "{run: 'while getent hosts victim; do sleep 0.1; done; echo symptom; false', timeout: 900}"
)]
#[case::elsewhere_unnoticed("{run: 'while getent hosts victim; do sleep 0.1; done', timeout: 900}")]
fn a_container_killed_from_outside_is_an_error(#[case] step: &str) {
    let workspace = listed(
        "nodes: {box: {}, victim: {}}\n",
        &["{node: victim, run: 'sleep 900 &'}", step],
        "symptom",
    );
    let mut run = workspace.command(RUN).spawn().unwrap();
    let victim = sleeping_node(&mut run, "victim");
    with_engine(async |docker| docker.kill_container(&victim, None).await).unwrap();

    finish(run)
        .code(125)
        .stdout(contains("the container ended"));
    assert_eq!(prompt_verdict(&workspace), "error");
}

#[test]
fn an_engine_that_stops_answering_is_an_error() {
    let workspace = listed(
        BOX,
        &["{run: echo symptom; sleep 900, timeout: 900}"],
        "symptom",
    );
    let relay = Relay::to_engine();
    let mut run = workspace
        .command(RUN)
        .env("DOCKER_HOST", &relay.address)
        .spawn()
        .unwrap();
    sleeping_node(&mut run, "box");

    let (pid, silence) = (run.id(), relay.silence());
    assert_eq!(run.wait().unwrap().code(), Some(125));
    assert!(
        workspace.result()["detail"]
            .as_str()
            .unwrap()
            .contains("the Docker engine has stopped answering")
    );
    assert_eq!(prompt_verdict(&workspace), "error");
    drop(silence);
    workspace.call("clean").success();
    assert_eq!(left_by(pid), Left::default());
}
