//! The commands that need no engine.

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;
use serde_json::Value;

use crate::workspace::Workspace;

fn without_engine(workspace: &Workspace, line: &str) -> Assert {
    workspace
        .command(line)
        .env("DOCKER_HOST", "unix:///nonexistent")
        .assert()
}

#[test]
fn list_shows_each_scenario_with_its_rule() {
    let workspace = Workspace::new();
    without_engine(&workspace, "list supervisor")
        .success()
        .stdout(contains(
            "supervisor::no_root_process::proxy\n    With `user` set, every process",
        ));

    let listed: Vec<Value> = serde_json::from_slice(
        &without_engine(&workspace, "list --json")
            .get_output()
            .stdout,
    )
    .unwrap();
    let mut suites: Vec<_> = listed
        .iter()
        .map(|it| it["name"].as_str().unwrap().split("::").next().unwrap())
        .collect();
    suites.dedup();
    assert_eq!(
        suites,
        [
            "atomic_modes",
            "job_lookup",
            "ssh_publish",
            "supervisor",
            "syndic_wheel"
        ]
    );
    assert!(
        listed
            .iter()
            .all(|it| it["rule"].as_str().unwrap().ends_with('.'))
    );
}

#[test]
fn every_known_bug_names_scenarios_that_exist() {
    let list: toml::Value = toml::from_str(include_str!("../known-bugs.toml")).unwrap();
    let symptoms = list["bug"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|bug| bug["shows"].as_array().unwrap());
    let names: Vec<_> = symptoms
        .map(|symptom| symptom["scenario"].as_str().unwrap())
        // A finding of `explore` is in no suite.
        .filter(|name| name.contains("::") || !name.contains("--"))
        .collect();
    without_engine(&Workspace::new(), &format!("list {}", names.join(" "))).success();
}

#[test]
fn new_overwrites_nothing() {
    let workspace = Workspace::new().with("mine.yaml", "precious");
    without_engine(&workspace, "new mine.yaml")
        .code(2)
        .stderr(contains("already exists"));
    assert_eq!(workspace.read("mine.yaml"), "precious");
}

#[test]
fn new_makes_the_folder_of_its_file() {
    let workspace = Workspace::new().with("notes", "precious");
    without_engine(&workspace, "new tests/salt/bug.yaml").success();
    without_engine(&workspace, "check tests/salt/bug.yaml").success();
    without_engine(&workspace, "new notes/bug.yaml")
        .code(2)
        .stderr(contains("cannot write notes/bug.yaml: not a directory"));
    assert_eq!(workspace.read("notes"), "precious");
}

#[test]
fn check_reports_on_every_file() {
    let workspace = Workspace::new().with("bad.yaml", "nodes: {box: {}}\nstep: []\n");
    without_engine(&workspace, "new good.yaml").success();
    without_engine(&workspace, "check bad.yaml good.yaml")
        .code(2)
        .stderr(contains("bad.yaml:2:1"))
        .stdout("good.yaml: ok\n");
}

#[test]
fn the_shipped_scenario_files_are_valid() {
    without_engine(
        &Workspace::new(),
        concat!("check '", env!("CARGO_MANIFEST_DIR"), "/examples'"),
    )
    .success();
    without_engine(&Workspace::new(), "list all")
        .success()
        .stdout(contains("faults::partition"));
}

#[test]
fn the_schema_in_the_docs_is_current() {
    without_engine(&Workspace::new(), "schema")
        .success()
        .stdout(include_str!("../../docs/scenario.schema.json"));
}
