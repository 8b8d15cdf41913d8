//! How an engine is found, which ones are refused, and what a node gets on any of them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::relay::Relay;
use crate::workspace::{BINARY, BOX, Workspace, finish};

const VARIABLES: [&str; 6] = [
    "DOCKER_HOST",
    "DOCKER_CONTEXT",
    "DOCKER_CONFIG",
    "DOCKER_TLS",
    "DOCKER_TLS_VERIFY",
    "DOCKER_CERT_PATH",
];
const RUN: &str = "run box.yaml --out out";

fn workspace() -> Workspace {
    Workspace::new().with("box.yaml", &format!("{BOX}steps: [run: id]"))
}

/// A command whose home is the workspace, and that has none of the caller's Docker settings.
fn at_home(workspace: &Workspace, mut command: Command) -> Command {
    for name in VARIABLES {
        command.env_remove(name);
    }
    command.env("HOME", workspace.path(""));
    command
}

fn command(workspace: &Workspace, line: &str) -> Command {
    at_home(workspace, workspace.command(line))
}

/// Like [`command`], on a machine with no /var/run/docker.sock, so that no client can fall back to
/// it.
fn with_no_system_socket(workspace: &Workspace, line: &str) -> Command {
    // In there, the command shares no lock with the other tests, and may have no resolver.
    workspace.call("install 3008.6").success();
    let mut command = Command::new("unshare");
    command.args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        r#"mount -t tmpfs none /run && exec "$0" "$@""#,
        BINARY,
    ]);
    command
        .args(line.split(' '))
        .current_dir(workspace.path(""))
        .env_remove("SALT_ASSAY_SALT");
    // The folder of locks is named after the user id, which is 0 in there whoever runs the test.
    command
        .env("TMPDIR", workspace.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    at_home(workspace, command)
}

fn context_id(name: &str) -> String {
    Sha256::digest(name)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Stores a context as `docker context create` does.
fn with_context(workspace: Workspace, name: &str, host: &str) -> Workspace {
    let metadata = json!({"Name": name, "Metadata": {}, "Endpoints": {"docker": {"Host": host, "SkipTLSVerify": false}}});
    workspace.with(
        &format!(".docker/contexts/meta/{}/meta.json", context_id(name)),
        &metadata.to_string(),
    )
}

fn with_current_context(workspace: Workspace, name: &str) -> Workspace {
    workspace.with(
        ".docker/config.json",
        &json!({"currentContext": name}).to_string(),
    )
}

/// Writes a new authority, and a certificate from it that serves for both ends.
fn make_certificates(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for arguments in [
        "-subj /CN=ca -keyout ca.key -out ca.pem",
        "-subj /CN=engine -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
         -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1",
    ] {
        let mut openssl = Command::new("openssl");
        openssl.args(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1".split(' '),
        );
        openssl
            .args(arguments.split(' '))
            .current_dir(folder)
            .assert()
            .success();
    }
}

#[test]
fn a_lab_runs_on_the_current_context() {
    let relay = Relay::to_engine();
    let workspace = with_current_context(with_context(workspace(), "far", &relay.address), "far");
    // That variable goes with DOCKER_HOST, and says nothing about a context.
    let mut run = with_no_system_socket(&workspace, RUN);
    run.env("DOCKER_TLS_VERIFY", "1");
    finish(run.spawn().unwrap())
        .success()
        .stdout(contains("1 pass"));
    assert!(relay.connections() > 0);
}

#[test]
fn a_lab_runs_on_the_rootless_socket() {
    let workspace = workspace();
    let relay = Relay::at_socket(&workspace.path("docker.sock"));
    let mut run = with_no_system_socket(&workspace, RUN);
    run.env("XDG_RUNTIME_DIR", workspace.path(""));
    finish(run.spawn().unwrap())
        .success()
        .stdout(contains("1 pass"));
    assert!(relay.connections() > 0);
}

#[test]
fn a_lab_runs_on_a_context_with_tls() {
    let workspace = workspace();
    let folder = workspace.path(&format!(
        ".docker/contexts/tls/{}/docker",
        context_id("far")
    ));
    make_certificates(&folder);
    let relay = Relay::with_tls(&folder);
    let workspace = with_context(workspace, "far", &relay.address);
    let mut run = with_no_system_socket(&workspace, RUN);
    run.env("DOCKER_CONTEXT", "far");
    finish(run.spawn().unwrap())
        .success()
        .stdout(contains("1 pass"));
}

#[rstest]
#[case::stored(&[], "current.sock")]
#[case::empty_variables(&[("DOCKER_HOST", ""), ("DOCKER_CONTEXT", ""), ("DOCKER_CONFIG", "")], "current.sock")]
#[case::context_variable(&[("DOCKER_CONTEXT", "other")], "other.sock")]
#[case::host_variable(&[("DOCKER_CONTEXT", "other"), ("DOCKER_HOST", "unix://host.sock")], "host.sock")]
#[case::config_folder(&[("DOCKER_CONFIG", ".docker"), ("HOME", "elsewhere")], "current.sock")]
fn the_engine_is_chosen_in_the_docker_clis_order(
    #[case] variables: &[(&str, &str)],
    #[case] socket: &str,
) {
    let workspace = with_context(
        with_context(workspace(), "current", "unix://current.sock"),
        "other",
        "unix://other.sock",
    );
    let workspace = with_current_context(workspace, "current");
    let relay = Relay::at_socket(&workspace.path(socket));
    let mut doctor = command(&workspace, "doctor");
    doctor
        .envs(variables.iter().copied())
        .assert()
        .success()
        .stdout(contains(format!("answers at unix://{socket}")));
    assert!(relay.connections() > 0);
}

#[rstest]
#[case(
    "missing",
    "there is no Docker context `missing`, which DOCKER_CONTEXT names"
)]
#[case("by-ssh", "ssh:// is not supported. Forward the engine's socket")]
#[case(
    "stopped",
    "Start that engine, or choose another with `docker context use`"
)]
#[case("damaged", "cannot read the Docker context `damaged`")]
fn a_context_of_no_use_is_refused(#[case] name: &str, #[case] message: &str) {
    let workspace = with_context(
        with_context(workspace(), "by-ssh", "ssh://engine.invalid"),
        "stopped",
        "unix://none.sock",
    );
    let workspace = workspace.with(
        &format!(".docker/contexts/meta/{}/meta.json", context_id("damaged")),
        "{",
    );
    command(&workspace, "doctor")
        .env("DOCKER_CONTEXT", name)
        .assert()
        .code(125)
        .stderr(contains(message));
}

#[rstest]
fn a_malformed_address_is_refused(
    #[values("/docker.sock", "tcp://", "tcp://a b", "tcp://a:port", "fd://")] host: &str,
) {
    let workspace = workspace();
    let mut doctor = command(&workspace, "doctor");
    doctor
        .env("DOCKER_HOST", host)
        .assert()
        .code(125)
        .stderr(contains("Write it as unix:///PATH or tcp://HOST:PORT"));
}

#[rstest]
fn certificates_are_found_in_the_config_folder(#[values("1", "true", "0")] verify: &str) {
    let workspace = workspace();
    make_certificates(&workspace.path(".docker"));
    let relay = Relay::with_tls(&workspace.path(".docker"));
    let mut doctor = command(&workspace, "doctor");
    doctor
        .env("DOCKER_HOST", &relay.address)
        .env("DOCKER_TLS_VERIFY", verify)
        .assert()
        .success();
}

#[rstest]
fn tls_stays_off_where_nothing_asks_for_it(#[values("", "0")] verify: &str) {
    let (workspace, relay) = (workspace(), Relay::to_engine());
    let mut doctor = command(&workspace, "doctor");
    doctor
        .env("DOCKER_HOST", &relay.address)
        .env("DOCKER_TLS_VERIFY", verify)
        .assert()
        .success();
}

#[rstest]
#[case::no_authority("rm ca.pem", "ca.pem: No such file")]
#[case::no_key("rm key.pem", "key.pem: No such file")]
#[case::empty_authority(": >ca.pem", "ca.pem holds no certificate")]
#[case::swapped("cp key.pem cert.pem", "cert.pem holds no certificate")]
#[case::damaged_key("echo x >key.pem", "key.pem holds no unencrypted private key")]
#[case::another_authority("cp ../other/ca.pem .", "invalid peer certificate")]
#[case::another_client("cp ../other/cert.pem ../other/key.pem .", "cannot reach")]
fn bad_certificates_are_refused_with_the_remedy(#[case] damage: &str, #[case] cause: &str) {
    let workspace = workspace();
    make_certificates(&workspace.path(".docker"));
    make_certificates(&workspace.path("other"));
    let relay = Relay::with_tls(&workspace.path(".docker"));
    Command::new("sh")
        .args(["-c", damage])
        .current_dir(workspace.path(".docker"))
        .assert()
        .success();

    let mut doctor = command(&workspace, "doctor");
    doctor
        .env("DOCKER_HOST", &relay.address)
        .env("DOCKER_TLS_VERIFY", "1");
    doctor
        .assert()
        .code(125)
        .stderr(contains(cause).and(contains("DOCKER_CERT_PATH to a folder with")));
}

/// The server names itself as Podman 5.8 does, and has nothing to list. No lab may get as far as
/// needing more.
#[rstest]
fn podman_is_refused(#[values("doctor", RUN, "up box.yaml", "install 3008.6")] line: &str) {
    let workspace = workspace();
    let listener = UnixListener::bind(workspace.path("podman.sock")).unwrap();
    let version =
        json!({"Version": "5.8.2", "Components": [{"Name": "Podman Engine", "Version": "5.8.2"}]})
            .to_string();
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let request: Vec<_> = BufReader::new(&client)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let body = match request.first() {
                Some(line) if line.contains("/version") => &version,
                Some(line) if line.contains("/volumes") => "{}",
                _ => "[]",
            };
            let _ = write!(
                client,
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            );
        }
    });
    let mut call = command(&workspace, line);
    call.env("DOCKER_HOST", "unix://podman.sock");
    call.assert().code(125).stderr(contains(
        "is Podman 5.8.2, which salt-assay does not support",
    ));
}

fn passes(file: &str) {
    Workspace::new()
        .with("node.yaml", file)
        .run("run node.yaml")
        .success()
        .stdout(contains("1 pass"));
}

#[test]
fn a_node_may_open_as_many_files_as_salts_units_allow() {
    passes(
        "nodes: {box: {}}
steps:
  - {run: ulimit -Sn, expect: {stdout: '8192'}}
  - {run: ulimit -Sn, user: salt, expect: {stdout: '8192'}}
  - {run: ulimit -Hn, expect: {matches: '^(100000|8192)$'}}",
    );
}

/// Each of these steps leaves the agent with two pipes to drain.
#[test]
fn steps_still_run_with_more_than_1024_files_open() {
    passes(&format!(
        "{BOX}steps:\n{}",
        "  - run: sleep 600 &\n".repeat(520)
    ));
}

#[test]
fn a_node_has_ipv6_on_loopback_only_also_after_it_moves() {
    passes(
        r#"nodes: {box: {}}
steps:
  - &addresses
    run: ip -6 -o address | awk '{print $2, $4}'
    expect: {stdout: 'lo ::1/128'}
  - &name
    run: python3 -c 'import socket as s; s.create_server(("::1", 7000), family=s.AF_INET6).dup().detach(); s.create_connection(("ip6-localhost", 7000))'
  - readdress: box
  - *addresses
  - *name"#,
    );
}

#[test]
fn the_first_address_is_a_gateway_that_no_node_holds() {
    passes(
        r"nodes: {box: {}}
steps:
  - {run: hostname -i, expect: {matches: '^198\.1[89]\.\d+\.2$'}}
  - &route {run: ip route show default, expect: {matches: '^default via 198\.1[89]\.\d+\.1 '}}
  - readdress: box
  - {run: hostname -i, expect: {matches: '^198\.1[89]\.\d+\.128$'}}
  - *route",
    );
}

#[test]
fn a_cut_outlasts_a_move_until_it_is_healed() {
    passes(
        "nodes: {one: {}, two: {ssh: true}}
steps:
  - &reaches {run: timeout 20 bash -c 'true </dev/tcp/two/22'}
  - cut: [one, two]
  - &hangs {run: timeout 2 bash -c 'true </dev/tcp/two/22', expect: {exit: 124}}
  - readdress: two
  - *hangs
  - readdress: one
  - *hangs
  - heal: [one, two]
  - *reaches",
    );
}

#[test]
fn shared_memory_is_half_of_a_nodes_memory() {
    passes(&format!(
        "{BOX}steps: [{{run: df -h --output=size /dev/shm, expect: {{contains: 2.0G}}}}]"
    ));
}
