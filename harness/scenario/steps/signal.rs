//! `signal`: sends a signal to a daemon's top process alone, and waits for nothing.
//!
//! Later steps check what came of it, such as whether the daemon passed it on to its children.

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Action, Checker, Context, Finding, Shell};
use crate::error::Result;
use crate::model::Daemon;
use crate::plan::LabPlan;
use crate::yaml::values::Text;
use crate::yaml::{Located, Problem};

#[derive(Deserialize, JsonSchema)]
pub struct Keys {
    /// `NODE/DAEMON` whose top process gets the signal in `send`.
    signal: Located<Text>,
    /// A signal's name, such as USR1.
    send: Option<Located<Text>>,
}

pub struct Signal {
    node: String,
    daemon: String,
    /// The name in capitals and without `SIG`, as `kill -s` takes it.
    signal: String,
}

impl Action for Signal {
    type Keys = Keys;

    fn check(keys: Keys, checker: &mut Checker) -> Result<Self, Problem> {
        let (node, daemon) = checker.daemon(&keys.signal)?;
        let Some(written) = keys.send else {
            return Err(checker
                .step_position()
                .problem("say which signal, as in `send: USR1`"));
        };
        let signal = written
            .0
            .to_uppercase()
            .trim_start_matches("SIG")
            .to_owned();
        if format!("SIG{signal}")
            .parse::<nix::sys::signal::Signal>()
            .is_err()
        {
            return Err(written.at.problem(format!(
                "`{}` is no signal; use a name such as TERM or USR1",
                written.0
            )));
        }
        Ok(Self {
            node,
            daemon,
            signal,
        })
    }

    fn node(&self) -> &str {
        &self.node
    }

    fn as_shell(&self, _: &LabPlan) -> Shell {
        let words = format!("kill --kill-who=main --signal={}", self.signal);
        Shell::systemctl(&self.node, &words, &self.daemon)
    }

    fn perform(&self, context: &mut Context) -> Result<Finding> {
        if Daemon::named(&self.daemon).is_none() {
            // A server may well end on a signal, and that is then no fault of the set-up.
            context.mark_ended_on_purpose(&self.node, &self.daemon);
        }
        let sent = context.lab.signal(&self.node, &self.daemon, &self.signal);
        Finding::of_call("a running daemon", sent)
    }
}
