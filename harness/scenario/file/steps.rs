//! Checks a file's steps against its nodes, before anything starts.

use std::collections::HashSet;
use std::time::Duration;

use super::format::{self, Expect};
use super::names::Names;
use super::nodes::{daemon_of, pinned_release};
use super::saved::IN_TAG;
use super::values::{OneOrMany, Text};
use crate::model::{Daemon, Node, Topology};
use crate::release::Spec;
use crate::salt::check_glob;
use crate::text::suggestion;
use crate::yaml::{Located, Position, Problem};

/// Each kind of step, and the keys that may go with it.
pub const ACTIONS: [(&str, &[&str]); 15] = [
    (
        "run",
        &["node", "user", "timeout", "expect", "within", "save"],
    ),
    ("start", &["wait", "timeout"]),
    ("stop", &["timeout"]),
    ("restart", &["wait", "timeout"]),
    ("signal", &["send"]),
    ("event", &["node", "within", "absent"]),
    ("processes", &["expect", "within"]),
    ("log", &["expect", "within"]),
    ("kill", &[]),
    ("cut", &[]),
    ("heal", &[]),
    ("freeze", &[]),
    ("thaw", &[]),
    ("readdress", &["timeout"]),
    ("upgrade", &["to", "timeout"]),
];

pub struct Step {
    pub line: usize,
    /// The action as written, such as `stop: web/minion`.
    pub summary: String,
    pub node: String,
    pub action: Action,
    pub expect: Expect,
    pub timeout: Duration,
    pub within: Duration,
}

pub enum Action {
    Run {
        command: String,
        user: String,
        save: Option<String>,
    },
    Start {
        daemon: Daemon,
        stop_first: bool,
        wait: bool,
    },
    Stop(Daemon),
    Signal(Daemon, String),
    Event {
        tag: String,
        absent: bool,
    },
    Processes(Daemon),
    Log(Daemon),
    Kill(Daemon),
    Cut {
        from: String,
    },
    Heal {
        with: String,
    },
    Freeze,
    Thaw,
    Readdress,
    Upgrade {
        to: Option<Spec>,
    },
}

pub struct Reader<'a> {
    topology: &'a mut Topology,
    names: Names,
    /// The links that earlier steps have cut, each with its lower node first.
    cuts: HashSet<[usize; 2]>,
}

impl<'a> Reader<'a> {
    pub fn new(topology: &'a mut Topology) -> Self {
        Self {
            names: Names::new(topology),
            topology,
            cuts: HashSet::new(),
        }
    }

    /// What the steps allow, but their author is unlikely to mean.
    pub fn into_warnings(self) -> Vec<Problem> {
        self.names.warnings
    }

    pub fn read(&mut self, written: Vec<Located<format::Step>>) -> Result<Vec<Step>, Problem> {
        written
            .into_iter()
            .map(|step| self.step(step.at, step.value))
            .collect()
    }

    fn step(&mut self, at: Position, written: format::Step) -> Result<Step, Problem> {
        let (kind, subject) = action_of(at, &written)?;
        let (node, action) = match kind {
            "run" => {
                let user = written
                    .user
                    .as_ref()
                    .map_or("root", |user| &user.0)
                    .to_owned();
                let save = written.save.as_ref().map(|name| name.0.clone());
                if subject
                    .0
                    .lines()
                    .map(str::trim)
                    .all(|line| line.is_empty() || line.starts_with('#'))
                {
                    return Err(subject
                        .at
                        .problem("this is only a comment, so it cannot fail; give a command"));
                }
                self.names.check_command(&subject)?;
                let node = written
                    .node
                    .as_ref()
                    .map_or(Ok(0), |node| self.node(&node.0, node.at))?;
                (
                    node,
                    Action::Run {
                        command: subject.0.clone(),
                        user,
                        save,
                    },
                )
            }
            "event" => {
                // No tag ends with the newline that YAML puts at the end of a block.
                let (tag, absent) = (
                    subject.0.trim_end_matches('\n').to_owned(),
                    written.absent.unwrap_or(false),
                );
                check_glob(&tag).map_err(|error| subject.at.problem(error))?;
                if absent {
                    self.names.check_all_saved(&IN_TAG, &tag, subject.at)?;
                } else {
                    self.names
                        .check_saved_or_literal(&IN_TAG, &tag, subject.at)?;
                }
                (
                    self.bus(written.node.as_ref(), subject.at)?,
                    Action::Event { tag, absent },
                )
            }
            "cut" | "heal" => {
                let (node, other) =
                    self.link(written.cut.as_ref().or(written.heal.as_ref()), subject.at)?;
                let link = [node.min(other), node.max(other)];
                if kind == "cut" {
                    self.cuts.insert(link);
                } else if !self.cuts.contains(&link) {
                    self.names.warnings.push(
                        subject
                            .at
                            .problem("no earlier step cuts this link, so this does nothing"),
                    );
                }
                let other = self.topology.nodes[other].name.clone();
                (
                    node,
                    if kind == "cut" {
                        Action::Cut { from: other }
                    } else {
                        Action::Heal { with: other }
                    },
                )
            }
            "freeze" => (self.node(&subject.0, subject.at)?, Action::Freeze),
            "thaw" => (self.node(&subject.0, subject.at)?, Action::Thaw),
            "readdress" => (self.node(&subject.0, subject.at)?, Action::Readdress),
            "upgrade" => {
                let (node, to) = (
                    self.node(&subject.0, subject.at)?,
                    written.to.as_ref().map(pinned_release).transpose()?,
                );
                self.topology.nodes[node].upgrades.push(to.clone());
                (node, Action::Upgrade { to })
            }
            _ => {
                let (node, daemon) = self.daemon(&subject)?;
                let action = match kind {
                    "stop" => Action::Stop(daemon),
                    "signal" => Action::Signal(daemon, signal_name(written.send.as_ref(), at)?),
                    "processes" => Action::Processes(daemon),
                    "log" => Action::Log(daemon),
                    "kill" => Action::Kill(daemon),
                    _ => Action::Start {
                        daemon,
                        stop_first: kind == "restart",
                        wait: written.wait.unwrap_or(true),
                    },
                };
                (node, action)
            }
        };
        let expect_at = written.expect.as_ref().map_or(at, |expect| expect.at);
        let expect = written
            .expect
            .map(|expect| expect.value)
            .unwrap_or_default();
        expect
            .validate(kind, &mut self.names)
            .map_err(|problem| problem.or_at(expect_at))?;
        if kind == "log"
            && written.within.is_some()
            && expect.contains.0.is_empty()
            && expect.matches.0.is_empty()
        {
            let message = "`within` waits for text to come, not for it to stay away: this holds at once if it holds";
            self.names.warnings.push(at.problem(message));
        }
        if let Some(name) = &written.save {
            self.names.save(name)?;
        }
        let waits = !matches!(
            action,
            Action::Start { wait: false, .. } | Action::Readdress | Action::Upgrade { .. }
        );
        if let Some(timeout) = written
            .timeout
            .as_ref()
            .filter(|timeout| waits && timeout.0.is_zero())
        {
            return Err(timeout
                .at
                .problem("no step can hold in 0 s; give the seconds that it may take"));
        }
        Ok(Step {
            line: at.line,
            summary: format!("{kind}: {}", subject.0.trim_end()),
            node: self.topology.nodes[node].name.clone(),
            action,
            expect,
            timeout: written
                .timeout
                .map_or(Duration::from_secs(60), |seconds| seconds.0),
            within: written.within.map_or(
                Duration::from_secs(if kind == "event" { 20 } else { 0 }),
                |seconds| seconds.0,
            ),
        })
    }

    fn node(&self, name: &str, at: Position) -> Result<usize, Problem> {
        let names = || self.topology.nodes.iter().map(|node| node.name.as_str());
        names().position(|known| known == name).ok_or_else(|| {
            at.problem(format!(
                "there is no node `{name}`; {}",
                suggestion(name, names())
            ))
        })
    }

    fn daemon(&self, subject: &Located<Text>) -> Result<(usize, Daemon), Problem> {
        let (node, daemon) = subject.0.split_once('/').ok_or_else(|| {
            subject
                .at
                .problem("expected NODE/DAEMON, such as web/minion")
        })?;
        let node = self.node(node, subject.at)?;
        Ok((
            node,
            daemon_of(&self.topology.nodes[node], daemon, subject.at)?,
        ))
    }

    fn link(
        &self,
        ends: Option<&Located<OneOrMany<Located<Text>>>>,
        at: Position,
    ) -> Result<(usize, usize), Problem> {
        match ends.map(|ends| ends.value.0.as_slice()) {
            Some([one, other]) if one.0 != other.0 => {
                Ok((self.node(&one.0, one.at)?, self.node(&other.0, other.at)?))
            }
            _ => Err(at.problem("expected two nodes, such as [master, web]")),
        }
    }

    fn bus(&mut self, named: Option<&Located<Text>>, at: Position) -> Result<usize, Problem> {
        let Some(name) = named else {
            let master = self
                .topology
                .nodes
                .iter()
                .position(|node| node.has(Daemon::Master));
            return master.ok_or_else(|| {
                at.problem("no node has a master; give this step the `node` whose bus to watch")
            });
        };
        let index = self.node(&name.0, name.at)?;
        let node: &mut Node = &mut self.topology.nodes[index];
        if node.daemons().next().is_none() {
            return Err(name.at.problem(format!(
                "`{}` runs no daemon, so it has no event bus; name a master's node",
                name.0
            )));
        }
        node.watch_minion_bus = true;
        Ok(index)
    }
}

fn action_of(at: Position, step: &format::Step) -> Result<(&'static str, Located<Text>), Problem> {
    let [cut, heal] = [&step.cut, &step.heal].map(|ends| {
        let names = |ends: &OneOrMany<Located<Text>>| {
            ends.0
                .iter()
                .map(|end| &*end.0)
                .collect::<Vec<_>>()
                .join(", ")
        };
        ends.as_ref().map(|ends| Located {
            at: ends.at,
            value: Text(names(ends)),
        })
    });
    let format::Step {
        run,
        start,
        stop,
        restart,
        signal,
        event,
        processes,
        log,
        ..
    } = step;
    let format::Step {
        kill,
        freeze,
        thaw,
        readdress,
        upgrade,
        ..
    } = step;
    let subjects = [
        run, start, stop, restart, signal, event, processes, log, kill, &cut, &heal, freeze, thaw,
        readdress, upgrade,
    ];
    let mut given = ACTIONS
        .iter()
        .zip(subjects)
        .filter_map(|(action, subject)| Some((action, subject.clone()?)));
    let no_action = || {
        at.problem(format!(
            "a step needs one of {}",
            ACTIONS.map(|(kind, _)| kind).join(", ")
        ))
    };
    let (&(kind, allowed), subject) = given.next().ok_or_else(no_action)?;
    if let Some(((second, _), subject)) = given.next() {
        return Err(subject.at.problem(format!(
            "a step cannot have both `{kind}` and `{second}`; start another with `- `"
        )));
    }
    if subject.0.trim().is_empty() {
        return Err(at.problem(format!("`{kind}` has no value; give it one")));
    }
    let options = [
        ("node", step.node.is_some()),
        ("user", step.user.is_some()),
        ("timeout", step.timeout.is_some()),
        ("within", step.within.is_some()),
        ("expect", step.expect.is_some()),
        ("save", step.save.is_some()),
        ("wait", step.wait.is_some()),
        ("absent", step.absent.is_some()),
        ("send", step.send.is_some()),
        ("to", step.to.is_some()),
    ];
    match options
        .iter()
        .find(|(key, given)| *given && !allowed.contains(key))
    {
        Some((key, _)) => {
            let takes = if allowed.is_empty() {
                "no other key".to_owned()
            } else {
                allowed.join(", ")
            };
            Err(at.problem(format!(
                "`{key}` does not go with `{kind}`, which takes {takes}"
            )))
        }
        None => Ok((kind, subject)),
    }
}

fn signal_name(name: Option<&Located<Text>>, step: Position) -> Result<String, Problem> {
    let name = name.ok_or_else(|| step.problem("say which signal, as in `send: USR1`"))?;
    let bare = name.0.to_uppercase().trim_start_matches("SIG").to_owned();
    let known = format!("SIG{bare}").parse::<nix::sys::signal::Signal>();
    known.map(|_| bare).map_err(|_| {
        name.at.problem(format!(
            "`{}` is no signal; use a name such as TERM or USR1",
            name.0
        ))
    })
}
