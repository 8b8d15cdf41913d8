//! The state that writes our message of the day.

use salt_assay::{Node, Observation, Result, Salt, Topology, apply, scenario};

const STATE: &str = "
/etc/motd:
  file.managed:
    - contents: Run by {{ pillar.team }}
    - mode: '0644'
";

/// The minion's message of the day names the team in its pillar, and anyone may read it.
#[apply(scenario!)]
fn names_the_team(salt: &Salt) -> Result<Observation> {
    let master = Node::named("master")
        .master("")
        .file("/srv/salt/motd.sls", STATE)
        .file("/srv/pillar/top.sls", "base: {web: [team]}")
        .file("/srv/pillar/team.sls", "team: platform");
    let lab =
        Topology::of([master, Node::named("web").minion("").user("guest", &[])]).start(salt)?;

    let applied = lab
        .node("master")?
        .sh("salt web state.apply motd")
        .output()?;
    let motd = lab
        .node("web")?
        .sh("cat /etc/motd")
        .user("guest")
        .output()?;
    Ok(Observation::of("exit status", applied.exit).and("motd", motd.stdout))
}
