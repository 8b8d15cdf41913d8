//! `-v` and `RUST_LOG` show on stderr what the harness is doing, and change nothing else.

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

/// A whole line for the event that `list supervisor` logs, beginning with the time.
const SELECTED: &str =
    r"(?m)^\d{4}-\d\d-\d\dT[\d:.]+Z +INFO salt_assay\S*: selected `supervisor`.*$";

fn call(workspace: &Workspace, line: &str, rust_log: &str) -> Assert {
    workspace.command(line).env("RUST_LOG", rust_log).assert()
}

#[rstest]
#[case::flag_after_the_command("list supervisor -v", "")]
#[case::flag_before_the_command("--verbose list supervisor", "")]
#[case::flag_twice("list -vv supervisor", "")]
#[case::variable("list supervisor", "salt_assay=info")]
#[case::flag_over_variable("list supervisor -v", "salt_assay=off")]
fn events_go_to_stderr_with_the_time(#[case] line: &str, #[case] rust_log: &str) {
    let workspace = Workspace::new();
    let quiet = call(&workspace, "list supervisor", "").success().stderr("");
    call(&workspace, line, rust_log)
        .success()
        .stdout(quiet.get_output().stdout.clone())
        .stderr(is_match(SELECTED).unwrap());
}

#[test]
fn every_released_call_takes_the_flag() {
    let workspace = Workspace::new();
    for line in include_str!("released/calls.txt").lines() {
        workspace.call(&format!("{line} -vv --help")).success();
    }
}

#[test]
fn a_bad_variable_is_named_and_stops_nothing() {
    call(&Workspace::new(), "list supervisor -v", "salt_assay=loud")
        .success()
        .stderr(contains("warning: RUST_LOG is ignored"))
        .stderr(is_match(SELECTED).unwrap());
}

#[test]
fn an_event_cannot_steer_the_terminal() {
    let workspace =
        Workspace::new().with("checks/a\r\x0eb.yaml", &format!("{BOX}steps: [run: id]"));
    call(&workspace, "check -v checks", "")
        .success()
        .stderr(contains("checking checks/a\u{fffd}"))
        .stderr(contains("\r").or(contains("\x0e")).not());
}
