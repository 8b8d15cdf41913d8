//! Labs for shell scripts and for people.

use std::io::{Read, Write};

use predicates::prelude::*;
use predicates::str::contains;

use crate::workspace::{BOX, Workspace, left_by, wait_until};

/// Removes its lab even when a test fails.
struct Kept<'a>(&'a Workspace, String);

impl<'a> Kept<'a> {
    fn up(workspace: &'a Workspace, file: &str) -> Self {
        let up = assert_cmd::Command::from_std(workspace.command("up -"))
            .write_stdin(file)
            .assert()
            .success();
        let name = String::from_utf8_lossy(&up.get_output().stdout)
            .strip_suffix('\n')
            .unwrap()
            .to_owned();
        Self(workspace, name)
    }
}

impl Drop for Kept<'_> {
    fn drop(&mut self) {
        self.0
            .command(&format!("down {}", self.1))
            .output()
            .unwrap();
    }
}

#[test]
fn a_lab_lives_from_up_to_down() {
    let workspace = Workspace::new();
    let file = "nodes: {master: {master: {}}, web: {minion: {log_level_logfile: info}}}\nsetup: [run: touch /ready]";
    let Kept(_, lab) = &Kept::up(&workspace, file);

    workspace.call("clean").success();
    workspace
        .call("labs")
        .success()
        .stdout(contains(format!("{lab}  expires 2")));
    workspace
        .call(&format!("exec {lab} master -- test -e /ready"))
        .success();
    workspace
        .call(&format!(
            "exec {lab} master -- salt web test.ping --out=txt"
        ))
        .success()
        .stdout("web: True\n");
    workspace
        .call(&format!("logs {lab} web"))
        .success()
        .stdout(contains("Minion is ready to receive requests"));
    workspace
        .call(&format!("exec {lab} wbe -- id"))
        .code(2)
        .stderr(contains("no node `wbe`"));
    workspace.call(&format!("down {lab}")).success();
    workspace.call("labs").success().stdout(contains(lab).not());
}

#[test]
fn exec_passes_streams_and_status_through() {
    let workspace = Workspace::new();
    let Kept(_, lab) = &Kept::up(&workspace, BOX);
    let bytes: Vec<u8> = (0..=255).cycle().take(1 << 20).collect();

    let exec = workspace.command(&format!(
        "exec {lab} box --user salt -- sh -c 'cat; id -un >&2; exit 7'"
    ));
    assert_cmd::Command::from_std(exec)
        .write_stdin(bytes.clone())
        .assert()
        .code(7)
        .stdout(bytes)
        .stderr("salt\n");
    workspace
        .call(&format!("exec {lab} box -- printf %s 'a  $b'"))
        .success()
        .stdout("a  $b");
}

#[test]
fn exec_gives_a_shell_on_a_terminal() {
    let workspace = Workspace::new();
    let Kept(_, lab) = &Kept::up(&workspace, BOX);
    let terminal = nix::pty::openpty(None, None).unwrap();
    let side = || terminal.slave.try_clone().unwrap();

    let mut shell = workspace
        .command(&format!("exec {lab} box"))
        .stdin(side())
        .stdout(side())
        .stderr(side())
        .spawn()
        .unwrap();
    let mut keyboard = std::fs::File::from(terminal.master);
    let mut screen = Vec::new();
    while !screen.ends_with(b"# ") {
        let mut byte = [0];
        keyboard.read_exact(&mut byte).unwrap();
        screen.extend(byte);
    }
    keyboard
        .write_all(b"[[ -t 0 && $- = *i* ]] && exit 42; exit 1\r")
        .unwrap();
    assert_eq!(shell.wait().unwrap().code(), Some(42));
}

#[test]
fn a_kept_lab_expires() {
    let workspace = Workspace::new().with("bug.yaml", &format!("{BOX}steps: [run: touch /done]"));
    let run = workspace
        .command("run bug.yaml --keep --ttl 15s --out out")
        .spawn()
        .unwrap();
    let pid = run.id();
    assert!(run.wait_with_output().unwrap().status.success());

    let lab = workspace.result()["kept_labs"][0]
        .as_str()
        .unwrap()
        .to_owned();
    workspace
        .call(&format!("exec {lab} box -- test -e /done"))
        .success();
    wait_until("the lab has expired", || left_by(pid).containers == 0);
    workspace.call("clean").success();
    assert_eq!(left_by(pid).networks, 0);
}
