//! Files as people paste them: what must be read as meant, and what must be refused at its place.

use proptest::prelude::*;
use rstest::rstest;

use super::*;
use crate::error::Result;
use crate::model::Daemon;
use crate::scenario::steps::AnyAction;
use crate::scenario::steps::common::Saved;
use crate::yaml::MAX_FILE_SIZE;

const PLAIN: &str = "title: Grüße 日本\nnodes:\n  web:\n    salt: 3006.10\n    \
    minion:\n      user: salt\n    \
    files:\n      /srv/ä b: |\n        one\n        \ttwo\nsteps:\n  - run: echo hi\n";

fn read(text: impl AsRef<[u8]>) -> Result<ScenarioFile> {
    ScenarioFile::built_in(text.as_ref(), "bug.yaml")
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    let error = read(text).err().expect("the file should be refused");
    assert_eq!(error.exit_code(), 2);
    error.to_string()
}

fn with_steps(steps: &str) -> String {
    format!("nodes:\n  web:\n    minion: {{}}\nsteps:\n{steps}\n")
}

fn with_node(node: &str) -> String {
    format!("nodes:\n  {node}\nsteps:\n  - run: id\n")
}

#[rstest]
#[case::plain(PLAIN.into())]
#[case::crlf(PLAIN.replace('\n', "\r\n").into())]
#[case::bom(format!("\u{feff}{PLAIN}").into())]
#[case::utf16(
    [0xFF, 0xFE].into_iter().chain(PLAIN.encode_utf16().flat_map(u16::to_le_bytes)).collect()
)]
#[case::document_marks(format!("---\n{PLAIN}...\n").into())]
#[case::trailing_separator(format!("{PLAIN}---\n").into())]
#[case::comments(format!("# note\n{}", PLAIN.replace("3006.10", "3006.10   # not .1")).into())]
#[case::anchors(
    format!("x-base: &base {{user: salt}}\n{}", PLAIN.replace("user: salt", "<<: *base")).into()
)]
#[case::pasted_config(PLAIN.replace("minion:", "minion: |").into())]
#[case::markdown_fence(format!("\n```yaml\n{PLAIN}```\n").into())]
#[case::no_final_newline(PLAIN.trim_end().into())]
fn every_form_means_the_same(#[case] bytes: Vec<u8>) {
    let file = read(bytes).unwrap();
    let web = &file.topology.nodes[0];
    assert_eq!(file.checks[0].title.as_deref(), Some("Grüße 日本"));
    assert_eq!(file.pins()[0].to_string(), "3006.10");
    assert_eq!(&*web.configs[&Daemon::Minion], "user: salt\n");
    assert_eq!(web.files["/srv/ä b"].content, b"one\n\ttwo\n");
    assert_eq!(file.checks[0].steps[0].summary, "run: echo hi");
}

#[test]
fn a_config_keeps_its_spellings() {
    let file = read(with_node(
        "web: {minion: {a: True, b: yes, c: 0644, d: '0644', e: !!str no, \
         f: [1.10, {g: }], h: ''}}",
    ));
    let expected =
        "a: True\nb: yes\nc: 0644\nd: \"0644\"\ne: \"no\"\nf:\n  - 1.10\n  -\n    g: \nh: \"\"\n";
    assert_eq!(
        &*file.unwrap().topology.nodes[0].configs[&Daemon::Minion],
        expected
    );
}

#[test]
fn a_key_with_no_value_still_counts() {
    let file = read(
        "nodes:\n  box:\n  web:\n    minion:\nsteps:\n  - run: true\n    expect:\n      stdout:\n",
    )
    .unwrap();
    assert!(file.topology.nodes[1].has(Daemon::Minion));
    let AnyAction::Run(run) = &file.checks[0].steps[0].action else {
        panic!("the step should be a command")
    };
    assert_eq!(run.expect.stdout.as_ref().unwrap().0, "");
}

#[rstest]
#[case::tab("nodes:\n\tweb: {}\nsteps: [run: id]".into(), "2:1", "a tab cannot indent")]
#[case::tab_after_spaces(
    with_steps("  - run: id\n  \tuser: salt"),
    "6:3",
    "a tab cannot indent"
)]
#[case::tab_before_step(with_steps("\t- run: id"), "5:1", "a tab cannot indent")]
#[case::no_break_space(
    "nodes:\n\u{a0}\u{a0}web: {}\nsteps: [run: id]".into(),
    "2:1",
    "no-break space"
)]
#[case::no_break_space_after_key(
    format!("title:\u{a0}x\n{}", with_steps("  - run: id")),
    "1:7",
    "no-break space"
)]
#[case::line_within_a_fence(format!("```\n{}```", with_steps("  - rnu: id")), "6:5", "unknown key")]
#[case::unknown_key(
    with_steps("  - run: id\n    expcet: {}"),
    "6:5",
    "did you mean `expect`"
)]
#[case::unknown_nested_key(
    with_steps("  - run: id\n    expect: {contain: x}"),
    "6:14",
    "did you mean `contains`"
)]
#[case::unknown_node_key(with_node("web: {minon: {}}"), "2:9", "did you mean `minion`")]
#[case::repeated_key(with_steps("  - run: id\n    run: ls"), "6:5", "already on line 5")]
#[case::repeated_config_key(with_node("web: {minion: {id: a, id: b}}"), "2:25", "`id` is repeated")]
#[case::unknown_node(
    with_steps("  - run: id\n    node: wbe"),
    "6:11",
    "there is no node `wbe`"
)]
#[case::unknown_daemon(with_steps("  - stop: web/master"), "5:11", "has no daemon `master`")]
#[case::no_host_name(with_node("web_1: {}"), "2:3", "not a host name")]
#[case::same_host_name(with_node("web: {}\n  WEB: {}"), "3:3", "ignore case")]
#[case::no_steps("nodes: {web: {}}\n".into(), "1:1", "no steps")]
#[case::empty_steps(with_steps(""), "4:1", "no steps")]
#[case::empty_file(String::new(), "1:1", "`nodes` is missing")]
#[case::two_actions(
    with_steps("  - run: id\n    stop: web/minion"),
    "6:11",
    "both `run` and `stop`"
)]
#[case::stray_option(
    with_steps("  - stop: web/minion\n    save: X"),
    "5:5",
    "`save` does not go with `stop`"
)]
#[case::no_action(with_steps("  - timeout: 5"), "5:5", "needs one of run, start, stop,")]
#[case::no_value(with_steps("  - cut: []"), "5:5", "`cut` has no value")]
#[case::option_of_a_bare_action(
    with_steps("  - {kill: web/minion, wait: true}"),
    "5:5",
    "which takes no other key"
)]
#[case::wrong_type_in_expect(
    with_steps("  - {run: id, expect: {exit: 300}}"),
    "5:30",
    "expected a status"
)]
#[case::wrong_type_before_wrong_meaning(
    with_steps("  - stop: wbe/minion\n  - {run: id, within: soon}"),
    "6:23",
    "expected seconds"
)]
#[case::stray_expectation(
    with_steps("  - log: web/minion\n    expect: {exit: 0}"),
    "6:13",
    "cannot expect `exit`"
)]
#[case::bad_time(with_steps("  - run: id\n    timeout: -1"), "6:14", "expected seconds")]
#[case::bad_regex(
    with_steps("  - run: id\n    expect: {matches: '('}"),
    "6:23",
    "no regular expression"
)]
#[case::bad_signal(
    with_steps("  - signal: web/minion\n    send: NOPE"),
    "6:11",
    "is no signal"
)]
#[case::unsaved_name(
    with_steps("  - run: id\n    expect: {lacks: '${{ X }}'}"),
    "6:21",
    "no earlier step saves `X`"
)]
#[case::negated_command(
    with_steps("  - run: ! grep x /etc/hosts"),
    "5:10",
    "put the value in quotes"
)]
#[case::no_bus(with_steps("  - event: x"), "5:12", "no node has a master")]
#[case::relative_path(with_node("web: {files: {srv/a: x}}"), "2:17", "absolute path")]
#[case::host_path_as_release(with_node("web: {salt: /tmp}"), "2:15", "one published release")]
#[case::old_release(with_node("web: {salt: 2017.7.8}"), "2:15", "too old")]
#[case::master_as_word(with_node("web: {master: boss}"), "2:17", "inside its config")]
#[case::lone_syndic(with_node("mid: {syndic: top}"), "2:17", "beside a master")]
#[case::comment_as_text(
    with_steps("  - run: id\n    expect:\n      contains: #1 fixed"),
    "7:15",
    "would check nothing"
)]
#[case::empty_text(
    with_steps("  - run: id\n    expect: {contains: ''}"),
    "6:24",
    "the empty text"
)]
#[case::unsaved_name_in_tag(
    with_steps("  - {event: a/$X, node: web, absent: true}"),
    "5:13",
    "no earlier step saves `X`"
)]
#[case::empty_block(
    with_steps("  - run: id\n    expect:\n      lacks: |+\n\n"),
    "7:14",
    "the empty text"
)]
#[case::no_paths(
    with_steps("  - {run: id, expect: {json_at: {}}}"),
    "5:33",
    "would check nothing"
)]
#[case::exact_alone(
    with_steps("  - {run: id, expect: {exact: true}}"),
    "5:23",
    "goes with `json`"
)]
#[case::no_owners(
    with_steps("  - {processes: web/minion, expect: {owners: []}}"),
    "5:37",
    "exactly when it runs"
)]
#[case::contradiction(
    with_steps("  - {run: id, expect: {contains: a, lacks: a}}"),
    "5:44",
    "cannot hold"
)]
#[case::no_time(with_steps("  - {run: id, timeout: 0}"), "5:24", "in 0 s")]
#[case::only_a_comment(with_steps("  - run: '# todo'"), "5:10", "cannot fail")]
#[case::huge_pattern(
    with_steps(r"  - {run: id, expect: {matches: '\w{999}{999}'}}"),
    "5:33",
    "too large"
)]
#[case::braces_in_a_command(with_steps("  - run: echo ${{ X }}"), "5:10", "as `$X`")]
#[case::name_that_bash_sets(
    with_steps("  - {run: id, save: PWD}\n  - run: echo $PWD"),
    "6:10",
    "bash sets `PWD`"
)]
#[case::unsaved_name_in_awaited_tag(
    with_steps("  - {event: a/$X, node: web}"),
    "5:13",
    "no earlier step saves `X`"
)]
#[case::tag_on_a_list(with_node("web: {minion: {a: !custom [b]}}"), "2:21", "would drop it")]
#[case::file_below_a_file(
    with_node("web: {files: {/a: x, /a/b: y}}"),
    "2:3",
    "cannot be below it"
)]
#[case::half_a_link(with_steps("  - cut: web"), "5:10", "expected two nodes")]
#[case::link_to_itself(with_steps("  - cut: [web, web]"), "5:10", "expected two nodes")]
#[case::upgrade_to_a_path(
    with_steps("  - upgrade: web\n    to: /tmp"),
    "6:9",
    "one published release"
)]
#[case::no_copies(with_node("web: {count: 0}"), "2:16", "from 1 to 64")]
#[case::too_many_copies(
    with_node("a: {count: 60}\n  b: {count: 5}"),
    "3:3",
    "at most 64 nodes"
)]
#[case::copy_named_twice(with_node("web: {count: 2}\n  web-2: {}"), "3:3", "`web-2` again")]
#[case::second_document(format!("{PLAIN}---\ntitle: x\n"), "14:1", "second document")]
fn a_mistake_is_refused_at_its_place(
    #[case] text: String,
    #[case] place: &str,
    #[case] complaint: &str,
) {
    let message = refusal(text);
    assert!(
        message.contains(&format!("bug.yaml:{place}\n")) && message.contains(complaint),
        "{message}"
    );
}

#[rstest]
fn a_misspelt_name_is_refused_wherever_it_stands(
    #[values(
        "stdout: NAME",
        "stderr: NAME",
        "contains: NAME",
        "lacks: NAME",
        "matches: NAME",
        "json: {a: [NAME]}",
        "json: {NAME: 1}",
        "json_at: {NAME: 1}",
        "json_at: {a: NAME}"
    )]
    key: &str,
) {
    let file = |name| {
        with_steps(&format!(
            "  - {{run: id, save: JID}}\n  - {{run: id, expect: {{{}}}}}",
            key.replace("NAME", name)
        ))
    };
    assert!(refusal(file("'${{ JOB }}'")).contains("no earlier step saves `JOB`"));
    assert!(read(file("'${{ JID }}'")).is_ok());
}

#[rstest]
#[case::empty_mapping(
    "{run: id, expect: {json: {a: {}}}}",
    "bug.yaml:6:34: `{}` is included in every mapping"
)]
#[case::shell_form("{run: id, expect: {lacks: $JID}}", "write `${{ JID }}`")]
#[case::quoted_braces("run: echo '${{ JID }}'", "as `$JID`")]
#[case::idle_wait("{log: web/minion, within: 5, expect: {lacks: a}}", "holds at once")]
#[case::exact("{run: id, expect: {json: {a: {}}, exact: true}}", "")]
#[case::any_mapping("{run: id, expect: {json: {a: {}}, exact: false}}", "")]
fn what_is_seldom_meant_gets_a_warning(#[case] step: &str, #[case] warning: &str) {
    let warnings = read(with_steps(&format!(
        "  - {{run: id, save: JID}}\n  - {step}"
    )))
    .unwrap()
    .warnings
    .concat();
    assert!(
        warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
        "{warnings}"
    );
}

#[test]
fn a_config_keeps_what_tags_and_escapes_mean() {
    let file = read(with_node(
        r#"web: {minion: {a: !!int "5", b: "x\N\u2028\x7f"}}"#,
    ))
    .unwrap();
    assert_eq!(
        &*file.topology.nodes[0].configs[&Daemon::Minion],
        "a: 5\nb: \"x\\u0085\\u2028\\u007f\"\n"
    );
}

/// Each anchor has this value, in which `ALIAS` stands for the anchor before it.
fn chain_of_anchors(count: usize, value: &str) -> String {
    let mut text = "x-0: &a0 x\n".to_owned();
    for number in 1..count {
        let value = value.replace("ALIAS", &format!("*a{}", number - 1));
        text += &format!("x-{number}: &a{number} {value}\n");
    }
    text
}

#[rstest]
#[case::size(format!("{PLAIN}#{}", "x".repeat(MAX_FILE_SIZE)), "over 1 MiB")]
#[case::nesting(format!("x-a: {}{}", "[".repeat(100), "]".repeat(100)), "nested more than 64")]
#[case::nesting_by_alias(chain_of_anchors(99, "[ALIAS]"), "nested more than 64")]
#[case::aliases(chain_of_anchors(40, "[ALIAS, ALIAS]"), "over 16 MiB")]
#[case::own_alias("x-a: &a [*a]".into(), "its own anchor")]
#[case::nodes(
    with_node(&(0..65).map(|n| format!("n{n}: {{}}\n  ")).collect::<String>()),
    "at most 64 nodes"
)]
fn a_file_past_a_limit_is_refused(#[case] text: String, #[case] complaint: &str) {
    let message = refusal(text);
    assert!(message.contains(complaint), "{message}");
}

#[test]
fn another_encoding_is_refused_not_misread() {
    assert!(refusal(b"title: x\nnodes: caf\xe9").contains("not UTF-8"));
}

#[rstest]
#[case::inside("states", true)]
#[case::link_inside("alias", true)]
#[case::parent("../secret", false)]
#[case::absolute("/etc", false)]
#[case::link_out("leaky", false)]
fn only_the_files_own_folder_is_read(#[case] source: &str, #[case] allowed: bool) {
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("report");
    for path in ["report/states/a.sls", "report/leaky/a.sls", "secret/a.sls"]
        .map(|path| top.path().join(path))
    {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "content").unwrap();
    }
    std::os::unix::fs::symlink("states", folder.join("alias")).unwrap();
    std::os::unix::fs::symlink("../../secret/a.sls", folder.join("leaky/b.sls")).unwrap();
    std::fs::write(
        folder.join("bug.yaml"),
        with_node(&format!("web: {{folders: {{/srv/salt: {source}}}}}")),
    )
    .unwrap();

    match ScenarioFile::load(&folder.join("bug.yaml"), None) {
        Ok(file) => assert!(
            allowed && file.topology.nodes[0].files["/srv/salt/a.sls"].content == b"content"
        ),
        Err(error) => assert!(
            !allowed && error.to_string().contains("leads outside"),
            "{error}"
        ),
    }
}

#[test]
fn a_saved_value_is_plain_text_in_a_tag() {
    let saved = Saved([("A".into(), "*$AB".into()), ("AB".into(), "x".into())].into());
    assert_eq!(
        saved.in_tag("$A/$AB/${A}B/$OTHER/*"),
        "[*]$AB/x/[*]$ABB/$OTHER/*"
    );
}

proptest! {
    #[test]
    fn a_damaged_file_never_panics(
        at in 0..STARTER.len(),
        cut in 0..40usize,
        junk in "[-:\\[\\]{}&*!|>'\"#\t\n é]{0,6}",
    ) {
        let bytes = STARTER.as_bytes();
        let damaged = [&bytes[..at], junk.as_bytes(), &bytes[bytes.len().min(at + cut)..]].concat();
        if let Err(error) = read(damaged) {
            prop_assert!(error.to_string().contains("bug.yaml"));
        }
    }
}

#[rstest]
#[case::master("master: [boss, 'mastr:4506']", "salt", "did you mean `master`?")]
#[case::owner("master: master", "slat", "did you mean `salt`?")]
#[case::neither("master: [master, nowhere.invalid]", "nobody", "")]
fn a_likely_typo_in_a_name_gets_a_warning(
    #[case] config: &str,
    #[case] owner: &str,
    #[case] warning: &str,
) {
    let nodes = format!("nodes: {{master: {{master: {{}}}}, web: {{minion: {{{config}}}}}}}");
    let step = format!("{{processes: web/minion, expect: {{owners: {owner}}}}}");
    let warnings = read(format!("{nodes}\nsteps: [{step}]"))
        .unwrap()
        .warnings
        .join("\n");
    assert!(
        warnings.ends_with(warning) && warnings.is_empty() == warning.is_empty(),
        "{warnings}"
    );
}

#[test]
fn a_whole_number_that_is_tagged_as_a_float_stays_one() {
    let file = read("nodes: {a: {minion: {b: !!float 1}}}\nsteps: [run: id]").unwrap();
    assert_eq!(
        &*file.topology.nodes[0].configs[&Daemon::Minion],
        "b: 1.0\n"
    );
}
