//! Every verdict, from real runs of the default release.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

/// Both need no daemon. The default release gets the first wrong and the second right.
const WRONG: &str = "atomic_modes::replaced_file_keeps_attributes::set_id_modes";
const RIGHT: &str = "atomic_modes::new_file_is_like_plain_open";

fn listing(scenario: &str, signature: &str, checked: &str) -> Workspace {
    let entry = format!(
        "[[bug]]\ntitle = 'listed'\nreleases = ['3008.0..']\nshows = [{{ scenario = '{scenario}', {signature} }}]"
    );
    Workspace::new().with("bugs.toml", &format!("checked = ['{checked}']\n{entry}"))
}

#[test]
fn a_listed_bug_is_known_and_leaves_its_evidence() {
    let workspace = Workspace::new();
    workspace
        .run("run job_lookup::lookup_jid::root_master")
        .success();

    let result = workspace.result();
    assert_eq!(
        (result["verdict"].as_str(), result["salt"].as_str()),
        (Some("known"), Some("3008.6"))
    );
    let evidence = |file: &str| {
        workspace.read(&format!(
            "out/{}/{file}",
            result["evidence"].as_str().unwrap()
        ))
    };
    assert!(evidence("transcript.txt").contains("outsider@master$ salt-run jobs.lookup_jid"));
    assert!(evidence("master/etc/salt/master").contains("publisher_acl"));
    assert!(evidence("web/etc/salt/minion").contains(r#""master":"master""#));
}

#[test]
fn a_known_bug_fails_a_strict_run() {
    let workspace = Workspace::new();
    workspace.run(&format!("run {WRONG} --strict")).code(1);
    assert_eq!(workspace.result()["verdict"], "known");
    workspace.call("report out --out again").code(1);
}

#[test]
fn an_unlisted_bug_fails_with_a_diff_and_a_command() {
    let workspace = Workspace::new().with("bugs.toml", "");
    workspace
        .run(&format!("run {WRONG} --known-bugs bugs.toml"))
        .code(1)
        .stdout(
            contains("- violations: []\n    + violations: [\"a set-id bit is dropped\"]").and(
                contains(format!(
                    "again: salt-assay run {WRONG} --salt 3008.6 --known-bugs bugs.toml"
                )),
            ),
        );
    assert_eq!(workspace.result()["verdict"], "fail");
}

#[test]
fn a_wrong_signature_fails() {
    let workspace = listing(
        WRONG,
        "snapshot = 'atomic_modes/wrong/temporary_mode'",
        "3008.6",
    );
    workspace
        .run(&format!("run {WRONG} --known-bugs bugs.toml"))
        .code(1)
        .stdout(contains("with another signature"));
    assert_eq!(workspace.result()["verdict"], "fail");
}

#[rstest]
#[case::list_was_checked_here("3008.6", 1)]
#[case::good_news("3008.5", 0)]
fn a_stale_entry_is_fixed(#[case] checked: &str, #[case] exit: i32) {
    let workspace = listing(
        RIGHT,
        "snapshot = 'atomic_modes/wrong/temporary_mode'",
        checked,
    );
    workspace
        .run(&format!("run {RIGHT} --known-bugs bugs.toml"))
        .code(exit);
    assert_eq!(workspace.result()["verdict"], "fixed");
}

#[rstest]
#[case("step = 2, text = 'is not available'", "known")]
#[case("step = 1, text = 'is not available'", "fail")]
#[case("step = 2, text = 'only in the expectation'", "fail")]
fn a_files_signature_is_its_step_and_what_came(#[case] signature: &str, #[case] verdict: &str) {
    let steps = "steps: [run: id, {run: salt-call --local no.such, expect: {contains: only in the expectation}}]";
    let workspace = listing("bug", signature, "3008.6").with("bug.yaml", &format!("{BOX}{steps}"));
    workspace
        .run("run bug.yaml --known-bugs bugs.toml")
        .code(i32::from(verdict == "fail"));
    assert_eq!(workspace.result()["verdict"], verdict);
}

#[test]
fn a_master_that_cannot_start_is_an_error_at_once() {
    let file = "nodes: {master: {master: {interface: no.such.address}}, web: {minion: {}}}\nsteps: [run: 'false']";
    let workspace = Workspace::new().with("bug.yaml", file);
    workspace
        .run("run bug.yaml")
        .code(125)
        .stdout(contains("salt-master on master has exited").and(contains("Unable to bind")));

    let result = workspace.result();
    assert_eq!(result["verdict"], "error");
    assert!(
        result["seconds"].as_f64().unwrap() < 15.0,
        "the start waited for its deadline: {result}"
    );
    assert!(
        workspace
            .read("out/3008.6/bug/master/var/log/salt/master")
            .contains("Unable to bind")
    );
}

#[test]
fn a_failure_outranks_an_error_and_a_skip() {
    let workspace = Workspace::new()
        .with(
            "error.yaml",
            &format!("{BOX}setup: [run: 'false']\nsteps: [run: 'false']"),
        )
        .with("fail.yaml", &format!("{BOX}steps: [run: 'false']"))
        .with(
            "skip.yaml",
            &format!("{BOX}since: [3007.2, 3008.7]\nsteps: [run: 'false']"),
        );
    workspace
        .run("run skip.yaml")
        .success()
        .stdout(contains("came with 3008.7"));
    workspace.run("run error.yaml skip.yaml").code(125);
    workspace
        .run("run .")
        .code(1)
        .stdout(contains("1 skip, 1 error, 1 fail"));
    workspace.run("run fail.yaml --invert").success();
    workspace.run("run error.yaml --invert").code(125);
}
