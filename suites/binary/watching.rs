//! `run --watch` gives the verdict of each save from a fresh lab, and leaves nothing when it ends.

use std::io::{BufRead, BufReader};
use std::sync::mpsc;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::workspace::{Left, Workspace, left_by};

/// The first step fails in a lab that has been used before.
const FILE: &str = "
nodes: {box: {folders: {/srv/salt: states}}}
steps:
  - run: mkdir /used
  - {run: cat /srv/salt/a.sls, expect: {stdout: right}}";

#[test]
fn each_save_is_judged_in_a_fresh_lab_that_has_the_edit() {
    let mut workspace = Workspace::new()
        .with("mine.yaml", FILE)
        .with("states/a.sls", "wrong");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = workspace.command("run mine.yaml --watch --out out");
    let mut run = command
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    drop(command);
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader)
            .lines()
            .try_for_each(|it| sender.send(it.unwrap()))
    });
    let next_round = || {
        // The deadline leaves room for a first install.
        let lines =
            std::iter::from_fn(|| Some(lines.recv_timeout(Duration::from_secs(600)).unwrap()));
        Vec::from_iter(lines.take_while(|line| !line.starts_with("watching"))).join("\n")
    };

    let mut rounds = vec![next_round()];
    for (file, text) in [
        ("states/a.sls", "right"),
        ("mine.yaml", "nodes: ["),
        ("mine.yaml", FILE),
        ("mine.yaml", &FILE.replace("states", "later")),
        ("later/a.sls", "right"),
    ] {
        workspace = workspace.with(file, text);
        rounds.push(next_round());
    }
    let transcript = workspace.read("out/3008.6/mine/transcript.txt");
    kill(Pid::from_raw(run.id() as i32), Signal::SIGINT).unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(left_by(run.id()), Left::default());

    let expected = [
        "1 fail",
        "went from fail to pass with states/a.sls",
        "error: ",
        "no verdict changed with mine.yaml",
        "cannot read `later`",
        "no verdict changed with later/a.sls",
    ];
    for (round, expected) in rounds.iter().zip(expected) {
        assert!(round.contains(expected), "{round}");
    }
    assert!(
        transcript.contains("started ahead of the save"),
        "{transcript}"
    );
}

#[test]
fn with_nothing_to_watch_it_says_what_to_name() {
    Workspace::new()
        .call("run supervisor --watch")
        .code(2)
        .stderr(predicates::str::contains("nothing to watch"));
}
