//! Makes `junit.xml`, which GitLab and Jenkins show as a list of tests.
//!
//! An ordinary run has a test suite for each release, and a test case for each result. A comparison
//! has one suite, with a case for each scenario. `docs/reports.md` has the table of which verdict
//! becomes which element.

use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::compare::{Change, changes};
use super::describe::describe;
use crate::error::{Doing, Result};
use crate::run::{Record, Results};
use crate::scenario::Verdict;
use crate::text::{abridge, printable};

/// How many bytes of one failure or difference are kept.
const LONGEST_DETAIL: usize = 20_000;

/// Returns the text of the file.
pub fn xml(results: &Results) -> Result<String> {
    let mut report = Report::new("salt-assay");
    if results.asked.compare.is_some() {
        report.add_test_suite(comparison_suite(results));
    } else {
        for (release, records) in results.by_release() {
            report.add_test_suite(release_suite(release, &records, results.asked.strict));
        }
    }
    if !results.asked.affected_by.is_empty() {
        report.add_test_suite(scope_suite(results));
    }
    if !results.complete
        && let Some(caveat) = results.caveat()
    {
        report.add_test_suite(incomplete_suite(caveat));
    }

    let xml = report.to_string().doing("make junit.xml")?;
    // Jenkins's schema does not allow this count on the root element.
    let total_skipped = format!(r#" skipped="{}""#, report.skipped);
    Ok(xml.replacen(&total_skipped, "", 1))
}

fn release_suite(release: &str, records: &[&Record], strict: bool) -> TestSuite {
    let mut suite = TestSuite::new(printable(&format!("Salt {release}")));
    suite.add_properties(properties(records[0]));
    for record in records {
        suite.add_test_case(result_case(record, strict));
    }
    suite.set_time(duration(records.iter().map(|record| record.seconds).sum()));
    suite
}

fn comparison_suite(results: &Results) -> TestSuite {
    let releases: Vec<_> = results.asked.releases.iter().map(String::as_str).collect();
    let mut suite = TestSuite::new(printable(&format!("Salt {}", releases.join(" against "))));
    for (record, change) in changes(results) {
        let mut case = new_case(record, change_status(&change));
        if let Some(text) = change.account(None).filter(|_| change.exit_code() == 0) {
            case.set_system_out(abridge(&text, LONGEST_DETAIL));
        }
        suite.add_test_case(case);
    }
    suite
}

/// A run that was stopped early gets a failing case, so that it does not look like a success.
fn incomplete_suite(message: String) -> TestSuite {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_type("incomplete").set_message(message);
    let mut case = TestCase::new("the run came to its end", status);
    case.set_classname("salt-assay");
    let mut suite = TestSuite::new("salt-assay");
    suite.add_test_case(case);
    suite
}

/// What `--affected-by` left untested gets a skipped case, so that a reader of the list sees it.
fn scope_suite(results: &Results) -> TestSuite {
    let remarks = printable(&abridge(&results.remarks().join(" "), LONGEST_DETAIL));
    let mut status = TestCaseStatus::skipped();
    status.set_message(&remarks);
    let mut case = TestCase::new("what the change does not affect", status);
    case.set_classname("salt-assay").set_system_out(remarks);
    let mut suite = TestSuite::new("salt-assay --affected-by");
    suite.add_test_case(case);
    suite
}

/// Describes what a release ran on.
fn properties(record: &Record) -> [Property; 5] {
    let values = [
        ("salt", record.salt.clone()),
        ("python", record.python.clone().unwrap_or_default()),
        ("relaxed_pins", record.relaxed_pins.join(", ")),
        ("base", record.base.clone()),
        ("seed", record.seed.to_string()),
    ];
    values.map(|(name, value)| Property::new(name, printable(&value)))
}

fn change_status(change: &Change) -> TestCaseStatus {
    let mut status = match change.exit_code() {
        0 => return TestCaseStatus::success(),
        1 => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let text = change.account(None).unwrap_or_default();
    let text = printable(&abridge(&text, LONGEST_DETAIL));
    status
        .set_message(text.lines().next().unwrap_or_default())
        .set_description(&text);
    status
}

fn result_case(record: &Record, strict: bool) -> TestCase {
    let judgement = &record.judgement;
    let mut status = match (judgement.exit_code(strict), judgement.verdict) {
        (0, Verdict::Known | Verdict::Skip) => TestCaseStatus::skipped(),
        (0, _) => TestCaseStatus::success(),
        (1, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let reason = judgement.detail.lines().next().unwrap_or_default();
    let message = printable(&match (judgement.verdict, &judgement.bug) {
        (Verdict::Known, Some(bug)) => format!("known bug: {bug}"),
        (verdict, Some(bug)) => format!("{verdict}: {bug}"),
        (verdict @ (Verdict::Fail | Verdict::Flaky), None) => format!("{verdict}: {}", record.rule),
        (verdict, None) => format!("{verdict}: {reason}"),
    });
    // With an empty folder, the path of the logs is relative to this file.
    let description = describe(record, Some(Path::new("")));
    let description = printable(&abridge(&description, LONGEST_DETAIL));
    status
        .set_type(judgement.verdict.to_string())
        .set_message(&message)
        .set_description(&description);

    let mut case = new_case(record, status);
    if matches!(judgement.verdict, Verdict::Known | Verdict::Fixed) {
        // GitLab shows a case's output, but not the reason why it was skipped.
        case.set_system_out(format!("{message}\n{description}"));
    }
    case
}

fn new_case(record: &Record, status: TestCaseStatus) -> TestCase {
    // GitLab takes cases with the same class and name for one case, so the name has the release.
    let name = printable(&format!("{} on {}", record.scenario, record.salt));
    let mut case = TestCase::new(name, status);
    case.set_classname(printable(Record::suite_of(&record.scenario)))
        .set_time(duration(record.seconds));
    case
}

fn duration(seconds: f64) -> Duration {
    // The number comes from a file and may be anything. The limit keeps sums from overflowing.
    Duration::try_from_secs_f64(seconds.min(1e9)).unwrap_or_default()
}
