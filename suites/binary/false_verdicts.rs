//! Scenarios that could pass although Salt is wrong, or fail although it is right.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace};

const IDLE_MINION: &str = "nodes: {web: {minion: {}, manual: minion}}\n";
const CRASHED_MINION: &str = r#"
nodes: {web: {minion: {}, manual: minion, prepare: ["echo 'a: [' >>/etc/salt/minion"]}}
setup:
  - {start: web/minion, wait: false}
  - {run: "grep 'Error parsing' /var/log/lab/*minion*", within: 30}
  - {processes: web/minion, expect: {running: false}, within: 30}
"#;

fn gives(file: &str, verdict: &str, detail: &str) {
    let workspace = Workspace::new().with("bug.yaml", file);
    workspace.run("run bug.yaml");
    let result = workspace.result();
    assert!(
        result["verdict"] == verdict
            && result["detail"]
                .as_str()
                .unwrap_or_default()
                .contains(detail),
        "{result:#}"
    );
}

#[test]
fn an_empty_mapping_gets_a_warning_and_with_exact_can_fail() {
    let file = |exact: &str| {
        format!(
            "{BOX}steps:
  - run: salt-call --local state.single cmd.run 'echo again' --out=json
    expect:
      json_at:
        'local:*': {{result: true, changes: {{}}}}
      {exact}"
        )
    };
    let workspace = Workspace::new()
        .with("loose.yaml", &file(""))
        .with("exact.yaml", &file("exact: true"));
    let warning = || contains("warning: loose.yaml:6:").and(contains("`exact: true`"));
    workspace
        .call("check loose.yaml")
        .success()
        .stderr(warning());
    workspace.run("run loose.yaml").success().stderr(warning());
    workspace
        .run("run exact.yaml")
        .code(1)
        .stderr(contains("warning").not());
}

#[rstest]
#[case::empty_saved_value(
    "[{run: 'true', save: JID}, {run: echo no job, expect: {contains: '${{ JID }}', matches: '${{ JID }}'}}]",
    "error",
    "JID is empty"
)]
#[case::block_text(
    "\n- run: echo a b c\n  expect:\n    lacks: >\n      a\n      b\n",
    "fail",
    "lacks \"a b\""
)]
#[case::pattern_that_an_empty_stderr_matches(
    r"[{run: echo abc, expect: {matches: '^\d*$'}}]",
    "fail",
    "matches"
)]
#[case::infinity(
    r#"[{run: "salt-call --local test.arg x=1 'y={a: .inf}' --out=json", expect: {json: {local: {kwargs: {x: 1}}}}}]"#,
    "pass",
    ""
)]
#[case::large_number(
    "[{run: echo 123456789012345678901231, expect: {json: 123456789012345678901232}}]",
    "fail",
    "1232"
)]
#[case::failure_in_a_flood(
    "[{run: 'echo bad; head -c 9M /dev/zero', expect: {lacks: bad}}]",
    "fail",
    "lacks"
)]
#[case::machine_id(
    "[{run: salt-call --local grains.get machine_id, expect: {matches: '[0-9a-f]{32}'}}]",
    "pass",
    ""
)]
fn a_command_is_judged_by_what_it_printed(
    #[case] steps: &str,
    #[case] verdict: &str,
    #[case] detail: &str,
) {
    gives(&format!("{BOX}steps: {steps}"), verdict, detail);
}

#[test]
fn a_misspelt_saved_name_is_the_files_mistake() {
    let file = format!(
        "{BOX}steps: [{{run: echo 42, save: JID}}, {{run: echo 42, expect: {{contains: '${{{{ JOB }}}}'}}}}]"
    );
    let workspace = Workspace::new().with("bug.yaml", &file);
    workspace
        .call("check bug.yaml")
        .code(2)
        .stderr(contains("no earlier step saves `JOB`"));
    workspace.run("run bug.yaml").code(2);
}

#[rstest]
#[case::stop(
    "stop: web/minion",
    "does not run, so it cannot be stopped\n    salt-minion on web has exited"
)]
#[case::kill(
    "kill: web/minion",
    "does not run, so it cannot be killed\n    salt-minion on web has exited"
)]
#[case::upgrade("upgrade: web", "has exited with status")]
#[case::readdress("readdress: web", "has exited with status")]
fn a_step_does_not_hold_for_a_daemon_that_has_crashed(#[case] step: &str, #[case] detail: &str) {
    gives(&format!("{CRASHED_MINION}steps: [{step}]"), "fail", detail);
}

#[rstest]
#[case::stop("stop: box/late", "error", "does not run, so it cannot be stopped")]
#[case::signal("{signal: box/late, send: HUP}", "error", "does not run")]
#[case::start("start: box/late", "pass", "")]
#[case::another_step_fails("run: 'false'", "error", "has exited with status 137")]
fn a_process_is_dead_before_its_exit_is_reported(
    #[case] step: &str,
    #[case] verdict: &str,
    #[case] detail: &str,
) {
    let program = serde_json::json!(include_str!("files/late_exit.py"));
    let server = "{run: exec /opt/saltstack/salt/bin/python3 /late_exit.py, port: 7000}";
    let node = format!("{{files: {{/late_exit.py: {program}}}, services: {{late: {server}}}}}");
    let setup = "[run: cat </dev/tcp/127.0.0.1/7000]";
    gives(
        &format!("nodes: {{box: {node}}}\nsetup: {setup}\nsteps: [{step}]"),
        verdict,
        detail,
    );
}

#[rstest]
#[case::accepted_since("salt-key -ya web")]
#[case::still_pending("id")]
fn a_key_from_an_earlier_start_is_no_answer(#[case] setup: &str) {
    let nodes = "nodes: {master: {master: {}}, web: {minion: {}, key: pending}}";
    let steps = "restart: web/minion, {node: web, run: 'echo user: ghost >>/etc/salt/minion'}, restart: web/minion";
    gives(
        &format!("{nodes}\nsetup: [run: {setup}]\nsteps: [{steps}]"),
        "fail",
        "step 3",
    );
}

#[test]
fn another_daemons_bus_is_no_answer() {
    let node =
        "minion: {master: 127.0.0.1}, proxy: {master: 127.0.0.1, user: ghost}, manual: proxy";
    gives(
        &format!("nodes: {{box: {{{node}}}}}\nsteps: [start: box/proxy]"),
        "fail",
        "has exited",
    );
}

#[rstest]
#[case::long(
    "{ echo Traceback; yes chatter | head -c 8500000; } >minion",
    "fail",
    "lacks"
)]
#[case::past_the_limit(
    "{ echo Traceback; yes chatter | head -c 33M; } >minion",
    "error",
    "over 32 MiB"
)]
#[case::rotated("echo Traceback >minion.1; echo calm >minion", "fail", "lacks")]
#[case::compressed(
    "echo Traceback | gzip >minion.1.gz; echo calm >minion",
    "error",
    "has been rotated"
)]
#[case::discarded("ln -s /dev/null minion", "error", "has written no log")]
fn only_a_whole_log_shows_an_absence(
    #[case] write: &str,
    #[case] verdict: &str,
    #[case] detail: &str,
) {
    let steps = "steps: [{log: web/minion, expect: {lacks: Traceback}}]";
    gives(
        &format!("{IDLE_MINION}setup: [run: 'cd /var/log/salt; {write}']\n{steps}"),
        verdict,
        detail,
    );
}

#[rstest]
#[case::by_an_argument("args: {minion: [--log-file=/new]}", "run: id", "fail")]
#[case::by_a_step("", "run: 'echo log_file: /new >/etc/salt/minion.d/log.conf'", "error")]
fn a_log_that_the_daemon_does_not_write_shows_nothing(
    #[case] node: &str,
    #[case] step: &str,
    #[case] verdict: &str,
) {
    let minion = "minion: {master_type: disable, log_level_logfile: info}, manual: minion";
    let nodes =
        format!("nodes: {{web: {{{minion}, prepare: touch /var/log/salt/minion, {node}}}}}");
    let setup =
        format!("setup: [{step}, start: web/minion, {{run: grep 'Setting up' /new, within: 30}}]");
    gives(
        &format!("{nodes}\n{setup}\nsteps: [{{log: web/minion, expect: {{lacks: Setting up}}}}]"),
        verdict,
        "",
    );
}

#[rstest]
#[case::seen_before("lab/before", "fail", "no event that matches lab/before")]
#[case::not_seen("lab/other", "error", "was down earlier")]
fn a_restart_leaves_a_gap_in_the_events_and_loses_none(
    #[case] tag: &str,
    #[case] verdict: &str,
    #[case] detail: &str,
) {
    let steps = format!(
        "run: salt-run event.send lab/before, restart: master/master, {{event: {tag}, absent: true, within: 0}}"
    );
    gives(
        &format!("nodes: {{master: {{master: {{}}}}}}\nsteps: [{steps}]"),
        verdict,
        detail,
    );
}

#[test]
fn a_folder_arrives_with_its_empty_folders() {
    let file = "{nodes: {box: {folders: {/srv/t: tree, /srv/e: tree/a/empty}}}, steps: [run: ls -d /srv/t/a/empty/ /srv/e/]}";
    let workspace = Workspace::new()
        .with("bug.yaml", file)
        .with("tree/file", "");
    std::fs::create_dir_all(workspace.path("tree/a/empty")).unwrap();
    workspace.run("run bug.yaml").success();
}

#[rstest]
#[case::included(
    "master: {include: /etc/salt/site/*.conf}, files: {/etc/salt/site/peer.conf: *peer}",
    ""
)]
#[case::written_by_a_step(
    "master: {}, files: {/peer.conf: *peer}",
    "run: cp /peer.conf /etc/salt/master.d, stop: master/minion, restart: master/master, start: master/minion,"
)]
fn a_master_that_calls_back_into_itself_has_its_workers(
    #[case] master: &str,
    #[case] first_steps: &str,
) {
    let check = "{run: salt-call publish.runner manage.up timeout=30 --out=json, expect: {json: {local: [master]}}}";
    let peer = "x-peer: &peer 'peer_run: {.*: [manage.up]}'";
    gives(
        &format!(
            "{peer}\nnodes: {{master: {{minion: {{}}, {master}}}}}\nsteps: [{first_steps} {check}]"
        ),
        "pass",
        "",
    );
}

#[rstest]
#[case::plain("master: {user: salt}", "salt-run test.arg", 1)]
#[case::pillar_from_prepare(
    "master: {}, manual: master, prepare: mkdir /srv/pillar; touch /srv/pillar/top.sls",
    "id",
    0
)]
#[case::pillar_for_a_moment(
    "master: {}, manual: master",
    "mkdir /srv/pillar; rmdir /srv/pillar",
    0
)]
fn only_a_master_whose_files_are_known_gets_one_worker(
    #[case] node: &str,
    #[case] first: &str,
    #[case] count: u8,
) {
    let step = format!(
        "{{run: grep -c worker_threads /etc/salt/master, expect: {{exit: any, stdout: {count}}}}}"
    );
    gives(
        &format!("nodes: {{master: {{{node}}}}}\nsteps: [run: {first}, {step}]"),
        "pass",
        "",
    );
}

#[test]
fn salt_ssh_packs_its_own_bundle() {
    gives(
        "nodes: {jump: {salt_ssh: {}}, target: {ssh: true}}\nsteps: [run: ls /var/cache/salt/master/*in]",
        "fail",
        "No such file",
    );
}

#[rstest]
#[case::control_of_its_own("setup: [run: 'false']", "manual: minion", "error", "setup step 1")]
#[case::minion_cannot_sign_in("", "", "skip", "cannot sign in")]
fn only_a_pairing_that_does_not_work_excuses_a_control(
    #[case] setup: &str,
    #[case] manual: &str,
    #[case] verdict: &str,
    #[case] detail: &str,
) {
    let file = format!(
        "nodes: {{top: {{master: {{}}}}, web: {{minion: {{}}, {manual}}}}}\n{setup}\nsteps: [run: id]"
    );
    let workspace = Workspace::new().with("bug.yaml", &file);
    workspace.run("run bug.yaml --salt 3006.9 --minion 3008.6");
    let result = workspace.result();
    assert!(
        result["verdict"] == verdict && result["detail"].as_str().unwrap().contains(detail),
        "{result:#}"
    );
}

#[rstest]
#[case::fstab("run: salt-call --local mount.set_fstab /mnt/x /dev/sdb1 ext4")]
#[case::own_streams(
    "{run: echo a >/dev/stdout && echo b >/dev/stderr && cat /dev/stdin, user: nobody, \
     expect: {stdout: a, stderr: b}}"
)]
fn what_works_on_a_host_works_on_a_node(#[case] step: &str) {
    gives(&format!("{BOX}steps: [{step}]"), "pass", "");
}
