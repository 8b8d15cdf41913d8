//! Splits a run between machines that do not talk to each other.
//!
//! Every machine gets the same call with its own `--shard I/N`, and works out the whole split by
//! itself. The split must therefore depend on nothing but the work, and not even on its order.
//! `merge.rs` joins the results again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// One of the parts of a run. It is written as `2/3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// Which part this is, counted from 1.
    pub number: usize,
    /// How many parts there are.
    pub of: usize,
}

/// Names a set of trials that always go to the same shard, because they can share labs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    /// The release that has to be installed for them.
    pub install: String,
    /// What tells their labs from those of other groups.
    pub labs: String,
}

impl Shard {
    /// Returns the groups that this shard runs. `work` has the group of each trial of the run.
    ///
    /// An install takes long, so each release goes to one shard if possible. A release is split
    /// only when there are more shards than releases.
    pub fn share(self, work: impl IntoIterator<Item = Group>) -> HashSet<Group> {
        let mut sizes_by_install: BTreeMap<String, BTreeMap<Group, usize>> = BTreeMap::new();
        for group in work {
            let sizes = sizes_by_install.entry(group.install.clone()).or_default();
            *sizes.entry(group).or_default() += 1;
        }

        // The shards form teams, and the teams take the releases in turn. With at least as many
        // releases as shards, every team is a single shard.
        let teams = sizes_by_install.len().clamp(1, self.of);
        let team = (self.number - 1) % teams;
        let team_size = (self.of - team).div_ceil(teams);
        let place_in_team = (self.number - 1) / teams;
        let mut groups = Vec::new();
        for sizes in sizes_by_install.into_values().skip(team).step_by(teams) {
            groups.extend(sizes);
        }

        // Within the team, each group goes to the shard with the least work so far, largest first.
        groups.sort_by_key(|(_, size)| Reverse(*size));
        let mut loads = vec![0; team_size.min(groups.len())];
        let mut own = HashSet::new();
        for (group, size) in groups {
            let least_loaded = (0..loads.len())
                .min_by_key(|&place| loads[place])
                .unwrap_or(0);
            loads[least_loaded] += size;
            if least_loaded == place_in_team {
                own.insert(group);
            }
        }
        own
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((number, of)) = text.split_once('/')
            && let (Ok(number), Ok(of)) = (number.parse(), of.parse())
            && (1..=of).contains(&number)
        {
            return Ok(Self { number, of });
        }
        Err(Error::caller(format!(
            "`{text}` is no shard; give I/N with I from 1 to N, as in 2/3"
        )))
    }
}

impl Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn work(releases: usize, family_sizes: &[usize]) -> Vec<Group> {
        let mut work = Vec::new();
        for release in 0..releases {
            for (family, &size) in family_sizes.iter().enumerate() {
                let group = Group {
                    install: release.to_string(),
                    labs: family.to_string(),
                };
                work.extend(vec![group; size]);
            }
        }
        work
    }

    proptest! {
        #[test]
        fn every_family_goes_to_one_shard_whatever_the_order(
            releases in 1..6usize,
            sizes in prop::collection::vec(1..6usize, 1..9),
            of in 1..9usize,
        ) {
            let work = work(releases, &sizes);
            let shards = || (1..=of).map(|number| Shard { number, of });
            let shares: Vec<_> = shards().map(|shard| shard.share(work.clone())).collect();
            for group in &work {
                prop_assert_eq!(shares.iter().filter(|share| share.contains(group)).count(), 1);
            }
            let reversed = shards().map(|shard| shard.share(work.iter().rev().cloned()));
            prop_assert_eq!(reversed.collect::<Vec<_>>(), shares);
        }

        #[test]
        fn no_release_is_installed_twice_unless_a_shard_would_be_idle(
            releases in 1..9usize,
            of in 1..9usize,
        ) {
            let installs = |number| {
                let share = Shard { number, of }.share(work(releases, &[2; 8]));
                share.into_iter().map(|group| group.install).collect::<HashSet<_>>().len()
            };
            prop_assert_eq!((1..=of).map(installs).sum::<usize>(), releases.max(of));
        }
    }

    #[test]
    fn shards_of_one_release_get_equal_loads() {
        let work = work(1, &[1, 6, 1, 3, 3, 4]);
        let load = |number| {
            let share = Shard { number, of: 3 }.share(work.clone());
            work.iter().filter(|group| share.contains(group)).count()
        };
        assert_eq!([1, 2, 3].map(load), [6, 6, 6]);
    }
}
