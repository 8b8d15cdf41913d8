//! Finds a signature in the output of a failed step: a text that identifies that failure.
//!
//! `propose` puts it into a known-bugs entry, and a bisect uses it to notice that releases fail in
//! different ways. A good signature is in the output every time that the bug shows, and says
//! something about its cause. A text that any failure of the step would print is worse than none,
//! because it turns every later bug into a known one. Where nothing points to a cause, there is
//! therefore no signature.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;

use crate::run::FailedStep;
use crate::salt::{KILLED_AT_DEADLINE, hung};

/// An output of up to this many bytes can be a signature as a whole.
const LONGEST_WHOLE: usize = 100;
/// A piece of a line is cut to this many bytes.
const LONGEST_PIECE: usize = 200;
/// A piece that is shorter than this could appear anywhere by chance.
const SHORTEST_PIECE: usize = 8;

fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&patterns.join("|")).expect("the pattern is valid")
}

/// Matches what may differ in the next run. A signature is cut where this matches, so matching too
/// much only makes it shorter.
static VARYING: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        // These are job ids, times and durations. The flag holds for all of the patterns.
        r"(?-u)20\d{18}(?:_\d+)?",
        r"\d{4}-\d\d-\d\d|\d{4}, [A-Z][a-z]{2} \d\d|\d\d:\d\d:\d\d[.,\d]*",
        r"\d+\.\d+ m?s\b",
        // These are the install's folder, a lab's addresses, pointers and the job cache's folders.
        r"/opt/salt/(?:releases/)?[\w.-]+(?:/lib/python[\d.]+)?",
        r"198\.1[89]\.\d+\.\d+|0x[0-9a-f]{6,}|/jobs/[0-9a-f/]{2,}",
        // These are temporary names, a log line's process id, and the marks of removed text.
        r"__salt\.tmp\.\w+|/tmp/tmp\w+|/run/lab/step-\w+",
        r"\[\d+\]|\[PRIVATE KEY\]|\[\.\.\. \d+ bytes left out",
        r"\b(?i:pid)\b[ :=\x22']*\d+",
    ])
});

/// Matches a Python exception with its message.
static EXCEPTION: LazyLock<Regex> =
    LazyLock::new(|| any_of(&[r"\w+[Ee]rror: .*", r"\w*Exception: .*"]));

/// Matches the words that error messages tend to have.
static ERROR_WORD: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"(?i)error|fail|denied|invalid|refus|reject|unable|cannot|can't",
        r"\bnot\b|\bno such\b|missing|undefined|timed out",
    ])
});

/// Matches a sign that the output has the results of states.
static STATE_RESULT: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[r"__run_num__|Result: (?:True|False|None|Clean|Changed|Failed)|Total states run"])
});

/// Matches what Salt, Python or this harness says of any failure, whatever its cause.
static GENERIC: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"non-zero exit code|failed with return code|Failed: +\d|requisite failed",
        r"Data failed to compile|Run failed on|check_cmd (?:execution failed|determined the state)",
        r"Traceback \(most recent|caused an exception|exception occurred|During handling of",
        r"Command .* run\W*$",
        r"\[ERROR *\] (?:retcode|output|stdout|stderr): *\d*$|Warning: |\[WARNING|unclosed |_\|-",
        r"^\W*(?i:result|retcode|success)\W+(?i:false|true|null|\d+)\W*$",
        r"^\W*(?:ID|Name|name|Function|__id__|__sls__)\W*:",
        r"did not answer within|last said: |its last lines:|has exited with status",
        r"does not run, so|the last of them:|^the log:|^File \x22|^raise ",
    ])
});

/// Returns the best signature for the failed step, or `None` if its output has no good one.
pub fn signature_text(step: &FailedStep) -> Option<String> {
    let output = step.came.as_str();
    if hung(output) {
        return Some(KILLED_AT_DEADLINE.to_owned());
    }
    if is_usable_as_a_whole(output) {
        return Some(output.to_owned());
    }

    let text = if let Some(value) = wrong_value(step) {
        value.to_owned()
    } else if STATE_RESULT.is_match(output) {
        // Only the states that failed are searched. One that succeeded may say anything, such as
        // that a file "is not present".
        cause_in_comments(&comments_of_failed_states(output))?.to_owned()
    } else {
        let message = last_exception(output).or_else(|| final_error_message(output));
        message?.to_owned()
    };
    Some(with_end_of_number(text, output))
}

/// All that a command printed, together with its status, is the most specific signature there can
/// be. It must be short, be the same in every run, and say more than that the command failed.
fn is_usable_as_a_whole(output: &str) -> bool {
    output.len() <= LONGEST_WHOLE
        && output.starts_with("std")
        && !VARYING.is_match(output)
        && lines(output).any(|line| !is_label(line) && !GENERIC.is_match(line))
}

/// Returns the value or line that an expectation names as wrong, if it makes a good signature.
fn wrong_value(step: &FailedStep) -> Option<&str> {
    let value = step.culprit.as_deref()?;
    // Without its job id, an event's tag says no more than the step's own glob does.
    let is_tag_of_a_job =
        step.came.contains(" events, the last of them:") && VARYING.is_match(value);
    // A JSON value that appears twice may be right in one of its places.
    let is_ambiguous = value.starts_with('"') && step.came.matches(value).count() > 1;
    if GENERIC.is_match(value) || is_tag_of_a_job || is_ambiguous {
        return None;
    }
    longest_steady_piece(value)
}

/// Returns an exception from the states' comments, or else the first line of one of them.
fn cause_in_comments(comments: &[String]) -> Option<&str> {
    for comment in comments {
        if let Some(exception) = last_exception(comment) {
            return Some(exception);
        }
    }
    for comment in comments {
        if let Some(first_line) = lines(comment).next()
            && !GENERIC.is_match(first_line)
        {
            return longest_steady_piece(first_line);
        }
    }
    None
}

/// Returns the last exception, since in a chain of them that is the one that ended the program.
fn last_exception(text: &str) -> Option<&str> {
    lines(text)
        .filter_map(|line| EXCEPTION.find(line))
        .filter_map(|found| steady_start(found.as_str()))
        .last()
}

/// Returns the last line if it reads like an error message. A program that gives up says why at the
/// end, and an earlier message may be one that it prints in every run.
fn final_error_message(output: &str) -> Option<&str> {
    // A daemon's log goes on after an error, so its last line is of no special meaning.
    if output.starts_with("the log:") {
        return None;
    }
    let last_line = lines(output)
        .filter(|line| !is_label(line) && line.contains(char::is_alphabetic))
        .filter(|line| !GENERIC.is_match(line))
        .last()?;
    longest_steady_piece(last_line).filter(|piece| ERROR_WORD.is_match(piece))
}

/// If the text ends in a digit, adds the character that follows it in the output. Otherwise
/// `workers: 1` would also match `workers: 128`.
fn with_end_of_number(mut text: String, output: &str) -> String {
    if text.ends_with(|c: char| c.is_ascii_digit()) {
        let following = output
            .match_indices(&text)
            .filter_map(|(at, _)| output[at + text.len()..].chars().next())
            .find(|c| !c.is_ascii_digit());
        text.extend(following);
    }
    text
}

/// Says whether the harness added this line to what the command printed.
fn is_label(line: &str) -> bool {
    line == "stdout:" || line == "stderr:" || line.starts_with("exit ")
}

/// Returns the lines that are not blank, trimmed. Lines within a JSON string count too.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(|line| line.split("\\n"))
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

/// Returns the comment of each state that failed, from Salt's text output or from its JSON.
fn comments_of_failed_states(output: &str) -> Vec<String> {
    let lines: Vec<_> = output.lines().collect();
    let mut comments = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        match line.trim().trim_end_matches(',') {
            "Result: False" => comments.extend(comment_in_text(&lines[index + 1..])),
            "\"result\": false" => comments.extend(comment_in_json(&lines, index)),
            _ => {}
        }
    }
    comments
}

/// In Salt's text output, the comment follows the result. Its further lines are indented more.
fn comment_in_text(after_result: &[&str]) -> Option<String> {
    let (first, rest) = after_result.split_first()?;
    let mut comment = first.trim().strip_prefix("Comment: ")?.to_owned();
    for line in rest {
        if indentation(line) <= indentation(first) + 1 {
            break;
        }
        comment.push('\n');
        comment.push_str(line);
    }
    Some(comment)
}

/// In JSON, the comment is a key of the same mapping as the result, either after it or before it.
fn comment_in_json(lines: &[&str], result_line: usize) -> Option<String> {
    let depth = indentation(lines[result_line]);
    let is_in_mapping = |line: &&&str| indentation(line) >= depth;
    let after = lines[result_line..].iter().take_while(is_in_mapping);
    let before = lines[..result_line].iter().rev().take_while(is_in_mapping);
    after
        .chain(before)
        .find_map(|line| line.get(depth..)?.strip_prefix("\"comment\": "))
        .map(str::to_owned)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Returns the longest part of the line that is the same in every run.
fn longest_steady_piece(line: &str) -> Option<&str> {
    usable_piece(VARYING.split(line).max_by_key(|piece| piece.len())?)
}

/// Returns an exception up to the first part that varies. The start has the exception's name, which
/// is worth more than a longer part of its message. The name alone is not enough, though.
fn steady_start(exception: &str) -> Option<&str> {
    usable_piece(VARYING.split(exception).next()?).filter(|piece| !piece.trim_end().ends_with(':'))
}

/// Shortens a piece that is too long, and rejects one that is too short.
fn usable_piece(piece: &str) -> Option<&str> {
    let piece = piece.trim_end_matches(',');
    if piece.trim().len() < SHORTEST_PIECE {
        return None;
    }
    Some(&piece[..piece.floor_char_boundary(LONGEST_PIECE)])
}
