//! Splits a run between machines that do not talk to each other.
//!
//! Every machine gets the same call with its own `--shard I/N`, and works out the whole split by
//! itself. The split must therefore depend on nothing but the work, and not even on its order.
//! `merge.rs` joins the results again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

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
    /// Returns the groups that this shard runs. `work` has the group of each trial of the run, and
    /// the time that the trial is likely to take.
    ///
    /// The releases are laid end to end, and that line is cut into equal parts. So shards take
    /// equally long, and only a release that is cut has to be installed by more than one.
    pub fn share(self, work: impl IntoIterator<Item = (Group, Duration)>) -> HashSet<Group> {
        // Times are multiplied by the number of shards, so that the parts are whole numbers.
        let mut times_by_install: BTreeMap<String, BTreeMap<Group, i128>> = BTreeMap::new();
        for (group, time) in work {
            let times = times_by_install.entry(group.install.clone()).or_default();
            *times.entry(group).or_default() += time.as_millis().max(1) as i128 * self.of as i128;
        }
        let total: i128 = times_by_install.values().flat_map(BTreeMap::values).sum();
        let part = total / self.of as i128;

        let (mut own, mut start) = (HashSet::new(), 0);
        for times in times_by_install.into_values() {
            let end = start + times.values().sum::<i128>();
            // For each shard whose part has some of this release, how much time it has for it.
            // Beyond one for each group, further shards would get nothing.
            let mut room = BinaryHeap::new();
            for shard in (start / part..=(end - 1) / part).take(times.len() + 1) {
                let overlap = end.min((shard + 1) * part) - start.max(shard * part);
                room.push((overlap, Reverse(shard)));
            }
            // Each group goes to the shard with the most time left, longest first.
            let mut groups = Vec::from_iter(times);
            groups.sort_by_key(|(_, time)| Reverse(*time));
            for (group, time) in groups {
                let Some(mut emptiest) = room.peek_mut() else {
                    break;
                };
                let (time_left, Reverse(shard)) = &mut *emptiest;
                *time_left -= time;
                if *shard + 1 == self.number as i128 {
                    own.insert(group);
                }
            }
            start = end;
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

    fn work(releases: usize, family_sizes: &[usize]) -> Vec<(Group, Duration)> {
        let mut work = Vec::new();
        for release in 0..releases {
            for (family, &size) in family_sizes.iter().enumerate() {
                let group = Group {
                    install: release.to_string(),
                    labs: family.to_string(),
                };
                work.extend(vec![(group, Duration::from_secs(1)); size]);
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
            for (group, _) in &work {
                prop_assert_eq!(shares.iter().filter(|share| share.contains(group)).count(), 1);
            }
            let reversed = shards().map(|shard| shard.share(work.iter().rev().cloned()));
            prop_assert_eq!(reversed.collect::<Vec<_>>(), shares);
        }

        #[test]
        fn shards_take_equally_long_and_each_adds_at_most_one_install(
            releases in 1..9usize,
            of in 1..9usize,
        ) {
            let work = work(releases, &[1; 100]);
            let mut installs = 0;
            for number in 1..=of {
                let share = Shard { number, of }.share(work.clone());
                prop_assert!(share.len().abs_diff(work.len() / of) <= 2);
                installs += HashSet::<_>::from_iter(share.into_iter().map(|it| it.install)).len();
            }
            prop_assert!(installs < releases + of);
            prop_assert!(installs == releases || releases % of != 0);
        }
    }

    #[test]
    fn shards_are_balanced_by_time_and_not_by_count() {
        let mut work = work(1, &[1; 7]);
        work[3].1 = Duration::from_secs(6);
        let count = |number| Shard { number, of: 2 }.share(work.clone()).len();
        assert_eq!([1, 2].map(count), [1, 6]);
    }
}
