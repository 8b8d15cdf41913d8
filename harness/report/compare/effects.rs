//! Lines up what an `apply` did on two releases: its states, files, packages and services.
//!
//! What an operator would not call a change is noted apart: the order of the states, the wording of
//! their comments, and values that Salt masks in its output.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::part::Part;
use crate::salt::SALT_MASK;
use crate::scenario::{Effects, Fact, FactKind, Fields};
use crate::text::{abridge, indent};

const CONTEXT_LINES: usize = 3;
/// How many states a note names.
const MOST_NAMED: usize = 5;
const LONGEST_COMMENT: usize = 1500;

#[derive(Default)]
pub struct Differences {
    pub parts: Vec<Part>,
    /// The kind of each thing that differs.
    pub kinds: Vec<FactKind>,
    /// A line for each kind of change that is no difference.
    pub notes: Vec<String>,
    /// What could not be compared, since it differs between the repeats on one release.
    pub unsteady: Vec<String>,
}

pub fn differences(old: &Effects, new: &Effects) -> Differences {
    let mut pairs: IndexMap<_, [Option<&Fact>; 2]> = IndexMap::new();
    for (side, effects) in [old, new].into_iter().enumerate() {
        for fact in &effects.facts {
            pairs.entry(fact.subject()).or_default()[side] = Some(fact);
        }
    }
    pairs.sort_by_key(|(kind, _), _| *kind);

    let mut found = Differences::default();
    let (mut differing, mut reworded, mut masked) = (Vec::new(), Vec::new(), Vec::new());
    for &[before, after] in pairs.values() {
        let Some(fact) = before.or(after) else {
            continue;
        };
        if fact.kind == FactKind::Repeated && !(old.second_apply && new.second_apply) {
            continue;
        }
        match (before, after) {
            // Neither the wording nor what varies between repeats may hide these.
            (Some(before), Some(after))
                if fact.is_state() && way_of_failing(before) != way_of_failing(after) =>
            {
                differing.push((fact, Some(before), Some(after)));
            }
            _ if before.iter().chain(&after).any(|it| it.is_unsteady) => {
                found.unsteady.push(format!("{} {}", fact.kind, fact.name));
            }
            (Some(before), Some(after)) if before.has_fields_of(after) => {
                if before.comment == after.comment || fact.kind != FactKind::State {
                    continue;
                }
                if way_of_failing(fact).is_none() {
                    reworded.push(fact.name.as_str());
                    continue;
                }
                let [old, new] = [before, after]
                    .map(|it| indent(&abridge(it.comment.trim(), LONGEST_COMMENT), 4));
                found.notes.push(format!(
                    "{} fails on both, first with\n{old}\n  and then with\n{new}",
                    fact.name
                ));
            }
            (Some(before), Some(after))
                if fact.is_state() && differ_by_salts_mask(&before.fields, &after.fields) =>
            {
                masked.push(fact.name.as_str());
            }
            (None, _) | (_, None) if !fact.is_state() && fact.is_as_before() => {}
            _ => differing.push((fact, before, after)),
        }
    }
    let of_kind = |kind| differing.iter().filter(move |(fact, ..)| fact.kind == kind);
    let files = HashSet::<&str>::from_iter(of_kind(FactKind::File).map(|(file, ..)| &*file.name));
    for &(fact, before, after) in &differing {
        found.kinds.push(fact.kind);
        found.parts.push(match before.zip(after) {
            // A diff of two diffs is hard to read, and that of the file says the same.
            Some((before, after))
                if fact.is_state()
                    && files.contains(path_of(fact))
                    && differ_only_in_diff(before, after) =>
            {
                Part::heading(format!(
                    "{}: it changes its file otherwise, as below",
                    heading_of(fact)
                ))
            }
            _ => part(fact, before, after),
        });
    }

    if !found.unsteady.is_empty() {
        found.notes.push(format!(
            "not compared, since repeats differ: {}",
            some_of(&found.unsteady)
        ));
    }
    let order = |own: &'_ Effects| {
        let is_in_both = |fact: &&Fact| pairs[&fact.subject()].iter().all(Option::is_some);
        let states = own.facts.iter().filter(|it| it.kind == FactKind::State);
        Vec::from_iter(
            states
                .filter(is_in_both)
                .map(|it| pairs.get_index_of(&it.subject())),
        )
    };
    if let Some((Some(first), Some(instead))) =
        order(old).into_iter().zip(order(new)).find(|(a, b)| a != b)
    {
        let name = |at: usize| pairs[at][0].map_or("", |fact| &fact.name);
        found.notes.push(format!(
            "states ran in another order: {} now comes before {}",
            name(instead),
            name(first)
        ));
    }
    for (what, names) in [
        ("only the wording differs", reworded),
        ("Salt masks values in its output", masked),
    ] {
        if !names.is_empty() {
            found.notes.push(format!("{what}, in {}", some_of(&names)));
        }
    }
    found
}

/// Stands in for the output of an apply, against a release on which the states did not run at all.
pub fn summary(effects: &Effects) -> String {
    let states = Vec::from_iter(effects.facts.iter().filter(|it| it.kind == FactKind::State));
    let failed = states
        .iter()
        .filter(|it| result_of(it).starts_with("failed"));
    format!("{} states ran, and {} failed", states.len(), failed.count())
}

/// As in `2 states, 1 file`.
pub fn count_kinds(kinds: &[FactKind]) -> String {
    let mut counts = IndexMap::new();
    for &kind in kinds {
        let kind = if kind == FactKind::Repeated {
            FactKind::State
        } else {
            kind
        };
        *counts.entry(kind).or_insert(0) += 1;
    }
    counts.sort_keys();
    let counted = counts
        .iter()
        .map(|(kind, &count)| format!("{count} {kind}{}", if count == 1 { "" } else { "s" }));
    Vec::from_iter(counted).join(", ")
}

pub fn some_of(names: &[impl AsRef<str>]) -> String {
    let named = Vec::from_iter(names.iter().take(MOST_NAMED).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

fn result_of(state: &Fact) -> &str {
    state.fields.first().map_or("", |(_, result)| result)
}

#[derive(PartialEq)]
enum Failure {
    /// Salt has no such state function, or could not load it.
    NoFunction,
    Other,
}

fn way_of_failing(state: &Fact) -> Option<Failure> {
    let has_no_function = state.comment.contains("' was not found in SLS");
    result_of(state)
        .starts_with("failed")
        .then_some(match has_no_function {
            true => Failure::NoFunction,
            false => Failure::Other,
        })
}

fn heading_of(fact: &Fact) -> String {
    match fact.sls.as_str() {
        "" => format!("{} {}", fact.kind, fact.name),
        sls => format!("{} {}, in {sls}", fact.kind, fact.name),
    }
}

/// What a state acts on: its `name`, or else its ID.
fn path_of(state: &Fact) -> &str {
    let name = state.fields.iter().find(|(field, _)| field == "name");
    name.map_or(
        state.name.split(" (").next().unwrap_or_default(),
        |(_, name)| name,
    )
}

fn differ_only_in_diff(one: &Fact, other: &Fact) -> bool {
    let [one, other] =
        [one, other].map(|it| it.fields.iter().filter(|(name, _)| name != "changes:diff"));
    one.eq(other)
}

fn part(fact: &Fact, before: Option<&Fact>, after: Option<&Fact>) -> Part {
    let mut heading = heading_of(fact);
    // Where the results differ, the comments say why, and the changes would only be in the way.
    let has_other_result = fact.is_state()
        && (before.map(result_of) != after.map(result_of)
            || before.map(way_of_failing) != after.map(way_of_failing));
    let describe = |side: Option<&Fact>| match (side, fact.kind) {
        (Some(state), _) if has_other_result => {
            let comment = abridge(state.comment.trim(), LONGEST_COMMENT);
            format!("{}\n{}", result_of(state), indent(&comment, 2))
                .trim_end()
                .to_owned()
        }
        (Some(side), _) => lines(&side.fields),
        (None, FactKind::State) => "not among the states".to_owned(),
        (None, FactKind::Repeated) => "succeeded, with no change".to_owned(),
        (None, _) => lines(&fact.before),
    };
    let (before, after) = (describe(before), describe(after));
    if before == after {
        heading += ": differs in a masked value, which --show-secrets shows";
    }
    Part::new(heading, &before, &after, CONTEXT_LINES)
}

fn lines(fields: &Fields) -> String {
    let mut lines = Vec::new();
    for (name, value) in fields {
        if !value.contains('\n') && name != "content" {
            lines.push(format!("{name}: {value}"));
            continue;
        }
        lines.push(format!("{name}:"));
        lines.extend(
            value
                .split_terminator('\n')
                .map(|line| format!("    {line}")),
        );
        if !value.ends_with('\n') && !value.is_empty() {
            lines.push("with no newline at its end".to_owned());
        }
    }
    lines.join("\n")
}

fn differ_by_salts_mask(one: &Fields, other: &Fields) -> bool {
    let is_alike = |one: &str, other: &str| one == other || hides(one, other) || hides(other, one);
    one != other
        && one.len() == other.len()
        && one
            .iter()
            .zip(other)
            .all(|(one, other)| one.0 == other.0 && is_alike(&one.1, &other.1))
}

/// Whether `masked` is `plain` with Salt's mask in the place of all of it, or of some words in a line.
fn hides(masked: &str, plain: &str) -> bool {
    if masked.trim_matches('"') == SALT_MASK {
        return true;
    }
    let parts = Vec::from_iter(masked.split(SALT_MASK).map(regex::escape));
    parts.len() > plain.split(SALT_MASK).count()
        && regex::Regex::new(&format!("^{}$", parts.join(".+"))).is_ok_and(|it| it.is_match(plain))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::{Value, json};

    use super::*;

    fn state(name: &str, change: &str, comment: &str) -> Value {
        let fields = [["result", "succeeded, with changes"], ["changes:x", change]];
        json!({"kind": "state", "name": name, "fields": fields, "comment": comment})
    }

    fn failed(comment: &str) -> Value {
        json!({"kind": "state", "name": "a", "fields": [["result", "failed"]], "comment": comment})
    }

    fn file(before: &str, now: &str) -> Value {
        json!({"kind": "file", "name": "/a", "before": [["content", before]], "fields": [["content", now]]})
    }

    #[rstest]
    #[case::order(json!([state("a", "1", ""), state("b", "1", "")]), json!([state("b", "1", ""), state("a", "1", "")]), "", "states ran in another order: b now comes before a")]
    #[case::wording(json!([state("a", "1", "Done")]), json!([state("a", "1", "Did it")]), "", "only the wording differs, in a")]
    #[case::masked_number(json!([state("a", "80", "")]), json!([state("a", "\"**********\"", "")]), "", "Salt masks values in its output, in a")]
    #[case::masked_word(json!([state("a", "pw=x y", "")]), json!([state("a", "pw=********** y", "")]), "", "Salt masks values in its output, in a")]
    #[case::masked_and_changed(json!([state("a", "pw=x y", "")]), json!([state("a", "pw=********** z", "")]), "state a", "")]
    #[case::changes(json!([state("a", "1", "")]), json!([state("a", "2", "")]), "state a", "")]
    #[case::now_unknown(json!([failed("No route")]), json!([failed("State 'b' was not found in SLS")]), "state a", "")]
    #[case::other_failure(json!([failed("b")]), json!([failed("c")]), "", "a fails on both, first with\n    b\n  and then with\n    c")]
    #[case::state_is_gone(json!([state("a", "1", "")]), json!([]), "state a", "")]
    #[case::masked_in_a_file(json!([file("", "x")]), json!([file("", "**********")]), "file /a", "")]
    #[case::written_by_one(json!([]), json!([file("", "x")]), "file /a", "")]
    #[case::left_as_it_was(json!([]), json!([file("x", "x")]), "", "")]
    fn only_what_an_operator_would_notice_is_a_difference(
        #[case] old: Value,
        #[case] new: Value,
        #[case] headings: &str,
        #[case] notes: &str,
    ) {
        let [old, new] = [old, new].map(|it| serde_json::from_value(json!({"facts": it})).unwrap());
        let found = differences(&old, &new);
        let parts = Vec::from_iter(found.parts.iter().map(|it| it.heading.as_str()));
        assert_eq!(
            (&*parts.join("|"), &*found.notes.join("|")),
            (headings, notes)
        );
    }
}
