//! Writes the result of a bisect as Markdown, to paste into an issue.
//!
//! The search itself is in `run::bisect`. This text says what it found in each release line, lists
//! the releases that were tested, and includes the failure and the scenario. Its last line, `first
//! changed: ...`, is meant for scripts.

use super::markdown::{escaped, fenced, folded};
use super::signature::signature_text;
use crate::release::Version;
use crate::run::{Behaviour, Conclusion, LineSearch, Record};
use crate::salt::without_private_keys;
use crate::scenario::{Body, Scenario};
use crate::text::printable;

/// A release that the bisect tested, with its result.
type Trial = (Version, Record);

/// Returns the report. `command` is the call that started the bisect.
pub fn markdown(
    scenario: &Scenario,
    command: &str,
    lines: &[LineSearch],
    conclusion: &Conclusion,
    trials: &[(Version, Record)],
) -> String {
    let mut trials: Vec<&Trial> = trials.iter().collect();
    trials.sort_by_key(|(release, _)| *release);

    let mut findings = Vec::new();
    for line in lines {
        let warning = several_bugs_warning(line, &trials).unwrap_or_default();
        findings.push(format!("- {}{warning}", finding(line)));
    }

    let mut blocks = vec![
        format!("### {}", escaped(&scenario.rule)),
        findings.join("\n"),
        verdict_table(&trials),
    ];
    if let Some((release, record)) = failure_to_show(lines, &trials) {
        let title = format!("What goes wrong on {release}");
        blocks.push(folded(&title, &fenced("text", &record.judgement.detail)));
    }
    if let Body::File(file, _) = &scenario.body {
        blocks.push(folded("The scenario", &fenced("yaml", &file.source)));
    }
    let runs = trials.len();
    blocks.push(format!("Found in {runs} runs by:\n\n    {command}"));
    blocks.push(format!("first changed: {}", first_changed(conclusion)));
    printable(&without_private_keys(&blocks.join("\n\n")))
}

fn verdict_table(trials: &[&Trial]) -> String {
    let mut table = "| release | Python | verdict |\n| --- | --- | --- |".to_owned();
    for (release, record) in trials {
        let python = record.python.as_deref().unwrap_or("-");
        table += &format!("\n| {release} | {python} | {} |", record.judgement.verdict);
    }
    table
}

/// Picks the wrong release next to the change or, if there is no change, the newest wrong one.
fn failure_to_show<'a>(lines: &[LineSearch], trials: &[&'a Trial]) -> Option<&'a Trial> {
    let change = lines.iter().find_map(LineSearch::change);
    let is_next_to_change = |release: Version| {
        change.is_some_and(|(before, after)| release == before.release || release == after.release)
    };
    let wrong = trials.iter().filter(|(_, record)| is_wrong(record));
    wrong
        .max_by_key(|(release, _)| is_next_to_change(*release))
        .copied()
}

fn first_changed(conclusion: &Conclusion) -> String {
    match conclusion {
        Conclusion::FirstChanged(release) => release.to_string(),
        Conclusion::ChangedBy(release, untested) => {
            let untested = list(untested);
            format!("unknown; by {release}, and may have come with {untested}")
        }
        Conclusion::NoChange => "none".to_owned(),
        Conclusion::Unknown => "unknown".to_owned(),
    }
}

/// Says in a sentence or two what the search found in one release line.
fn finding(search: &LineSearch) -> String {
    // If a release next to the change gave no answer, the change may have been made in that one.
    let is_uncertain = search.change().is_some_and(|(before, after)| {
        let between = before.release..after.release;
        search.stepped_over.iter().any(|it| between.contains(it))
    });
    let mut text = match search.ends {
        None => "no release could be tested.".to_owned(),
        Some((only, newest)) if only == newest => format!(
            "only {} was tested, and it is {}.",
            only.release,
            word(only.behaviour)
        ),
        Some((oldest, newest)) if oldest.behaviour == newest.behaviour => format!(
            "both ends agree: {} and {} are {}. \
             A change between them that was undone would not show.",
            oldest.release,
            newest.release,
            word(oldest.behaviour)
        ),
        Some((before, after)) => {
            let change = match after.behaviour {
                Behaviour::Right => "fixed",
                Behaviour::Wrong => "broke",
            };
            let when = if is_uncertain { "by" } else { "in" };
            format!(
                "**{change} {when} {}**; {} is {}.",
                after.release,
                before.release,
                word(before.behaviour)
            )
        }
    };
    if !search.stepped_over.is_empty() {
        let releases = list(&search.stepped_over);
        text += &format!(" Stepped over {releases}, which could not tell.");
    }
    if is_uncertain {
        text += " The change may have come with one of those.";
    }
    format!("{}: {text}", search.line)
}

/// Warns if the wrong releases of a line are wrong in different ways. A bisect knows only right and
/// wrong, so its answer is then about just one of several bugs. `trials` must be sorted.
fn several_bugs_warning(search: &LineSearch, trials: &[&Trial]) -> Option<String> {
    let mut wrong = trials.to_vec();
    wrong.retain(|(release, record)| release.line_name() == search.line && is_wrong(record));
    let reason = different_steps(&wrong).or_else(|| different_symptoms(&wrong))?;
    Some(format!(
        " **Warning:** {reason}, so this may be more than one bug, each with its own range."
    ))
}

fn different_steps(wrong: &[&Trial]) -> Option<String> {
    let step = |record: &Record| record.failed_step.as_ref().map(|step| step.number);
    let (_, first) = wrong.first()?;
    if wrong.iter().all(|(_, record)| step(record) == step(first)) {
        return None;
    }
    let mut steps = Vec::new();
    for (release, record) in wrong {
        steps.push(format!("step {} on {release}", step(record).unwrap_or(0)));
    }
    Some(format!("the failing steps differ ({})", steps.join(", ")))
}

fn different_symptoms(wrong: &[&Trial]) -> Option<String> {
    for neighbours in wrong.windows(2) {
        let (older, older_record) = neighbours[0];
        let (newer, newer_record) = neighbours[1];
        if symptom(older_record) != symptom(newer_record) {
            return Some(format!("{older} and {newer} go wrong in different ways"));
        }
    }
    None
}

/// Returns a text that is the same whenever the scenario fails for the same reason.
fn symptom(record: &Record) -> Option<String> {
    match &record.observed {
        Some(observed) => Some(observed.clone()),
        None => signature_text(record.failed_step.as_ref()?),
    }
}

fn is_wrong(record: &Record) -> bool {
    Behaviour::of(record.judgement.verdict) == Some(Behaviour::Wrong)
}

fn word(behaviour: Behaviour) -> &'static str {
    match behaviour {
        Behaviour::Right => "right",
        Behaviour::Wrong => "wrong",
    }
}

fn list(releases: &[Version]) -> String {
    let names: Vec<_> = releases.iter().map(Version::to_string).collect();
    names.join(", ")
}
