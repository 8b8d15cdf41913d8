//! What varies from run to run makes no difference, and every other byte does.

use proptest::prelude::*;
use rstest::rstest;

use super::*;
use crate::salt::without_private_keys;
use crate::testing::seeded;

const OWN_KEY: &str =
    "-----BEGIN PRIVATE KEY-----\nb3duIGtleSBsaW5l\nZW5k\n-----END PRIVATE KEY-----\n";

/// Redacts a command's stdout as one of two labs would. The words in braces are first replaced by
/// values that differ between the labs.
fn seen_in(lab: u8, stdout: impl AsRef<[u8]>) -> String {
    let now = Timestamp::now() + jiff::SignedDuration::from_secs(lab.into());
    let install = format!("/opt/salt/releases/300{lab}.0-abc");
    let mut redactor = Redactor::new(
        now,
        vec!["web".into(), "db".into()],
        vec![install.clone()],
        [OWN_KEY.as_bytes()],
    );
    redactor.learn_addresses(vec![("web".into(), format!("198.18.{lab}.{lab}"))], 0);
    let values = [
        ("{jid}", now.strftime("%Y%m%d%H%M%S123456").to_string()),
        ("{stamp}", now.strftime("%Y-%m-%dT%H:%M:%S.5").to_string()),
        ("{start}", now.strftime("%H:%M:%S.123456").to_string()),
        ("{n}", lab.to_string()),
        ("{install}", install),
    ];
    let stdout = match str::from_utf8(stdout.as_ref()) {
        Ok(text) => values
            .iter()
            .fold(text.to_owned(), |text, (word, value)| {
                text.replace(word, value)
            })
            .into(),
        Err(_) => stdout.as_ref().to_vec(),
    };
    // Reading results.json blanks keys once more, which must hide nothing further.
    without_private_keys(&redactor.output(&Output::of(0, stdout, ""))).into_owned()
}

#[rstest]
#[case::job("salt/job/{jid}/new at {stamp}\n")]
#[case::highstate(
    "web:\n     Started: {start}\n    Duration: {n}.5 ms\n\
     Total states run:     1\nTotal run time:   {n}.500 ms\n"
)]
#[case::terse("Name: a - Result: Clean - Started: {start} - Duration: {n}.1 ms\n")]
#[case::json(concat!(
    r#"{"web": {"s": {"result": true, "comment": "", "#,
    r#""start_time": "{start}", "duration": {n}.2}}}"#
))]
#[case::nested(
    "s:\n  __run_num__:\n    0\n  comment:\n    ok\n  duration:\n    {n}.2\n  result:\n    True\n"
)]
#[case::raw(
    "{'start_time': '{start}', 'duration': {n}.2, \
     'changes': {'pid': {n}, 'retcode': 0, 'stdout': ''}}"
)]
#[case::command("  pid:\n      {n}\n  retcode:\n      0\n  stderr:\n")]
#[case::traceback(
    "File \"{install}/lib/python3.1{n}/salt/a.py\" <salt.Runner object at 0x7f000{n}>"
)]
#[case::log_line("[INFO    ] Completed state [a] at time {start} (duration_in_ms={n}.5)")]
#[case::message_of_bash("/run/lab/step-abcd_ef{n}: line 1: nosuch: command not found")]
#[case::addresses("198.18.{n}.{n} in 198.18.{n}.0/24")]
#[case::new_key(
    "-----BEGIN RSA PRIVATE KEY-----\n  bmV3IGtleQ{n}\n  {n}w==\n  -----END RSA PRIVATE KEY-----"
)]
fn what_varies_between_runs_is_no_difference(#[case] stdout: &str) {
    assert_eq!(seen_in(1, stdout), seen_in(2, stdout));
}

#[rstest]
#[case::text("web:\n  1\ndb:\n  2\n", "db:\n  2\nweb:\n  1\n")]
#[case::raw("{'web': 1}\n{'db': 2}\n", "{'db': 2}\n{'web': 1}\n")]
#[case::json(
    r#"{"web": {"a": 1, "b": 2}}{"db": 2}"#,
    r#"{"db": 2}{"web": {"b": 2, "a": 1}}"#
)]
fn minions_may_answer_in_any_order(#[case] one: &str, #[case] other: &str) {
    assert_eq!(seen_in(1, one), seen_in(2, other));
}

#[rstest]
#[case::fixed_date("Not After: 202{n}-01-01 00:00:00")]
#[case::old_job("2020010100000000000{n}")]
#[case::mask("mask 0xffff000{n}")]
#[case::unclosed("template error {n}, unclosed tag <div> in index.html")]
#[case::after_a_key_header("-----BEGIN RSA PRIVATE KEY-----\n{n}00 root")]
#[case::between_key_markers("-----BEGIN PRIVATE KEY-----\nmode {n}00\n-----END PRIVATE KEY-----")]
#[case::large_number(r#"{"web": {"serial": 12345678901234567890123{n}}}"#)]
#[case::users_pid(r#"{"web": {"pid": {n}}}"#)]
#[case::users_duration(
    r#"{"web": {"s": {"result": true, "comment": "", "__run_num__": 0}, "t": {"duration": {n}}}}"#
)]
#[case::users_result(r#"{"web": {"result": true, "duration": {n}}}"#)]
#[case::in_changes(
    r#"{"web": {"result": true, "comment": "", "__run_num__": 0, "changes": {"duration": {n}}}}"#
)]
#[case::users_start("backup:\n  start_time: 0{n}:00\n")]
#[case::duration_in_text("Duration: {n} days")]
#[case::other_address("198.19.0.{n}")]
#[case::other_folder("/opt/salt/formula-{n}/init.sls")]
#[case::job_folder_of_the_users("/srv/jobs/0{n}")]
#[case::repeated_key(r#"{"web": {"1": {n}, "1": 0}}"#)]
fn a_value_that_only_looks_like_one_of_those_counts(#[case] stdout: &str) {
    assert_ne!(seen_in(1, stdout), seen_in(2, stdout));
}

#[rstest]
#[case::line_ends(b"a\r\nb\r\n", b"a\nb\n")]
#[case::last_newline(b"a", b"a\n")]
#[case::blank_lines(b"a\n", b"a\n\n\n")]
#[case::only_spaces(b"", b" ")]
#[case::other_bytes(b"caf\xe9", b"caf\xe8")]
#[case::real_replacement_character(b"\xef\xbf\xbd\xff", b"\xff\xef\xbf\xbd")]
#[case::order_of_other_lines(b"deny: all\nallow: ann\n", b"allow: ann\ndeny: all\n")]
#[case::json_file_with_an_address(b"{\"a\": \"198.18.1.1\"}", b"{\"a\":\"198.18.1.1\"}")]
#[case::line_ending_of_json(b"{\"web\": 1}\n", b"{\"web\": 1}\r\n")]
#[case::last_newline_of_json(b"{\"web\": 1}\n", b"{\"web\": 1}")]
#[case::stray_json(b"{\"web\": 1}", b"{\"web\": 1}{}")]
#[case::unique_job_id(b"{jid}", b"{jid}_4242")]
#[case::json_file_of_the_users(b"{\"a\": 1, \"b\": 2}", b"{\"b\": 2, \"a\": 1}")]
fn form_counts(#[case] one: &[u8], #[case] other: &[u8]) {
    assert_ne!(seen_in(1, one), seen_in(1, other));
}

#[test]
fn a_key_that_the_scenario_brought_must_arrive_unchanged_and_is_not_stored() {
    let (whole, damaged) = (
        seen_in(1, OWN_KEY),
        seen_in(1, OWN_KEY.replace("ZW5k", "ZW5l")),
    );
    assert!(whole != damaged && !whole.contains("b3du"), "{whole}");
    assert!(!seen_in(1, &OWN_KEY[..50]).contains("b3du"));
}

/// Generates lines that have no value of the run in them, but many values that look like one.
fn steady_output() -> impl Strategy<Value = Vec<u8>> {
    let line = prop_oneof![
        "(pid|duration|start_time|Duration|Started|deny|allow):[ \n][0-9]{1,3}",
        "20[01][0-9]-01-01[ T]00:00:00|201[0-9]0101[0-9]{12}|0x[0-9a-f]{8,12}|10\\.0\\.0\\.[0-9]",
        "-----(BEGIN|END) (RSA PRIVATE|PUBLIC) KEY----- [a-z]{3} [a-z]{3}",
        "unclosed tag <[a-z]{1,3}>|/tmp/tmp[a-z]{8}|/opt/salt/[a-z]{3}",
        "\\{\"[ab]\": \\{\"pid\": [1-9][0-9]{0,25}\\}\\}",
        "[ -~é\r\t]{0,20}",
    ];
    prop::collection::vec(line, 1..6)
        .prop_map(|lines| format!("{}\n", lines.join("\n")).into_bytes())
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn a_changed_byte_is_a_difference(
        before in steady_output(),
        at: prop::sample::Index,
        byte: u8,
        how in 0..3,
    ) {
        let (mut after, at) = (before.clone(), at.index(before.len()));
        match how {
            0 => after[at] = byte,
            1 => after.insert(at, byte),
            _ => drop(after.remove(at)),
        }
        prop_assume!(after != before);
        prop_assert_ne!(seen_in(1, before), seen_in(1, after));
    }

    #[test]
    fn so_it_is_beside_a_redacted_field(
        before in "[a-z0-9]{1,9}",
        after in "[a-z0-9]{1,9}",
        field in 0..3usize,
    ) {
        prop_assume!(after != before);
        let state = |lab, value: &str| {
            let [name, comment, pid] =
                std::array::from_fn(|at| if at == field { value } else { "1" });
            let fields = [
                r#""result": true, "start_time": "{start}", "duration": {n}"#.to_owned(),
                format!(r#""name": "{name}", "comment": "{{jid}} {comment}""#),
                format!(r#""changes": {{"pid": "{pid}"}}"#),
            ];
            seen_in(lab, format!(r#"{{"web": {{"s": {{{}}}}}}}"#, fields.join(", ")))
        };
        prop_assert_eq!(state(1, &before), state(2, &before));
        prop_assert_ne!(state(1, &before), state(2, &after));
    }
}

#[rstest]
#[case("States ran successfully. Updating LIST.", "web", true)]
#[case("States ran successfully. No changes made to LIST.", "web", true)]
#[case("Run failed on minions: LIST", "web", true)]
#[case("Function test.ping ran on LIST.", "web", true)]
#[case("Updating LIST.", "nginx", false)]
#[case("servers = LIST", "web", false)]
fn only_the_minions_in_an_orchestrations_comment_have_no_order(
    #[case] comment: &str,
    #[case] other: &str,
    #[case] is_same: bool,
) {
    let first = seen_in(1, comment.replace("LIST", &format!("db, {other}")));
    let second = seen_in(2, comment.replace("LIST", &format!("{other}, db")));
    assert_eq!(first == second, is_same);
}
