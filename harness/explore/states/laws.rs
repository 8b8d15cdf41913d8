//! The laws that every state function keeps, over a dry run and two real ones.
//!
//! What a result means is in the table of `ref/states/writing.rst`.

use serde_json::json;

use super::fact::{Fact, is_match, line};
use super::function::{Case, Function, Role};
use super::start::OTHER;
use crate::explore::applying::{Report, Run};
use crate::explore::draft::Step;
use crate::explore::explorer::{Law, Violation, law};
use crate::explore::world::{Kind, World};

const DRY_RUN: Law = law("dry_run_changes", "A dry run changes nothing");
const FORETELLS_CHANGE: Law = law("dry_run_misses", "A dry run foretells a change");
const FORETELLS_NONE: Law = law(
    "dry_run_invents",
    "A dry run foretells no change that will not come",
);
const NO_FALSE_HOPE: Law = law(
    "dry_run_succeeds",
    "A dry run does not succeed where the real run fails",
);
const NO_FALSE_FEAR: Law = law(
    "dry_run_fails",
    "A dry run does not fail where the real run succeeds",
);
const SETTLES: Law = law("second_run", "A second run succeeds and changes nothing");
const REPORTS: Law = law("unreported", "A change is reported");
const REPORTS_NO_MORE: Law = law("false_changes", "No change is reported where none was made");
const DELIVERS: Law = law("not_done", "After success, what was asked for is true");
const KEEPS_MODE: Law = law("mode_lost", "A mode that was not asked for is kept");
const KEEPS_OWNER: Law = law("owner_lost", "An owner that was not asked for is kept");
const KEEPS_LINK: Law = law(
    "link_lost",
    "A link is kept, and what it leads to is changed",
);
const KEEPS_LINES: Law = law("lines_lost", "The other lines are kept");
const KEEPS_ENDINGS: Law = law("endings_lost", "The other lines keep their endings");
const KEEPS_OTHERS: Law = law("others_changed", "Other files are left as they were");
const TIDY: Law = law("leftover", "No temporary file is left");
const NO_TRACEBACK: Law = law("traceback", "No traceback comes");
const SAME_REPORTS: Law = law(
    "other_result",
    "The state reports what it does on the other release",
);
const SAME_WORLD: Law = law(
    "other_files",
    "The state leaves the files that it does on the other release",
);

/// The script `apply` of a finding. Its line of output is what [`Outcome::line`] gives.
pub fn apply_script(watched: &[&str]) -> String {
    let paths = [&["/w"], watched].concat().join(" ");
    format!(
        r#"#!/bin/bash
# Applies the state, and says what it reported and whether the files differ afterwards.
look() {{ find {paths} | sort | while read -r it; do stat -c '%N %A %U:%G %h' "$it"; [ -f "$it" ] && cat -v "$it"; done; }}
before=$(look); salt-call --local state.apply case "$@" --out=json -l quiet >/root/return
diff <(echo "$before") <(look) >&2 && touched=false || touched=true
jq -r '.local[].comment' /root/return >&2 || cat /root/return >&2
jq -r --arg touched $touched '.local[] | "result \(.result), changes \(.changes != {{}}), touched \($touched)"' /root/return
"#
    )
}

#[derive(Clone, Copy, PartialEq)]
struct Outcome {
    result: Option<bool>,
    has_changes: bool,
    touched: bool,
}

impl Outcome {
    /// Those of the dry run, the first and the second, unless Salt has crashed.
    fn all(report: &Report) -> Option<[Self; 3]> {
        let of = |run: &Run, before: &World| {
            let state = run.states.first()?;
            let touched = run.after != *before;
            Some(Self {
                result: state.result,
                has_changes: state.has_changes,
                touched,
            })
        };
        let [dry, first, second] = report.runs.as_slice() else {
            return None;
        };
        Some([
            of(dry, &report.before)?,
            of(first, &report.before)?,
            of(second, &first.after)?,
        ])
    }

    fn line(self) -> String {
        let Self {
            result,
            has_changes,
            touched,
        } = self;
        format!(
            "result {}, changes {has_changes}, touched {touched}",
            json!(result)
        )
    }
}

pub fn violations(function: &Function, case: &Case, report: &Report) -> Vec<Violation> {
    let has_traceback = |run: &Run| run.states.iter().all(|it| it.comment.contains("Traceback"));
    let mut violations = Vec::new();
    if let Some(place) = report.runs.iter().position(has_traceback) {
        let run = ["apply test=True", "apply", "apply 2>/dev/null; apply"][place];
        let steps = vec![Step::new(run, json!({"lacks": "Traceback"}))];
        violations.push(Violation {
            law: NO_TRACEBACK,
            steps,
        });
    }
    let Some(outcomes) = Outcome::all(report) else {
        return violations;
    };
    let (before, first) = (&report.before, &report.runs[1]);
    // What else goes wrong in a run that has raised an exception follows from that.
    if violations.is_empty() {
        violations.extend(wrong_reports(outcomes, (function.acts_again)(case)));
    }
    if outcomes[0].touched {
        let steps = vec![Step::new(
            "apply test=True",
            json!({"contains": "touched false"}),
        )];
        violations.push(Violation {
            law: DRY_RUN,
            steps,
        });
    }
    if !first.leftovers.is_empty() {
        let steps = vec![apply(), Step::new("ls -A /tmp", json!({"stdout": ""}))];
        violations.push(Violation { law: TIDY, steps });
    }

    let mut facts = kept(function, case, before, &first.after);
    if outcomes[1].result == Some(true) {
        facts.extend(
            (function.promises)(case)
                .into_iter()
                .map(|fact| (DELIVERS, fact)),
        );
    }
    for (law, fact) in facts {
        if !fact.holds(&first.after) && violations.iter().all(|it| it.law != law) {
            // A release that refuses the state has not broken its promise.
            let first_step = match law {
                DELIVERS => Step::new("apply", json!({"contains": "result true"})),
                _ => apply(),
            };
            violations.push(Violation {
                law,
                steps: vec![first_step, fact.step()],
            });
        }
    }
    violations
}

pub fn differences(report: &Report, other: &Report) -> Vec<Violation> {
    let (own_world, other_world) = (&report.runs[1].after, &other.runs[1].after);
    let paths = own_world.0.keys().chain(other_world.0.keys());
    let mut facts = paths.flat_map(|path| Fact::all_about(path, other_world.0.get(path)));
    if let Some(fact) = facts.find(|fact| fact.holds(other_world) && !fact.holds(own_world)) {
        let first_step = Step::new("apply", json!({"exit": "any"}));
        return vec![Violation {
            law: SAME_WORLD,
            steps: vec![first_step, fact.step()],
        }];
    }
    let outcomes = Outcome::all(other);
    let expect = match outcomes {
        _ if outcomes == Outcome::all(report) => return Vec::new(),
        Some(outcomes) => json!({"stdout": outcomes.map(Outcome::line).join("\n")}),
        None => json!({"exit": "nonzero"}),
    };
    let steps = vec![Step::new("apply test=True && apply && apply", expect)];
    vec![Violation {
        law: SAME_REPORTS,
        steps,
    }]
}

fn apply() -> Step {
    Step::new("apply", json!({"exit": 0}))
}

/// Only the first law that is broken is given, since a wrong report upsets the others too.
fn wrong_reports([dry, first, second]: [Outcome; 3], acts_again: bool) -> Option<Violation> {
    let succeeded = first.result == Some(true);
    let is_settled = second.result == Some(true) && !second.has_changes && !second.touched;
    let misforetold = match (dry.result, succeeded) {
        (Some(true), true) if first.touched => Some(FORETELLS_CHANGE),
        (None, true) if !first.touched && !first.has_changes => Some(FORETELLS_NONE),
        (Some(true), false) => Some(NO_FALSE_HOPE),
        (Some(false), true) => Some(NO_FALSE_FEAR),
        _ => None,
    };
    let (law, step) = if first.touched && !first.has_changes {
        (
            REPORTS,
            Step::new("apply", json!({"lacks": "changes false, touched true"})),
        )
    } else if first.has_changes && !first.touched && !acts_again {
        (
            REPORTS_NO_MORE,
            Step::new("apply", json!({"lacks": "changes true, touched false"})),
        )
    } else if let Some(law) = misforetold.filter(|_| !dry.touched) {
        let both = format!("{}\n{}", dry.line(), first.line());
        (
            law,
            Step::new("apply test=True && apply", json!({"lacks": both})),
        )
    } else if succeeded && !is_settled && !acts_again {
        let steps = vec![
            apply(),
            Step::new(
                "apply",
                json!({"contains": "changes false, touched false", "lacks": "result false"}),
            ),
        ];
        return Some(Violation {
            law: SETTLES,
            steps,
        });
    } else {
        return None;
    };
    Some(Violation {
        law,
        steps: vec![step],
    })
}

/// What must be as it was, whether or not the state succeeds.
fn kept(function: &Function, case: &Case, before: &World, after: &World) -> Vec<(Law, Fact)> {
    let (path, resolved) = (&case.path, before.resolve(&case.path));
    let is_within = |entry: &str, top: &str| {
        entry
            .strip_prefix(top)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let free = (function.may_change)(case);
    let is_free = |entry: &str| free.iter().any(|top| is_within(entry, top));
    let is_hard_link = before.at(path).is_some_and(|it| it.same_as.is_some());

    let mut facts = Vec::new();
    for entry in before.0.keys().chain(after.0.keys()) {
        // No page says whether a change reaches the other name of a hard link.
        let is_own =
            is_within(path, entry) || *entry == resolved || (is_hard_link && entry == OTHER);
        let is_backup = [path, &resolved]
            .iter()
            .any(|it| *entry == format!("{it}.bak"));
        if !is_own && !is_backup && !is_free(entry) && !function.watched.contains(&entry.as_str()) {
            let all = Fact::all_about(entry, before.0.get(entry));
            facts.extend(all.into_iter().map(|fact| (KEEPS_OTHERS, fact)));
        }
    }

    let stays = matches!(function.role, Role::Edits(_) | Role::Writes) && !is_free(path);
    let Some(old) = before.follow(path).filter(|_| stays) else {
        return facts;
    };
    if case.was_link() {
        facts.push((KEEPS_LINK, Fact::LinkTo(path.clone(), OTHER.into())));
    }
    let asks = |arguments: &[&str]| arguments.iter().any(|it| case.has(it));
    // The kernel clears setuid when a file gets another owner, and `line` has a `mode` of its own.
    let asks_mode = asks(&["file_mode", "dir_mode", "user", "group"])
        || case
            .text("mode")
            .is_some_and(|mode| mode.parse::<u32>().is_ok());
    if !asks_mode {
        facts.push((KEEPS_MODE, Fact::Mode(resolved.clone(), old.mode)));
    }
    if !asks(&["user", "group"]) {
        facts.push((
            KEEPS_OWNER,
            Fact::Owner(resolved.clone(), old.owner.clone()),
        ));
        facts.push((
            KEEPS_OWNER,
            Fact::Group(resolved.clone(), old.group.clone()),
        ));
    }
    if let (Role::Edits(edited), Kind::File) = (function.role, old.kind) {
        for text in old
            .visible_text()
            .lines()
            .filter(|it| !is_match(edited, it))
        {
            let pattern = line(text.trim_end_matches("^M"));
            let fact = Fact::Matches(path.clone(), pattern.clone());
            if text.ends_with("^M") && fact.holds(after) {
                let with_ending = pattern.replace(r"(\^M)?", r"\^M");
                facts.push((KEEPS_ENDINGS, Fact::Matches(path.clone(), with_ending)));
            }
            facts.push((KEEPS_LINES, fact));
        }
    }
    facts
}
