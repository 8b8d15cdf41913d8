//! The order in which the workers of a run take their jobs.
//!
//! Jobs come in batches. The jobs of one batch can share labs, but only within one worker, so a
//! worker keeps to its batch for as long as it can. A batch is split only when a worker would
//! otherwise be idle, and only if its jobs allow that.

use std::cmp::Reverse;
use std::collections::VecDeque;

/// The jobs that no worker has started yet.
pub struct Queue<Job> {
    /// The batches that no worker has taken.
    waiting: VecDeque<VecDeque<Job>>,
    /// For each worker, what is left of its batch.
    taken: Vec<VecDeque<Job>>,
    /// Whether a job may be taken out of its batch.
    may_move: fn(&Job) -> bool,
}

impl<Job> Queue<Job> {
    pub fn new(
        batches: impl IntoIterator<Item = VecDeque<Job>>,
        workers: usize,
        may_move: fn(&Job) -> bool,
    ) -> Self {
        Self {
            may_move,
            waiting: batches.into_iter().collect(),
            taken: (0..workers).map(|_| VecDeque::new()).collect(),
        }
    }

    /// Returns the next job of the worker's own batch. When that is finished, the worker gets the
    /// next waiting batch, or else a part of another worker's.
    pub fn next(&mut self, worker: usize) -> Option<Job> {
        if self.taken[worker].is_empty() {
            self.taken[worker] = match self.waiting.pop_front() {
                Some(batch) => batch,
                None => self.split_longest_batch()?,
            };
        }
        self.taken[worker].pop_front()
    }

    /// Drops every job that has not been started.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.taken.iter_mut().for_each(VecDeque::clear);
    }

    /// Takes the later half of the longest batch that a worker has.
    fn split_longest_batch(&mut self) -> Option<VecDeque<Job>> {
        let longest = self
            .taken
            .iter_mut()
            .filter(|batch| batch.front().is_some_and(self.may_move))
            .min_by_key(|batch| Reverse(batch.len()))?;
        Some(longest.split_off(longest.len() / 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_split_only_when_nothing_else_is_left() {
        let mut queue = Queue::new(
            ["abcde", "x", "y"].map(|batch| batch.chars().collect()),
            2,
            |_| true,
        );
        let turns = [0, 1, 1, 1, 1, 0, 1, 0, 1];
        assert_eq!(
            String::from_iter(turns.map(|worker| queue.next(worker).unwrap_or('-'))),
            "axydebc--"
        );
    }

    #[test]
    fn jobs_that_may_not_move_stay_with_their_worker() {
        let mut queue = Queue::new(["abc".chars().collect()], 2, |_| false);
        let turns = [0, 1, 0, 0].map(|worker| queue.next(worker).unwrap_or('-'));
        assert_eq!(String::from_iter(turns), "a-bc");
    }
}
