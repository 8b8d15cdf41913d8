//! Which release each role gets in one run of a scenario.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Release, Spec, Store};
use crate::error::Result;
use crate::shell::quote;

/// What a node is, for choosing its release. A node has the first of these that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Syndic,
    Master,
    Minion,
}

impl Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Of specs as the command line asks for it, or of releases once they are installed.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup<T> {
    /// As results show it, such as `3008.6` or `3008.6+minion=3006.9`.
    pub name: String,
    pub under_test: T,
    /// The roles that get another release.
    pub roles: BTreeMap<Role, T>,
}

impl<T> Lineup<T> {
    pub fn of(&self, role: Option<Role>) -> &T {
        role.and_then(|role| self.roles.get(&role))
            .unwrap_or(&self.under_test)
    }

    pub fn members(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.under_test).chain(self.roles.values())
    }
}

impl Lineup<Spec> {
    pub fn only(spec: Spec) -> Self {
        Self {
            name: spec.to_string(),
            under_test: spec,
            roles: BTreeMap::new(),
        }
    }

    /// Each release under test with each choice for each role. A role with no choices follows that release.
    pub fn combinations(under_test: &[Spec], choices: &[(Role, Vec<Spec>)]) -> Vec<Self> {
        let mut lineups: Vec<_> = under_test.iter().cloned().map(Self::only).collect();
        for (role, specs) in choices.iter().filter(|(_, specs)| !specs.is_empty()) {
            lineups = lineups
                .iter()
                .flat_map(|lineup| specs.iter().map(|spec| lineup.with(*role, spec)))
                .collect();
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

    /// From a lineup's name, the releases of its master and its minion, if those are all that it mixes.
    pub fn master_and_minion(name: &str) -> Option<(&str, &str)> {
        let (rest, minion) = name
            .split_once("+minion=")
            .map_or((name, None), |(rest, minion)| (rest, Some(minion)));
        let (own, master) = rest
            .split_once("+master=")
            .map_or((rest, None), |(own, master)| (own, Some(master)));
        (own != name && !name.contains("+syndic="))
            .then(|| (master.unwrap_or(own), minion.unwrap_or(own)))
    }

    /// The flags that ask for just this.
    pub fn flags(&self) -> String {
        let roles = self
            .roles
            .iter()
            .map(|(role, spec)| format!(" --{role} {}", quote(&spec.to_string())));
        format!(
            "--salt {}{}",
            quote(&self.under_test.to_string()),
            roles.collect::<String>()
        )
    }

    pub fn install(&self, store: &Store) -> Result<Lineup<Release>> {
        let under_test = store.get(&self.under_test)?;
        let roles = self
            .roles
            .iter()
            .map(|(&role, spec)| Ok((role, store.get(spec)?)))
            .collect::<Result<_>>()?;
        Ok(Lineup {
            name: self.name.clone(),
            under_test,
            roles,
        })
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
