//! Finds the release in which a scenario's behaviour changed.
//!
//! This is only the search: the caller passes a function that tests one release, so nothing here
//! needs an engine. [`search`] does a binary search in each release line (3006, 3007 and so on),
//! and [`conclude`] says what the searches prove together. A release that gives no clear answer is
//! stepped over, and the conclusion never claims more than the other releases showed.

use tracing::info;

use crate::error::Result;
use crate::release::Version;
use crate::scenario::Verdict;

/// What a release did, whether or not the known-bugs list expected it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Right,
    Wrong,
}

impl Behaviour {
    /// Returns `None` for a verdict that does not say how the release behaves.
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Pass | Verdict::Fixed => Some(Self::Right),
            Verdict::Fail | Verdict::Known => Some(Self::Wrong),
            Verdict::Skip | Verdict::Error | Verdict::Flaky => None,
        }
    }
}

/// A release that was tested and gave a clear answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub release: Version,
    pub behaviour: Behaviour,
}

/// The outcome of the search in one release line.
#[derive(Debug)]
pub struct LineSearch {
    pub line: String,
    /// If the behaviour changes, these are the releases on both sides of the change. Otherwise they
    /// are the oldest and the newest that gave an answer. It is `None` if no release gave one.
    pub ends: Option<(Answer, Answer)>,
    /// The releases that were tested and gave no clear answer, oldest first.
    pub stepped_over: Vec<Version>,
}

impl LineSearch {
    /// Returns the releases before and after the change, if the line has one.
    pub fn change(&self) -> Option<(Answer, Answer)> {
        self.ends
            .filter(|(before, after)| before.behaviour != after.behaviour)
    }
}

/// Searches `releases`, which must be sorted, calling `test` for each release that it needs. The
/// second argument has the releases that are likely to be needed next.
///
/// Each line is searched separately. Salt maintains its lines side by side, so the first release of
/// one line does not follow from the last release of the line before.
pub fn search(
    releases: &[Version],
    mut test: impl FnMut(Version, &[Version]) -> Result<Option<Behaviour>>,
) -> Result<Vec<LineSearch>> {
    let mut searches = Vec::new();
    for line in releases.chunk_by(|a, b| a.line == b.line) {
        searches.push(search_line(line, &mut test)?);
    }
    Ok(searches)
}

fn search_line(
    releases: &[Version],
    test: &mut impl FnMut(Version, &[Version]) -> Result<Option<Behaviour>>,
) -> Result<LineSearch> {
    let mut candidates = Candidates {
        untested: releases.to_vec(),
        stepped_over: Vec::new(),
    };
    let mut ends = None;
    if let Some(mut before) = candidates.test(Pick::Oldest, test)? {
        let mut after = candidates.test(Pick::Newest, test)?.unwrap_or(before);
        while before.behaviour != after.behaviour
            && let Some(middle) = candidates.test(Pick::Middle, test)?
        {
            if middle.behaviour == before.behaviour {
                before = middle;
            } else {
                after = middle;
            }
            info!(
                "the change is between {} and {}",
                before.release, after.release
            );
            candidates
                .untested
                .retain(|&release| before.release < release && release < after.release);
        }
        ends = Some((before, after));
    }
    candidates.stepped_over.sort();
    Ok(LineSearch {
        line: releases[0].line_name(),
        ends,
        stepped_over: candidates.stepped_over,
    })
}

/// The releases of one line that have not given an answer.
struct Candidates {
    untested: Vec<Version>,
    stepped_over: Vec<Version>,
}

/// Which of the untested releases to test next.
#[derive(Clone, Copy)]
enum Pick {
    Oldest,
    Newest,
    Middle,
}

impl Candidates {
    /// Tests releases until one gives a clear answer. Returns `None` if none is left that does.
    fn test(
        &mut self,
        pick: Pick,
        test: &mut impl FnMut(Version, &[Version]) -> Result<Option<Behaviour>>,
    ) -> Result<Option<Answer>> {
        while !self.untested.is_empty() {
            let count = self.untested.len();
            let at = match pick {
                Pick::Oldest => 0,
                Pick::Newest => count - 1,
                Pick::Middle => count / 2,
            };
            let release = self.untested.remove(at);
            let (older, newer) = self.untested.split_at(at);
            let middle = |releases: &[Version]| releases.get(releases.len() / 2).copied();
            let likely_next = match pick {
                Pick::Oldest => [newer.last().copied(), None],
                Pick::Newest | Pick::Middle => [middle(older), middle(newer)],
            };
            let likely_next = Vec::from_iter(likely_next.into_iter().flatten());
            info!("bisecting: testing {release}, out of {count} untested");
            match test(release, &likely_next)? {
                Some(behaviour) => return Ok(Some(Answer { release, behaviour })),
                None => self.stepped_over.push(release),
            }
        }
        Ok(None)
    }
}

/// What a search has proved.
#[derive(Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// This is the first release with the new behaviour.
    FirstChanged(Version),
    /// This release has the new behaviour. The listed ones before it gave no answer, so the change
    /// may have been made in any of them.
    ChangedBy(Version, Vec<Version>),
    /// Every line behaves the same at both of its ends.
    NoChange,
    /// Too few releases gave an answer.
    Unknown,
}

/// Names the first change within a line or, if no line has one, the first line that differs from
/// the line before it.
///
/// `is_skipped` says whether a release lacks the feature. Such a release has no behaviour that the
/// search could have missed.
pub fn conclude(lines: &[LineSearch], is_skipped: impl Fn(Version) -> bool) -> Conclusion {
    let mut ends = Vec::new();
    let mut stepped_over = Vec::new();
    for line in lines {
        ends.extend(line.ends);
        stepped_over.extend_from_slice(&line.stepped_over);
    }

    let change = lines
        .iter()
        .find_map(LineSearch::change)
        .or_else(|| change_between_lines(&ends));
    if let Some((before, after)) = change {
        stepped_over.retain(|release| (before.release..after.release).contains(release));
        return if stepped_over.is_empty() {
            Conclusion::FirstChanged(after.release)
        } else {
            Conclusion::ChangedBy(after.release, stepped_over)
        };
    }

    // With no change, only the ends of each line were tested. A release that was stepped over is
    // therefore an end whose behaviour is still unknown.
    let mut answers = 0;
    for (oldest, newest) in ends {
        answers += if oldest == newest { 1 } else { 2 };
    }
    if answers >= 2 && stepped_over.into_iter().all(is_skipped) {
        Conclusion::NoChange
    } else {
        Conclusion::Unknown
    }
}

/// Finds the first line that starts differently from how the line before it ends.
fn change_between_lines(ends: &[(Answer, Answer)]) -> Option<(Answer, Answer)> {
    for neighbours in ends.windows(2) {
        let (_, before) = neighbours[0];
        let (after, _) = neighbours[1];
        if before.behaviour != after.behaviour {
            return Some((before, after));
        }
    }
    None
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
        fn finds_a_break_or_a_fix_in_logarithmic_time(
            (length, change) in (2..60u32).prop_flat_map(|n| (Just(n), 1..n)),
            fix: bool,
        ) {
            let releases = line(3006, length);
            let (mut runs, mut foreseen) = (0, vec![releases[0]]);
            let found = search(&releases, |release, likely_next| {
                runs += 1;
                assert!(foreseen.contains(&release));
                foreseen = likely_next.to_vec();
                Ok(Some(if (release.patch >= change) == fix { Right } else { Wrong }))
            }).unwrap();
            prop_assert_eq!(conclude(&found, |_| false), FirstChanged(releases[change as usize]));
            prop_assert!(runs <= 2 + (length - 1).next_power_of_two().ilog2());
        }

        #[test]
        fn names_the_nearest_releases_that_can_tell(
            tells in prop::collection::vec(any::<bool>(), 1..30),
            change in 0..30u32,
        ) {
            let found = search(&line(3006, tells.len() as u32), |release, _| {
                let behaviour = if release.patch >= change { Wrong } else { Right };
                Ok(tells[release.patch as usize].then_some(behaviour))
            }).unwrap();
            let telling = || (0..tells.len() as u32).filter(|&patch| tells[patch as usize]);
            let last_right = telling().rfind(|&patch| patch < change);
            let first_wrong = telling().find(|&patch| patch >= change);
            let patches = found[0]
                .change()
                .map(|(before, after)| (before.release.patch, after.release.patch));
            prop_assert_eq!(patches, last_right.zip(first_wrong));
        }
    }

    #[test]
    fn a_change_within_a_line_outranks_a_difference_between_lines() {
        let releases = [line(3006, 3), line(3007, 4)].concat();
        let fixed_from = |patch| {
            search(&releases, |at, _| {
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

    /// Searches three lines of two releases. Each release has a letter in `behaviours`: `r` for
    /// right, `w` for wrong, `e` for an error and `s` for a skip.
    fn conclusion(behaviours: &str) -> (Conclusion, Vec<Version>) {
        let releases = [line(3006, 2), line(3007, 2), line(3008, 2)].concat();
        let letter =
            |release| behaviours.as_bytes()[releases.iter().position(|&it| it == release).unwrap()];
        let test = |release, _: &[Version]| match letter(release) {
            b'r' => Ok(Some(Right)),
            b'w' => Ok(Some(Wrong)),
            _ => Ok(None),
        };
        let searches = search(&releases, test).unwrap();
        let conclusion = conclude(&searches, |release| letter(release) == b's');
        (conclusion, releases)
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
