//! What the first release (commit 01a3cef) promised. That binary wrote or accepted each file in `released/`.
//!
//! The files stand for what users have stored, so they are never edited to make a test pass.
//! `suites/released-api` does the same for the Rust API.

use std::collections::BTreeSet;

use predicates::str::contains;
use rstest::rstest;
use serde_json::Value;

use crate::workspace::Workspace;

fn stored() -> Workspace {
    Workspace::new().with_copy_of(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/suites/binary/released"
    ))
}

fn printed_json(workspace: &Workspace, line: &str) -> Value {
    serde_json::from_slice(&workspace.call(line).success().get_output().stdout).unwrap()
}

#[test]
fn each_command_and_flag_is_accepted() {
    let workspace = Workspace::new();
    // The words before `--help` are parsed first, so one that is no longer known gives exit 2.
    workspace.call("run --no-such-flag --help").code(2);
    for call in include_str!("released/calls.txt").lines() {
        workspace.call(&format!("{call} --help")).success();
    }
}

#[test]
fn each_scenario_name_selects_itself() {
    let names: Vec<_> = include_str!("released/scenario-names.txt")
        .lines()
        .collect();
    let listed = printed_json(
        &Workspace::new(),
        &format!("list --json {}", names.join(" ")),
    );
    let listed: Vec<_> = listed
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["name"].as_str().unwrap())
        .collect();
    assert_eq!(listed, names);
}

/// The names under every `properties` of a JSON Schema.
fn keys_of(schema: &Value) -> BTreeSet<String> {
    let members: Vec<_> = match schema {
        Value::Object(entries) => entries.values().collect(),
        Value::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    };
    let own = schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|keys| keys.keys().cloned());
    own.chain(members.into_iter().flat_map(keys_of)).collect()
}

#[test]
fn each_key_of_scenario_files_is_still_there() {
    let released =
        keys_of(&serde_json::from_str(include_str!("released/scenario.schema.json")).unwrap());
    let today = keys_of(&printed_json(&Workspace::new(), "schema"));
    assert!(
        released.contains("json_at") && released.is_subset(&today),
        "{:?}",
        released.difference(&today)
    );
}

#[test]
fn files_and_signatures_give_the_same_verdicts_in_a_folder_that_the_release_wrote() {
    let workspace = stored();
    let before = workspace.verdicts("run");
    workspace
        .call("run checks --out run")
        .success()
        .stdout(contains("2 pass, 2 known, 1 skip"));
    assert_eq!(workspace.verdicts("run"), before);
}

#[test]
fn a_run_can_be_resumed() {
    stored()
        .call("run checks --out run --resume")
        .success()
        .stdout(contains("2 pass, 2 known, 1 skip"));
}

#[rstest]
#[case::run(&["run/results.json"], 0, "2 pass, 2 known, 1 skip")]
#[case::shards(&["shard-1.json", "shard-2.json"], 1, "2 pass, 1 skip, 2 fail")]
#[case::comparison(&["compare.json"], 1, "+     salt 3008.6")]
fn results_open_whole(#[case] files: &[&str], #[case] exit: i32, #[case] summary: &str) {
    let workspace = stored();
    workspace
        .call(&format!("report {} --out out", files.join(" ")))
        .code(exit);
    assert!(workspace.read("out/summary.md").contains(summary));

    let results_in = |file: &str| {
        serde_json::from_str::<Value>(&workspace.read(file)).unwrap()["results"].take()
    };
    let written = results_in("out/results.json");
    for file in files {
        for result in results_in(file).as_array().unwrap() {
            assert!(written.as_array().unwrap().contains(result), "{result}");
        }
    }
}

#[test]
fn a_run_can_be_reported_in_place_and_keeps_its_logs() {
    let workspace = stored();
    let log = workspace.read("run/3008.6/listed/box/etc/salt/minion");
    workspace.call("report run --out run").success();
    workspace.call("report run --out copy").success();
    assert_eq!(
        workspace.read("copy/3008.6/listed/box/etc/salt/minion"),
        log
    );
}

#[test]
fn files_of_the_users_among_a_runs_logs_stay() {
    let mine = [
        "run/3008.6/listed/notes/etc/salt/master",
        "run/3008.6/text/box/etc/salt/master",
    ];
    let workspace = mine
        .iter()
        .fold(stored(), |workspace, file| workspace.with(file, "mine"));
    workspace.call("run checks/later.yaml --out run").success();
    assert_eq!(mine.map(|file| workspace.read(file)), ["mine"; 2]);
}
