//! Tests of reading a list, and of matching its signatures.

use rstest::rstest;

use super::*;

fn parse(releases: &str, signature: &str) -> Result<KnownBugs> {
    let text = format!(
        "[[bug]]\ntitle = 't'\nreleases = ['{releases}']\n\
         shows = [{{ scenario = 's::f', {signature} }}]"
    );
    KnownBugs::parse(&text, "list", |name| {
        (name == "wrong").then(|| "a: [..] denied\nb: 2".to_owned())
    })
}

#[rstest]
#[case("a: access denied\nb: 2", true)]
#[case("a: access denied\nb: 3", false)]
#[case("a: access denied\nb: 2\nc: 1", false)]
#[case("a: x\nc: denied\nb: 2", false)]
fn a_signature_must_match_the_whole_observation(#[case] seen: &str, #[case] explained: bool) {
    let wrong = Wrong::Observation {
        expected: None,
        seen: seen.to_owned(),
        notes: String::new(),
    };
    assert_eq!(
        parse("3006.1..", "snapshot = 'wrong'").unwrap().symptoms[0].explains(&wrong),
        explained
    );
}

#[rstest]
#[case::as_the_report_has_it("stdout:\n    local:\n        False\nexit 1", true)]
#[case::as_it_was_printed("local:\n    False\n", true)]
#[case::saved_on_windows("local:\r\n    False", true)]
#[case::other_indentation("local:\n  False", false)]
#[case::another_status("False\nexit 1", false)]
#[case::any_status("False\nexit ", true)]
#[case::start_of_another_number("job 20", true)]
fn a_text_is_found_as_printed_or_as_reported(#[case] text: &str, #[case] is_found: bool) {
    let came = if text.starts_with("stdout") {
        text
    } else {
        "stdout:\n    job 2026\n    local:\n        False\nexit 139"
    };
    assert_eq!(has_signature(came, text), is_found);
}

#[rstest]
#[case("s::f::case", "3006.30", 1)]
#[case("s::f2", "3006.30", 0)]
#[case("s::f", "3007.1", 0)]
fn an_entry_covers_its_cases_within_its_line(
    #[case] scenario: &str,
    #[case] version: &str,
    #[case] count: usize,
) {
    assert_eq!(
        parse("3006.1..", "snapshot = 'wrong'")
            .unwrap()
            .listed(&[scenario.to_owned()], version.parse().unwrap())
            .count(),
        count
    );
}

#[rstest]
#[case::another_signature("s::f", "3006.30", "a: other", true)]
#[case::another_release("s::f::case", "3007.1", "a: access denied\nb: 2", true)]
#[case::neither("s::f", "3007.1", "a: other", false)]
#[case::another_scenario("s::g", "3006.30", "a: access denied\nb: 2", false)]
fn a_bug_is_suspected_by_its_release_or_by_its_signature(
    #[case] scenario: &str,
    #[case] version: &str,
    #[case] seen: &str,
    #[case] is_suspected: bool,
) {
    let list = parse("3006.1..", "snapshot = 'wrong'").unwrap();
    let bug = list.suspected_bug(&[scenario.to_owned()], version.parse().unwrap(), seen);
    assert_eq!(bug.is_some(), is_suspected);
}

#[rstest]
#[case("3006.1..3007.1", "snapshot = 'wrong'", "one range per line")]
#[case("3006.1", "snapshot = 'absent'", "no snapshots/absent.snap")]
#[case("3006.1", "step = 1", "needs a signature")]
#[case("3006.1", "step = 1, text = ''", "needs a signature")]
fn a_bad_entry_is_refused(
    #[case] releases: &str,
    #[case] signature: &str,
    #[case] complaint: &str,
) {
    assert!(
        parse(releases, signature)
            .err()
            .unwrap()
            .to_string()
            .contains(complaint)
    );
}
