//! Boots a node's systemd, and runs Salt's daemons as its units.
//!
//! The state of a daemon is always asked of systemd, since a scenario's own commands and states may
//! stop and restart the units too.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Init, State};
use crate::engine::BOOT_PIPE;
use crate::error::Result;
use crate::lab::nodes::Nodes;
use crate::plan::{BOOTED_MARKER, NodePlan, ServiceId};
use crate::salt::Machine;
use crate::shell::Script;

/// Installs the units of the node's release. A Salt that is in an image has its own.
const COPY_UNITS: &str = "
    set -e
    if [ -d /opt/saltstack/salt/units ]; then cp -r /opt/saltstack/salt/units/. /lib/systemd/system; fi";
/// Enables the units that follow `$2`, boots through the pipe in `$1`, and then makes the file in
/// `$2`. A unit of the scenario's that fails makes the system `degraded`, and is no error here.
const BOOT: &str = r#"
    if [ $# -gt 2 ]; then SYSTEMD_OFFLINE=1 systemctl --quiet enable "${@:3}"; fi
    until [ -p "$1" ]; do sleep 0.02; done; echo >"$1"
    until [ -S /run/systemd/private ]; do sleep 0.02; done
    state=$(timeout 50 systemctl is-system-running --wait) || [ "$state" = degraded ] ||
        { echo "these units did not finish starting:"; systemctl list-jobs; exit 1; } >&2
    : >"$2""#;
/// A unit that has started five times in ten seconds is refused, until it is reset.
const START: &str = r#"systemctl reset-failed "$1" 2>/dev/null; systemctl start --no-block "$1""#;
/// Only this unit is stopped, and not the syndic that is `PartOf` a master.
const STOP: &str = r#"
    if [ "$(systemctl show --value -p MainPID "$1")" = "$2" ]
    then systemctl stop --no-block --job-mode=ignore-dependencies "$1"
    else kill -TERM "$2" || :
    fi"#;
const SHOW: &str = r#"systemctl show -p MainPID,Job,ActiveState,ExecMainCode,ExecMainStatus "$1""#;

pub struct Systemd(pub Arc<Nodes>);

/// Returns once the boot has ended. None of Salt's daemons has been started by then.
pub fn boot(node: &NodePlan, machine: &Machine) -> Result<()> {
    let mut args = vec![BOOT_PIPE, BOOTED_MARKER];
    args.extend(node.services.iter().filter_map(|it| it.unit.as_deref()));
    let mut script = Script::new(COPY_UNITS);
    script.push(Script::with_args(BOOT, args));
    machine.ask("boot systemd", &script).map(drop)
}

/// For a node that has been given another release.
pub fn replace_units(machine: &Machine) -> Result<()> {
    let mut script = Script::new(COPY_UNITS);
    script.push(Script::new("systemctl daemon-reload"));
    machine.ask("replace Salt's units", &script).map(drop)
}

impl Systemd {
    /// Runs code that has the daemon's unit as `$1`, and `more` after it.
    fn ask(&self, id: ServiceId, code: &'static str, more: Option<String>) -> Result<String> {
        let args = self.0.plan.spec(id).unit.iter().chain(&more);
        self.0.machines[id.node].ask("call systemctl", &Script::with_args(code, args))
    }
}

impl Init for Systemd {
    fn start(&self, id: ServiceId) -> Result<()> {
        self.ask(id, START, None).map(drop)
    }

    fn terminate(&self, id: ServiceId, pid: u32) -> Result<()> {
        self.ask(id, STOP, Some(pid.to_string())).map(drop)
    }

    fn state(&self, id: ServiceId) -> Result<State> {
        Ok(state_in(&self.ask(id, SHOW, None)?))
    }
}

fn state_in(shown: &str) -> State {
    let properties: HashMap<_, _> = shown.lines().filter_map(|it| it.split_once('=')).collect();
    let number = |name| properties.get(name).and_then(|it| it.parse().ok());
    let (pid, status) = (number("MainPID"), number("ExecMainStatus"));
    if let Some(pid @ 1..) = pid {
        return State::Running(pid);
    }
    let is_stopping = properties.get("ActiveState") == Some(&"deactivating");
    let is_restarting = properties.get("ActiveState") == Some(&"activating");
    let status = status.unwrap_or_default().cast_signed();
    // The codes are those of waitid(2). systemd gives 0 until a process has ended.
    match number("ExecMainCode").unwrap_or_default().cast_signed() {
        _ if is_restarting || is_stopping || number("Job").is_some() => State::Starting,
        0 => State::NotStarted,
        libc::CLD_EXITED => State::Ended(status),
        _ => State::Ended(128 + status),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("MainPID=7 Job=3 ActiveState=activating", State::Running(7))]
    #[case(
        "MainPID=0 Job= ActiveState=inactive ExecMainCode=0",
        State::NotStarted
    )]
    #[case("MainPID=0 Job=3 ActiveState=failed ExecMainCode=1", State::Starting)]
    #[case("MainPID=0 Job= ExecMainCode=1 ExecMainStatus=2", State::Ended(2))]
    #[case("MainPID=0 Job= ExecMainCode=2 ExecMainStatus=9", State::Ended(137))]
    fn a_unit_has_ended_only_if_no_start_is_to_come(#[case] shown: &str, #[case] state: State) {
        assert_eq!(state_in(&shown.replace(' ', "\n")), state);
    }
}
