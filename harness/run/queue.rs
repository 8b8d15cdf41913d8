//! The order in which workers take their jobs.

use std::cmp::Reverse;
use std::collections::VecDeque;

/// Batches of jobs. Those of a batch may share labs, so it is best that one worker does them all.
pub struct Queue<Job> {
    untouched: VecDeque<VecDeque<Job>>,
    /// What is left of each worker's batch.
    taken: Vec<VecDeque<Job>>,
}

impl<Job> Queue<Job> {
    pub fn new(batches: impl IntoIterator<Item = VecDeque<Job>>, workers: usize) -> Self {
        Self {
            untouched: batches.into_iter().collect(),
            taken: (0..workers).map(|_| VecDeque::new()).collect(),
        }
    }

    /// More of the worker's own batch, else the next batch, else the later half of the longest one.
    pub fn next(&mut self, worker: usize) -> Option<Job> {
        if self.taken[worker].is_empty() {
            self.taken[worker] = self.untouched.pop_front().or_else(|| {
                let longest = self
                    .taken
                    .iter_mut()
                    .min_by_key(|left| Reverse(left.len()))?;
                Some(longest.split_off(longest.len() / 2))
            })?;
        }
        self.taken[worker].pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_split_only_when_nothing_else_is_left() {
        let mut queue = Queue::new(["abcde", "x", "y"].map(|batch| batch.chars().collect()), 2);
        let turns = [0, 1, 1, 1, 1, 0, 1, 0, 1];
        assert_eq!(
            String::from_iter(turns.map(|worker| queue.next(worker).unwrap_or('-'))),
            "axydebc--"
        );
    }
}
