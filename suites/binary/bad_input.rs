//! Each mistake gets one message with its remedy, and the right exit status.

use std::fs::{self, Permissions};
use std::os::unix::{fs::PermissionsExt, net::UnixListener, process::CommandExt};

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

use crate::workspace::{BINARY, Workspace, finish};

#[rstest]
#[case("run supervisr", "did you mean `supervisor`")]
#[case(
    "run supervisor::no_root_proces",
    "did you mean `supervisor::no_root_process`"
)]
#[case("run missing.yaml", "cannot read missing.yaml")]
#[case("run .", "has no .yaml file")]
#[case(
    "run --salt 2018.3.5",
    "the oldest release that salt-assay can install is 2019.2.0"
)]
#[case("run --salt 3007.99", "the nearest are 3007.")]
#[case("run --salt .", "has no salt/version.py")]
#[case("run --jobs 0", "--jobs")]
#[case("bisect supervisor --salt 3006.7..3006.9", "a bisect follows one")]
#[case("bisect job_lookup::list_job --salt 3006.7", "needs a range")]
#[case("compare --salt 3008.6", "needs two releases")]
#[case("down lab-0", "there is no lab `lab-0`")]
fn a_wrong_call_exits_2(#[case] line: &str, #[case] remedy: &str) {
    Workspace::new().call(line).code(2).stderr(contains(remedy));
}

#[test]
fn a_node_pinned_to_an_unknown_release_exits_2() {
    let workspace = Workspace::new().with(
        "pin.yaml",
        "nodes: {box: {salt: 3007.99}}\nsteps: [run: id]",
    );
    workspace
        .run("run pin.yaml")
        .code(2)
        .stderr(contains("pin.yaml: there is no Salt release 3007.99"));
}

#[rstest]
fn no_engine_exits_125(#[values("run", "install 3008.6", "doctor", "clean")] line: &str) {
    let workspace = Workspace::new();
    let socket = format!("unix://{}", workspace.path("none.sock").display());
    workspace
        .command(line)
        .env("DOCKER_HOST", socket)
        .assert()
        .code(125)
        .stderr(contains("Install and start Docker"));
}

#[test]
fn no_permission_on_the_socket_exits_125() {
    let workspace = Workspace::new();
    let _listener = UnixListener::bind(workspace.path("closed.sock")).unwrap();
    fs::set_permissions(workspace.path("closed.sock"), Permissions::from_mode(0o000)).unwrap();
    fs::set_permissions(workspace.path("."), Permissions::from_mode(0o755)).unwrap();
    // Root may open any socket, and nobody else may be able to reach the build folder.
    assert!(
        std::process::Command::new("cp")
            .arg(BINARY)
            .arg(workspace.path("copy"))
            .status()
            .unwrap()
            .success()
    );
    let mut doctor = std::process::Command::new(workspace.path("copy"));
    if nix::unistd::geteuid().is_root() {
        doctor.uid(65534).gid(65534);
    }
    doctor.arg("doctor").env(
        "DOCKER_HOST",
        format!("unix://{}", workspace.path("closed.sock").display()),
    );
    doctor
        .assert()
        .code(125)
        .stderr(contains("usermod -aG docker"));
}

#[test]
fn a_failed_download_exits_125_and_caches_nothing() {
    let workspace = Workspace::new();
    workspace
        .call("install 3008.6")
        .success()
        .stdout(contains("3008.6 is installed, on Python 3.14"));
    let closed = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();

    // A release that nobody has a reason to have cached.
    let mut install = workspace.command("install 3001.3");
    install
        .env("PIP_INDEX_URL", format!("http://{closed}/simple"))
        .env("PIP_RETRIES", "0");
    install.env("SALT_ASSAY_CONDA_CHANNEL", format!("http://{closed}/conda"));
    finish(install.spawn().unwrap())
        .code(125)
        .stderr(contains("check the network"));
    workspace
        .call("doctor")
        .success()
        .stdout(contains("3008.6").and(contains("3001.3").not()));
}
