//! What `report` makes of results. None of this needs an engine; `ci/gate/test-page` tests the
//! page.

use std::fs::File;
use std::io::Read;

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use serde_json::{Value, json};

use crate::workspace::Workspace;

const REPORTS: [&str; 4] = [
    "out/junit.xml",
    "out/summary.md",
    "out/index.html",
    "out/results.json",
];

fn result(scenario: &str, verdict: &str) -> Value {
    json!({"scenario": scenario, "salt": "3008.6", "verdict": verdict, "python": "3.14", "detail": "why"})
}

fn with_results(results: &[Value]) -> Workspace {
    Workspace::new().with(
        "in.json",
        &json!({"format": 1, "results": results}).to_string(),
    )
}

fn shard(number: usize, scenarios: &[&str]) -> String {
    let asked = json!({"scenarios": scenarios, "releases": ["3008.6"], "flags": ""});
    let results = [result(scenarios[number - 1], "pass")];
    json!({"format": 1, "shard": format!("{number}/2"), "asked": asked, "results": results})
        .to_string()
}

#[test]
fn junit_tells_errors_failures_and_known_bugs_apart() {
    let mut known = result("a::known", "known");
    known["bug"] = "It leaks (Salt #1)".into();
    let workspace = with_results(&[
        result("a::fail", "fail"),
        result("a::error", "error"),
        known,
    ]);

    workspace.call("report in.json --out out").code(1);
    let junit = workspace.read("out/junit.xml");
    let case = |name: &str| {
        junit
            .split("<testcase ")
            .find(|case| case.contains(&format!("\"a::{name} on")))
            .unwrap()
    };
    assert!(
        case("fail").contains("<failure ") && case("error").contains("<error "),
        "{junit}"
    );
    assert!(
        case("known").contains(r#"<skipped message="known bug: It leaks (Salt #1)""#),
        "{junit}"
    );

    workspace.call("report in.json --out out --strict").code(1);
    assert_eq!(
        workspace.read("out/junit.xml").matches("<failure ").count(),
        2
    );
}

#[test]
fn failures_come_last_on_the_terminal() {
    let workspace = with_results(&[
        result("a", "fail"),
        result("b", "error"),
        result("c", "pass"),
    ]);
    let order =
        predicate::str::is_match(r"(?s)\nc +pass\n.*\nerror  b on .*\nfail   a on ").unwrap();
    workspace
        .call("report in.json --out out")
        .code(1)
        .stdout(order);
}

#[test]
fn hostile_text_stays_text_and_keys_stay_out() {
    let text = "\u{1b}[2J\u{0}\u{202e}]]><b>|[x](y)\n````\n-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----";
    let hostile = |scenario: &str, verdict: &str| json!({"scenario": scenario, "salt": text, "verdict": verdict, "python": text, "rule": text, "bug": text, "detail": text});
    let workspace = with_results(&[hostile(text, "fail"), hostile("other", "known")]);
    let printed = workspace
        .call("report in.json --out out")
        .code(1)
        .get_output()
        .stdout
        .clone();

    let shown = REPORTS[..3]
        .iter()
        .map(|name| workspace.read(name))
        .chain([String::from_utf8(printed).unwrap()]);
    for report in shown {
        assert!(!report.contains(['\u{1b}', '\0', '\u{202e}']), "{report}");
    }
    assert!(
        REPORTS
            .iter()
            .all(|name| !workspace.read(name).contains("c2VjcmV0"))
    );
    assert!(!workspace.read("out/junit.xml").contains("<b>"));
    let summary = workspace.read("out/summary.md");
    let outside_fences: String = summary.split("`````").step_by(2).collect();
    assert!(
        outside_fences.contains(r"\<b\>\|\[x\](y)") && !outside_fences.contains("<b>"),
        "{summary}"
    );
}

#[rstest]
#[case::coloured(None, true)]
#[case::no_color(Some(("NO_COLOR", "1")), false)]
fn a_terminal_gets_colours_unless_it_declines(
    #[case] variable: Option<(&str, &str)>,
    #[case] coloured: bool,
) {
    let workspace = with_results(&[result("a", "fail")]);
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut report = workspace.command("report in.json --out out");
    report
        .env_clear()
        .env("TERM", "xterm")
        .envs(variable)
        .stdout(terminal.slave);
    assert_eq!(report.status().unwrap().code(), Some(1));

    let mut shown = [0; 64];
    File::from(terminal.master).read_exact(&mut shown).unwrap();
    assert_eq!(
        shown.contains(&0x1b),
        coloured,
        "{}",
        String::from_utf8_lossy(&shown)
    );
}

#[rstest]
#[case::missing("1.json", "shard 2/2 of the run in 1.json is missing")]
#[case::repeated(
    "1.json 2.json copy.json",
    "shard 1/2 is repeated, in 1.json and copy.json"
)]
#[case::of_another_run("1.json other.json", "other.json is of another run")]
#[case::same_result_twice("1.json 2.json in.json", "a on 3008.6 is in both 1.json and in.json")]
#[case::work_left_undone("1.json idle.json", "no shard of the run in 1.json has b on 3008.6")]
#[case::later_format("later.json", "has format 2, and this salt-assay reads 1; upgrade it")]
#[case::no_results("nowhere", "give the results.json of a run")]
fn results_that_do_not_make_one_run_are_refused(#[case] files: &str, #[case] said: &str) {
    let workspace = with_results(&[result("a", "fail")])
        .with("1.json", &shard(1, &["a", "b"]))
        .with("copy.json", &shard(1, &["a", "b"]))
        .with("2.json", &shard(2, &["a", "b"]))
        .with("other.json", &shard(2, &["a", "c"]))
        .with(
            "idle.json",
            &shard(2, &["a", "b"]).replace(r#""scenario":"b""#, r#""scenario":"c""#),
        )
        .with("later.json", r#"{"format": 2}"#);
    workspace
        .call(&format!("report {files} --out out"))
        .code(2)
        .stderr(contains(said));
    assert!(!workspace.path("out").exists());
}

#[test]
fn a_shard_can_be_reported_in_its_own_folder() {
    let workspace = Workspace::new()
        .with("1/results.json", &shard(1, &["a", "b"]))
        .with("2.json", &shard(2, &["a", "b"]));
    workspace
        .call("report 1 --out 1")
        .success()
        .stdout(contains("Only shard 1 of 2"));
    workspace
        .call("report 1 2.json --out out")
        .success()
        .stdout(contains("2 pass"));
}

#[test]
fn evidence_outside_the_results_folder_is_not_followed() {
    let mut escaping = result("a", "fail");
    escaping["evidence"] = "../private".into();
    let workspace = Workspace::new()
        .with(
            "run/results.json",
            &json!({"format": 1, "results": [escaping]}).to_string(),
        )
        .with("private/transcript.txt", "mine");
    workspace.call("report run --out made/out").code(1);
    assert!(!workspace.path("made/private").exists());
}

#[test]
fn results_from_before_shards_open_whole() {
    let stored = include_str!("files/results-format-1.json");
    let workspace = Workspace::new().with("in.json", stored);
    workspace.call("report in.json --out out").code(1);

    let results = |text: &str| serde_json::from_str::<Value>(text).unwrap()["results"].take();
    assert_eq!(
        results(&workspace.read("out/results.json")),
        results(stored)
    );
}

#[rstest]
fn completions_know_the_flags(#[values("bash", "zsh", "fish")] shell: &str) {
    Workspace::new()
        .call(&format!("completions {shell}"))
        .success()
        .stdout(contains("allow-fixes"));
}
