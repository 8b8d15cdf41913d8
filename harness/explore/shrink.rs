//! Makes a case as simple as it can be while it still breaks its law.

use std::fmt::Debug;

use proptest::strategy::ValueTree;

use crate::error::Result;

/// Any further steps are left to `simpler`, which does not try what it has tried before.
const MAX_PROPTEST_STEPS: usize = 200;

/// proptest goes over each part of a case only once, so where it ends depends on where it began. A
/// fault must have one name on every seed, so this goes on until none of `simpler` fails.
pub fn shrink<Case: Clone + Debug>(
    tree: &mut dyn ValueTree<Value = Case>,
    simpler: impl Fn(&Case) -> Vec<Case>,
    mut still_fails: impl FnMut(&Case) -> Result<bool>,
) -> Result<Case> {
    let mut smallest = tree.current();
    let mut has_next = tree.simplify();
    for _ in 0..MAX_PROPTEST_STEPS {
        if !has_next {
            break;
        }
        let case = tree.current();
        has_next = if still_fails(&case)? {
            smallest = case;
            tree.simplify()
        } else {
            tree.complicate()
        };
    }

    'simplifying: loop {
        for case in simpler(&smallest) {
            if still_fails(&case)? {
                smallest = case;
                continue 'simplifying;
            }
        }
        return Ok(smallest);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;

    #[test]
    fn every_start_leads_to_the_same_case() {
        // Neither number can be made smaller by halving, which is all that proptest tries.
        let fails = |&(a, b): &(u32, u32)| a % 7 == 3 && b % 5 == 4;
        let simpler = |&(a, b): &(u32, u32)| {
            let smaller_a = (0..a).map(|a| (a, b));
            smaller_a.chain((0..b).map(|b| (a, b))).collect()
        };
        let (mut runner, mut shrunk) = (TestRunner::deterministic(), Vec::new());
        for _ in 0..500 {
            let mut tree = (0..1000_u32, 0..1000_u32).new_tree(&mut runner).unwrap();
            if fails(&tree.current()) {
                shrunk.push(shrink(&mut tree, simpler, |case| Ok(fails(case))).unwrap());
            }
        }
        assert!(shrunk.len() > 5);
        shrunk.dedup();
        assert_eq!(shrunk, [(3, 4)]);
    }
}
