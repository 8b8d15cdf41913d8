//! Input within the documented limits costs time and memory in proportion to its size.
//!
//! The bounds are on CPU time and address space, which a busy machine does not change. They are
//! many times what is needed: they tell linear from quadratic, and are no measure of speed.

use std::os::unix::process::CommandExt;

use assert_cmd::assert::{Assert, OutputAssertExt};
use nix::sys::resource::{Resource, setrlimit};
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

fn with_limit(workspace: &Workspace, line: &str, resource: Resource, limit: u64) -> Assert {
    let mut command = workspace.command(line);
    // SAFETY: the hook makes two system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            Ok(setrlimit(Resource::RLIMIT_CORE, 0, 0).and(setrlimit(resource, limit, limit))?)
        });
    }
    command.assert()
}

fn nested_anchors() -> String {
    let opening: String = (0..60).map(|number| format!("&n{number} [")).collect();
    format!(
        "{BOX}steps: [run: a]\nx-a: &a {}\nx-b: {opening}{}{}",
        "x".repeat(100_000),
        ["*a"; 160].join(","),
        "]".repeat(60)
    )
}

fn copied_commands() -> String {
    let prepare = ["*a"; 100].join(",");
    format!(
        "x-a: &a {}\nnodes: {{b: {{count: 64, prepare: [{prepare}]}}}}\nsteps: [run: a]",
        "x".repeat(100_000)
    )
}

#[rstest]
#[case::folders_of_many_nodes("{nodes: {b: {count: 25, folders: {/srv/x: data}}}, steps: [run: a]}".into())]
#[case::commands_of_many_nodes(copied_commands())]
#[case::nested_anchors(nested_anchors())]
fn copies_cost_no_memory(#[case] file: String) {
    let workspace = Workspace::new()
        .with("big.yaml", &file)
        .with("data/file", "");
    std::fs::File::create(workspace.path("data/file"))
        .unwrap()
        .set_len(60 << 20)
        .unwrap();
    with_limit(&workspace, "check big.yaml", Resource::RLIMIT_AS, 300 << 20).success();
}

#[rstest]
#[case::patterns(r"matches: '\w{20} NUMBER'")]
#[case::paths("json_at: {'web:*NUMBER:result': true}")]
fn many_expectations_are_checked_without_being_compiled(#[case] expect: &str) {
    let step = |number: u32| {
        format!(
            "- {{run: a, expect: {{{}}}}}\n",
            expect.replace("NUMBER", &number.to_string())
        )
    };
    let workspace = Workspace::new().with(
        "many.yaml",
        &format!("{BOX}steps:\n{}", String::from_iter((0..5000).map(step))),
    );
    with_limit(&workspace, "check many.yaml", Resource::RLIMIT_CPU, 30).success();
}

#[test]
fn many_key_headers_are_each_read_once() {
    let step = "{run: seq -f '/etc/pki/k%g.pem:-----BEGIN RSA PRIVATE KEY-----' 16000, expect: {lacks: PRIVATE}}";
    let workspace = Workspace::new().with("keys.yaml", &format!("{BOX}steps: [{step}]"));
    // An install would count against the limit.
    workspace.call("install 3008.6").success();
    with_limit(&workspace, "run keys.yaml", Resource::RLIMIT_CPU, 30)
        .code(1)
        .stdout(contains("1 fail"));
}
