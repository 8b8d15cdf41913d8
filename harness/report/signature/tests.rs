//! A signature says something about the cause of a failure, and is the same in every run.

use rstest::rstest;

use super::*;

fn text_for(output: &str, culprit: Option<&str>) -> Option<String> {
    signature_text(&FailedStep {
        number: 1,
        came: output.to_owned(),
        culprit: culprit.map(str::to_owned),
    })
}

fn failed_state(comment: &str) -> String {
    format!(
        "stdout:\n  \"file_|-a long name with not one error in it_|-/etc/a_|-managed\": \
         {{\n    \"changes\": {{}},\n    \"comment\": \"{comment}\",\n    \
         \"name\": \"/etc/a\",\n    \"result\": false,\n    \"__run_num__\": 0\n  }}\n\
         stderr:\n  ERROR: Minions returned with non-zero exit code\nexit 1"
    )
}

#[rstest]
#[case(
    "stderr:\n  A long line that comes before it\n  \
     os.OSError: no /proc/20261225090000123456\nexit 1",
    "OSError: no /proc/"
)]
#[case(
    "stdout:\n  web:\n    Minion did not return 20261225090000123456\nexit 1",
    "Minion did not return "
)]
#[case("stdout:\n  root\n  salt\nexit 0", "stdout:\n  root\n  salt\nexit 0")]
#[case(
    "stdout:\n  OSError: no such file\nkilled at its deadline",
    "killed at its deadline"
)]
#[case(&failed_state("Parent directory is absent"), "\"Parent directory is absent\"")]
#[case(
    "stdout:\n  ID: a\n  Result: False\n  Comment: User ann is unknown\n  \
     Started: 10:00:00.1\nexit 1",
    "User ann is unknown"
)]
#[case(
    "stderr:\n    raise Exception(message)\nException: disk is gone at 2026-12-25T09:00:00\nexit 1",
    "Exception: disk is gone at "
)]
fn the_text_tells_of_the_cause_and_is_in_every_run(#[case] output: &str, #[case] text: &str) {
    assert_eq!(text_for(output, None).as_deref(), Some(text));
}

#[rstest]
#[case::only_a_status("exit 1")]
#[case::any_check_cmd(&failed_state("check_cmd execution failed"))]
#[case::any_check_after_a_state(&failed_state("check_cmd determined the state failed"))]
#[case::any_exception("stderr:\n    Exception: 2026-12-25T09:00:00\nexit 1")]
#[case::no_process("no process")]
#[case::no_event("2 events, the last of them:\n    salt/auth\n    salt/minion/web/start")]
#[case::any_failure("stderr:\n    ERROR: Minions returned with non-zero exit code\nexit 1")]
#[case::any_command_that_fails(&failed_state(r#"Command \"/opt/check\" run"#))]
#[case::what_a_good_run_prints_too(&format!(
    "stdout:\n{}exit 1",
    "    checking one more of the many files\n".repeat(5)
))]
#[case::state_that_succeeded(
    "stdout:\n  Result: False\n  Comment: Command \"exit 3\" run\n  Started: 10:00:00.1\n  \
     Result: True\n  Comment: File /a is not present\nexit 1"
)]
#[case::complaint_on_the_way(
    "stdout:\n    no errors in 20261225090000123456\n    checking the rest\nexit 1"
)]
#[case::silent_daemon("salt-minion on web has exited with status 1; it logged nothing")]
fn what_any_failure_has_is_no_signature(#[case] output: &str) {
    assert_eq!(text_for(output, None), None);
}

#[rstest]
#[case::number("\"workers\": 1,\n", "\"workers\": 1", Some("\"workers\": 1,"))]
#[case::also_right_elsewhere("\"enabled\": false\n\"enabled\": false", "\"enabled\": false", None)]
#[case::tag_of_a_job(
    "1 events, the last of them:\n    salt/job/20261225090000123456/ret/web",
    "salt/job/20261225090000123456/ret/web",
    None
)]
fn a_wrong_value_must_not_match_another(
    #[case] output: &str,
    #[case] culprit: &str,
    #[case] text: Option<&str>,
) {
    assert_eq!(text_for(output, Some(culprit)).as_deref(), text);
}

#[test]
fn a_wrong_value_is_one_unless_it_is_just_a_states_result() {
    let output = failed_state("Parent directory is absent");
    assert_eq!(
        text_for(&output, Some("\"name\": \"/etc/b\"")),
        text_for(&output, None)
    );
    assert_eq!(
        text_for(&output, Some("\"result\": false")),
        text_for(&output, None)
    );
    assert_eq!(
        text_for(&output, Some("\"role\": \"db\"")).as_deref(),
        Some("\"role\": \"db\"")
    );
}
