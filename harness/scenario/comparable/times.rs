//! Times and job ids. One that lies within the run was read from the clock; any other is data.

use std::sync::LazyLock;

use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use regex::{Captures, Regex};

/// How far the clock of a remote engine may be from this one.
const CLOCK_DIFFERENCE: SignedDuration = SignedDuration::from_mins(5);

/// Each form's pattern, whose first group has the time to the second; that group's format; and its mark.
/// A second group shows that an optional part is there, which the mark keeps.
static FORMS: LazyLock<[(Regex, &str, &str); 4]> = LazyLock::new(|| {
    let forms = [
        // With `unique_jid`, the id of a process follows.
        (
            r"(?-u)\b(20\d{12})\d{6}(?:(_)\d+)?\b",
            "%Y%m%d%H%M%S",
            "[JID]",
        ),
        (
            r"(?-u)\b(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:(\.)\d+)?",
            "%Y-%m-%dT%H:%M:%S",
            "[ISO TIME]",
        ),
        (
            r"(?-u)\b(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:([.,])\d+)?",
            "%Y-%m-%d %H:%M:%S",
            "[TIME]",
        ),
        (
            r"(?-u)\b(\d{4}, [A-Z][a-z]{2} \d\d \d\d:\d\d:\d\d)\.\d+",
            "%Y, %b %d %H:%M:%S",
            "[JOB TIME]",
        ),
    ];
    forms.map(|(pattern, format, mark)| {
        (
            Regex::new(pattern).expect("the pattern is valid"),
            format,
            mark,
        )
    })
});

/// A state's start has no date.
static STATE_START: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)((?:Started:|start_time['"]?:|\] at time)\s+['"]?)(\d\d:\d\d:\d\d)\.\d+"#)
        .expect("the pattern is valid")
});

pub fn redact(text: &str, began: Timestamp) -> String {
    // Nodes keep their time in UTC.
    let [first, last] = [
        began - CLOCK_DIFFERENCE,
        Timestamp::now() + CLOCK_DIFFERENCE,
    ]
    .map(|time| TimeZone::UTC.to_datetime(time));
    let is_within_run = |time: DateTime| (first..=last).contains(&time);

    let mut text = text.to_owned();
    for (pattern, format, mark) in FORMS.iter() {
        let replace = |found: &Captures| match DateTime::strptime(format, &found[1]) {
            Ok(time) if is_within_run(time) => {
                format!(
                    "{mark}{}",
                    found
                        .get(2)
                        .map_or(String::new(), |sign| format!("{}[N]", sign.as_str()))
                )
            }
            _ => found[0].to_owned(),
        };
        text = pattern.replace_all(&text, replace).into_owned();
    }
    let replace = |found: &Captures| match found[2].parse::<Time>() {
        Ok(time)
            if [first, last]
                .iter()
                .any(|end| is_within_run(end.date().to_datetime(time))) =>
        {
            format!("{}[TIME]", &found[1])
        }
        _ => found[0].to_owned(),
    };
    STATE_START.replace_all(&text, replace).into_owned()
}
