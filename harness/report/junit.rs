//! `junit.xml`: a test suite per release, and a test case per result. A comparison has a case per scenario.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::compare::{Change, changes};
use super::terminal;
use crate::error::{Doing, Result};
use crate::run::{Record, Results};
use crate::scenario::Verdict;
use crate::text::{abridge, printable};

const LONGEST_DETAIL: usize = 20_000;

pub fn xml(results: &Results) -> Result<String> {
    let mut report = Report::new("salt-assay");
    report.add_test_suites(if results.asked.compare.is_some() {
        vec![comparison(results)]
    } else {
        releases(results)
    });
    if let Some(caveat) = results.caveat().filter(|_| !results.complete) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_type("incomplete").set_message(caveat);
        let (mut suite, mut case) = (
            TestSuite::new("salt-assay"),
            TestCase::new("the run came to its end", status),
        );
        case.set_classname("salt-assay");
        suite.add_test_case(case);
        report.add_test_suite(suite);
    }
    // Jenkins's schema has no such count on the root element.
    let total_skipped = format!(r#" skipped="{}""#, report.skipped);
    Ok(report
        .to_string()
        .doing("make junit.xml")?
        .replacen(&total_skipped, "", 1))
}

fn releases(results: &Results) -> Vec<TestSuite> {
    let suite = |(release, records): (&str, Vec<&Record>)| {
        let mut suite = TestSuite::new(printable(&format!("Salt {release}")));
        suite.add_properties(
            ran_on(records[0]).map(|(name, value)| Property::new(name, printable(&value))),
        );
        suite.add_test_cases(
            records
                .iter()
                .map(|record| case(record, results.asked.strict)),
        );
        suite.set_time(duration(records.iter().map(|record| record.seconds).sum()));
        suite
    };
    results.by_release().into_iter().map(suite).collect()
}

fn comparison(results: &Results) -> TestSuite {
    let releases: Vec<_> = results.asked.releases.iter().map(String::as_str).collect();
    let mut suite = TestSuite::new(printable(&format!("Salt {}", releases.join(" against "))));
    suite.add_test_cases(changes(results).into_iter().map(|(record, change)| {
        let text = change.account(None).unwrap_or_default();
        let kind = match change {
            Change::None
            | Change::Different {
                is_allowed: true, ..
            } => {
                return named(record, TestCaseStatus::success());
            }
            Change::Different { .. } => NonSuccessKind::Failure,
            Change::Unknown { .. } => NonSuccessKind::Error,
        };
        let (mut status, text) = (
            TestCaseStatus::non_success(kind),
            printable(&abridge(&text, LONGEST_DETAIL)),
        );
        status
            .set_message(text.lines().next().unwrap_or_default())
            .set_description(&text);
        named(record, status)
    }));
    suite
}

fn ran_on(record: &Record) -> [(&'static str, String); 5] {
    [
        ("salt", record.salt.clone()),
        ("python", record.python.clone().unwrap_or_default()),
        ("relaxed_pins", record.relaxed_pins.join(", ")),
        ("base", record.base.clone()),
        ("seed", record.seed.to_string()),
    ]
}

fn case(record: &Record, strict: bool) -> TestCase {
    let judgement = &record.judgement;
    let mut status = match (judgement.exit_code(strict), judgement.verdict) {
        (0, Verdict::Known | Verdict::Skip) => TestCaseStatus::skipped(),
        (0, _) => TestCaseStatus::success(),
        (1, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let reason = judgement.detail.lines().next().unwrap_or_default();
    let message = match (judgement.verdict, &judgement.bug) {
        (Verdict::Known, Some(bug)) => format!("known bug: {bug}"),
        (verdict, Some(bug)) => format!("{verdict}: {bug}"),
        (verdict @ (Verdict::Fail | Verdict::Flaky), None) => format!("{verdict}: {}", record.rule),
        (verdict, None) => format!("{verdict}: {reason}"),
    };
    let account = printable(&abridge(
        &terminal::account(record, Some("".as_ref())),
        LONGEST_DETAIL,
    ));
    status
        .set_type(judgement.verdict.to_string())
        .set_message(printable(&message))
        .set_description(&account);

    let mut case = named(record, status);
    if matches!(judgement.verdict, Verdict::Known | Verdict::Fixed) {
        // GitLab shows this, but not why a case was skipped.
        case.set_system_out(format!("{}\n{account}", printable(&message)));
    }
    case
}

fn named(record: &Record, status: TestCaseStatus) -> TestCase {
    // GitLab takes cases of one class and name for the same case, so the release is part of the name.
    let mut case = TestCase::new(
        printable(&format!("{} on {}", record.scenario, record.salt)),
        status,
    );
    case.set_classname(printable(Record::suite_of(&record.scenario)))
        .set_time(duration(record.seconds));
    case
}

fn duration(seconds: f64) -> Duration {
    // The bound keeps sums from overflowing, whatever a file says.
    Duration::try_from_secs_f64(seconds.min(1e9)).unwrap_or_default()
}
