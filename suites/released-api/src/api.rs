//! Scenarios that use the whole API between them.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use salt_assay::{
    Command, Conversation, Daemon, Error, Lab, Machine, Node, Observation, Output, ProcessInfo,
    Result, Salt, Stat, Topology, apply, scenario,
};
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(90);

// The traits of a public type are a promise too.
const _: () = {
    const fn is_data<T: Clone + Debug + Send + Sync>() {}
    const fn is_description<T: Clone + Debug + Default + PartialEq + Send + Sync>() {}
    const fn is_word<T: Copy + Debug + Display + Ord + Hash>() {}
    const fn is_shown<T: Display + Eq>() {}
    const fn is_error<T: std::error::Error + Clone + Send + Sync + 'static>() {}
    const fn is_handle<T: Clone + Send + Sync + 'static>() {}
    const fn is_shared<T: Send + Sync>() {}
    is_data::<(Output, ProcessInfo, Stat, Observation)>();
    is_description::<(Node, Topology)>();
    is_word::<Daemon>();
    is_shown::<Stat>();
    is_error::<Error>();
    is_handle::<Lab>();
    is_shared::<(Machine, Salt, Command)>();
};

/// Commands, files and conversations on one node.
#[apply(scenario!)]
fn machine(salt: &Salt) -> Result<Observation> {
    salt.needs("a Salt", "3006.0")?;
    let node = Node::named("box")
        .user("ann", &["ops"])
        .file("/srv/note", "text")
        .prepare("chmod 640 /srv/note");
    let lab: Lab = Topology::default()
        .with(node.release("3008.6")?)
        .start_shared(salt)?;
    let machine: &Machine = lab.node("box")?;

    let command: Command = machine.sh("echo $WORD $(id -Gn); echo 'KeyError: 1' >&2; exit 3");
    let output: Output = command
        .user("ann")
        .env("WORD", "a")
        .timeout(PATIENCE)
        .output()?;
    machine.write("/srv/deep/value", r#"{"a": 1}"#)?;
    let read = machine.sh("cat /srv/deep/value");
    read.awaits(&json!({"a": 1}))?;
    let value: Value = read.run()?.json()?;
    let stat: Stat = machine
        .stat("/srv/note")?
        .ok_or_else(|| Error::control("the note is gone"))?;
    let mut echo: Conversation = machine.sh("cat").converse()?;

    Ok(
        Observation::of("output", (output.exit, &output.stdout, &output.stderr))
            .and("exceptions", output.exceptions())
            .and("answer", output.answer())
            .and("json", value)
            .and(
                "until",
                read.output_until(PATIENCE, |output| output.exit == Some(0))?
                    .exit,
            )
            .and(
                "stat",
                (stat.to_string(), stat.mode, stat.owner, stat.group),
            )
            .and("conversation", echo.ask("hello")?)
            .note(format!("seed {}", salt.seed())),
    )
}

/// Daemons can be controlled and watched, and faults made and undone.
#[apply(scenario!)]
fn lab(salt: &Salt) -> Result<Observation> {
    let web = Node::named("web")
        .minion("log_level_logfile: info")
        .args(Daemon::Minion, &["-l", "info"]);
    let idle = Node::named("idle")
        .master("")
        .syndic_of(&["master"])
        .daemon(Daemon::Proxy, "")
        .key_pending();
    let idle = idle
        .manual(Daemon::Master)
        .manual(Daemon::Syndic)
        .manual(Daemon::Proxy)
        .ssh_target();
    let lab = Topology::of([
        Node::named("master").master(""),
        web.manual(Daemon::Minion),
        idle,
    ])
    .start(salt)?;

    // Stopping a daemon that does not run is no error.
    lab.stop("web", Daemon::Minion, PATIENCE)?;
    lab.launch("web", Daemon::Minion)?;
    lab.start("web", Daemon::Minion, PATIENCE)?;
    let started = lab.events("master", "salt/minion/*/start", PATIENCE)?;
    let absent = lab.events("master", "no/such/tag", Duration::ZERO)?;
    let logs = [
        lab.log("web", Daemon::Minion)?,
        lab.console("web", Daemon::Minion)?,
    ];
    let top: ProcessInfo = lab
        .node("web")?
        .processes(&Daemon::Minion.program())?
        .remove(0);

    lab.freeze("idle")?;
    lab.thaw("idle")?;
    lab.cut("master", "idle")?;
    lab.heal("master", "idle")?;
    lab.readdress("idle", PATIENCE)?;
    lab.signal("web", Daemon::Minion, "CONT")?;
    lab.kill("web", Daemon::Minion)?;

    Ok(Observation::of("events", (started, absent))
        .and("logs", logs.map(|log| log.contains("Minion is ready")))
        .and(
            "top process",
            (
                top.pid > top.parent,
                top.command.ends_with("salt-minion -l info"),
            ),
        )
        .and("identity", (top.users, top.groups, top.extra_groups))
        .and("exit", lab.exit_status("web", Daemon::Minion, PATIENCE)?)
        .and("waited", lab.wait_until(Duration::ZERO, || Ok(false))?))
}

/// Job ids, times, pids and keys are redacted wherever they stand, and a listed observation is `known`.
#[apply(scenario!)]
#[case::right("right")]
#[case::listed("wrong today")]
fn redaction(_: &Salt, word: &str) -> Result<Observation> {
    let key =
        |kind: &str| format!("-----BEGIN {kind} KEY-----\nc2VjcmV0\n-----END {kind} KEY-----\n");
    Ok(Observation::default()
        .and("word", word)
        .and("job", json!({"20200101000000000000": {"pid": 7, "at": "2020-01-01T00:00:00.5"}, "a": "/jobs/0a"}))
        .and("keys", [key("RSA PRIVATE"), key("PUBLIC"), "-----BEGIN PRIVATE KEY-----\n400 root".to_owned()]))
}
