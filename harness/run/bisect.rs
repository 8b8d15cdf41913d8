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
    releases
        .chunk_by(|a, b| a.line == b.line)
        .map(|line| search_line(line.to_vec(), &mut test))
        .collect()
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
            *(if middle.1 == before.1 {
                &mut before
            } else {
                &mut after
            }) = middle;
            untested.retain(|&release| before.0 < release && release < after.0);
        }
        ends = Some((before, after));
    }
    stepped_over.sort();
    Ok(LineSearch {
        line,
        ends,
        stepped_over,
    })
}

/// What a search has proved.
#[derive(Debug, PartialEq, Eq)]
pub enum Conclusion {
    FirstChanged(Version),
    /// It has changed by this release, and may have come with one of those before it that could not tell.
    ChangedBy(Version, Vec<Version>),
    NoChange,
    Unknown,
}

/// The first change within a line or, if every line is steady, the first line that differs.
/// `is_skipped` says whether a release lacks the feature, and so has no behaviour that could have been missed.
pub fn conclude(lines: &[LineSearch], is_skipped: impl Fn(Version) -> bool) -> Conclusion {
    let ends: Vec<_> = lines.iter().filter_map(|line| line.ends).collect();
    let between_lines = || {
        ends.windows(2)
            .map(|pair| (pair[0].1, pair[1].0))
            .find(|(before, after)| before.1 != after.1)
    };
    let stepped_over = || lines.iter().flat_map(|line| &line.stepped_over).copied();
    if let Some((before, after)) = lines
        .iter()
        .find_map(LineSearch::change)
        .or_else(between_lines)
    {
        let between: Vec<_> = stepped_over()
            .filter(|release| (before.0..after.0).contains(release))
            .collect();
        return if between.is_empty() {
            Conclusion::FirstChanged(after.0)
        } else {
            Conclusion::ChangedBy(after.0, between)
        };
    }
    // With no change, only ends were tried. So a release that was stepped over is an end that is still in doubt.
    let told: usize = ends
        .iter()
        .map(|(oldest, newest)| if oldest == newest { 1 } else { 2 })
        .sum();
    if told >= 2 && stepped_over().all(is_skipped) {
        Conclusion::NoChange
    } else {
        Conclusion::Unknown
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Behaviour::*, Conclusion::*, *};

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
            prop_assert_eq!(conclude(&found, |_| false), FirstChanged(line(3006, length)[change as usize]));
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
        let fixed_from = |patch| {
            search(&releases, |at| {
                Ok(Some(if at.line == 3006 || at.patch >= patch {
                    Right
                } else {
                    Wrong
                }))
            })
        };
        assert_eq!(
            conclude(&fixed_from(2).unwrap(), |_| false),
            FirstChanged(releases[5])
        );
        assert_eq!(
            conclude(&fixed_from(9).unwrap(), |_| false),
            FirstChanged(releases[3])
        );
        assert_eq!(conclude(&fixed_from(0).unwrap(), |_| false), NoChange);
    }

    /// Searches three lines of two releases. A letter for each is right, wrong, an error or a skip.
    fn conclusion(behaviours: &str) -> (Conclusion, Vec<Version>) {
        let releases = [line(3006, 2), line(3007, 2), line(3008, 2)].concat();
        let letter =
            |release| behaviours.as_bytes()[releases.iter().position(|&it| it == release).unwrap()];
        let test = |release| {
            Ok([(b'r', Right), (b'w', Wrong)]
                .into_iter()
                .find(|it| it.0 == letter(release))
                .map(|it| it.1))
        };
        (
            conclude(&search(&releases, test).unwrap(), |release| {
                letter(release) == b's'
            }),
            releases.clone(),
        )
    }

    #[test]
    fn no_more_is_claimed_than_was_proved() {
        let (across_errors, releases) = conclusion("rreeww");
        assert_eq!(
            across_errors,
            ChangedBy(releases[4], releases[2..4].to_vec())
        );
        assert_eq!(
            conclusion("rrewww").0,
            ChangedBy(releases[3], vec![releases[2]])
        );
        assert_eq!(conclusion("eerwww").0, FirstChanged(releases[3]));
        assert_eq!(conclusion("rrrrre").0, Unknown);
        assert_eq!(conclusion("sssssr").0, Unknown);
        assert_eq!(conclusion("sssrrr").0, NoChange);
    }
}
