//! Every key of `expect` holds for what it names, and can fail.

use proptest::prelude::*;
use rstest::rstest;
use serde_json::{Value, json};

use crate::error::Result;
use crate::lab::Log;
use crate::model::{Node, Topology};
use crate::salt::Output;
use crate::scenario::steps::AnyAction;
use crate::scenario::steps::common::{Saved, Unmet};
use crate::scenario::steps::sequence::{Reader, WrittenStep};
use crate::testing::seeded;
use crate::yaml::{self, Problem};

/// Reads a step with this action and this `expect`, after two that save values.
fn read_step(action: &str, expect: &str) -> Result<AnyAction, Problem> {
    let steps = format!(
        "- {{run: id, save: EMPTY}}\n- {{run: id, save: JID}}\n\
         - {action}\n  expect:\n    {expect}\n"
    );
    let written: Vec<WrittenStep> = yaml::parse(&steps)?.read()?;
    let mut reader = Reader::planning(Topology::of([Node::named("box").minion("")]));
    Ok(reader.read(&written)?.remove(2).action)
}

fn read(expect: &str) -> Result<AnyAction, Problem> {
    read_step("run: id", expect)
}

fn saved() -> Saved {
    Saved(
        [
            ("EMPTY".into(), String::new()),
            ("JID".into(), "4.2".into()),
        ]
        .into(),
    )
}

fn verdict(unmet: Result<Vec<Unmet>>) -> &'static str {
    unmet.map_or(
        "error",
        |unmet| if unmet.is_empty() { "pass" } else { "fail" },
    )
}

fn judge(expect: &str, output: &Output) -> &'static str {
    let AnyAction::Run(run) = read(expect).unwrap() else {
        unreachable!()
    };
    verdict(run.expect.unmet_by(output, &saved()))
}

#[rstest]
#[case::folded_block("lacks: >\n      a\n      b", "x a b y", "fail")]
#[case::literal_block("lacks: |\n      a b", "x a b y", "fail")]
#[case::quoted_newline(r#"lacks: "a b\n""#, "x a b y", "pass")]
#[case::folded_text("contains: >\n      a\n      b", "x a b y", "pass")]
#[case::block_is_whole_lines("contains: |\n      port: 80", "port: 8080\n", "fail")]
#[case::block_at_the_end("contains: |\n      port: 80", "port: 80", "pass")]
#[case::empty_stderr_is_no_match(r"matches: ^\d*$", "abc\n", "fail")]
#[case::nothing_at_all(r"matches: ^\d*$", "", "pass")]
#[case::empty_value("contains: ${{ EMPTY }}", "a", "error")]
#[case::empty_value_at_an_end("contains: job ${{ EMPTY }}", "job list", "error")]
#[case::empty_value_inside("contains: <${{ EMPTY }}>", "<a>", "fail")]
#[case::empty_value_in_lacks("lacks: a/${{ EMPTY }}/b", "a/1/b", "error")]
#[case::empty_value_in_a_pattern("matches: ^${{ EMPTY }}", "a", "error")]
#[case::value_in_a_pattern("matches: ^${{ JID }}", "402", "fail")]
#[case::further_keys("json: {a: {b: 1.0}}", r#"{"a": {"b": 1, "c": 2}}"#, "pass")]
#[case::further_items("json: [1]", "[1, 2]", "fail")]
#[case::number_is_no_boolean("json: true", "1", "fail")]
#[case::text_is_no_number("json: 1", r#""1""#, "fail")]
#[case::absent_is_not_null("json: {a: null}", "{}", "fail")]
#[case::exact(
    "{json_at: {'*': {changes: {}}}, exact: true}",
    r#"{"s": {"changes": {"pid": 1}}}"#,
    "fail"
)]
#[case::exact_in_a_list("{json: [{a: 1}], exact: true}", r#"[{"a": 1, "b": 2}]"#, "fail")]
#[case::beside_infinity("json: {x: 1}", r#"{"x": 1, "y": [Infinity, -Infinity, NaN]}"#, "pass")]
#[case::infinity("json: [.inf, -Infinity, .nan]", "[Infinity, -Infinity, NaN]", "pass")]
#[case::infinity_is_not_null("json: null", "Infinity", "fail")]
#[case::large_integer("json: 123456789012345678901231", "123456789012345678901232", "fail")]
#[case::integer_beyond_a_float("json: 9007199254740993", "9007199254740992.0", "fail")]
#[case::key_that_is_no_text("json: {True: 1, ~: 2}", r#"{"true": 1, "null": 2}"#, "pass")]
#[case::repeated_key("json: {1: b}", r#"{"1": "a", "1": "b"}"#, "fail")]
#[case::keys_that_become_one("json: {'${{ JID }}': a, '4.2': b}", r#"{"4.2": "b"}"#, "fail")]
#[case::lone_surrogate("json: {x: 1}", r#"{"x": 1, "y": "caf\udce9"}"#, "error")]
#[case::deep(
    "json: {x: 1}",
    &format!(r#"{{"x": 1, "y": {}{}}}"#, "[".repeat(150), "]".repeat(150)),
    "pass"
)]
fn a_key_means_what_its_author_sees(
    #[case] expect: &str,
    #[case] stdout: &str,
    #[case] verdict: &str,
) {
    assert_eq!(judge(expect, &Output::of(0, stdout, "")), verdict);
}

#[rstest]
fn a_pattern_that_cannot_fail_is_refused(
    #[values(
        "",
        ".*",
        "^",
        "$",
        r"\d*",
        "a|",
        "^.*$",
        "(?s)^(.*)$",
        "x?",
        r"(?is)^.*\z"
    )]
    pattern: &str,
) {
    assert!(
        read(&format!("matches: '{pattern}'"))
            .err()
            .unwrap()
            .to_string()
            .contains("matches every output")
    );
}

#[rstest]
#[case("contains: a", "pass")]
#[case("contains: b", "error")]
#[case("lacks: a", "fail")]
#[case("lacks: b", "error")]
fn text_with_a_gap_proves_presence_only(#[case] expect: &str, #[case] wanted: &str) {
    let mut output = Output::of(0, "a", "");
    output.cut = true;
    assert_eq!(judge(expect, &output), wanted);
    let log = Log {
        text: "a".into(),
        gap: Some("rotated".into()),
    };
    let AnyAction::Log(step) = read_step("log: box/minion", expect).unwrap() else {
        unreachable!()
    };
    assert_eq!(verdict(step.expect.unmet_by(&log, &saved())), wanted);
}

fn documents() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-1e9..1e9).prop_map(|number: f64| Value::from(number)),
        "[a-c0-9 .é]{0,4}".prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::btree_map("[a-c]{1,2}", inner, 0..4)
                .prop_map(|entries| json!(entries)),
        ]
    })
}

/// The JSON pointer of every value in a document.
fn places(value: &Value, here: String) -> Vec<String> {
    let members: Vec<(String, &Value)> = match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, member)| (key.clone(), member))
            .collect(),
        _ => Vec::new(),
    };
    let below = members
        .into_iter()
        .flat_map(|(key, member)| places(member, format!("{here}/{key}")));
    below.chain([here.clone()]).collect()
}

/// A value that is as near to this one as can be, and another.
fn nearest_other(value: &Value) -> Value {
    match value {
        Value::Null => json!(false),
        Value::Bool(truth) => json!(u8::from(*truth)),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => json!(whole ^ 1),
            None => json!(number.as_f64().unwrap().next_up()),
        },
        Value::String(text) => json!(format!("{text} ")),
        Value::Array(items) => items.iter().cloned().chain([Value::Null]).collect(),
        Value::Object(entries) if entries.is_empty() => json!([]),
        Value::Object(entries) => Value::Object(entries.clone().into_iter().skip(1).collect()),
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_changed_value_turns_json_red(
        document in documents(),
        place: prop::sample::Index,
        exact: bool,
    ) {
        let right = json!({"web": document});
        let place = place.get(&places(&document, "/web".to_owned())).clone();
        let named = right.pointer(&place).unwrap();
        let mut wrong = right.clone();
        *wrong.pointer_mut(&place).unwrap() = nearest_other(named);

        let path = place[1..].replace('/', ":");
        for key in [format!("json: {right}"), format!("json_at: {{'{path}': {named}}}")] {
            let expect = format!("{{{key}, exact: {exact}}}");
            prop_assert_eq!(judge(&expect, &Output::of(0, right.to_string(), "")), "pass");
            prop_assert_eq!(judge(&expect, &Output::of(0, wrong.to_string(), "")), "fail");
        }
    }

    #[test]
    fn a_further_key_turns_only_exact_red(
        document in documents(),
        place: prop::sample::Index,
        exact: bool,
    ) {
        let right = json!({"web": document});
        let mut mappings = places(&right, String::new());
        mappings.retain(|place| right.pointer(place).unwrap().is_object());
        let mut more = right.clone();
        more.pointer_mut(&mappings[place.index(mappings.len())]).unwrap()["further"] = json!(1);
        let expect = format!("{{json: {right}, exact: {exact}}}");
        let verdict = judge(&expect, &Output::of(0, more.to_string(), ""));
        prop_assert_eq!(verdict, if exact { "fail" } else { "pass" });
    }

    #[test]
    fn a_changed_character_turns_text_red(
        text in "[a-z.*é]([a-z .*\n]{0,8}[a-z])?",
        at: prop::sample::Index,
        status in 0..255,
    ) {
        let at = text.char_indices().nth(at.index(text.chars().count())).unwrap();
        let other = format!("{}#{}", &text[..at.0], &text[at.0 + at.1.len_utf8()..]);
        let stdout = |text: &str| Output::of(0, text, "");
        let stderr = |text: &str| Output::of(0, "", text);
        let (quoted, pattern) = (json!(text), json!(regex::escape(&text)));
        for (expect, right, wrong) in [
            (format!("stdout: {quoted}"), stdout(&text), stdout(&other)),
            (format!("stderr: {quoted}"), stderr(&text), stderr(&other)),
            (format!("contains: {quoted}"), stderr(&text), stderr(&other)),
            (format!("matches: {pattern}"), stdout(&text), stdout(&other)),
            (format!("lacks: {quoted}"), stdout(&other), stdout(&text)),
            (format!("exit: {status}"), Output::of(status, "", ""), Output::of(status + 1, "", "")),
        ] {
            let verdicts = (judge(&expect, &right), judge(&expect, &wrong));
            prop_assert_eq!(verdicts, ("pass", "fail"), "{}", expect);
        }
    }
}
