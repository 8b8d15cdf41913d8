//! Redacts times, and job ids, which are times too.
//!
//! A time that lies within the run was read from the clock, and will differ in the next run. Any
//! other time is data, such as the date on which a certificate expires, and it stays.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use regex::{Captures, Regex};

use super::patterns::regex;

/// How far the clock of a remote engine may be from this machine's.
const CLOCK_DIFFERENCE: SignedDuration = SignedDuration::from_mins(5);

/// One of the ways in which Salt writes a date with a time.
struct Form {
    /// The first group is the time, to the second. A second group is the separator before an
    /// optional number, such as a fraction. That number becomes `[N]`, so output that has one
    /// still differs from output that has none.
    pattern: Regex,
    /// How to parse the first group.
    format: &'static str,
    /// What replaces the time.
    mark: &'static str,
}

static FORMS: LazyLock<[Form; 7]> = LazyLock::new(|| {
    [
        Form {
            // With Salt's option `unique_jid`, a process id follows the job id.
            pattern: regex(r"(?-u)\b(20\d{12})\d{6}(?:(_)\d+)?\b"),
            format: "%Y%m%d%H%M%S",
            mark: "[JID]",
        },
        Form {
            pattern: regex(r"(?-u)\b(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:(\.)\d+)?"),
            format: "%Y-%m-%dT%H:%M:%S",
            mark: "[ISO TIME]",
        },
        Form {
            pattern: regex(r"(?-u)\b(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:([.,])\d+)?"),
            format: "%Y-%m-%d %H:%M:%S",
            mark: "[TIME]",
        },
        Form {
            pattern: regex(r"(?-u)\b(\d{4}, [A-Z][a-z]{2} \d\d \d\d:\d\d:\d\d)\.\d+"),
            format: "%Y, %b %d %H:%M:%S",
            mark: "[JOB TIME]",
        },
        // Other programs write these into the files that states manage, as `crontab` does the first.
        Form {
            pattern: regex(r"(?-u)\b([A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \d{4})\b"),
            format: "%a %b %e %H:%M:%S %Y",
            mark: "[C TIME]",
        },
        Form {
            pattern: regex(
                r"(?-u)\b([A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d UTC \d{4})\b",
            ),
            format: "%a %b %e %H:%M:%S UTC %Y",
            mark: "[DATE]",
        },
        Form {
            pattern: regex(r"(?-u)\b([A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d)"),
            format: "%a, %d %b %Y %H:%M:%S",
            mark: "[MAIL TIME]",
        },
    ]
});

/// Matches the time at which a state started, which has no date. The first group is the label
/// before it, and the second is the time.
static STATE_START: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"(?-u)((?:Started:|start_time['"]?:|\] at time)\s+['"]?)(\d\d:\d\d:\d\d)\.\d+"#)
});

/// Replaces each time between `began` and now with a mark.
pub fn redact(text: &str, began: Timestamp) -> String {
    // Nodes keep their time in UTC.
    let first = TimeZone::UTC.to_datetime(began - CLOCK_DIFFERENCE);
    let last = TimeZone::UTC.to_datetime(Timestamp::now() + CLOCK_DIFFERENCE);
    let run = first..=last;

    let mut text = text.to_owned();
    for form in FORMS.iter() {
        text = redact_form(&text, form, &run);
    }
    redact_state_starts(&text, &run)
}

fn redact_form(text: &str, form: &Form, run: &RangeInclusive<DateTime>) -> String {
    let replace = |found: &Captures| {
        let time = DateTime::strptime(form.format, &found[1]);
        if !time.is_ok_and(|time| run.contains(&time)) {
            return found[0].to_owned();
        }
        match found.get(2) {
            Some(separator) => format!("{}{}[N]", form.mark, separator.as_str()),
            None => form.mark.to_owned(),
        }
    };
    form.pattern.replace_all(text, replace).into_owned()
}

fn redact_state_starts(text: &str, run: &RangeInclusive<DateTime>) -> String {
    // A run may pass midnight, so the time is tried on both its first and its last day.
    let days = [run.start().date(), run.end().date()];
    let is_within_run = |time: Time| days.iter().any(|day| run.contains(&day.to_datetime(time)));
    let replace = |found: &Captures| {
        if found[2].parse().is_ok_and(is_within_run) {
            format!("{}[TIME]", &found[1])
        } else {
            found[0].to_owned()
        }
    };
    STATE_START.replace_all(text, replace).into_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_time_of_the_run_goes_in_each_form_and_an_earlier_one_stays(
        #[values("%a %b %e %T %Y", "%a %b %e %T UTC %Y", "%a, %d %b %Y %T")] format: &str,
    ) {
        // A run that began then has the days of both one digit and two.
        let began: Timestamp = "2024-03-04T10:00:00Z".parse().unwrap();
        let written = |hours| {
            (began + SignedDuration::from_hours(hours))
                .strftime(format)
                .to_string()
        };
        for hours in [1, 240] {
            assert!(redact(&written(hours), began).starts_with('['));
        }
        assert_eq!(redact(&written(-1), began), written(-1));
    }
}
