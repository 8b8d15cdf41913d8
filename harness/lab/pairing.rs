//! Recognizes, from what daemons print, two releases that are not meant to work together.
//!
//! Such a pairing gives `skip`. Without these signs it would look like a lab that did not start.

use std::sync::LazyLock;

use regex::Regex;

use super::logs::end_of;
use super::nodes::Nodes;
use crate::error::Result;
use crate::plan::ServiceId;

static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Rejected authentication attempt .*using protocol version (\d+) \(minimum required")
        .expect("the pattern is valid")
});

/// If a master has turned down an older protocol by its own default, says which setting admits it.
pub fn deliberate_refusal(nodes: &Nodes) -> Result<Option<String>> {
    if !nodes.plan.mixes_releases() {
        return Ok(None);
    }
    for (id, spec) in nodes.plan.services() {
        if let Some(master) = &spec.master
            && !master.has_own_minimum_protocol
            && let Some(found) = REFUSAL.captures(&console(nodes, id)?)
        {
            let (who, version) = (nodes.plan.describe(id), &found[1]);
            return Ok(Some(format!(
                "{who} refuses protocol version {version} on purpose; \
                 set `minimum_auth_version: {version}` there to admit it"
            )));
        }
    }
    Ok(None)
}

/// Whether a daemon has given up its sign-in, because an older master's reply has no session key.
pub fn has_failed_to_sign_in(nodes: &Nodes, id: ServiceId) -> Result<bool> {
    Ok(console(nodes, id)?
        .lines()
        .any(|line| line == "KeyError: 'session'"))
}

fn console(nodes: &Nodes, id: ServiceId) -> Result<String> {
    end_of(&nodes.machines[id.node], &nodes.plan.spec(id).log.console)
}
