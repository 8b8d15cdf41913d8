//! Says whether a series of measurements keeps growing.
//!
//! Work that is still going on, and garbage that is not yet collected, only ever add to a value.
//! So each third of a series is taken at its lowest. A pool or a cache that fills up makes a step
//! and then stays, and only a leak rises from each third to the next.

/// With fewer values, a third would be a single one.
pub const FEWEST_VALUES: usize = 6;

/// The value above which a series is still growing at its end, or `None` if it had stopped before.
/// `step` is the least rise that counts.
pub fn threshold(values: &[u64], step: u64) -> Option<u64> {
    let third = values.len() / 3;
    let lowest = |part: &[u64]| part.iter().copied().min();
    let first = lowest(&values[..third])?;
    let middle = lowest(&values[third..values.len() - third])?;
    let last = lowest(&values[values.len() - third..])?;
    (middle >= first + step && last >= middle + step).then_some(middle + step)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::one_each_time(&[5, 6, 7, 8, 9, 10], true)]
    #[case::one_in_three(&[5, 5, 5, 6, 6, 6, 7, 7, 7], true)]
    #[case::a_leak_under_noise(&[5, 30, 7, 9, 40, 10, 11, 12, 50], true)]
    #[case::flat(&[5, 5, 5, 5, 5, 5], false)]
    #[case::a_pool_that_fills(&[5, 6, 7, 8, 8, 8, 8, 8, 8], false)]
    #[case::one_late_step(&[5, 5, 5, 5, 9, 9], false)]
    #[case::garbage_that_is_collected(&[5, 7, 9, 11, 5, 7, 9, 11, 13], false)]
    #[case::spikes_that_grow(&[5, 9, 5, 19, 5, 29], false)]
    fn only_a_rise_through_the_whole_series_counts(#[case] values: &[u64], #[case] grows: bool) {
        assert_eq!(threshold(values, 1).is_some(), grows);
    }

    #[test]
    fn a_rise_below_the_step_does_not_count() {
        assert_eq!(threshold(&[10, 11, 12, 13, 14, 15], 3), None);
    }
}
