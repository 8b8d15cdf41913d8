//! Nothing outlives its run, however the run ends.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use nix::sys::signal::{SigHandler, Signal, kill, signal};
use nix::unistd::Pid;
use predicates::str::contains;
use rstest::rstest;
use testcontainers::bollard::models::NetworkConnectRequest;

use crate::workspace::{
    BOX, Left, Workspace, finish, is_owned_by, left_by, sleeping_node, wait_until, with_engine,
};

/// A child would otherwise take this from the tests, which may themselves run under `nohup`.
fn spawn_with_hangup(mut command: Command, handler: SigHandler) -> Child {
    // SAFETY: `signal` may be called between fork and exec, and the handler is no function.
    unsafe { command.pre_exec(move || Ok(signal(Signal::SIGHUP, handler).map(drop)?)) }
        .spawn()
        .unwrap()
}

/// A run with one result, whose second scenario has a lab and will not end.
fn stuck_run() -> (Workspace, Child) {
    let workspace = Workspace::new()
        .with("a.yaml", &format!("{BOX}steps: [run: id]"))
        .with(
            "b.yaml",
            &format!("{BOX}steps: [{{run: sleep 900, timeout: 900}}]"),
        );
    let mut run = spawn_with_hangup(
        workspace.command("run . --jobs 1 --out out"),
        SigHandler::SigDfl,
    );
    wait_until("the second lab is there", || {
        assert_eq!(
            run.try_wait().unwrap(),
            None,
            "the run ended early; `salt-assay doctor` may say why"
        );
        workspace.path("out/results.json").exists()
            && !workspace.result().is_null()
            && left_by(run.id()).containers == 1
    });
    (workspace, run)
}

#[rstest]
fn an_interrupt_removes_everything_and_keeps_the_results(
    #[values(Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP)] signal: Signal,
) {
    let (workspace, run) = stuck_run();
    kill(Pid::from_raw(run.id().cast_signed()), signal).unwrap();

    finish(run).code(128 + signal as i32);
    assert_eq!(workspace.result()["verdict"], "pass");
    assert!(
        workspace
            .read("out/results.json")
            .contains(r#""complete": false"#)
    );
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let workspace = Workspace::new().with("a.yaml", &format!("{BOX}steps: [run: sleep 1]"));
    let mut run = spawn_with_hangup(
        workspace.command("run a.yaml --out out"),
        SigHandler::SigIgn,
    );
    wait_until("the run ends", || {
        kill(Pid::from_raw(run.id().cast_signed()), Signal::SIGHUP).unwrap();
        run.try_wait().unwrap().is_some()
    });

    finish(run).success();
    assert_eq!(workspace.result()["verdict"], "pass");
}

#[test]
fn clean_spares_a_live_run_and_sweeps_a_killed_one() {
    let (workspace, mut run) = stuck_run();
    workspace.call("clean").success();
    assert_eq!(
        left_by(run.id()),
        Left {
            containers: 1,
            networks: 1,
            ..Left::default()
        }
    );

    run.kill().unwrap();
    run.wait().unwrap();
    workspace.call("clean").success();
    assert_eq!(left_by(run.id()), Left::default());
}

#[test]
fn a_network_that_cannot_be_removed_stops_no_run() {
    let (workspace, mut killed) = stuck_run();
    // Runs on one machine share their places for labs, and the first place is taken.
    let mut live = workspace
        .command("run b.yaml --jobs 3 --out live")
        .spawn()
        .unwrap();
    // Docker refuses to remove a network while a container is in it.
    let request = NetworkConnectRequest {
        container: sleeping_node(&mut live, "box"),
        endpoint_config: None,
    };
    with_engine(async |docker| {
        let mut networks = docker.list_networks(None).await.unwrap().into_iter();
        let own = networks.find(|it| it.labels.iter().any(|it| is_owned_by(killed.id(), it)));
        let id = own.unwrap().id.unwrap();
        docker.connect_network(&id, request).await.unwrap();
    });
    killed.kill().unwrap();
    killed.wait().unwrap();

    workspace.call("run a.yaml --out again").success();
    workspace
        .call("clean")
        .success()
        .stderr(contains("could not remove a network"));

    kill(Pid::from_raw(live.id().cast_signed()), Signal::SIGTERM).unwrap();
    finish(live);
    workspace.call("clean").success();
    assert_eq!(left_by(killed.id()), Left::default());
}

#[test]
fn a_killed_run_can_be_reported_and_resumed() {
    let (workspace, mut run) = stuck_run();
    run.kill().unwrap();
    run.wait().unwrap();
    workspace
        .call("report out --out out")
        .code(125)
        .stdout(contains("not run"));
    for report in ["junit.xml", "summary.md", "index.html"] {
        assert!(
            workspace
                .read(&format!("out/{report}"))
                .contains("Incomplete"),
            "{report}"
        );
    }

    let workspace = workspace.with("b.yaml", &format!("{BOX}steps: [run: id]"));
    workspace
        .run("run . --resume")
        .success()
        .stderr(contains("1 results kept, 1 to run"));
    assert!(!workspace.read("out/summary.md").contains("Incomplete"));
}
