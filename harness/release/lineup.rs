//! Which release each role gets in one run of a scenario.
//!
//! Usually every node has the release under test. `--master`, `--minion` and `--syndic` give the
//! nodes of one role another, to test how different releases work together.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::installed::Release;
use super::spec::Spec;
use super::store::Store;
use crate::error::Result;
use crate::shell::quote;

/// What a node is, for choosing its release. A node has the first of these that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Syndic,
    Master,
    Minion,
}

impl Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Syndic => "syndic",
            Self::Master => "master",
            Self::Minion => "minion",
        })
    }
}

/// A release for each role. `T` is a [`Spec`] at first, and a [`Release`] once it is installed.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup<T> {
    /// As results show it, such as `3008.6` or `3008.6+minion=3006.9`.
    pub name: String,
    pub under_test: T,
    /// The roles that get another release.
    pub roles: BTreeMap<Role, T>,
}

impl<T> Lineup<T> {
    /// The release for a node with this role, or with none.
    pub fn of(&self, role: Option<Role>) -> &T {
        role.and_then(|role| self.roles.get(&role))
            .unwrap_or(&self.under_test)
    }

    /// Every release in the lineup, beginning with the one under test.
    pub fn members(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.under_test).chain(self.roles.values())
    }
}

impl Lineup<Spec> {
    /// The lineup in which every role has this release.
    pub fn only(spec: Spec) -> Self {
        Self {
            name: spec.to_string(),
            under_test: spec,
            roles: BTreeMap::new(),
        }
    }

    /// Combines each release under test with each choice for each role. A role that has no choices
    /// gets the release under test.
    pub fn combinations(under_test: &[Spec], choices: &[(Role, Vec<Spec>)]) -> Vec<Self> {
        let mut lineups: Vec<_> = under_test.iter().cloned().map(Self::only).collect();
        for (role, specs) in choices {
            if specs.is_empty() {
                continue;
            }
            let mut combined = Vec::new();
            for lineup in &lineups {
                for spec in specs {
                    combined.push(lineup.with(*role, spec));
                }
            }
            lineups = combined;
        }
        lineups
    }

    fn with(&self, role: Role, spec: &Spec) -> Self {
        let mut lineup = self.clone();
        if *spec != self.under_test {
            lineup.name += &format!("+{role}={spec}");
            lineup.roles.insert(role, spec.clone());
        }
        lineup
    }

    /// Reads the master's and the minion's release from a lineup's name.
    ///
    /// The result is `None` if the lineup mixes no releases, or also has another for its syndics.
    pub fn master_and_minion(name: &str) -> Option<(&str, &str)> {
        let (rest, minion) = split_role(name, "+minion=");
        let (under_test, master) = split_role(rest, "+master=");
        if under_test == name || name.contains("+syndic=") {
            return None;
        }
        Some((master.unwrap_or(under_test), minion.unwrap_or(under_test)))
    }

    /// The flags that ask for just this lineup, quoted for a shell.
    pub fn flags(&self) -> String {
        let mut flags = match &self.under_test {
            Spec::Patched(base, patch) => format!(
                "--salt {} --patch {}",
                quote(&base.to_string()),
                quote(&patch.path)
            ),
            spec => format!("--salt {}", quote(&spec.to_string())),
        };
        for (role, spec) in &self.roles {
            flags += &format!(" --{role} {}", quote(&spec.to_string()));
        }
        flags
    }

    /// Gets each release from the store, which installs those that it lacks.
    pub fn install(&self, store: &Store) -> Result<Lineup<Release>> {
        let under_test = store.get(&self.under_test)?;
        let mut roles = BTreeMap::new();
        for (&role, spec) in &self.roles {
            roles.insert(role, store.get(spec)?);
        }
        Ok(Lineup {
            name: self.name.clone(),
            under_test,
            roles,
        })
    }
}

/// Splits a lineup's name into what comes before the marker and, if it is there, what follows it.
fn split_role<'a>(name: &'a str, marker: &str) -> (&'a str, Option<&'a str>) {
    match name.split_once(marker) {
        Some((before, release)) => (before, Some(release)),
        None => (name, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_meets_every_release() {
        let specs = ["3006.9", "3008.6"].map(|text| text.parse::<Spec>().unwrap());
        let lineups = Lineup::combinations(
            &specs,
            &[(Role::Syndic, Vec::new()), (Role::Minion, specs.to_vec())],
        );
        let names: Vec<_> = lineups.iter().map(|lineup| lineup.name.as_str()).collect();
        assert_eq!(
            names,
            [
                "3006.9",
                "3006.9+minion=3008.6",
                "3008.6+minion=3006.9",
                "3008.6"
            ]
        );
        let pairs: Vec<_> = names
            .iter()
            .filter_map(|name| Lineup::master_and_minion(name))
            .collect();
        assert_eq!(pairs, [("3006.9", "3008.6"), ("3008.6", "3006.9")]);
        assert_eq!(lineups[2].flags(), "--salt 3008.6 --minion 3006.9");
        assert_eq!(
            (
                lineups[2].of(Some(Role::Master)),
                lineups[2].of(Some(Role::Minion))
            ),
            (&specs[1], &specs[0])
        );
    }
}
