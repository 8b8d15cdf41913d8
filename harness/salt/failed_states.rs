//! Picks the states that failed out of what a state run printed, as JSON or as Salt's usual text.

use super::json::{Json, json_values};
use super::state_run::states_of_minion;
use crate::text::indent;

/// In Salt's `highstate` output, this line begins each state and each minion's summary.
const RULE: &str = "----------\n";

/// The output without the states that did not fail, or `None` if there is nothing to leave out, or
/// no state has failed.
pub fn failed_states(stdout: &str) -> Option<String> {
    let (kept, failed, others) = match json_values(stdout) {
        Ok(values) => in_json(&values)?,
        Err(_) if stdout.contains(RULE) => in_text(stdout),
        Err(_) => return None,
    };
    (failed > 0 && others > 0).then(|| {
        format!(
            "{}\n[the {others} other states did not fail; the transcript has them]",
            kept.trim_end()
        )
    })
}

/// The text to show, and how many states failed and did not.
type Excerpt = (String, usize, usize);

fn in_json(values: &[Json]) -> Option<Excerpt> {
    let (mut kept, mut failed, mut others) = (String::new(), 0, 0);
    for value in values {
        let Json::Object(by_minion) = value else {
            return None;
        };
        for (minion, answer) in by_minion.iter() {
            let Some(states) = states_of_minion(answer) else {
                kept += &format!("{minion}: {}\n", String::from_utf8_lossy(&answer.to_json()));
                continue;
            };
            for state in &states {
                if state.has_failed {
                    failed += 1;
                    kept += &format!("{minion}:\n{}\n", indent(&state.describe(), 4));
                } else {
                    others += 1;
                }
            }
        }
    }
    Some((kept, failed, others))
}

fn in_text(stdout: &str) -> Excerpt {
    let (mut kept, mut failed, mut others) = (String::new(), 0, 0);
    let mut is_left_out = false;
    // A list of the lines can take eight times the memory of the text.
    let mut lines = stdout.split_inclusive('\n');
    while let Some(line) = lines.next() {
        if line == RULE
            && lines
                .clone()
                .next()
                .is_some_and(|it| it.starts_with("          ID: "))
        {
            // The result follows the ID, the function and the name.
            let mut heading = lines.clone().take_while(|&it| it != RULE);
            let result = heading.find_map(|it| it.strip_prefix("      Result: "));
            is_left_out = result.is_some_and(|it| it.trim() != "False");
            *(if is_left_out {
                &mut others
            } else {
                &mut failed
            }) += 1;
        } else if line.starts_with("Summary for ") {
            is_left_out = false;
        }
        if !is_left_out {
            kept += line;
        }
    }
    (kept, failed, others)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_keeps_failed_states_and_answers_that_are_no_states() {
        let stdout = r#"{"web": {
            "test_|-good_|-a_|-nop": {"result": true},
            "test_|-bad_|-b_|-nop": {"result": false, "comment": "No such user"}
        }} {"db": ["Rendering failed"]}"#;
        assert_eq!(
            failed_states(stdout).unwrap(),
            "web:\n    bad (test.nop): failed\n        No such user\ndb: [\"Rendering failed\"]\n\
             [the 1 other states did not fail; the transcript has them]"
        );
        assert_eq!(failed_states(&stdout.replace("false", "true")), None);
    }

    #[test]
    fn text_keeps_failed_states_and_the_summary() {
        let state = |id, result| format!("{RULE}          ID: {id}\n      Result: {result}\n");
        let (good, bad) = (state("good", "True"), state("bad", "False"));
        let excerpt = failed_states(&format!("web:\n{bad}{good}\nSummary for web\n")).unwrap();
        assert!(
            excerpt.starts_with(&format!("web:\n{bad}Summary for web\n")),
            "{excerpt}"
        );
    }
}
