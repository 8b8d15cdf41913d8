//! Finds where behaviour changes among the releases of one line.

use crate::error::Result;
use crate::release::Version;
use crate::scenario::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Right,
    Wrong,
}

impl Behaviour {
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Pass | Verdict::Fixed => Some(Self::Right),
            Verdict::Fail | Verdict::Known => Some(Self::Wrong),
            Verdict::Skip | Verdict::Error | Verdict::Flaky => None,
        }
    }
}

type Told = (Version, Behaviour);

#[derive(Debug)]
pub struct LineSearch {
    pub line: String,
    /// If they differ, the releases on both sides of the change; else the oldest and newest that told.
    pub ends: Option<(Told, Told)>,
    /// Releases that could not tell.
    pub stepped_over: Vec<Version>,
}

impl LineSearch {
    pub fn change(&self) -> Option<(Told, Told)> {
        self.ends.filter(|(before, after)| before.1 != after.1)
    }
}

/// Searches each line on its own: they are maintained side by side, so one does not follow another.
pub fn search(
    releases: &[Version],
    mut test: impl FnMut(Version) -> Result<Option<Behaviour>>,
) -> Result<Vec<LineSearch>> {
    releases.chunk_by(|a, b| a.line == b.line).map(|line| search_line(line.to_vec(), &mut test)).collect()
}

fn search_line(
    mut untested: Vec<Version>,
    test: &mut impl FnMut(Version) -> Result<Option<Behaviour>>,
) -> Result<LineSearch> {
    let line = untested[0].line_name();
    let mut stepped_over = Vec::new();
    let mut ask = |untested: &mut Vec<Version>, pick: fn(usize) -> usize| {
        while !untested.is_empty() {
            let release = untested.remove(pick(untested.len()));
            match test(release)? {
                Some(behaviour) => return Ok(Some((release, behaviour))),
                None => stepped_over.push(release),
            }
        }
        Ok(None)
    };
    let mut ends = None;
    if let Some(mut before) = ask(&mut untested, |_| 0)? {
        let mut after = ask(&mut untested, |count| count - 1)?.unwrap_or(before);
        while before.1 != after.1
            && let Some(middle) = ask(&mut untested, |count| count / 2)?
        {
            *(if middle.1 == before.1 { &mut before } else { &mut after }) = middle;
            untested.retain(|&release| before.0 < release && release < after.0);
        }
        ends = Some((before, after));
    }
    stepped_over.sort();
    Ok(LineSearch { line, ends, stepped_over })
}

/// The first change within a line or, if every line is steady, the first line that differs.
pub fn first_changed(lines: &[LineSearch]) -> Option<Version> {
    let starts: Vec<_> = lines.iter().filter_map(|line| line.ends).map(|(oldest, _)| oldest).collect();
    let between_lines = || starts.windows(2).find(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0);
    lines.iter().find_map(LineSearch::change).map(|(_, after)| after.0).or_else(between_lines)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Behaviour::*, *};

    fn line(line: u32, length: u32) -> Vec<Version> {
        (0..length).map(|patch| Version::new(line, patch)).collect()
    }

    proptest! {
        #[test]
        fn finds_a_break_or_a_fix_in_logarithmic_time((length, change) in (2..60u32).prop_flat_map(|n| (Just(n), 1..n)), fix: bool) {
            let mut runs = 0;
            let found = search(&line(3006, length), |release| {
                runs += 1;
                Ok(Some(if (release.patch >= change) == fix { Right } else { Wrong }))
            }).unwrap();
            prop_assert_eq!(first_changed(&found).map(|release| release.patch), Some(change));
            prop_assert!(runs <= 2 + (length - 1).next_power_of_two().ilog2());
        }

        #[test]
        fn names_the_nearest_releases_that_can_tell(tells in prop::collection::vec(any::<bool>(), 1..30), change in 0..30u32) {
            let found = search(&line(3006, tells.len() as u32), |release| {
                Ok(tells[release.patch as usize].then_some(if release.patch >= change { Wrong } else { Right }))
            }).unwrap();
            let telling = || (0..tells.len() as u32).filter(|&patch| tells[patch as usize]);
            let expected = telling().rfind(|&patch| patch < change).zip(telling().find(|&patch| patch >= change));
            prop_assert_eq!(found[0].change().map(|(before, after)| (before.0.patch, after.0.patch)), expected);
        }
    }

    #[test]
    fn a_change_within_a_line_outranks_a_difference_between_lines() {
        let releases = [line(3006, 3), line(3007, 4)].concat();
        let fixed_from =
            |patch| search(&releases, |at| Ok(Some(if at.line == 3006 || at.patch >= patch { Right } else { Wrong })));
        assert_eq!(first_changed(&fixed_from(2).unwrap()).unwrap().to_string(), "3007.2");
        assert_eq!(first_changed(&fixed_from(9).unwrap()).unwrap().to_string(), "3007.0");
        assert_eq!(first_changed(&fixed_from(0).unwrap()), None);
    }
}
