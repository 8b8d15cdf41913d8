//! Labs like real sites: packages, systemd, other servers, and the step `steady`.

use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BOX, Workspace, finish};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[rstest]
#[case::site("suites/binary/files/site.yaml")]
#[case::systemd("suites/binary/files/systemd.yaml")]
#[case::formula("examples/nginx-formula/nginx.yaml")]
fn the_files_of_promises_pass(#[case] file: &str) {
    Workspace::new()
        .run(&format!("run '{ROOT}/{file}'"))
        .success();
}

#[test]
fn pip_packages_are_built_without_the_hosts_settings() {
    let workspace = Workspace::new();
    let line = format!("run '{ROOT}/suites/binary/files/pip/pip.yaml' --out out");
    let mut command = workspace.command(&line);
    let trusted = std::env::var("UV_INSECURE_HOST").unwrap_or_default();
    command.env("UV_INSECURE_HOST", format!("{trusted} secret.test"));
    finish(command.spawn().unwrap()).success();
}

#[rstest]
#[case::a_state_wants_a_package(
    "{files: {/srv/salt/web.sls: 'nginx: pkg.installed'}}",
    "apply: web",
    "add `installable: [nginx]` to the node `box`"
)]
#[case::a_command_wants_one("{}", "run: apt-get install -y git", "add `installable: [git]`")]
#[case::debian_has_no_such_package(
    "{packages: ngi.x}",
    "run: id",
    "Unable to locate package ngi.x"
)]
#[case::a_server_dies(
    "{services: {db: {run: echo no disk; exit 3, port: 1}}}",
    "run: id",
    "no disk"
)]
#[case::a_server_dies_later(
    "{services: {db: {run: sleep 900}}}",
    "{run: pkill -fx 'sleep 900'; sleep 1; false}",
    "db on box has exited with status 143"
)]
#[case::a_port_is_taken(
    "{services: {db: {run: sleep 900, port: 22}}, ssh: true}",
    "run: id",
    "is in use before it starts"
)]
#[case::a_server_detaches(
    "{services: {db: {run: sleep 900 &, port: 1}}, manual: db}",
    "start: box/db",
    "must stay in the foreground"
)]
fn a_lab_that_lacks_something_is_no_verdict_on_salt(
    #[case] node: &str,
    #[case] step: &str,
    #[case] remedy: &str,
) {
    let file = format!("nodes: {{box: {node}}}\nsteps: [{step}]");
    Workspace::new()
        .with("bug.yaml", &file)
        .run("run bug.yaml")
        .code(125)
        .stdout(contains(remedy));
}

/// A server that does `work` for each request.
fn server_that_does(work: &str) -> String {
    format!(
        "nodes:
          box:
            services: {{app: {{run: python3 /app.py, port: 80, user: nobody}}}}
            files:
              /app.py: |
                import os, socket, subprocess, threading, time
                server, kept = socket.create_server(('', 80)), []
                while True:
                    with server.accept()[0] as client:
                        {work}
        \nsteps: [{{steady: box/app, repeat: 'cat </dev/tcp/localhost/80', times: 6}}]"
    )
}

#[rstest]
#[case::descriptors("kept.append(open('/dev/null'))", "descriptors")]
#[case::threads("threading.Thread(target=time.sleep, args=[900]).start()", "threads")]
#[case::processes("subprocess.Popen(['sleep', '900'])", "processes")]
#[case::zombies("os.fork() or os._exit(0)", "processes")]
#[case::memory("kept.append(b'x' * 2_000_000)", "memory in KiB")]
fn steady_fails_on_each_kind_of_leak(#[case] work: &str, #[case] measure: &str) {
    let workspace = Workspace::new().with("leak.yaml", &server_that_does(work));
    workspace
        .run("run leak.yaml")
        .code(1)
        .stdout(contains(format!("box/app keeps growing in {measure}")))
        .stdout(contains(format!("{measure}: (warm-up: ")));
    let result = workspace.result();
    let mut all = result["series"].as_array().unwrap().iter();
    let series = all.find(|it| it["measure"] == measure).unwrap();
    assert_eq!(series["keeps_growing"], true);
    assert_eq!(series["values"].as_array().unwrap().len(), 8);
}

#[rstest]
#[case::a_pool_that_fills("kept = [*kept, open('/dev/null')][-4:]")]
#[case::work_that_piles_up("threading.Thread(target=time.sleep, args=[5]).start()")]
fn steady_holds_where_growth_ends(#[case] work: &str) {
    Workspace::new()
        .with("fine.yaml", &server_that_does(work))
        .run("run fine.yaml")
        .success();
}

#[rstest]
#[case(
    "{packages: [--allow-downgrades]}",
    "1:26",
    "not the name of a Debian package"
)]
#[case("{installable: [./a.deb]}", "1:29", "not the name of a Debian package")]
#[case("{pip: ['a @ https://a.test/a.whl']}", "1:21", "no URL or option")]
#[case("{pip: [../other]}", "1:21", "beside this file")]
#[case("{pip: [.]}", "1:21", "is no Python package")]
#[case("{ssh: true, pip: six}", "1:31", "no Salt to add to")]
#[case("{init: upstart}", "1:21", "systemd")]
#[case("{api: true}", "1:20", "runs beside a master")]
#[case("{services: {minion: {run: x}}}", "1:26", "one of Salt's daemons")]
#[case("{services: {db: {run: x, port: 70000}}}", "1:45", "from 1 to 65535")]
#[case("{shared: srv}", "1:23", "absolute path")]
#[case("{prepare: 'echo ${{ address.bx }}'}", "1:30", "there is no node `bx`")]
fn a_mistake_in_a_node_is_shown_at_its_place(
    #[case] node: &str,
    #[case] place: &str,
    #[case] remedy: &str,
) {
    let file = format!("nodes: {{box: {node}}}\nsteps: [run: id]");
    Workspace::new()
        .with("bug.yaml", &file)
        .call("check bug.yaml")
        .code(2)
        .stderr(contains(format!("bug.yaml:{place}")).and(contains(remedy)));
}

#[rstest]
#[case("", "say what gives the daemon work")]
#[case("repeat: id, times: 2", "from 6 to")]
#[case("repeat: id, of: []", "would judge nothing")]
#[case("repeat: id, of: descriptor", "descriptors")]
fn a_steady_that_could_show_nothing_is_refused(#[case] keys: &str, #[case] remedy: &str) {
    let nodes = BOX.replace("{}", "{minion: {}}");
    Workspace::new()
        .with(
            "bug.yaml",
            &format!("{nodes}steps: [{{steady: box/minion, {keys}}}]"),
        )
        .call("check bug.yaml")
        .code(2)
        .stderr(contains(remedy));
}
