//! Splits a run between machines that do not talk to each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// Counted from 1.
    pub number: usize,
    pub of: usize,
}

/// What one scenario on one release has in common with others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kinship {
    pub install: String,
    pub labs: String,
}

impl Shard {
    /// This shard's part of `work`, which has an entry per result. The order of `work` makes no difference.
    ///
    /// Releases are dealt out whole. Only shards that would be left without one share a release.
    pub fn share(self, work: impl IntoIterator<Item = Kinship>) -> HashSet<Kinship> {
        let mut by_install: BTreeMap<String, BTreeMap<Kinship, usize>> = BTreeMap::new();
        for kinship in work {
            *by_install
                .entry(kinship.install.clone())
                .or_default()
                .entry(kinship)
                .or_default() += 1;
        }
        let teams = by_install.len().clamp(1, self.of);
        let (team, seat) = ((self.number - 1) % teams, (self.number - 1) / teams);
        let mut families: Vec<_> = by_install
            .into_values()
            .skip(team)
            .step_by(teams)
            .flatten()
            .collect();
        families.sort_by_key(|(_, size)| Reverse(*size));

        let mut loads = vec![0; (self.of - team).div_ceil(teams).min(families.len())];
        let mut own = HashSet::new();
        for (kinship, size) in families {
            let lightest = (0..loads.len())
                .min_by_key(|&seat| loads[seat])
                .unwrap_or(0);
            loads[lightest] += size;
            own.extend((lightest == seat).then_some(kinship));
        }
        own
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        numbers
            .filter(|&(number, of)| (1..=of).contains(&number))
            .map(|(number, of)| Self { number, of })
            .ok_or_else(|| {
                Error::caller(format!(
                    "`{text}` is no shard; give I/N with I from 1 to N, as in 2/3"
                ))
            })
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

    fn work(releases: usize, family_sizes: &[usize]) -> Vec<Kinship> {
        let families = || {
            family_sizes
                .iter()
                .enumerate()
                .flat_map(|(family, &size)| vec![family; size])
        };
        let of = |release: usize| {
            families().map(move |it| Kinship {
                install: release.to_string(),
                labs: it.to_string(),
            })
        };
        (0..releases).flat_map(of).collect()
    }

    proptest! {
        #[test]
        fn every_family_goes_to_one_shard_whatever_the_order(
            releases in 1..6usize, sizes in prop::collection::vec(1..6usize, 1..9), of in 1..9usize,
        ) {
            let work = work(releases, &sizes);
            let shards = || (1..=of).map(|number| Shard { number, of });
            let shares: Vec<_> = shards().map(|shard| shard.share(work.clone())).collect();
            for kinship in &work {
                prop_assert_eq!(shares.iter().filter(|share| share.contains(kinship)).count(), 1);
            }
            prop_assert_eq!(shards().map(|shard| shard.share(work.iter().rev().cloned())).collect::<Vec<_>>(), shares);
        }

        #[test]
        fn no_release_is_installed_twice_unless_a_shard_would_be_idle(releases in 1..9usize, of in 1..9usize) {
            let installs = |number| {
                let share = Shard { number, of }.share(work(releases, &[2; 8]));
                share.into_iter().map(|kinship| kinship.install).collect::<HashSet<_>>().len()
            };
            prop_assert_eq!((1..=of).map(installs).sum::<usize>(), releases.max(of));
        }
    }

    #[test]
    fn shards_of_one_release_get_equal_loads() {
        let work = work(1, &[1, 6, 1, 3, 3, 4]);
        let load = |number| {
            let share = Shard { number, of: 3 }.share(work.clone());
            work.iter()
                .filter(|kinship| share.contains(kinship))
                .count()
        };
        assert_eq!([1, 2, 3].map(load), [6, 6, 6]);
    }
}
