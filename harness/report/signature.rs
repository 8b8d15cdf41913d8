//! Finds, in what came from a failed step, a text that is particular to that failure.
//!
//! A signature that any failure of the step would have turns every later bug into a known one.
//! So where nothing tells of a cause, there is no signature.

use std::sync::LazyLock;

use regex::Regex;

use crate::run::FailedStep;
use crate::salt::{KILLED_AT_DEADLINE, hung};

const LONGEST_WHOLE: usize = 100;
const LONGEST_PIECE: usize = 200;
/// A shorter piece of a line could turn up anywhere.
const SHORTEST_PIECE: usize = 8;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// What may differ in the next run, and the ends of lines. To cut at too much does no harm here.
static VARYING: LazyLock<Regex> = LazyLock::new(|| {
    let times = r"20\d{18}(?:_\d+)?|\d{4}-\d\d-\d\d|\d{4}, [A-Z][a-z]{2} \d\d|\d\d:\d\d:\d\d[.,\d]*|\d+\.\d+ m?s\b";
    let places = r"/opt/salt/[\w.-]+(?:/lib/python[\d.]+)?|198\.1[89]\.\d+\.\d+|0x[0-9a-f]{6,}|/jobs/[0-9a-f/]{2,}";
    let names = r"__salt\.tmp\.\w+|/tmp/tmp\w+|/run/lab/step-\w+|\[\d+\]|\[PRIVATE KEY\]|\[\.\.\. \d+ bytes left out";
    pattern(&format!(
        r"(?-u){times}|{places}|{names}|\b(?i:pid)\b[ :=\x22']*\d+"
    ))
});
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+(?:[Ee]rror|Exception): .*"));
static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)error|fail|denied|invalid|refus|reject|unable|cannot|can't|\bnot\b|\bno such\b|missing|undefined|timed out",
    )
});
static STATE_RESULT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"__run_num__|Result: (?:True|False|None|Clean|Changed|Failed)|Total states run")
});
/// What Salt, Python or this harness says of any failure, whatever its cause.
static SAYS_ONLY_THAT_IT_FAILED: LazyLock<Regex> = LazyLock::new(|| {
    let phrases = [
        r"non-zero exit code|failed with return code|Failed: +\d|requisite failed|Data failed to compile|Run failed on",
        r"Traceback \(most recent|caused an exception|exception occurred|During handling of|Command .* run\W*$",
        r"\[ERROR *\] (?:retcode|output|stdout|stderr): *\d*$|Warning: |\[WARNING|unclosed |_\|-",
        r"^\W*(?i:result|retcode|success)\W+(?i:false|true|null|\d+)\W*$|^\W*(?:ID|Name|name|Function|__id__|__sls__)\W*:",
        r"did not answer within|last said: |its last lines:|has exited with status|does not run, so|the last of them:|^the log:|^File \x22|^raise ",
    ];
    pattern(&phrases.join("|"))
});

pub fn particular_text(step: &FailedStep) -> Option<String> {
    let came = step.came.as_str();
    if hung(came) {
        return Some(KILLED_AT_DEADLINE.to_owned());
    }
    if is_short_and_steady(came) {
        return Some(came.to_owned());
    }
    let culprit = step
        .culprit
        .as_deref()
        .filter(|culprit| !SAYS_ONLY_THAT_IT_FAILED.is_match(culprit));
    // What is left of a tag without its job id is only the step's own glob.
    let culprit = culprit.filter(|culprit| {
        !(came.contains(" events, the last of them:") && VARYING.is_match(culprit))
    });
    // A value that stands twice may be right in one of its places.
    let culprit =
        culprit.filter(|culprit| !culprit.starts_with('"') || came.matches(culprit).count() <= 1);
    let comments = comments_of_failed_states(came);
    let text = culprit.and_then(steady_piece).or_else(|| {
        // A state that succeeded may say anything, such as that a file "is not present".
        if STATE_RESULT.is_match(came) {
            let first_lines = || comments.iter().filter_map(|comment| lines(comment).next());
            let telling = || {
                first_lines()
                    .find(|line| !SAYS_ONLY_THAT_IT_FAILED.is_match(line))
                    .and_then(steady_piece)
            };
            comments
                .iter()
                .find_map(|comment| last_exception(comment))
                .or_else(telling)
        } else {
            last_exception(came).or_else(|| closing_complaint(came))
        }
    });
    text.map(|text| with_end_of_number(text, came))
}

/// `workers: 1` must not match `workers: 128`, so what follows a last digit is taken too.
fn with_end_of_number(text: &str, came: &str) -> String {
    let following = came
        .match_indices(text)
        .filter_map(|(at, _)| came[at + text.len()..].chars().next());
    let end = following
        .filter(|_| text.ends_with(|c: char| c.is_ascii_digit()))
        .find(|c| !c.is_ascii_digit());
    text.chars().chain(end).collect()
}

/// All that a command printed, with its status, is as particular as a text can be. A status alone is not.
fn is_short_and_steady(came: &str) -> bool {
    let printed = || {
        lines(came)
            .filter(|line| !["stdout:", "stderr:"].contains(line) && !line.starts_with("exit "))
    };
    came.len() <= LONGEST_WHOLE
        && came.starts_with("std")
        && !VARYING.is_match(came)
        && printed().any(|line| !SAYS_ONLY_THAT_IT_FAILED.is_match(line))
}

/// Also those within a string of JSON.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(|line| line.split("\\n"))
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

fn last_exception(text: &str) -> Option<&str> {
    lines(text)
        .filter_map(|line| EXCEPTION.find(line))
        .filter_map(|found| steady_start(found.as_str()))
        .last()
}

/// A program that gives up says why last. A complaint before that may be one that it always makes.
fn closing_complaint(came: &str) -> Option<&str> {
    let is_frame = |line: &str| ["stdout:", "stderr:"].contains(&line) || line.starts_with("exit ");
    let has_words = |line: &&str| !is_frame(line) && line.contains(char::is_alphabetic);
    let last = lines(came)
        .filter(has_words)
        .filter(|line| !SAYS_ONLY_THAT_IT_FAILED.is_match(line))
        .last()?;
    steady_piece(last).filter(|piece| COMPLAINT.is_match(piece) && !came.starts_with("the log:"))
}

/// In Salt's text, the comment follows the result. In its JSON the two are near each other, in either order.
fn comments_of_failed_states(came: &str) -> Vec<String> {
    let all: Vec<_> = came.lines().collect();
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let comment_near = |at: usize| match all[at].trim().trim_end_matches(',') {
        "Result: False" => {
            let first = all.get(at + 1)?;
            let further = all[at + 2..]
                .iter()
                .take_while(|line| indentation(line) > indentation(first) + 1);
            Some(further.fold(
                first.trim().strip_prefix("Comment: ")?.to_owned(),
                |text, line| text + "\n" + line,
            ))
        }
        "\"result\": false" => {
            let is_inside = |line: &&&str| indentation(line) >= indentation(all[at]);
            let mut state = all[at..]
                .iter()
                .take_while(is_inside)
                .chain(all[..at].iter().rev().take_while(is_inside));
            state
                .find_map(|line| {
                    line.get(indentation(all[at])..)?
                        .strip_prefix("\"comment\": ")
                })
                .map(str::to_owned)
        }
        _ => None,
    };
    (0..all.len()).filter_map(comment_near).collect()
}

/// The longest part of a line that every run prints.
fn steady_piece(line: &str) -> Option<&str> {
    usable(VARYING.split(line).max_by_key(|piece| piece.len())?)
}

/// An exception's name stands first, and is worth more than a longer part of its message.
fn steady_start(exception: &str) -> Option<&str> {
    usable(VARYING.split(exception).next()?).filter(|piece| !piece.trim_end().ends_with(':'))
}

fn usable(piece: &str) -> Option<&str> {
    let piece = piece.trim_end_matches(',');
    (piece.trim().len() >= SHORTEST_PIECE)
        .then(|| &piece[..piece.floor_char_boundary(LONGEST_PIECE)])
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn text_for(came: &str, culprit: Option<&str>) -> Option<String> {
        particular_text(&FailedStep {
            number: 1,
            came: came.to_owned(),
            culprit: culprit.map(str::to_owned),
        })
    }

    fn failed_state(comment: &str) -> String {
        format!(
            "stdout:\n  \"file_|-a long name with not one error in it_|-/etc/a_|-managed\": {{\n    \"changes\": {{}},\n    \
             \"comment\": \"{comment}\",\n    \"name\": \"/etc/a\",\n    \"result\": false,\n    \"__run_num__\": 0\n  }}\n\
             stderr:\n  ERROR: Minions returned with non-zero exit code\nexit 1"
        )
    }

    #[rstest]
    #[case(
        "stderr:\n  A long line that comes before it\n  os.OSError: no /proc/20261225090000123456\nexit 1",
        "OSError: no /proc/"
    )]
    #[case(
        "stdout:\n  web:\n    Minion did not return 20261225090000123456\nexit 1",
        "Minion did not return "
    )]
    #[case("stdout:\n  root\n  salt\nexit 0", "stdout:\n  root\n  salt\nexit 0")]
    #[case(
        "stdout:\n  OSError: no such file\nkilled at its deadline",
        "killed at its deadline"
    )]
    #[case(&failed_state("Parent directory is absent"), "\"Parent directory is absent\"")]
    #[case(
        "stdout:\n  ID: a\n  Result: False\n  Comment: User ann is unknown\n  Started: 10:00:00.1\nexit 1",
        "User ann is unknown"
    )]
    fn the_text_tells_of_the_cause_and_is_in_every_run(#[case] came: &str, #[case] text: &str) {
        assert_eq!(text_for(came, None).as_deref(), Some(text));
    }

    #[rstest]
    #[case::only_a_status("exit 1")]
    #[case::no_process("no process")]
    #[case::no_event("2 events, the last of them:\n    salt/auth\n    salt/minion/web/start")]
    #[case::any_failure("stderr:\n    ERROR: Minions returned with non-zero exit code\nexit 1")]
    #[case::any_command_that_fails(&failed_state(r#"Command \"/opt/check\" run"#))]
    #[case::what_a_good_run_prints_too(&format!("stdout:\n{}exit 1", "    checking one more of the many files\n".repeat(5)))]
    #[case::state_that_succeeded(
        "stdout:\n  Result: False\n  Comment: Command \"exit 3\" run\n  Started: 10:00:00.1\n  Result: True\n  Comment: File /a is not present\nexit 1"
    )]
    #[case::complaint_on_the_way(
        "stdout:\n    no errors in 20261225090000123456\n    checking the rest\nexit 1"
    )]
    #[case::silent_daemon("salt-minion on web has exited with status 1; it logged nothing")]
    fn what_any_failure_has_is_no_signature(#[case] came: &str) {
        assert_eq!(text_for(came, None), None);
    }

    #[rstest]
    #[case::number("\"workers\": 1,\n", "\"workers\": 1", Some("\"workers\": 1,"))]
    #[case::also_right_elsewhere(
        "\"enabled\": false\n\"enabled\": false",
        "\"enabled\": false",
        None
    )]
    #[case::tag_of_a_job(
        "1 events, the last of them:\n    salt/job/20261225090000123456/ret/web",
        "salt/job/20261225090000123456/ret/web",
        None
    )]
    fn a_wrong_value_must_not_match_another(
        #[case] came: &str,
        #[case] culprit: &str,
        #[case] text: Option<&str>,
    ) {
        assert_eq!(text_for(came, Some(culprit)).as_deref(), text);
    }

    #[test]
    fn a_wrong_value_is_one_unless_it_is_just_a_states_result() {
        let came = failed_state("Parent directory is absent");
        assert_eq!(
            text_for(&came, Some("\"name\": \"/etc/b\"")),
            text_for(&came, None)
        );
        assert_eq!(
            text_for(&came, Some("\"result\": false")),
            text_for(&came, None)
        );
        assert_eq!(
            text_for(&came, Some("\"role\": \"db\"")).as_deref(),
            Some("\"role\": \"db\"")
        );
    }
}
