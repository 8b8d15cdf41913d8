//! Steps that are written as in a scenario file, among Rust code.

use salt_assay::{Daemon, Node, Observation, Result, Salt, Topology, apply, scenario};

/// A restarted minion has the grain that it was given before, and a stopped one has no process.
#[apply(scenario!)]
fn a_grain_outlasts_a_restart(salt: &Salt) -> Result<Observation> {
    let nodes = [
        Node::named("master").master(""),
        Node::named("web").minion(""),
    ];
    let lab = Topology::of(nodes).start(salt)?;

    let after_restart = lab.run_steps(
        "
        - run: echo frontend
          save: ROLE
        - run: salt web grains.setval role $ROLE
        - restart: web/minion
        - run: salt web grains.get role --out=json
          expect:
            json: {web: '${{ ROLE }}'}
        ",
    )?;
    lab.stop("web", Daemon::Minion, std::time::Duration::from_secs(60))?;
    let after_stop = lab.run_steps(
        "
        - processes: master/master
        - processes: web/minion
        ",
    )?;

    let report = after_restart.as_ref().map(ToString::to_string);
    let [after_restart, after_stop] = [after_restart, after_stop].map(|it| Some(it?.number()));
    Ok(Observation::of("failed after the restart", after_restart)
        .and("failed after the stop", after_stop)
        .note(report.unwrap_or_default()))
}
