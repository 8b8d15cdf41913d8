//! `at_least` and `at_most`: the range in which the number that a command prints must lie.

use std::cmp::Ordering;

use schemars::{Schema, SchemaGenerator, json_schema};

use crate::scenario::steps::common::Unmet;
use crate::yaml::values::{FromYaml, serde_by_shape};
use crate::yaml::{Problem, Yaml};

/// A finite number in decimal digits.
pub struct Number {
    spelling: String,
    /// A float would round an integer as long as a job id, so such a one is also kept whole.
    whole: Option<i128>,
    float: f64,
}

serde_by_shape!(Number);

impl FromYaml for Number {
    fn from_yaml(yaml: &Yaml) -> Result<Self, Problem> {
        let number = yaml.text().and_then(Self::parse);
        number.ok_or_else(|| yaml.at.problem("expected a number, such as 3 or 0.5"))
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "number"})
    }
}

impl Number {
    fn parse(text: &str) -> Option<Self> {
        Some(Self {
            spelling: text.to_owned(),
            whole: text.parse().ok(),
            float: text.parse().ok().filter(|it: &f64| it.is_finite())?,
        })
    }

    fn is_above(&self, other: &Self) -> bool {
        match (self.whole, other.whole) {
            (Some(own), Some(other)) => own > other,
            _ => self.float.partial_cmp(&other.float) == Some(Ordering::Greater),
        }
    }
}

/// The two keys of one `expect`.
pub struct Bounds<'a> {
    pub at_least: Option<&'a Number>,
    pub at_most: Option<&'a Number>,
}

impl Bounds<'_> {
    pub fn is_given(&self) -> bool {
        self.at_least.is_some() || self.at_most.is_some()
    }

    pub fn validate(&self) -> Result<(), Problem> {
        match (self.at_least, self.at_most) {
            (Some(least), Some(most)) if least.is_above(most) => Err(Problem::unplaced(
                "`at_least` is above `at_most`, so no number could hold; swap them",
            )),
            _ => Ok(()),
        }
    }

    pub fn unmet_by(&self, stdout: &str) -> Option<Unmet> {
        let range = match (self.at_least, self.at_most) {
            (None, None) => return None,
            (Some(least), None) => format!("of at least {}", least.spelling),
            (None, Some(most)) => format!("of at most {}", most.spelling),
            (Some(least), Some(most)) => format!("from {} to {}", least.spelling, most.spelling),
        };
        let Some(came) = Number::parse(stdout.trim()) else {
            let expected = format!("a number {range} (stdout is not just a number)");
            return Some(Unmet::new(expected));
        };
        let is_outside = self.at_least.is_some_and(|least| least.is_above(&came))
            || self.at_most.is_some_and(|most| came.is_above(most));
        is_outside.then(|| Unmet::new(format!("a number {range}")))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::lower_end("2", "5", "2\n", true)]
    #[case::upper_end("2", "5", " 5.0", true)]
    #[case::below("2", "5", "1.999", false)]
    #[case::above("", "5", "6", false)]
    #[case::negative("-1", "", "-2", false)]
    #[case::empty("", "5", "", false)]
    #[case::two_numbers("", "5", "1\n2", false)]
    #[case::not_a_number("2", "5", "NaN", false)]
    #[case::infinite("2", "", "inf", false)]
    #[case::job_id("20260101000000000002", "", "20260101000000000001", false)]
    fn only_a_number_in_the_range_holds(
        #[case] at_least: &str,
        #[case] at_most: &str,
        #[case] stdout: &str,
        #[case] holds: bool,
    ) {
        let (at_least, at_most) = (Number::parse(at_least), Number::parse(at_most));
        let bounds = Bounds {
            at_least: at_least.as_ref(),
            at_most: at_most.as_ref(),
        };
        assert_eq!(bounds.unmet_by(stdout).is_none(), holds);
    }
}
