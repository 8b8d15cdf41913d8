//! Tells a package that the scenario forgot to list from one that Salt failed to install.

use std::sync::LazyLock;

use regex::Regex;

use super::running::Lab;
use crate::error::{Error, Result};
use crate::shell::Script;

/// What apt and `pkg.latest` say of a package that apt does not know.
static UNKNOWN_PACKAGE: LazyLock<Regex> = LazyLock::new(|| {
    let name = "([a-z0-9][a-z0-9+.-]*[a-z0-9+])";
    Regex::new(&format!(
        "Unable to locate package {name}|Package '{name}' has no installation candidate\
         |No information found for '{name}'"
    ))
    .expect("the pattern is valid")
});
/// Prints the apt sources that have changed since the node started.
const OWN_SOURCES: &str =
    "find /etc/apt/sources.list* -type f -cnewer /run/lab-agent 2>/dev/null; :";

impl Lab {
    /// Fails if what a failed step printed shows that a package is missing from `installable`.
    /// `node` is where it was wanted, or `None` if that may be any.
    pub(crate) fn check_packages_listed(&self, node: Option<&str>, printed: &str) -> Result<()> {
        let mut suspects = Vec::from_iter(&self.topology().nodes);
        suspects.retain(|it| node.is_none_or(|name| it.name == name));
        let mut missing = Vec::new();
        for found in UNKNOWN_PACKAGE.captures_iter(printed) {
            let name = found.iter().skip(1).flatten().next();
            let name = name.map_or("", |name| name.as_str());
            let is_listed = suspects
                .iter()
                .any(|it| it.software.installable.contains(name));
            if !is_listed && !missing.contains(&name) {
                missing.push(name);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        // With a repository of the scenario's own, Salt may be at fault for not finding it there.
        for suspect in suspects {
            let machine = self.node(&suspect.name)?;
            let sources = machine.ask("list apt's sources", &Script::new(OWN_SOURCES))?;
            if !sources.is_empty() {
                return Ok(());
            }
        }
        let place = node.map_or("the node".to_owned(), |name| format!("the node `{name}`"));
        Err(Error::caller(format!(
            "a lab has no way out, so apt knows only the packages that are listed; \
             add `installable: [{}]` to {place}",
            missing.join(", ")
        )))
    }
}
