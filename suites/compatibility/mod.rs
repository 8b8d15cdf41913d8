//! A master and a minion of different releases work together.
//!
//! Choose the two with `--salt` and `--minion`. Otherwise, as under `cargo test`, both are the
//! release under test, which is why this is not a default suite.

use crate::support::*;

const STATE: &str = "/tmp/colour:\n  file.managed:\n    - contents_pillar: colour\n";
/// Makes a file that is not text, and is large enough to be sent in several chunks.
const MAKE_BLOB: &str = "head -c 3M /dev/urandom >/srv/salt/blob";

/// With default settings, a minion answers, applies a state with pillar, fetches a file, and sends
/// events and mine data.
#[apply(scenario!)]
#[case::zeromq("transport: zeromq")]
#[case::tcp("transport: tcp")]
fn minion_works(salt: &Salt, transport: &str) -> Result<Observation> {
    everyday_work(salt, transport, transport)
}

/// With `minimum_auth_version: 2` on the master, a minion of the older protocol does all of that
/// too.
#[apply(scenario!)]
#[case::zeromq("transport: zeromq")]
#[case::tcp("transport: tcp")]
fn older_protocol_admitted(salt: &Salt, transport: &str) -> Result<Observation> {
    everyday_work(
        salt,
        &format!("{transport}\nminimum_auth_version: 2"),
        transport,
    )
}

fn everyday_work(salt: &Salt, master_config: &str, minion_config: &str) -> Result<Observation> {
    let lab = Topology::of([
        Node::named("master")
            .master(master_config)
            .file("/srv/pillar/top.sls", "base: {web: [app]}")
            .file("/srv/pillar/app.sls", "colour: green")
            .file("/srv/salt/app.sls", STATE)
            .prepare(MAKE_BLOB),
        Node::named("web").minion(minion_config),
    ])
    .start(salt)?;
    let (master, web) = (lab.node("master")?, lab.node("web")?);
    let job = |call: &str| {
        Ok::<_, Error>(
            master
                .sh(format!("salt -t 20 web {call} --out=json"))
                .output()?
                .answer(),
        )
    };

    let ping = job("test.ping")?;
    // This is a compound command: four functions, then their arguments, split by commas.
    let calls = "state.apply,cp.get_file,event.send,mine.send \
        app , salt://blob /tmp/blob , demo/hello , test.echo mined";
    let returns = job(calls)?;
    let fetched = web.sh("sha256sum </tmp/blob").output()?.stdout;
    let mined = job("mine.get web test.echo")?;
    Ok(Observation::of("ping", ping)
        .and(
            "the state wrote",
            web.sh("cat /tmp/colour").output()?.stdout.trim(),
        )
        .and(
            "the file arrived whole",
            fetched == master.sh("sha256sum </srv/salt/blob").run()?.stdout,
        )
        .and("events", lab.events("master", "demo/*", seconds(10))?)
        .and("mine", mined)
        .note(returns.to_string()))
}
